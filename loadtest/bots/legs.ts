// Steering for a bot. It has no pathfinding: when something stops it, it sidesteps for a moment.
import type { Random } from "../../shared/rules/random.ts";
import { clamp, flatDistance, yawToward } from "../../shared/rules/space.ts";
import type { Spot } from "../workload.ts";
import type { Actor } from "./actor.ts";

/** Within reach of what is circled, and too far off to pick up what it drops. */
const CIRCLE_BLOCKS = 2.8;
const CHECK_MS = 300;
/** A third of what a walker covers between two checks. */
const STUCK_BLOCKS = 0.45;
const SIDESTEP_MS = 450;

export class Legs {
  readonly #game: Actor;
  readonly #random: Random;
  #checked = { x: 0, z: 0, at: 0 };
  #sidestep = { turn: 0, until: 0 };

  constructor(game: Actor, random: Random) {
    this.#random = random;
    this.#game = game;
  }

  head(to: Spot, now: number): void {
    this.#go(yawToward(this.#game.predicted, to), now);
  }

  /** Straight at the centre from afar, at right angles to it on the circle, and outward from inside. */
  circle(centre: Spot, now: number): void {
    const { predicted } = this.#game;
    const outside = flatDistance(predicted, centre) - CIRCLE_BLOCKS;
    this.#go(yawToward(predicted, centre) + (Math.PI / 2) * clamp(1 - outside / 1.5, 0, 1.6), now);
  }

  #go(yaw: number, now: number): void {
    const { x, z } = this.#game.predicted;
    if (now >= this.#checked.at + CHECK_MS) {
      if (flatDistance({ x, z }, this.#checked) < STUCK_BLOCKS) {
        this.#sidestep = { turn: Math.PI * (0.5 + this.#random()), until: now + SIDESTEP_MS };
      }
      this.#checked = { x, z, at: now };
    }
    const stuck = now < this.#sidestep.until;
    const heading = yaw + (stuck ? this.#sidestep.turn : 0);
    this.#game.move({ moveX: Math.sin(heading), moveZ: Math.cos(heading), jump: stuck });
  }
}
