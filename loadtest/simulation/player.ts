// A random player's connection: joining, leaving, being cut off, signing in twice, changing world or room, and walking about.
import { JoinError } from "../../server/errors.ts";
import type { Session } from "../../server/hosting/sessions.ts";
import { isAlive, playerOf } from "../../server/survival/entities.ts";
import { worldOf } from "../../server/survival/pet-host.ts";
import { type MoveInput, NO_INPUT } from "../../shared/rules/movement.ts";
import { between, pick } from "../../shared/rules/random.ts";
import { Violation } from "./books.ts";
import { InjectedFault } from "./disk.ts";
import { chooseMove } from "./moves.ts";
import type { Process } from "./process.ts";
import { type Line, send } from "./requests.ts";
import { ROOM_NAMES, type Visit } from "./rooms.ts";
import { count, oneOf, type Scene, strikes } from "./scene.ts";

/** Players keep within this of the origin. */
const ROAM_BLOCKS = 4;
const ROOM_SHARE = 0.3;
const LONGEST_CUT_MS = 5000;

export class Player {
  /** Also their name. */
  readonly id: string;
  /** Where they want to be: a world, or the name of another game's rooms. */
  world: string;
  readonly #scene: Scene;
  readonly #server: () => Process | undefined;
  readonly #everyone: readonly string[];
  #connection: { process: Process; key: string; visit: Visit } | undefined;
  #joining = 0;
  #awayUntil = 0;
  /** The visit whose connection is lost. Nothing is sent over it. */
  #cutOff: Visit | undefined;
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
    const [process, session] = [this.#connection?.process, this.#connection?.visit.session()];
    return process?.alive && session && session.host.state !== "stopped" ? { process, session } : undefined;
  }

  /** Most keep to the first world, so that they meet. */
  #anyWorld(scene: Scene): string {
    if (scene.random() < ROOM_SHARE) return oneOf(scene, ROOM_NAMES);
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
    if (!connection || !scene.rates || this.#isCutOff) return;

    const system = connection.session.host.pets;
    const game = worldOf(system);
    if (game && scene.random() < 0.3) {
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
      chooseMove({ scene, system, game, owner: connection.session.owner, everyone: this.#everyone, play });
    } while (scene.random() < 0.25);
    if (strikes(scene, "disconnect", seconds)) {
      this.#awayUntil = scene.clock.elapsed + (scene.random() < 0.5 ? 0 : between(scene.random, 0, 10_000));
      this.#leave();
    } else if (strikes(scene, "lostConnection", seconds)) this.#loseConnection(connection.session);
  }

  get #isCutOff(): boolean {
    return this.#cutOff !== undefined && this.#cutOff === this.#connection?.visit;
  }

  /** They come back to the same visit, or else it ends as when nobody returns in time. */
  #loseConnection(session: Session): void {
    const scene = this.#scene;
    const visit = this.#connection?.visit;
    const isLiving = () => !worldOf(session.host.pets) || isAlive(playerOf(session.owner));
    const wasAlive = isLiving();
    this.#cutOff = visit;
    visit?.setConnected(false);
    scene.clock.after(between(scene.random, 0, LONGEST_CUT_MS), () => {
      if (this.#cutOff === visit) this.#cutOff = undefined;
      if (this.#connection?.visit !== visit || !this.#current()) return;
      if (wasAlive && !isLiving()) throw new Violation(`${this.id} died while their connection was lost.`);
      if (scene.random() < 0.3) return this.#leave();
      count(scene, "reconnections");
      visit?.setConnected(true);
    });
  }

  readonly #line: Line = () => {
    const connection = this.#isCutOff ? undefined : this.#current();
    return connection && { process: connection.process, sender: connection.session };
  };

  #join(): void {
    const scene = this.#scene;
    const process = this.#server();
    if (!process) return;
    count(scene, "joins");
    const key = `s${scene.tally.get("joins")}`;
    const what = `${this.id} joins ${this.world} as ${key}`;
    scene.note(what);
    // The old socket's close reaches the server some time after its eviction, and until then it may still ask things.
    const evict = () =>
      scene.clock.after(between(scene.random, 0, 300), () => {
        if (this.#connection?.key === key) this.#connection = undefined;
        void joined.then((visit) => (process.alive ? visit?.leave() : undefined));
      });
    const joined = this.#enter(process, key, evict).catch((error) => {
      if (!(error instanceof JoinError || error instanceof InjectedFault)) throw error;
      scene.note(`${what} -> ${error.message}`);
      return undefined;
    });
    this.#joining++;
    process.watch(what, joined, (visit) => {
      this.#joining--;
      if (!visit) return;
      const previous = this.#connection;
      this.#connection = { process, key, visit };
      if (previous?.process === process) scene.clock.after(300, () => process.alive && void previous.visit.leave());
    });
  }

  async #enter({ registry, rooms }: Process, key: string, evict: () => void): Promise<Visit> {
    const settings = registry.content.worlds.get(this.world);
    if (!settings) return rooms.enter(this.world, this.id, key, evict);
    const session = await registry.sessions.take(this.id, await registry.world(settings), key, evict);
    playerOf(session.owner).inputs = { next: () => this.#steer(session) };
    const setConnected = (connected: boolean) => {
      if (!session.owner.left) session.host.pets.connectionChanges.set(this.id, connected);
    };
    return { session: () => session, setConnected, leave: () => registry.sessions.leave(session) };
  }

  #leave(): void {
    const connection = this.#connection;
    this.#connection = undefined;
    if (connection?.process.alive) connection.process.watch(`${this.id} leaves`, connection.visit.leave(), () => {});
  }

  #steer({ owner }: Session): MoveInput | undefined {
    const player = playerOf(owner);
    const [dx, dz] = [this.#goal.x - player.x, this.#goal.z - player.z];
    if (this.#isCutOff || dx * dx + dz * dz < 0.25) return undefined;
    // Some inputs are late, and some jump whatever is in the way.
    const roll = this.#scene.random();
    return roll < 0.1
      ? undefined
      : { ...NO_INPUT, moveX: dx * 2, moveZ: dz * 2, yaw: Math.atan2(dx, dz), jump: roll > 0.95 };
  }
}
