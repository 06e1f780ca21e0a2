export type Progression =
  | { curve: "exponential"; maxLevel: number; baseXpPerLevel: number; xpScaleFactor: number }
  | { curve: "linear"; maxLevel: number; costPerLevel: number }
  /** `costs[0]` is the cost of level 1. */
  | { curve: "table"; maxLevel: number; costs: readonly number[] }
  | { curve: "none"; maxLevel: 1 };

export interface Progress {
  level: number;
  /** Earned toward the next level. */
  xp: number;
}

/** The XP that it takes to leave `level`; 0 at the maximum. */
export function xpToLeave(progression: Progression, level: number): number {
  if (progression.curve === "none" || level >= progression.maxLevel) return 0;
  if (progression.curve === "table") return Math.max(1, Math.round(progression.costs[level - 1] ?? 1));
  const cost =
    progression.curve === "linear"
      ? progression.costPerLevel * level
      : progression.baseXpPerLevel * progression.xpScaleFactor ** (level - 1);
  return Math.max(1, Math.round(cost));
}

/** Surplus carries over, through as many levels as it pays for. At the maximum level nothing is gained. */
export function addXp(progression: Progression, from: Progress, amount: number): Progress {
  if (from.level >= progression.maxLevel) return { level: from.level, xp: from.xp };
  let { level } = from;
  // Kept to thousandths, so that ten gains of 0.1 make exactly 1.
  let thousandths = Math.round((from.xp + amount) * 1000);
  while (level < progression.maxLevel && thousandths >= xpToLeave(progression, level) * 1000) {
    thousandths -= xpToLeave(progression, level) * 1000;
    level++;
  }
  return { level, xp: level < progression.maxLevel ? thousandths / 1000 : 0 };
}
