// Where something on foot can stand, and a bounded A* search over such places.
import TinyQueue from "tinyqueue";
import { flatLength, lengthOf, type Position, positionOf } from "../../shared/rules/space.ts";

/** All that finding a way needs to know of a map. */
export interface Ground {
  /** The height at which a walker at `fromY` stands on entering a column; undefined for a wall, a cliff or lava. */
  footing(x: number, fromY: number, z: number): number | undefined;
  /** The height at which something let go at that point comes to rest. */
  restingY(at: Position): number;
  /** For a map whose walls do not fill whole columns: whether one lies between two nearby places. */
  hasWallBetween?(from: Position, to: Position): boolean;
}

export const VERTICAL_REACH = 2;
/** A goal that this many columns do not lead to counts as unreachable. */
const MAX_COLUMNS = 1000;

const DIRECTIONS = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].filter((dz) => dx || dz).map((dz) => ({ dx, dz })));

interface Step extends Position {
  cost: number;
  estimate: number;
  previous: Step | undefined;
}

/** How far off a goal counts as being. A step or two up or down is free; anything higher counts toward the distance. */
export function gapOf(dx: number, dy: number, dz: number): number {
  return Math.abs(dy) <= VERTICAL_REACH ? flatLength(dx, dz) : lengthOf(dx, dy, dz);
}

export function isWithin(from: Position, goal: Position, blocks: number): boolean {
  return gapOf(goal.x - from.x, goal.y - from.y, goal.z - from.z) <= blocks;
}

/** The centres of the columns to pass through, last first, to come within `blocks` of the goal. */
export function findPath(terrain: Ground, from: Position, goal: Position, blocks: number): Position[] | undefined {
  const start: Step = {
    x: Math.floor(from.x) + 0.5,
    y: from.y,
    z: Math.floor(from.z) + 0.5,
    cost: 0,
    estimate: 0,
    previous: undefined,
  };
  const keyOf = (x: number, y: number, z: number) => ((x - start.x) * 2048 + (z - start.z)) * 128 + y;
  const costs = new Map([[keyOf(start.x, start.y, start.z), 0]]);
  const open = new TinyQueue([start], (a, b) => a.estimate - b.estimate);

  for (let visited = 0, step = open.pop(); step && visited < MAX_COLUMNS; step = open.pop()) {
    if (step.cost > (costs.get(keyOf(step.x, step.y, step.z)) ?? 0)) continue;
    const isCutOff = step === start && terrain.hasWallBetween?.(from, start);
    if (!isCutOff && gapOf(goal.x - step.x, goal.y - step.y, goal.z - step.z) <= blocks) return trace(step);
    visited++;
    for (const { dx, dz } of DIRECTIONS) {
      const y = stepFrom(terrain, step, dx, dz);
      if (y === undefined) continue;
      const [x, z, cost] = [step.x + dx, step.z + dz, step.cost + (dx && dz ? Math.SQRT2 : 1)];
      if (cost >= (costs.get(keyOf(x, y, z)) ?? Number.POSITIVE_INFINITY)) continue;
      if (terrain.hasWallBetween?.(step === start ? from : step, { x, y, z })) continue;
      costs.set(keyOf(x, y, z), cost);
      open.push({ x, y, z, cost, estimate: cost + flatLength(goal.x - x, goal.z - z), previous: step });
    }
  }
  return undefined;
}

/** A diagonal must be level on both sides, so that a walker who clips either corner is still on its route. */
function stepFrom(terrain: Ground, { x, y, z }: Position, dx: number, dz: number): number | undefined {
  if (dx && dz && (terrain.footing(x + dx, y, z) !== y || terrain.footing(x, y, z + dz) !== y)) return undefined;
  return terrain.footing(x + dx, y, z + dz);
}

function trace(last: Step): Position[] {
  const waypoints: Position[] = [positionOf(last)];
  for (let step = last.previous; step?.previous; step = step.previous) waypoints.push(positionOf(step));
  return waypoints;
}
