// A script hears of its own pet's growth while the pet is out.
import { bondTier } from "../../../shared/rules/bond.ts";
import { bodyOf } from "../behaviour/summon.ts";
import type { Owner } from "../owner.ts";
import type { Pet } from "../saving/records.ts";
import type { PetSystem } from "../system.ts";
import { fire } from "./fire.ts";
import type { Happening } from "./state.ts";

export function listenForGrowth(system: PetSystem): void {
  const { events } = system;
  const tell = (owner: Owner, pet: Pet, happening: Happening) => {
    const only = bodyOf(owner, pet);
    if (only) fire(system, owner, { ...happening, only });
  };
  // `system.scripts` is read afresh, since a replay replaces it with its snapshot's.
  events.on("transformed", (body) => {
    if (body.species.script?.byEvent.has("TIMER")) system.scripts.timed.add(body);
    else system.scripts.timed.delete(body);
  });
  events.on("evolved", (owner, pet, from) => tell(owner, pet, { event: "PET_EVOLVE", subject: from }));
  events.on("learned", (owner, pet, skill) => tell(owner, pet, { event: "PET_LEARN", subject: skill }));
  events.on("hungry", (owner, pet) => tell(owner, pet, { event: "PET_HUNGRY" }));
  events.on("fed", (owner, pet, itemId) =>
    tell(owner, pet, { event: "PET_FED", subject: itemId, stack: { itemId, quantity: 1 } }),
  );
  events.on("bondTier", (owner, pet) => tell(owner, pet, { event: "PET_BOND", subject: bondTier(pet.bond).name }));
}
