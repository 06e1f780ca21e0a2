// What only a player themselves, and operators, are told.

import type { Target } from "../rules/attributes.ts";
import type { Mood } from "../rules/bond.ts";
import type { PickupFilter } from "../rules/filter.ts";
import type { EffectName, PetKind, Rarity, Stance } from "../rules/kinds.ts";
import type { StatType } from "../rules/powers.ts";
import type { SkillProgress } from "../rules/skills.ts";
import type { Slots, Stack } from "../rules/slots.ts";
import type { BreedingDetails } from "./breeding.ts";
import type { ItemInfo } from "./text.ts";

export interface PowerDetails extends Target {
  name: string;
  /** In the attribute's unit: a share of 0.815 is +81.5%. */
  value: number;
  /** The value one level up; absent at the maximum level. */
  nextValue?: number;
  /** A booster of a pet that is out, which adds nothing because a stronger one has the same identifier. */
  outranked?: true;
}

export interface StatDetails extends PowerDetails {
  /** The stat's place on the pet, which scrolls take. */
  index: number;
  type: StatType;
}

/** The rest of an ability, such as its name and cost, is in the catalog's entry for the species. */
export interface AbilityDetails {
  id: string;
  /** While it is on cooldown: when that ends, in ms since 1970. */
  readyAt?: number;
  /** The pet casts it by itself. */
  selfCast?: true;
}

export interface PetDetails {
  id: string;
  species: string;
  kind: PetKind;
  rarity: Rarity;
  /** The id of one of its species' `variants` in the catalog. */
  variant?: string;
  name: string;
  level: number;
  maxLevel: number;
  xp: number;
  /** The whole cost of the current level, of which `xp` is earned; 0 at the maximum. */
  xpToNext: number;
  summoned: boolean;
  /** Its key in `pets` or `mounts` while it is out. */
  body?: string;
  stats: StatDetails[];
  /** The levels at which the stats that are still hidden unlock. */
  hiddenStats: number[];
  /** Its perks and flat bonuses, and what its skills and bond add. */
  powers: PowerDetails[];
  filter: PickupFilter;
  stance: Stance;
  kills: number;
  itemsCollected: number;
  /** From 0 to 1,000. `bondTier` gives its tier. */
  bond: number;
  /** From 0 to 100. */
  hunger: number;
  mood: Mood;
  /** Where its species has a skill tree. */
  skills?: SkillProgress;
  /** If it has slots, or still holds something. A slot from `size` on is left over from a larger backpack. */
  backpack?: { size: number; slots: SlotDetails[] };
  /** Where its species breeds. */
  breeding?: BreedingDetails;
  /** While it recovers from a defeat: when that ends, in ms since 1970. */
  recoversAt?: number;
  /** Where its species has `item-info` or progress text: its item's styled name and lore, filled in. */
  item?: ItemInfo;
  /** Those that it can cast, if any. */
  abilities?: AbilityDetails[];
  /** The lines to show over its item. */
  tooltip: string[];
}

export const PET_EVENTS = [
  "hatched",
  "given",
  "unlocked",
  "claimed",
  "traded",
  "transferred",
  "rerolled",
  "restored",
  "edited",
  "removed",
  "learned",
  "reset",
  "evolved",
  "fed",
  "bred",
  "parented",
  "tamed",
  "revealed",
] as const;

/** One line of a pet's history. A pet is `claimed` when another player picks its item up or takes it from a chest. */
export interface HistoryEntry {
  /** In ms since 1970. */
  at: number;
  event: (typeof PET_EVENTS)[number];
  detail: string;
  /** The name of its owner after the event. */
  owner: string;
  /** The name of the player who did it, or "operator". */
  actor: string;
}

export interface SlotDetails extends Stack {
  slot: number;
}

export interface Vitals {
  stamina: number;
  mana: number;
  /** From 0 to 20. */
  food: number;
  experience: number;
  spectating: boolean;
  inCombat: boolean;
  /** `endsAt` is in ms since 1970, and absent on an effect that never ends. */
  effects: { name: EffectName; amplifier: number; endsAt?: number }[];
}

export interface TraderOffer {
  itemId: string;
  remaining: number;
  price: number;
  currency: string;
}

export function listSlots(slots: Slots): SlotDetails[] {
  const listed: SlotDetails[] = [];
  slots.forEach((stack, slot) => {
    if (stack) listed.push({ slot, ...stack });
  });
  return listed;
}
