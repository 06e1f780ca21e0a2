// How mobs and ground pets get about: straight ahead until something is in the way, then along a searched path.

import type { Clock } from "../../shared/rules/clock.ts";
import { every, tickAfter } from "../../shared/rules/clock.ts";
import { flatLength, type Position, yawToward } from "../../shared/rules/space.ts";
import { TICK_SECONDS } from "../../shared/rules/time.ts";
import type { Ground } from "./pathfinding.ts";
import { findPath, gapOf } from "./pathfinding.ts";

/** Whoever is refused a search waits a tick, so a crowd at a wall cannot stretch the tick. */
export const SEARCHES_PER_TICK = 6;
export const RETRY_SECONDS = 2;
/** A route is dropped once its goal has moved this far. */
const REPLAN_BLOCKS = 3;
const RUNNING_SPEED = 6.5;

/** A map, and how much searching this tick can still afford. */
export interface Navigator {
  readonly tick: number;
  readonly terrain: Ground;
  searchesLeft: number;
}

export interface Walker extends Position {
  /** Differs between walkers, so that their periodic work falls on different ticks. */
  readonly phase: number;
  yaw: number;
  animation: string;
  /** The attack animation shows until then. */
  attackingUntilTick: number;
  attackReadyTick: number;
  /** A way around an obstacle: the waypoints left, last first, and the goal it was planned for. */
  route: { waypoints: Position[]; goal: Position } | undefined;
  /** After a search that found no way, the next waits until then. */
  stuckUntilTick: number;
}

/** "stuck" means that a search found no way there. */
export type WalkProgress = "arrived" | "walking" | "stuck";

export interface WalkGoal {
  goal: Position;
  /** In blocks a second. */
  speed: number;
  /** How near is near enough. At least 0.75, so that every point has a column whose centre will do. */
  within: number;
}

export function standStill(navigator: Navigator, walker: Walker): void {
  walker.animation = "idle";
  walker.route = undefined;
  // The ground can be mined from under it, or built over it.
  if (every(navigator, 0.5, walker.phase)) walker.y = navigator.terrain.restingY(walker);
}

/** One tick's progress. */
export function walk(navigator: Navigator, walker: Walker, { goal, speed, within }: WalkGoal): WalkProgress {
  const { x, y, z } = goal;
  if (gapOf(x - walker.x, y - walker.y, z - walker.z) <= within) {
    standStill(navigator, walker);
    return "arrived";
  }
  const planned = walker.route?.goal;
  if (planned && flatLength(x - planned.x, z - planned.z) > REPLAN_BLOCKS) walker.route = undefined;
  const waypoint = walker.route?.waypoints.at(-1);
  if (advance(navigator.terrain, walker, waypoint ?? goal, Math.min(1, speed * TICK_SECONDS))) {
    walker.animation = gaitAt(speed);
    if (waypoint && flatLength(waypoint.x - walker.x, waypoint.z - walker.z) < 0.05) walker.route?.waypoints.pop();
    return "walking";
  }
  standStill(navigator, walker);
  if (navigator.tick < walker.stuckUntilTick) return "stuck";
  if (navigator.searchesLeft === 0) return "walking";

  navigator.searchesLeft--;
  const place = { x, y, z };
  const waypoints = findPath(navigator.terrain, walker, place, within);
  if (waypoints) walker.route = { waypoints, goal: place };
  else walker.stuckUntilTick = tickAfter(navigator, RETRY_SECONDS);
  return waypoints ? "walking" : "stuck";
}

export function gaitAt(speed: number): string {
  return speed >= RUNNING_SPEED ? "run" : "walk";
}

/** Heads straight for a point, and reports whether it got any nearer. */
export function advance(terrain: Ground, walker: Walker, to: Position, blocks: number): boolean {
  const dx = to.x - walker.x;
  const dz = to.z - walker.z;
  const remaining = flatLength(dx, dz);
  if (remaining < 1e-6) return false;
  const share = Math.min(1, blocks / remaining);
  const x = walker.x + dx * share;
  const z = walker.z + dz * share;
  const y = terrain.footing(x, walker.y, z);
  if (y === undefined || terrain.hasWallBetween?.(walker, { x, y, z })) return false;
  if (isSqueeze(terrain, walker, x, z)) return false;
  walker.yaw = Math.atan2(dx, dz);
  walker.x = x;
  walker.y = y;
  walker.z = z;
  return true;
}

/** A step into the column across a corner, between two that cannot be entered. */
function isSqueeze(terrain: Ground, from: Walker, x: number, z: number): boolean {
  if (Math.floor(x) === Math.floor(from.x) || Math.floor(z) === Math.floor(from.z)) return false;
  return terrain.footing(x, from.y, from.z) === undefined && terrain.footing(from.x, from.y, z) === undefined;
}

export function animationOf({ tick }: Pick<Clock, "tick">, walker: Walker): string {
  return tick < walker.attackingUntilTick ? "attack" : walker.animation;
}

/** Turns a mob or pet to its victim, shows its attack, and starts its cooldown. */
export function windUp(
  clock: Pick<Clock, "tick">,
  walker: Walker,
  victim: Position,
  showSeconds: number,
  waitSeconds: number,
): void {
  walker.yaw = yawToward(walker, victim);
  walker.attackingUntilTick = tickAfter(clock, showSeconds);
  walker.attackReadyTick = tickAfter(clock, waitSeconds);
}
