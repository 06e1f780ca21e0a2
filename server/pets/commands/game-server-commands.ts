// What a game's own server does with its players' pets. Operators can do the same.
import { OPERATIONS } from "../../../shared/protocol/operations.ts";
import type { WholePet } from "../../../shared/protocol/pet-data.ts";
import { ok } from "../../../shared/protocol/results.ts";
import type { Asker, Owner } from "../owner.ts";
import { editPet, withOwnedPets } from "../ownership/admin.ts";
import { describePet } from "../ownership/details.ts";
import { transact } from "../ownership/transaction.ts";
import { type Command, command } from "../requests/command.ts";
import { actFor } from "../requests/on-behalf.ts";
import type { Pet } from "../saving/records.ts";
import { variablesOf } from "../scripts/memory.ts";
import type { PetSystem } from "../system.ts";

export const GAME_SERVER_COMMANDS: Command[] = [
  command("actFor", OPERATIONS.actFor, {
    help: "Make one of a player's own requests for them",
    lines: [],
    permission: "admin.actFor",
    work: ({ player, request, payload }) => ({
      on: "player",
      name: player,
      run: (system, owner) => actFor(system, owner, request, payload),
    }),
  }),
  command("readPets", OPERATIONS.readPets, {
    help: "Read all of a player's pets whole, wherever their items are",
    lines: [],
    permission: "pets.admin.view",
    query: true,
    work: ({ player, petId, offset, limit }) => ({
      on: "player",
      name: player,
      run: (system, owner, asker) =>
        withOwnedPets(owner, (owned) => {
          const all = owned.filter(({ id }) => id === (petId ?? id));
          const pets = all.slice(offset, offset + limit).map((pet) => wholePet(system, owner, pet, asker));
          return ok(`${pets.length} of ${owner.name}'s ${owned.length} pets.`, { pets, total: all.length });
        }),
    }),
  }),
  command("setPetData", OPERATIONS.setPetData, {
    help: "Replace the data that your game keeps on a pet",
    lines: [],
    permission: "pets.admin.edit",
    work: ({ petId, data }) => ({
      on: "owner",
      petId,
      run: (system, owner, asker) => editPet(system, owner, asker, petId, "data set", () => ({ data })),
    }),
  }),
  command("transact", OPERATIONS.transact, {
    help: "Do several steps for one player in one commit: all of them, or none",
    lines: [],
    permission: "admin.transact",
    work: ({ player, steps }) => ({
      on: "player",
      name: player,
      run: (system, owner, asker) => transact(system, owner, asker, steps),
    }),
  }),
];

function wholePet(system: PetSystem, owner: Owner, pet: Pet, asker: Asker): WholePet {
  const script = system.content.species.get(pet.species)?.script;
  return {
    ...describePet(system, owner, pet, asker),
    carried: owner.pets.has(pet.id),
    binding: pet.binding,
    starter: pet.starter,
    rolls: [...pet.stats],
    variables: script ? variablesOf({ pet, script }) : pet.variables,
    data: pet.data,
  };
}
