// A random player's connection: joining, leaving, signing in twice, changing world, and walking about.
import { JoinError } from "../../server/errors.ts";
import type { Seat } from "../../server/hosting/seats.ts";
import { type MoveInput, NO_INPUT } from "../../shared/rules/movement.ts";
import { between, pick } from "../../shared/rules/random.ts";
import { InjectedFault } from "./disk.ts";
import { chooseMove } from "./moves.ts";
import type { Process } from "./process.ts";
import { type Line, send } from "./requests.ts";
import { count, oneOf, type Scene, strikes } from "./scene.ts";

/** Players keep within this of the origin. */
const ROAM_BLOCKS = 4;

export class Player {
  /** Also their name. */
  readonly id: string;
  /** Where they want to be. */
  world: string;
  readonly #scene: Scene;
  readonly #server: () => Process | undefined;
  readonly #everyone: readonly string[];
  #visit: { process: Process; seat: Seat } | undefined;
  #joining = 0;
  #awayUntil = 0;
  #goal = { x: 0, z: 0 };

  constructor(scene: Scene, id: string, everyone: readonly string[], server: () => Process | undefined) {
    this.id = id;
    this.world = this.#anyWorld(scene);
    this.#scene = scene;
    this.#server = server;
    this.#everyone = everyone;
    const pauseMs = between(scene.random, 300, 1800);
    scene.clock.repeat(
      () => between(scene.random, 0, 2 * pauseMs),
      () => this.#think(pauseMs / 1000 / everyone.length),
    );
  }

  get isWhereWanted(): boolean {
    return this.#joining === 0 && this.#current()?.seat.host.game.id === this.world;
  }

  #current(): { process: Process; seat: Seat } | undefined {
    const visit = this.#visit;
    return visit?.process.alive && visit.seat.host.state !== "stopped" ? visit : undefined;
  }

  /** Most keep to the first world, so that they meet. */
  #anyWorld(scene: Scene): string {
    return oneOf(scene, scene.random() < 0.4 ? scene.worlds.slice(0, 1) : scene.worlds);
  }

  #think(seconds: number): void {
    const scene = this.#scene;
    const visit = this.#current();
    if (!visit && this.#visit) this.#leave();
    if (strikes(scene, "worldChange", seconds)) this.world = this.#anyWorld(scene);
    const away = scene.rates && scene.clock.elapsed < this.#awayUntil;
    const wanted = this.#joining === 0 && !away && !this.isWhereWanted;
    if (wanted || strikes(scene, "doubleSignIn", seconds)) this.#join();
    if (!visit || !scene.rates) return;

    const { game } = visit.seat.host;
    if (scene.random() < 0.3) {
      const roam = () => between(scene.random, -ROAM_BLOCKS, ROAM_BLOCKS);
      const { x, z } = pick(scene.random, game.drops.within({ x: 0, y: 0, z: 0 }, 3 * ROAM_BLOCKS)) ?? {
        x: roam(),
        z: roam(),
      };
      this.#goal = { x, z };
    }
    // A burst puts several requests, and perhaps the goodbye, into one tick.
    do {
      const play = (request: Parameters<typeof send>[2]) => send(scene, this.#line, request);
      chooseMove({ scene, game, owner: visit.seat.owner, everyone: this.#everyone, play });
    } while (scene.random() < 0.25);
    if (strikes(scene, "disconnect", seconds)) {
      this.#awayUntil = scene.clock.elapsed + (scene.random() < 0.5 ? 0 : between(scene.random, 0, 10_000));
      this.#leave();
    }
  }

  readonly #line: Line = () => {
    const visit = this.#current();
    return visit && { process: visit.process, sender: visit.seat };
  };

  #join(): void {
    const scene = this.#scene;
    const process = this.#server();
    const settings = process?.realm.content.worlds.get(this.world);
    if (!process || !settings) return;
    count(scene, "joins");
    const key = `s${scene.tally.get("joins")}`;
    const what = `${this.id} joins ${this.world} as ${key}`;
    scene.note(what);
    // The old socket's close reaches the server some time after its eviction, and until then it may still ask things.
    const evict = () =>
      scene.clock.after(between(scene.random, 0, 300), () => {
        if (this.#visit?.seat.owner.player.key === key) this.#visit = undefined;
        void joined.then((seat) => (seat && process.alive ? process.realm.seats.leave(seat) : undefined));
      });
    const joined = process.realm
      .world(settings)
      .then((host) => process.realm.seats.take(this.id, host, key, evict))
      .catch((error) => {
        if (!(error instanceof JoinError || error instanceof InjectedFault)) throw error;
        scene.note(`${what} -> ${error.message}`);
        return undefined;
      });
    this.#joining++;
    process.watch(what, joined, (seat) => {
      this.#joining--;
      if (!seat) return;
      this.#visit = { process, seat };
      seat.owner.player.inputs = { next: () => this.#steer(seat) };
    });
  }

  #leave(): void {
    const visit = this.#visit;
    this.#visit = undefined;
    if (visit?.process.alive)
      visit.process.watch(`${this.id} leaves`, visit.process.realm.seats.leave(visit.seat), () => {});
  }

  #steer({ owner: { player } }: Seat): MoveInput | undefined {
    const [dx, dz] = [this.#goal.x - player.x, this.#goal.z - player.z];
    if (dx * dx + dz * dz < 0.25) return undefined;
    // Some inputs are late, and some jump whatever is in the way.
    const roll = this.#scene.random();
    return roll < 0.1
      ? undefined
      : { ...NO_INPUT, moveX: dx * 2, moveZ: dz * 2, yaw: Math.atan2(dx, dz), jump: roll > 0.95 };
  }
}
