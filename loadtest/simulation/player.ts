// A random player's connection: joining, leaving, signing in twice, changing world, and walking about.
import { JoinError } from "../../server/errors.ts";
import type { Session } from "../../server/hosting/sessions.ts";
import { playerOf } from "../../server/survival/entities.ts";
import { worldOf } from "../../server/survival/pet-host.ts";
import type { World } from "../../server/survival/world.ts";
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
  #connection: { process: Process; session: Session } | undefined;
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
    return this.#joining === 0 && this.#current()?.session.host.pets.id === this.world;
  }

  #current(): { process: Process; session: Session } | undefined {
    const connection = this.#connection;
    return connection?.process.alive && connection.session.host.state !== "stopped" ? connection : undefined;
  }

  /** Most keep to the first world, so that they meet. */
  #anyWorld(scene: Scene): string {
    return oneOf(scene, scene.random() < 0.4 ? scene.worlds.slice(0, 1) : scene.worlds);
  }

  #think(seconds: number): void {
    const scene = this.#scene;
    const connection = this.#current();
    if (!connection && this.#connection) this.#leave();
    if (strikes(scene, "worldChange", seconds)) this.world = this.#anyWorld(scene);
    const away = scene.rates && scene.clock.elapsed < this.#awayUntil;
    const wanted = this.#joining === 0 && !away && !this.isWhereWanted;
    if (wanted || strikes(scene, "doubleSignIn", seconds)) this.#join();
    if (!connection || !scene.rates) return;

    const game = worldOf(connection.session.host.pets) as World;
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
      chooseMove({ scene, game, owner: connection.session.owner, everyone: this.#everyone, play });
    } while (scene.random() < 0.25);
    if (strikes(scene, "disconnect", seconds)) {
      this.#awayUntil = scene.clock.elapsed + (scene.random() < 0.5 ? 0 : between(scene.random, 0, 10_000));
      this.#leave();
    }
  }

  readonly #line: Line = () => {
    const connection = this.#current();
    return connection && { process: connection.process, sender: connection.session };
  };

  #join(): void {
    const scene = this.#scene;
    const process = this.#server();
    const settings = process?.registry.content.worlds.get(this.world);
    if (!process || !settings) return;
    count(scene, "joins");
    const key = `s${scene.tally.get("joins")}`;
    const what = `${this.id} joins ${this.world} as ${key}`;
    scene.note(what);
    // The old socket's close reaches the server some time after its eviction, and until then it may still ask things.
    const evict = () =>
      scene.clock.after(between(scene.random, 0, 300), () => {
        if (this.#connection?.session.owner.key === key) this.#connection = undefined;
        void joined.then((session) =>
          session && process.alive ? process.registry.sessions.leave(session) : undefined,
        );
      });
    const joined = process.registry
      .world(settings)
      .then((host) => process.registry.sessions.take(this.id, host, key, evict))
      .catch((error) => {
        if (!(error instanceof JoinError || error instanceof InjectedFault)) throw error;
        scene.note(`${what} -> ${error.message}`);
        return undefined;
      });
    this.#joining++;
    process.watch(what, joined, (session) => {
      this.#joining--;
      if (!session) return;
      this.#connection = { process, session };
      playerOf(session.owner).inputs = { next: () => this.#steer(session) };
    });
  }

  #leave(): void {
    const connection = this.#connection;
    this.#connection = undefined;
    if (connection?.process.alive)
      connection.process.watch(
        `${this.id} leaves`,
        connection.process.registry.sessions.leave(connection.session),
        () => {},
      );
  }

  #steer({ owner }: Session): MoveInput | undefined {
    const player = playerOf(owner);
    const [dx, dz] = [this.#goal.x - player.x, this.#goal.z - player.z];
    if (dx * dx + dz * dz < 0.25) return undefined;
    // Some inputs are late, and some jump whatever is in the way.
    const roll = this.#scene.random();
    return roll < 0.1
      ? undefined
      : { ...NO_INPUT, moveX: dx * 2, moveZ: dz * 2, yaw: Math.atan2(dx, dz), jump: roll > 0.95 };
  }
}
