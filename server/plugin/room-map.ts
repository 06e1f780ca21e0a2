// How pets get about in another game's room: by the game's own `move`, or by our search over what is `walkable`.
import { tickAfter } from "../../shared/rules/clock.ts";
import { distance, flatDistance, type Position, yawToward } from "../../shared/rules/space.ts";
import { TICK_SECONDS } from "../../shared/rules/time.ts";
import type { Ground } from "../navigation/pathfinding.ts";
import {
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
import { type Border, yesOrNo } from "./border.ts";
import type { PetsOptions } from "./options.ts";

/** A small room gets fewer searches, so that hundreds of them cannot each spend a whole world's. */
const BODIES_PER_SEARCH = 8;
const SIGHT_SAMPLES_PER_BLOCK = 3;

export class RoomMap implements Navigator {
  tick = 0;
  searchesLeft = 0;
  readonly terrain: Ground = {
    footing: (x, y, z) => (this.#isWalkable({ x, y, z }) ? y : undefined),
    restingY: ({ y }) => y,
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
    const away = flatDistance(body, goal);
    if (away <= within) {
      if (!this.#options.move) body.y = goal.y;
      standStill(this, body);
      return "arrived";
    }
    if (this.#options.move) return this.#move(body, goal, speed);
    // `walkable` tells nothing of height, so the way is found on the level, and the pet rises or sinks as it nears.
    const progress = walk(this, body, { goal: { x: goal.x, y: body.y, z: goal.z }, speed, within });
    if (progress === "walking") body.y += (goal.y - body.y) * Math.min(1, (speed * TICK_SECONDS) / (away - within));
    return progress;
  }

  inSight(from: Position, to: Position): boolean {
    const [options, border] = [this.#options, this.#border];
    if (options.sees)
      return border.ask("sees", () => yesOrNo(options.sees?.(border.point(from), border.point(to)))) ?? false;
    const samples = options.walkable ? Math.ceil(distance(from, to) * SIGHT_SAMPLES_PER_BLOCK) : 0;
    for (let sample = 1; sample < samples; sample++) {
      const along = (axis: keyof Position) => from[axis] + ((to[axis] - from[axis]) * sample) / samples;
      if (!this.#isWalkable({ x: along("x"), y: along("y"), z: along("z") })) return false;
    }
    return true;
  }

  /** A game that only has `move` says nothing of where a pet may appear, so it appears at its owner's feet. */
  #isWalkable(at: Position): boolean {
    const [options, border] = [this.#options, this.#border];
    if (!options.walkable) return !options.move;
    return border.ask("walkable", () => yesOrNo(options.walkable?.(border.point(at)))) ?? false;
  }

  #move(body: Body, goal: Position, speed: number): WalkProgress {
    const border = this.#border;
    const reached = border.ask("move", () => {
      const step = border.units(speed * TICK_SECONDS);
      const point = this.#options.move?.(border.point(body), border.point(goal), step, body.key);
      return point ? border.position(point) : "no way";
    });
    if (typeof reached !== "object") {
      standStill(this, body);
      if (reached) body.stuckUntilTick = tickAfter(this, RETRY_SECONDS);
      return reached ? "stuck" : "walking";
    }
    const hasMoved = flatDistance(body, reached) > 1e-6;
    if (hasMoved) body.yaw = yawToward(body, reached);
    body.animation = hasMoved ? gaitAt(speed) : "idle";
    Object.assign(body, reached);
    return "walking";
  }
}
