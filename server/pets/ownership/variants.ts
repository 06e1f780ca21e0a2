import type { Random } from "../../../shared/rules/random.ts";
import type { Species, Variant } from "../../content/content.ts";
import type { Pet } from "../saving/records.ts";

/** One roll for them all, so each comes with exactly its chance. Empty for none. */
export function rollVariant(random: Random, { variants }: Species): string {
  if (variants.length === 0) return "";
  let roll = random();
  for (const { id, chance } of variants) {
    roll -= chance;
    if (roll < 0) return id;
  }
  return "";
}

/** Undefined also while its species has no variant of that name. */
export function variantOf(species: Species | undefined, { variant }: Pick<Pet, "variant">): Variant | undefined {
  return variant ? species?.variants.find(({ id }) => id === variant) : undefined;
}
