// How pets get about in another game's room: by the game's own `move`, or by our search over what is `walkable`.
import { tickAfter } from "../../shared/rules/clock.ts";
import { flatDistance, flatLength, lengthOf, type Position, yawToward } from "../../shared/rules/space.ts";
import { TICK_SECONDS } from "../../shared/rules/time.ts";
import type { Ground } from "../navigation/pathfinding.ts";
import {
  advance,
  gaitAt,
  type Navigator,
  RETRY_SECONDS,
  SEARCHES_PER_TICK,
  standStill,
  type WalkGoal,
  type WalkProgress,
  walk,
} from "../navigation/walking.ts";
import type { Body } from "../pets/body.ts";
import { atOnce, type Border, yesOrNo } from "./border.ts";
import type { PetsOptions } from "./options.ts";

/** A small room gets fewer searches, so that hundreds of them cannot each spend a whole world's. */
const BODIES_PER_SEARCH = 8;
/** A wall thinner than the gap between two samples can be missed. */
const SAMPLES_PER_BLOCK = 8;

export class RoomMap implements Navigator {
  tick = 0;
  searchesLeft = 0;
  readonly terrain: Ground = {
    footing: (x, y, z) => (this.#isWalkable(x, y, z) ? y : undefined),
    restingY: ({ y }) => y,
    hasWallBetween: (from, to) => this.#hasWallBetween(from, to),
  };
  readonly #options: PetsOptions;
  readonly #border: Border;

  constructor(options: PetsOptions, border: Border) {
    this.#options = options;
    this.#border = border;
  }

  beginTick(tick: number, bodies: number): void {
    this.tick = tick;
    this.searchesLeft = Math.min(SEARCHES_PER_TICK, Math.ceil(bodies / BODIES_PER_SEARCH));
  }

  walk(body: Body, { goal, speed, within }: WalkGoal): WalkProgress {
    const away = flatLength(goal.x - body.x, goal.z - body.z);
    if (away <= within) {
      if (!this.#options.move) body.y = goal.y;
      standStill(this, body);
      return "arrived";
    }
    if (this.#options.move) return this.#move(body, goal, speed);
    // `walkable` tells nothing of height, so the way is found on the level, and the pet rises or sinks as it nears.
    const { route } = body;
    const progress = walk(this, body, { goal: { x: goal.x, y: body.y, z: goal.z }, speed, within });
    const first = body.route === route ? undefined : body.route?.waypoints.at(-1);
    if (first && !this.#setOff(body, first, speed)) return this.#giveUp(body);
    if (progress === "walking") body.y += (goal.y - body.y) * Math.min(1, (speed * TICK_SECONDS) / (away - within));
    return progress;
  }

  inSight(from: Position, to: Position): boolean {
    const [options, border] = [this.#options, this.#border];
    if (options.sees)
      return border.ask("sees", () => yesOrNo(options.sees?.(border.point(from), border.point(to)))) ?? false;
    return !this.#hasWallBetween(from, to);
  }

  #hasWallBetween(from: Position, to: Position): boolean {
    if (!this.#options.walkable) return false;
    const { x, y, z } = from;
    const dx = to.x - x;
    const dy = to.y - y;
    const dz = to.z - z;
    const samples = Math.ceil(lengthOf(dx, dy, dz) * SAMPLES_PER_BLOCK);
    for (let sample = 1; sample < samples; sample++) {
      if (!this.#isWalkable(x + (dx * sample) / samples, y + (dy * sample) / samples, z + (dz * sample) / samples))
        return true;
    }
    return false;
  }

  /** A stride can meet a corner that the search's samples missed. The search would give that route for ever, so it slides. */
  #setOff(body: Body, to: Position, speed: number): boolean {
    const ways = [to, { ...to, x: body.x }, { ...to, z: body.z }];
    return ways.some((way) => advance(this.terrain, body, way, Math.min(1, speed * TICK_SECONDS)));
  }

  #giveUp(body: Body): WalkProgress {
    standStill(this, body);
    body.stuckUntilTick = tickAfter(this, RETRY_SECONDS);
    return "stuck";
  }

  /** A game that only has `move` says nothing of where a pet may appear, so it appears at its owner's feet. */
  #isWalkable(x: number, y: number, z: number): boolean {
    const options = this.#options;
    if (!options.walkable) return !options.move;
    // Not through `Border.ask`, which would make a closure for every sample of every step.
    try {
      return yesOrNo(options.walkable(this.#border.point({ x, y, z })));
    } catch (error) {
      this.#border.report("walkable", error);
      return false;
    }
  }

  #move(body: Body, goal: Position, speed: number): WalkProgress {
    const border = this.#border;
    const reached = border.ask("move", () => {
      const step = border.units(speed * TICK_SECONDS);
      const point = atOnce(this.#options.move?.(border.point(body), border.point(goal), step, body.key));
      return point ? border.position(point) : "no way";
    });
    if (reached === "no way") return this.#giveUp(body);
    if (!reached) {
      standStill(this, body);
      return "walking";
    }
    const hasMoved = flatDistance(body, reached) > 1e-6;
    if (hasMoved) body.yaw = yawToward(body, reached);
    body.animation = hasMoved ? gaitAt(speed) : "idle";
    Object.assign(body, reached);
    return "walking";
  }
}
