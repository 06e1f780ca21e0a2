// The names that content files give to powers, and the attribute and unit behind each.
import { type AddedAttributes, type Attribute, ruleOf, type Target, unitOf } from "./attributes.ts";

/** Rolled stats. Pools give them in the attribute's own unit, so 0.5 is 50%. */
export const STATS = {
  damage_bonus: "damage",
  crit_chance: "critChance",
  armor_bonus: "armor",
  life_steal: "lifeSteal",
  thorns: "thorns",
  max_health: "maxHealth",
  stamina_regen: "staminaGrant",
  mana_regen: "manaGrant",
  pickup_radius: "pickupRange",
  xp_bonus: "petXp",
  loot_luck: "lootLuck",
  mount_speed: "mountSpeed",
  mount_jump: "mountJump",
  mount_stamina: "maxStamina",
} as const satisfies Record<string, Attribute>;

export type StatType = keyof typeof STATS;
export const STAT_TYPES = Object.keys(STATS) as [StatType, ...StatType[]];

interface PerkRule {
  attribute: Attribute;
  /** Gained at every level, the first included. Shares are in percent, so 0.5 is 0.5%. `perkScaling` overrides it. */
  perLevel: number;
  /** Had in full from level 1. */
  flat?: number;
}

export const PERKS = {
  Health: { attribute: "maxHealth", perLevel: 2 },
  Stamina: { attribute: "maxStamina", perLevel: 1 },
  Mana: { attribute: "maxMana", perLevel: 2 },
  Defense: { attribute: "armor", perLevel: 0.5 },
  Damage: { attribute: "flatDamage", perLevel: 1 },
  HealthRegen: { attribute: "healthRegen", perLevel: 0.1 },
  StaminaRegen: { attribute: "staminaRegen", perLevel: 0.1 },
  ManaRegen: { attribute: "manaRegen", perLevel: 0.1 },
  CriticalStrike: { attribute: "critChance", perLevel: 0.5 },
  LifeSteal: { attribute: "lifeSteal", perLevel: 0.25 },
  FireImmunity: { attribute: "fireResistance", perLevel: 0, flat: 100 },
  FallImmunity: { attribute: "fallResistance", perLevel: 0, flat: 100 },
  Fortune: { attribute: "fortune", perLevel: 2 },
  MiningSpeed: { attribute: "miningSpeed", perLevel: 2 },
  Speed: { attribute: "speed", perLevel: 0.5 },
  PickupMagnet: { attribute: "magnetRange", perLevel: 0.1, flat: 3 },
} as const satisfies Record<string, PerkRule>;

export type PerkName = keyof typeof PERKS;
export const PERK_NAMES = Object.keys(PERKS) as [PerkName, ...PerkName[]];

/** A value that grows in a straight line from `base` at level 1. */
export interface Growth {
  base: number;
  perLevel: number;
}

/** A perk, flat bonus or booster, converted to its attribute's unit. */
export interface Power extends Growth, Target {
  source: "perk" | "bonus" | "booster";
  name: string;
  /** Of a player's boosters that share this and an attribute, only the strongest applies. */
  identifier?: string;
}

export function valueAtLevel({ base, perLevel }: Growth, level: number): number {
  return base + perLevel * (level - 1);
}

export function perkPower(name: PerkName, scaling: number = PERKS[name].perLevel): Power {
  const { attribute, flat = 0 }: PerkRule = PERKS[name];
  const [base, perLevel] = [fromPercent({ attribute }, flat + scaling), fromPercent({ attribute }, scaling)];
  return { source: "perk", name, attribute, base, perLevel };
}

/** A flat bonus names its attribute, and gives shares in percent. */
export function bonusPower(attribute: string, amount: number, added: AddedAttributes = {}): Power {
  const target = namedTarget(attribute, added);
  return { source: "bonus", ...target, base: fromPercent(target, amount), perLevel: 0 };
}

/** For a power that goes by its attribute's label. */
export function namedTarget(attribute: string, added: AddedAttributes): Target & { name: string } {
  const unit = added[attribute]?.unit;
  return { name: ruleOf(attribute, added)?.label ?? attribute, attribute, ...(unit && { unit }) };
}

function fromPercent(target: Target, amount: number): number {
  return unitOf(target) === "share" ? amount / 100 : amount;
}
