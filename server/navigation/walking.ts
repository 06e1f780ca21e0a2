// How mobs and ground pets get about: straight ahead until something is in the way, then along a searched path.
import { flatDistance, type Position, positionOf, yawToward } from "../../shared/rules/space.ts";
import type { Terrain } from "../../shared/rules/terrain.ts";
import { TICK_SECONDS } from "../../shared/rules/time.ts";
import type { Walker } from "../survival/entities.ts";
import { every, tickAfter, type World } from "../survival/world.ts";
import { findPath, footing, isWithin } from "./pathfinding.ts";

/** Whoever is refused a search waits a tick, so a crowd at a wall cannot stretch the tick. */
export const SEARCHES_PER_TICK = 6;
const RETRY_SECONDS = 2;
/** A route is dropped once its goal has moved this far. */
const REPLAN_BLOCKS = 3;
const RUNNING_SPEED = 6.5;

export interface WalkGoal {
  goal: Position;
  /** In blocks a second. */
  speed: number;
  /** How near is near enough. At least 0.75, so that every point has a column whose centre will do. */
  within: number;
}

export function standStill(world: World, walker: Walker): void {
  walker.animation = "idle";
  walker.route = undefined;
  // The ground can be mined from under it, or built over it.
  if (every(world, 0.5, walker.phase)) walker.y = world.terrain.restingY(walker);
}

/** One tick's progress. "stuck" means that a search found no way there. */
export function walk(world: World, walker: Walker, { goal, speed, within }: WalkGoal): "arrived" | "walking" | "stuck" {
  if (isWithin(walker, goal, within)) {
    standStill(world, walker);
    return "arrived";
  }
  if (walker.route && flatDistance(walker.route.goal, goal) > REPLAN_BLOCKS) walker.route = undefined;
  const waypoint = walker.route?.waypoints.at(-1);
  if (advance(world.terrain, walker, waypoint ?? goal, Math.min(1, speed * TICK_SECONDS))) {
    walker.animation = speed >= RUNNING_SPEED ? "run" : "walk";
    if (waypoint && flatDistance(walker, waypoint) < 0.05) walker.route?.waypoints.pop();
    return "walking";
  }
  standStill(world, walker);
  if (world.tick < walker.stuckUntilTick) return "stuck";
  if (world.searchesLeft === 0) return "walking";

  world.searchesLeft--;
  const waypoints = findPath(world.terrain, walker, goal, within);
  if (waypoints) walker.route = { waypoints, goal: positionOf(goal) };
  else walker.stuckUntilTick = tickAfter(world, RETRY_SECONDS);
  return waypoints ? "walking" : "stuck";
}

/** Heads straight for a point, and reports whether it got any nearer. */
export function advance(terrain: Terrain, walker: Walker, to: Position, blocks: number): boolean {
  const remaining = flatDistance(walker, to);
  if (remaining < 1e-6) return false;
  const share = Math.min(1, blocks / remaining);
  const x = walker.x + (to.x - walker.x) * share;
  const z = walker.z + (to.z - walker.z) * share;
  const y = footing(terrain, x, walker.y, z);
  if (y === undefined) return false;
  const diagonal = Math.floor(x) !== Math.floor(walker.x) && Math.floor(z) !== Math.floor(walker.z);
  const blocked = (atX: number, atZ: number) => footing(terrain, atX, walker.y, atZ) === undefined;
  if (diagonal && blocked(x, walker.z) && blocked(walker.x, z)) return false;
  walker.yaw = yawToward(walker, to);
  walker.x = x;
  walker.y = y;
  walker.z = z;
  return true;
}

export function animationOf(world: World, walker: Walker): string {
  return world.tick < walker.attackingUntilTick ? "attack" : walker.animation;
}
