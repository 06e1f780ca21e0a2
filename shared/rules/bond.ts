export const MAX_BOND = 1000;
export const STARTING_BOND = 250;
export const MAX_HUNGER = 100;

/** Each begins at `from`. A pet has its species' bond bonuses `bonus` times over. */
export const BOND_TIERS = [
  { name: "wary", from: 0, bonus: 0 },
  { name: "friendly", from: 200, bonus: 0 },
  { name: "close", from: 400, bonus: 1 },
  { name: "loyal", from: 650, bonus: 2 },
  { name: "devoted", from: 900, bonus: 3 },
] as const;
export type BondTier = (typeof BOND_TIERS)[number];

export const MOODS = ["happy", "content", "sulky", "hungry", "starving"] as const;
export type Mood = (typeof MOODS)[number];

export function bondTier(bond: number): BondTier {
  return BOND_TIERS.findLast(({ from }) => bond >= from) ?? BOND_TIERS[0];
}

/** A pet takes food exactly when it is `hungry` or `starving`. */
export function moodOf({ bond, hunger }: { bond: number; hunger: number }, hungryAt: number): Mood {
  if (hunger >= hungryAt) return hunger >= MAX_HUNGER ? "starving" : "hungry";
  const tier = bondTier(bond);
  return tier.bonus > 0 ? "happy" : tier.name === "wary" ? "sulky" : "content";
}
