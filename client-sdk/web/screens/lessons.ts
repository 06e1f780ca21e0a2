// The new player's path: for each starter pet, hatch it, summon it, and see it work.
import { itemIdsOf } from "../../../shared/protocol/catalog.ts";
import { lookOfPet } from "../../../shared/protocol/finding.ts";
import { HOTBAR_SLOTS } from "../../../shared/rules/slots.ts";
import type { Look, Owner } from "../../index.ts";
import type { Index } from "../catalog-index.ts";

export const LESSONS = ["collector", "combat", "mount"] as const;
export type Lesson = (typeof LESSONS)[number];

export interface Step {
  lesson: Lesson;
  stage: "unpack" | "hatch" | "charge" | "summon" | "collector" | "combat" | "mount";
  look: Look;
  /** The egg, while there is no pet yet. */
  itemId: string;
  /** The number key of the egg's slot. */
  key?: number;
  pet?: { id: string; name: string };
}

/** Read off what the player has, so it is right whatever order they do things in. A lesson without a pet is passed. */
export function nextStep(
  { pets, inventory }: Pick<Owner, "pets" | "inventory">,
  index: Index,
  done: readonly string[],
): Step | undefined {
  for (const lesson of LESSONS.filter((each) => !done.includes(each))) {
    const owned = [...pets.values()].filter(({ kind }) => kind === lesson);
    const pet = owned.find(({ summoned }) => summoned) ?? owned[0];
    const species = pet && index.species.get(pet.species);
    if (pet && species) {
      const look = lookOfPet(species, pet.variant);
      return { lesson, stage: pet.summoned ? lesson : "summon", look, itemId: species.itemId, pet };
    }
    for (const { slot, itemId } of inventory) {
      const inside = [...index.species.values()].find(
        (each) => each.kind === lesson && itemIdsOf(each).includes(itemId),
      );
      if (!inside) continue;
      const stage = slot >= HOTBAR_SLOTS ? "unpack" : inside.binding === "item" ? "hatch" : "charge";
      return { lesson, stage, look: inside.look, itemId, key: slot + 1 };
    }
  }
  return undefined;
}
