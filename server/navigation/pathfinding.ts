// Where something on foot can stand, and a bounded A* search over such places.
import TinyQueue from "tinyqueue";
import { BLOCKS } from "../../shared/rules/landscape.ts";
import { distance, flatDistance, type Position } from "../../shared/rules/space.ts";
import type { Terrain } from "../../shared/rules/terrain.ts";

const MAX_DROP_BLOCKS = 3;
const VERTICAL_REACH = 2;
/** A goal that this many columns do not lead to counts as unreachable. */
const MAX_COLUMNS = 1000;

const DIRECTIONS = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].filter((dz) => dx || dz).map((dz) => ({ dx, dz })));

interface Step extends Position {
  cost: number;
  estimate: number;
  previous?: Step;
}

/** A step or two up or down is free; anything higher counts toward the distance. */
export function isWithin(from: Position, goal: Position, blocks: number): boolean {
  return (Math.abs(from.y - goal.y) <= VERTICAL_REACH ? flatDistance : distance)(from, goal) <= blocks;
}

/** The height at which a walker at `fromY` stands on entering a column; undefined for a wall, a cliff or lava. */
export function footing(terrain: Terrain, atX: number, fromY: number, atZ: number): number | undefined {
  const x = Math.floor(atX);
  const z = Math.floor(atZ);
  const plain = terrain.plainHeightAt(x, z);
  if (plain !== undefined) return plain <= fromY + 1 && plain >= fromY - MAX_DROP_BLOCKS ? plain : undefined;

  let y = terrain.solidAt(x, fromY, z) ? fromY + 1 : fromY;
  if (terrain.solidAt(x, y, z) || terrain.solidAt(x, y + 1, z)) return undefined;
  while (!terrain.solidAt(x, y - 1, z)) if (--y < fromY - MAX_DROP_BLOCKS) return undefined;
  return terrain.blockAt(x, y, z) === BLOCKS.lava ? undefined : y;
}

/** The centres of the columns to pass through, last first, to come within `blocks` of the goal. */
export function findPath(terrain: Terrain, from: Position, goal: Position, blocks: number): Position[] | undefined {
  const start: Step = { x: Math.floor(from.x) + 0.5, y: from.y, z: Math.floor(from.z) + 0.5, cost: 0, estimate: 0 };
  const keyOf = (x: number, y: number, z: number) => ((x - start.x) * 2048 + (z - start.z)) * 128 + y;
  const costs = new Map([[keyOf(start.x, start.y, start.z), 0]]);
  const open = new TinyQueue([start], (a, b) => a.estimate - b.estimate);

  for (let visited = 0, step = open.pop(); step && visited < MAX_COLUMNS; step = open.pop()) {
    if (step.cost > (costs.get(keyOf(step.x, step.y, step.z)) ?? 0)) continue;
    if (isWithin(step, goal, blocks)) return trace(step);
    visited++;
    for (const { dx, dz } of DIRECTIONS) {
      const y = stepFrom(terrain, step, dx, dz);
      if (y === undefined) continue;
      const [x, z, cost] = [step.x + dx, step.z + dz, step.cost + (dx && dz ? Math.SQRT2 : 1)];
      if (cost >= (costs.get(keyOf(x, y, z)) ?? Number.POSITIVE_INFINITY)) continue;
      costs.set(keyOf(x, y, z), cost);
      open.push({ x, y, z, cost, estimate: cost + flatDistance({ x, z }, goal), previous: step });
    }
  }
  return undefined;
}

/** A diagonal must be level on both sides, so that a walker who clips either corner is still on its route. */
function stepFrom(terrain: Terrain, { x, y, z }: Position, dx: number, dz: number): number | undefined {
  if (dx && dz && (footing(terrain, x + dx, y, z) !== y || footing(terrain, x, y, z + dz) !== y)) return undefined;
  return footing(terrain, x + dx, y, z + dz);
}

function trace(last: Step): Position[] {
  const waypoints: Position[] = [last];
  for (let step = last.previous; step?.previous; step = step.previous) waypoints.push(step);
  return waypoints;
}
