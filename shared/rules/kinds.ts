export const PET_KINDS = ["collector", "combat", "mount", "companion"] as const;
export type PetKind = (typeof PET_KINDS)[number];

/** What the item of an item-bound pet is. An account-bound pet comes from an egg. */
export const VESSELS = { collector: "egg", combat: "rune", mount: "horn", companion: "egg" } as const;

/** The most pets that one player can have out, their mount among them. */
export const MAX_PARTY = 8;

/** In order: a rarity's index is the quality of its pets' items. */
export const RARITIES = ["common", "uncommon", "rare", "epic", "legendary"] as const;
export type Rarity = (typeof RARITIES)[number];

export const STANCES = ["assist", "guard", "passive", "stay"] as const;
export type Stance = (typeof STANCES)[number];

export const DAMAGE_TYPES = ["melee", "projectile", "explosion", "fire", "fall", "wither", "magic"] as const;
export type DamageType = (typeof DAMAGE_TYPES)[number];

export const EFFECTS = [
  "regeneration",
  "speed",
  "slowness",
  "strength",
  "resistance",
  "haste",
  "invisibility",
  "burning",
  "wither",
  "darkness",
  "mining_fatigue",
] as const;
export type EffectName = (typeof EFFECTS)[number];

export const SCROLL_ACTIONS = ["reroll", "refine", "rerollAll", "refineAll", "revive"] as const;
export type ScrollAction = (typeof SCROLL_ACTIONS)[number];

/** How a client draws a cast: a ring that spreads from the pet, a line to each target, or a glow on each. */
export const CAST_SHAPES = ["burst", "bolt", "aura"] as const;
export type CastShape = (typeof CAST_SHAPES)[number];
