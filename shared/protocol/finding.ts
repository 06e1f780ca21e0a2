// Variants, mystery eggs and taming, as the catalog publishes them.
import type { Rarity } from "../rules/kinds.ts";
import type { Power } from "../rules/powers.ts";
import type { Art, Look } from "./catalog.ts";

/** A rare form of a species. */
export interface CatalogVariant {
  id: string;
  name: string;
  /** That a new pet of the species has it. */
  chance: number;
  /** Whole: draw this in place of the species' look. */
  look: Look;
  art?: Art | undefined;
  /** Beside the species' own. */
  powers: Power[];
}

export interface Taming {
  /** A mob's type, in lower case. */
  mob: string;
  /** The bait. */
  item: string;
  chance: number;
  /** The share of its health that the mob must be under. */
  belowHealth?: number | undefined;
}

export interface EggOutcome {
  species: string;
  /** In an ordinary hatch. */
  chance: number;
  /** In a hatch that the guarantee decides. It is 0 for a species that is a miss. */
  guaranteedChance: number;
  /** Its share of very many hatches, those of the guarantee included. */
  overallChance: number;
}

/** The table that the server rolls. */
export interface MysteryEgg {
  odds: EggOutcome[];
  /** After `after` pets in a row below `rarity`, the next is of that rarity or better. */
  guarantee?: { rarity: Rarity; after: number } | undefined;
}

/** The look of a pet or a body, given its `variant`. One that the catalog lacks looks like its species. */
export function lookOfPet(species: { look: Look; variants: CatalogVariant[] }, variant: string | undefined): Look {
  return (variant && species.variants.find(({ id }) => id === variant)?.look) || species.look;
}
