import { backpackSlotsAt } from "../../../shared/rules/backpack.ts";
import type { Species } from "../content.ts";
import type { SpeciesFile } from "../schemas/species.ts";
import type { Entry } from "./validate.ts";

export function checkBackpack(entry: Entry<SpeciesFile>, species: Species | undefined): void {
  if (!species?.backpack) return;
  const { backpack, progression } = species;
  if (backpack.slots > backpack.maxSlots) {
    const text = `slots (${backpack.slots}) is above maxSlots (${backpack.maxSlots}).`;
    entry.fault(text, ["backpack", "slots"], ["backpack", "maxSlots"]);
  } else if (backpackSlotsAt(backpack, progression.maxLevel) === 0) {
    entry.warn("This gives it no slot at any level. Raise slots or slotsPerLevel.", ["backpack"]);
  }
}
