import { pick, type Random } from "./random.ts";
import { clampStat, rollStat, type Stat, type StatRules } from "./stats.ts";

export interface BreedingRules {
  /** In lower case. Two pets can breed if theirs is the same. */
  group: string;
  /** The id of the species that a young has if it takes after this parent. */
  young: string;
  /** The least level. */
  level: number;
  /** This parent's share of the cost, by item id. */
  items: Record<string, number>;
  cooldownSeconds: number;
  /** In a pet's whole life, whoever owns it. */
  maxTimes: number;
  /** For each stat of a young that takes after this parent. */
  freshChance: number;
}

/**
 * A young's stats, by its own `rules`. Each slot has the stat that one of the parents has in that slot, or a fresh
 * roll: by chance, or if the pool allows neither parent's. Slots that no parent has are left to be rolled as usual.
 */
export function inheritStats(
  random: Random,
  rules: StatRules,
  parents: readonly (readonly Stat[])[],
  freshChance: number,
): Stat[] {
  const slots = Math.min(rules.unlockLevels.length, Math.max(...parents.map(({ length }) => length)));
  const stats: Stat[] = [];
  const fits = ({ type }: Stat) =>
    rules.pool[type] !== undefined && stats.filter((stat) => stat.type === type).length < rules.maxSameType;
  while (stats.length < slots) {
    const offered = parents.flatMap((parent) => parent[stats.length] ?? []).filter(fits);
    const inherited = random() < freshChance ? undefined : pick(random, offered);
    const stat = inherited ? clampStat(rules, inherited) : rollStat(random, rules, stats);
    if (!stat) break;
    stats.push(stat);
  }
  return stats;
}
