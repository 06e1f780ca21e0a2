// Skill trees: which of a pet's picks count, and what it may learn next. A client runs the same rule to draw a tree.
import type { Modifier } from "./attributes.ts";

export interface Skill {
  /** In lower case. */
  id: string;
  name: string;
  ranks: number;
  /** In points, for each rank. */
  cost: number;
  /** The least level at which it can be learned. */
  level: number;
  /** Skills that it needs a rank of. */
  requires: string[];
  /** Skills that it cannot be had with. Each of those lists this one too. */
  excludes: string[];
  /** What each rank adds, in the attribute's unit. */
  bonuses: Modifier[];
  /** The names, in lower case, of the abilities that its first rank unlocks. */
  abilities: string[];
  /** For each rank. */
  backpackSlots: number;
  /** Its place on a grid, from 0. No two skills share one. A column may be a half, to sit between two others. */
  row: number;
  column: number;
}

export interface SkillTree {
  id: string;
  name: string;
  levelsPerPoint: number;
  skills: Skill[];
}

export interface SkillProgress {
  /** Points that are free to spend. */
  points: number;
  /** By skill id, for those that have any. */
  ranks: Record<string, number>;
}

export type SkillObstacle =
  | { reason: "maxed" | "level" | "points" }
  /** `other` is the id of the skill that is missing, or in the way. */
  | { reason: "requires" | "excluded"; other: string };

export function rankOf({ ranks }: Pick<SkillProgress, "ranks">, id: string): number {
  return Object.hasOwn(ranks, id) ? (ranks[id] ?? 0) : 0;
}

/** Why the next rank of a skill cannot be learned; undefined if it can. */
export function skillObstacle(skill: Skill, level: number, progress: SkillProgress): SkillObstacle | undefined {
  if (rankOf(progress, skill.id) >= skill.ranks) return { reason: "maxed" };
  const rival = skill.excludes.find((id) => rankOf(progress, id) > 0);
  if (rival) return { reason: "excluded", other: rival };
  const missing = skill.requires.find((id) => rankOf(progress, id) === 0);
  if (missing) return { reason: "requires", other: missing };
  if (level < skill.level) return { reason: "level" };
  return progress.points < skill.cost ? { reason: "points" } : undefined;
}

/**
 * `picks` has a skill's id for each rank, in the order that they were learned. They are learned again in that order,
 * so one that the tree or the level does not allow counts for nothing, and costs nothing.
 */
export function replayPicks(
  tree: SkillTree,
  level: number,
  picks: readonly string[],
): { progress: SkillProgress; counted: string[] } {
  const progress: SkillProgress = { points: Math.floor(level / tree.levelsPerPoint), ranks: {} };
  const counted: string[] = [];
  for (const id of picks) {
    const skill = tree.skills.find((each) => each.id === id);
    if (!skill || skillObstacle(skill, level, progress)) continue;
    progress.points -= skill.cost;
    progress.ranks[id] = rankOf(progress, id) + 1;
    counted.push(id);
  }
  return { progress, counted };
}
