// Every power in the game becomes a modifier on this one table.

export interface AttributeRule {
  label: string;
  /** A `share` is a fraction: 0.5 is 50%. */
  unit: "points" | "share" | "blocks" | "perSecond";
  /** A `pet` attribute belongs to the one pet that has it, and never reaches its owner. */
  scope: "owner" | "pet";
  base: number;
  /** The most that modifiers may add together, unless `statCaps` says otherwise. */
  cap: number;
}

function rule(label: string, unit: AttributeRule["unit"], cap: number, rest?: Partial<AttributeRule>): AttributeRule {
  return { label, unit, cap, scope: "owner", base: 0, ...rest };
}

export const ATTRIBUTES = {
  maxHealth: rule("Max Health", "points", 500, { base: 100 }),
  maxStamina: rule("Max Stamina", "points", 500, { base: 100 }),
  maxMana: rule("Max Mana", "points", 500, { base: 100 }),
  healthRegen: rule("Health per second", "perSecond", 50),
  staminaRegen: rule("Stamina per second", "perSecond", 50, { base: 10 }),
  manaRegen: rule("Mana per second", "perSecond", 50, { base: 1 }),
  staminaGrant: rule("Stamina every 30 s", "points", 100),
  manaGrant: rule("Mana every 30 s", "points", 100),

  damage: rule("Damage", "share", 2),
  flatDamage: rule("Added Damage", "points", 200),
  meleeDamage: rule("Melee Damage", "share", 2),
  projectileDamage: rule("Projectile Damage", "share", 2),
  attackSpeed: rule("Attack Speed", "share", 2),
  critChance: rule("Crit Chance", "share", 0.75),
  lifeSteal: rule("Life Steal", "share", 0.5),
  thorns: rule("Thorns", "points", 50),

  armor: rule("Armor", "share", 0.8),
  fireResistance: rule("Fire Resistance", "share", 1),
  fallResistance: rule("Fall Resistance", "share", 1),
  explosionResistance: rule("Explosion Resistance", "share", 1),
  witherResistance: rule("Wither Resistance", "share", 1),
  darknessResistance: rule("Shorter Darkness", "share", 1),
  fatigueResistance: rule("Shorter Mining Fatigue", "share", 1),

  speed: rule("Speed", "share", 1),
  calmSpeed: rule("Speed out of combat", "share", 1),
  jumpHeight: rule("Jump Height", "share", 2),
  gliderSaving: rule("Less Glider Wear", "share", 1),
  hungerSaving: rule("Less Hunger", "share", 1),
  nutrition: rule("Nutrition", "share", 2),
  light: rule("Light", "points", 15),

  miningSpeed: rule("Mining Speed", "share", 4),
  fortune: rule("Fortune", "share", 3),
  lootLuck: rule("Loot Luck", "share", 2),
  drops: rule("More Drops", "share", 3),
  experience: rule("Player XP", "share", 5),
  pickupRange: rule("Pickup Range", "blocks", 15),
  magnetRange: rule("Magnet Range", "blocks", 15),

  petXp: rule("Pet XP", "share", 5, { scope: "pet" }),
  mountSpeed: rule("Mount Speed", "share", 1, { scope: "pet" }),
  mountJump: rule("Mount Jump", "share", 2, { scope: "pet" }),
} satisfies Record<string, AttributeRule>;

export type Attribute = keyof typeof ATTRIBUTES;
export type Attributes = Record<Attribute, number>;
export const ATTRIBUTE_NAMES = Object.keys(ATTRIBUTES) as [Attribute, ...Attribute[]];
/** JSON.parse makes an object with a fixed shape, which V8 copies in one step; every effect that starts or ends does. */
const BASES: Attributes = JSON.parse(
  JSON.stringify(Object.fromEntries(ATTRIBUTE_NAMES.map((name) => [name, ATTRIBUTES[name].base]))),
);

/** What a power acts on: one of the table's attributes, or one that an extension adds, which then comes with its unit. */
export interface Target {
  attribute: Attribute | (string & {});
  unit?: AttributeRule["unit"] | undefined;
}

export interface Modifier extends Target {
  value: number;
}

export type AddedAttributes = Readonly<Record<string, AttributeRule>>;

export function ruleOf(attribute: string, added: AddedAttributes = {}): AttributeRule | undefined {
  return added[attribute] ?? ATTRIBUTES[attribute as Attribute];
}

export function unitOf({ attribute, unit }: Target): AttributeRule["unit"] {
  return unit ?? ruleOf(attribute)?.unit ?? "points";
}

/** Sums, then caps. Attributes are only ever derived afresh, so no order of events can leave a bonus behind. */
export function deriveAttributes(
  modifiers: readonly Modifier[],
  caps: Partial<Attributes>,
  added: AddedAttributes = {},
): Attributes {
  const attributes: Record<string, number> = { ...BASES };
  for (const name in added) attributes[name] = added[name]?.base ?? 0;
  const sums = new Map<string, number>();
  for (const { attribute, value } of modifiers) sums.set(attribute, (sums.get(attribute) ?? 0) + value);
  for (const [name, sum] of sums) {
    const rule = ruleOf(name, added);
    if (rule) attributes[name] = rule.base + Math.min(sum, caps[name as Attribute] ?? rule.cap);
  }
  return attributes as Attributes;
}
