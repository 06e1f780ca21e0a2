// The answer to `GET /api/catalog`: everything about the game that is the same for all players.

import type { Modifier } from "../rules/attributes.ts";
import type { BackpackRules } from "../rules/backpack.ts";
import type { BreedingRules } from "../rules/breeding.ts";
import type { ItemKind, PickupFilter } from "../rules/filter.ts";
import type { CastShape, PetKind, Rarity, ScrollAction } from "../rules/kinds.ts";
import type { Growth, Power } from "../rules/powers.ts";
import type { Progression } from "../rules/progression.ts";
import type { SkillTree } from "../rules/skills.ts";
import type { CatalogVariant, MysteryEgg, Taming } from "./finding.ts";
import type { HudLayout, HudPosition } from "./hud.ts";
import type { ItemInfo } from "./text.ts";

export const BODY_PLANS = [
  "quadruped",
  "biped",
  "bird",
  "dragon",
  "lizard",
  "frog",
  "crab",
  "insect",
  "fish",
  "serpent",
  "blob",
  "spirit",
] as const;

export const BODY_FEATURES = [
  "ears",
  "long_ears",
  "horns",
  "antlers",
  "tusks",
  "bill",
  "crest",
  "mane",
  "hump",
  "long_neck",
  "bushy_tail",
  "wings",
  "shell",
  "spikes",
  "tentacles",
  "hat",
] as const;

/** Enough for a client to build a body without any art files. */
export interface Look {
  body: (typeof BODY_PLANS)[number];
  /** "#rrggbb": the main colour, then up to two accents. */
  colors: string[];
  features: (typeof BODY_FEATURES)[number][];
  /** Its height in blocks at scale 1. */
  height: number;
  /** Draw it a little above the ground. */
  hovers: boolean;
  particles?: string;
}

/** A game's own art ids, under names that it chose, as in `{ sprite: "pets/fox" }`. */
export type Art = Record<string, string>;

export interface CatalogAbility {
  id: string;
  name: string;
  description: string;
  level: number;
  cooldownSeconds: number;
  /** In blocks. */
  radius: number;
  maxTargets: number;
  mana: number;
  shape: CastShape;
  color: string;
}

export interface Evolution {
  /** A species' id. */
  into: string;
  /** The least level, and the least bond. */
  level: number;
  bond: number;
  /** What it uses up, by item id. */
  items: Record<string, number>;
}

export interface CatalogSpecies {
  id: string;
  kind: PetKind;
  name: string;
  rarity: Rarity;
  maxLevel: number;
  description: string;
  binding: "item" | "account";
  /** Its egg, rune or horn. */
  itemId: string;
  /** Ids that its item once had, if any. Players may still hold those, and they still hatch. */
  formerItemIds?: readonly string[];
  section?: string;
  tags: readonly string[];
  progression: Progression;
  statUnlockLevels: readonly number[];
  powers: Power[];
  /** All that it can come to have, if any. */
  abilities?: CatalogAbility[];
  /** For a mount: its speed as a multiple of a player's sprint. */
  rideSpeed?: number;
  /** For a mount that flies. */
  flight?: { ceiling: number; staminaPerSecond: number };
  /** For a combat pet: the damage of a blow before bonuses, and its health where pets are mortal. */
  fighting?: { damage: Growth; health: Growth };
  /** In blocks a second, on its own feet. */
  speed: number;
  /** For a collector: how near it must come to an item, in blocks. */
  pickupRadius?: number;
  fragment?: { itemId: string; required: number };
  backpack?: BackpackRules;
  breeding?: BreedingRules;
  howToGet: string[];
  variants: CatalogVariant[];
  taming?: Taming | undefined;
  /** The id of one of the catalog's `skillTrees`. */
  skillTree?: string;
  /** Several are a choice. */
  evolutions: Evolution[];
  /** Item ids. */
  favouriteFoods: string[];
  /** A pet has these as many times over as its tier's `bonus` says. */
  bondBonuses: Modifier[];
  look: Look;
  art?: Art;
}

/** Every id that a species' egg, rune or horn can have in an inventory. */
export const itemIdsOf = ({ itemId, formerItemIds = [] }: CatalogSpecies): string[] => [itemId, ...formerItemIds];

export interface CatalogItem {
  id: string;
  name: string;
  kinds: readonly ItemKind[];
  quality: number;
  maxStack: number;
  color: string;
  art?: Art;
  /** Where its file has an `item-info`. */
  info?: ItemInfo;
  /** On a scroll: what it does, and to which kind of pet. */
  scroll?: { kind: PetKind; action: ScrollAction };
  /** On what pets eat: the hunger that it takes away, and the bond that it adds. */
  petFood?: { fills: number; bond: number };
  /** On the scroll that `resetSkills` uses up. */
  resetsSkills?: boolean;
  mysteryEgg?: MysteryEgg | undefined;
}

export interface CatalogMob {
  id: string;
  name: string;
  temper: "hostile" | "neutral" | "passive" | "still";
  boss: boolean;
  trader: boolean;
  look: Look;
  art?: Art;
}

export interface Catalog {
  species: CatalogSpecies[];
  items: CatalogItem[];
  mobs: CatalogMob[];
  skillTrees: SkillTree[];
  /** A pet takes food from a hunger of `hungryAt`. A favourite food's bond is multiplied by `favouriteMultiplier`. */
  bond: { hungryAt: number; favouriteMultiplier: number; keptOnHandOver: number };
  recipes: { id: string; ingredients: Record<string, number>; itemId: string; quantity: number }[];
  worlds: { id: string; name: string; maxPlayers: number; maxCopies: number }[];
  /** Empty for a game that has no world. */
  defaultWorld: string;
  modules: Record<PetKind, boolean>;
  /** The share of its level that a transferred pet keeps. */
  transferLevelMultiplier: number;
  /** By attribute: the most that all of a player's bonuses may add together. */
  caps: Record<string, number>;
  /** The filter of a new pet, which `passesFilter` needs: its rules never skip an egg or a fragment. */
  initialFilter: PickupFilter;
  /** For a player who has not chosen their own. */
  hud: { position: HudPosition; layout: HudLayout };
}
