import type { ItemInfo } from "../../../shared/protocol/text.ts";
import type { Species } from "../../content/content.ts";
import type { Styled } from "../../content/script/tree.ts";
import type { Owner } from "../owner.ts";
import type { Pet } from "../saving/records.ts";
import type { PetSystem } from "../system.ts";
import { ScriptFailure } from "./state.ts";
import { spansOf } from "./values.ts";

/** A pet's item as its script words it. This runs outside the tick, so it draws no random number and changes nothing. */
export function itemInfoOf(system: PetSystem, owner: Owner, pet: Pet, species: Species): ItemInfo | undefined {
  const { script } = species;
  if (!script?.item) return undefined;
  const filled = (line: Styled) => {
    try {
      return spansOf({ system, owner, pet, species, script, source: "", steps: 0 }, line);
    } catch (error) {
      if (error instanceof ScriptFailure) return [{ text: "?" }];
      throw error;
    }
  };
  const progress = pet.level < species.progression.maxLevel ? script.progressLines : script.maxedLines;
  return { ...script.item, name: filled(script.item.name), lore: [...script.item.lore, ...progress].map(filled) };
}
