import { type Growth, STAT_TYPES, type StatType } from "./powers.ts";
import { between, pick, type Random } from "./random.ts";
import { clamp } from "./space.ts";

export interface Stat extends Growth {
  type: StatType;
}

export interface StatRange {
  displayName: string;
  minBase: number;
  maxBase: number;
  minPerLevel: number;
  maxPerLevel: number;
}

/** How one species rolls: its pool, and its rarity's slots and quality. */
export interface StatRules {
  pool: Partial<Record<StatType, StatRange>>;
  unlockLevels: readonly number[];
  minQuality: number;
  maxQuality: number;
  maxSameType: number;
}

/** Rolls a stat of a random type that `others` leave room for; undefined if the pool has no such type. */
export function rollStat(random: Random, rules: StatRules, others: readonly Stat[]): Stat | undefined {
  const open = STAT_TYPES.filter(
    (type) => rules.pool[type] && others.filter((stat) => stat.type === type).length < rules.maxSameType,
  );
  const type = pick(random, open);
  return type && rollStatValue(random, rules, type);
}

/** Undefined if the pool does not hold `type`. Quality above 1 lands on the pool's maximum. */
export function rollStatValue(random: Random, rules: StatRules, type: StatType): Stat | undefined {
  const range = rules.pool[type];
  if (!range) return undefined;
  const roll = (min: number, max: number) =>
    Math.min(max, min + (max - min) * between(random, rules.minQuality, rules.maxQuality));
  return { type, base: roll(range.minBase, range.maxBase), perLevel: roll(range.minPerLevel, range.maxPerLevel) };
}

/** `stats` plus a roll for each slot that is unlocked at `level` and still empty. */
export function rollUnlockedStats(random: Random, rules: StatRules, stats: readonly Stat[], level: number): Stat[] {
  const rolled = [...stats];
  while (isUnlocked(rules, rolled.length, level)) {
    const stat = rollStat(random, rules, rolled);
    if (!stat) break;
    rolled.push(stat);
  }
  return rolled;
}

export function isUnlocked(rules: StatRules, slot: number, level: number): boolean {
  return (rules.unlockLevels[slot] ?? Number.POSITIVE_INFINITY) <= level;
}

/** The stat as the current pool allows it. A type that the pool no longer holds is left as it is. */
export function clampStat(rules: StatRules, stat: Stat): Stat {
  const range = rules.pool[stat.type];
  if (!range) return stat;
  return {
    type: stat.type,
    base: clamp(stat.base, range.minBase, range.maxBase),
    perLevel: clamp(stat.perLevel, range.minPerLevel, range.maxPerLevel),
  };
}
