// What players do with their pets' backpacks.
import { isRefusal, type Refusal } from "../../../shared/protocol/results.ts";
import { totalsOf } from "../../../shared/rules/backpack.ts";
import type { Stack } from "../../../shared/rules/slots.ts";
import { t } from "../../content/text.ts";
import { amountsOf, listBackpack, putInBackpack, takeFromBackpack } from "../bag/backpack.ts";
import type { Owner } from "../owner.ts";
import { type PetAnswer, petAnswer } from "../ownership/details.ts";
import { selectPet } from "../ownership/select.ts";
import { durably, type Outcome } from "../requests/jobs.ts";
import { playerCommands } from "../requests/player-command.ts";
import type { Pet } from "../saving/records.ts";
import type { PetSystem } from "../system.ts";
import { onOfferRefusal } from "../trade/trade-table.ts";

function move(
  system: PetSystem,
  owner: Owner,
  name: string,
  done: "done.packed" | "done.unpacked",
  act: (pet: Pet) => Stack[] | Refusal,
): Outcome<PetAnswer> {
  const pet = selectPet(owner, name);
  if (isRefusal(pet)) return pet;
  const moved = onOfferRefusal(owner, pet) ?? act(pet);
  if (isRefusal(moved)) return moved;
  const text = t(owner, done, { pet: pet.name, items: amountsOf(owner, totalsOf(moved)) });
  return durably(petAnswer(system, owner, pet, text));
}

export const BACKPACK_COMMANDS = playerCommands("pets.use", {
  backpack: {
    lines: ["/pet backpack <pet>"],
    query: true,
    run(system, owner, { pet: name }) {
      const pet = selectPet(owner, name);
      if (isRefusal(pet)) return pet;
      const listed = listBackpack(owner, pet);
      return listed.ok ? petAnswer(system, owner, pet, listed.text) : listed;
    },
  },
  putInBackpack: {
    lines: ["/pet pack <pet> <slot> [quantity]"],
    run: (system, owner, { pet: name, slot, quantity }) =>
      move(system, owner, name, "done.packed", (pet) => putInBackpack(system, owner, pet, slot, quantity)),
  },
  takeFromBackpack: {
    lines: ["/pet unpack <pet> [slot] [quantity]"],
    run: (system, owner, { pet: name, ...taking }) =>
      move(system, owner, name, "done.unpacked", (pet) => takeFromBackpack(system, owner, pet, taking)),
  },
});
