// What operators do with the cooldowns of abilities and scripted actions.
import { OPERATIONS } from "../../../shared/protocol/operations.ts";
import { ok } from "../../../shared/protocol/results.ts";
import { formatDuration } from "../../../shared/rules/time.ts";
import type { Action } from "../../content/script/tree.ts";
import { abilitiesOfSpecies, tellOfAbility } from "../abilities/known.ts";
import { editPet, withPet } from "../ownership/admin.ts";
import { type Command, command } from "../requests/command.ts";
import type { Pet } from "../saving/records.ts";
import { cooldownEnd } from "../scripts/memory.ts";
import type { PetSystem } from "../system.ts";

export const COOLDOWN_COMMANDS: Command[] = [
  command("petCooldowns", OPERATIONS.petCooldowns, {
    help: "List the cooldowns that hold back a pet's abilities and actions, its owner's among them",
    lines: ["/petadmin cooldowns <petId>"],
    permission: "pets.admin.trace",
    query: true,
    work: ({ petId }) => ({
      on: "owner",
      petId,
      run: (system, owner, asker) =>
        withPet(owner, asker, petId, (pet) => {
          const cooldowns = actionsOf(system, pet)
            .map((action) => ({ name: action.name, per: action.cooldownPer, endsAt: cooldownEnd(owner, pet, action) }))
            .filter(({ endsAt }) => endsAt > system.now);
          const lines = cooldowns.map(
            ({ name, per, endsAt }) => `${name}: ${formatDuration(endsAt - system.now)}, per ${per}`,
          );
          return ok(lines.join("\n") || `${pet.name} has no cooldown running.`, { cooldowns });
        }),
    }),
  }),
  command("resetCooldowns", OPERATIONS.resetCooldowns, {
    help: "End a pet's cooldowns, and its owner's that hold it back",
    lines: ["/petadmin ready <petId>"],
    permission: "pets.admin.edit",
    work: ({ petId }) => ({
      on: "owner",
      petId,
      run: (system, owner, asker) =>
        editPet(system, owner, asker, petId, "cooldowns reset", (_, pet, species) => {
          const keys = actionsOf(system, pet).map(({ playerKey }) => playerKey);
          owner.cooldowns = Object.fromEntries(Object.entries(owner.cooldowns).filter(([key]) => !keys.includes(key)));
          for (const { id } of abilitiesOfSpecies(species)) tellOfAbility(system, owner, id);
          return { cooldowns: {} };
        }),
    }),
  }),
];

function actionsOf({ content }: PetSystem, pet: Pet): Action[] {
  const script = content.species.get(pet.species)?.script;
  return script ? [...script.abilities, ...script.actions.values()] : [];
}
