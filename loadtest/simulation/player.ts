// A random player's connection: joining, leaving, being cut off, signing in twice, changing world or room, and walking about.
import { JoinError } from "../../server/errors.ts";
import type { Session } from "../../server/hosting/sessions.ts";
import { playerOf } from "../../server/survival/entities.ts";
import { worldOf } from "../../server/survival/pet-host.ts";
import { type Destination, parseFullId } from "../../shared/protocol/copies.ts";
import { type MoveInput, NO_INPUT } from "../../shared/rules/movement.ts";
import { between, pick } from "../../shared/rules/random.ts";
import { Violation } from "./books.ts";
import { takeSeat } from "./copies.ts";
import { InjectedFault } from "./disk.ts";
import { chooseMove } from "./moves.ts";
import type { Process } from "./process.ts";
import { type Line, onBehalfOf, operatorLine, type Request, send } from "./requests.ts";
import { ROOM_NAMES, type Visit } from "./rooms.ts";
import { count, oneOf, type Scene, strikes } from "./scene.ts";

/** Players keep within this of the origin. */
const ROAM_BLOCKS = 4;
const ROOM_SHARE = 0.3;
const ON_BEHALF_SHARE = 0.08;
const LONGEST_CUT_MS = 5000;

export class Player {
  /** Also their name. */
  readonly id: string;
  /** Where they want to be. Its `world` may also be the name of another game's rooms. */
  destination: Destination & { world: string };
  /** Their own id, until they are told that an account has taken them over. */
  signIn: string;
  readonly #scene: Scene;
  readonly #server: () => Process | undefined;
  readonly #everyone: readonly string[];
  #connection: { process: Process; key: string; visit: Visit; destination: Destination } | undefined;
  #joining = 0;
  #awayUntil = 0;
  /** The visit whose connection is lost. Nothing is sent over it. */
  #cutOff: Visit | undefined;
  #wasFlying = false;
  #goal = { x: 0, z: 0 };

  constructor(scene: Scene, id: string, everyone: readonly string[], server: () => Process | undefined) {
    this.id = id;
    this.signIn = id;
    this.#scene = scene;
    this.#server = server;
    this.#everyone = everyone;
    this.destination = this.#anywhere();
    const pauseMs = between(scene.random, 300, 1800);
    scene.clock.repeat(
      () => between(scene.random, 0, 2 * pauseMs),
      () => this.#think(pauseMs / 1000 / everyone.length),
    );
  }

  get isWhereWanted(): boolean {
    return this.#joining === 0 && this.#connection?.destination === this.destination && this.#current() !== undefined;
  }

  #current(): { process: Process; session: Session } | undefined {
    const [process, session] = [this.#connection?.process, this.#connection?.visit.session()];
    return process?.alive && session && session.host.state !== "stopped" ? { process, session } : undefined;
  }

  /** Most keep to the first world, so that they meet. */
  #anywhere(): Player["destination"] {
    const scene = this.#scene;
    if (scene.random() < ROOM_SHARE) return { world: oneOf(scene, ROOM_NAMES) };
    const world = oneOf(scene, scene.random() < 0.55 ? scene.worlds.slice(0, 1) : scene.worlds);
    return { world, ...oneOf(scene, [{}, {}, {}, {}, {}, { copy: 2 }, { friend: oneOf(scene, this.#everyone) }]) };
  }

  #think(seconds: number): void {
    const scene = this.#scene;
    const connection = this.#current();
    if (!connection && this.#connection) this.#leave();
    if (strikes(scene, "worldChange", seconds)) this.destination = this.#anywhere();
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
      const play = this.#play;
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
    const isLiving = () => !worldOf(session.host.pets) || playerOf(session.owner).health > 0;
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

  readonly #play = (request: Request): void => {
    const scene = this.#scene;
    const isByGame = request.promises && scene.random() < ON_BEHALF_SHARE;
    if (isByGame) send(scene, operatorLine(this.#server), onBehalfOf(this.id, request));
    else send(scene, this.#line, request);
  };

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
    const { destination } = this;
    const what = `${this.id} joins ${JSON.stringify(destination)} as ${key}`;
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
      // That copy may be full, that friend elsewhere, or that instance over.
      if (this.destination === destination) this.destination = { world: destination.world };
      return undefined;
    });
    this.#joining++;
    process.watch(what, joined, (visit) => {
      this.#joining--;
      if (!visit) return;
      const { id = this.id } = visit.session()?.owner ?? {};
      if (id !== this.id) throw new Violation(`${this.id} signed in as ${this.signIn}, and is ${id}.`);
      const previous = this.#connection;
      this.#connection = { process, key, visit, destination };
      if (previous?.process === process) scene.clock.after(300, () => process.alive && void previous.visit.leave());
    });
  }

  async #enter({ registry, rooms, disk }: Process, key: string, evict: () => void): Promise<Visit> {
    const { destination, signIn } = this;
    if (ROOM_NAMES.includes(destination.world))
      return rooms.enter(destination.world, { id: signIn, name: this.id }, key, evict);
    const { id } = signIn === this.id ? this : await disk.store.register({ id: signIn, roles: [] });
    const { host, free } = await takeSeat(registry, id, destination);
    const session = await registry.sessions.take(id, host, key, evict).catch((error) => {
      free();
      throw error;
    });
    const { copy, instance } = parseFullId(host.name);
    if (copy !== 1) count(this.#scene, instance ? "instanceJoins" : "copyJoins");
    playerOf(session.owner).inputs = { next: () => this.#steer(session) };
    const setConnected = (connected: boolean) => {
      if (!session.owner.left) session.host.pets.connectionChanges.set(this.id, connected);
    };
    return { session: () => session, setConnected, leave: () => registry.sessions.leave(session).finally(free) };
  }

  #leave(): void {
    const connection = this.#connection;
    this.#connection = undefined;
    if (connection?.process.alive) connection.process.watch(`${this.id} leaves`, connection.visit.leave(), () => {});
  }

  #steer({ owner }: Session): MoveInput | undefined {
    const player = playerOf(owner);
    if (player.gait === "fly" && !this.#wasFlying) count(this.#scene, "flights");
    this.#wasFlying = player.gait === "fly";
    const [dx, dz] = [this.#goal.x - player.x, this.#goal.z - player.z];
    if (this.#isCutOff || dx * dx + dz * dz < 0.25) return undefined;
    // Some inputs are late. A jump clears what is in the way, or takes a flier up, and sneaking brings it down.
    const roll = this.#scene.random();
    if (roll < 0.1) return undefined;
    const [jump, sneak] = [roll > (player.ride ? 0.8 : 0.95), player.flying === true && roll < 0.4];
    return { ...NO_INPUT, moveX: dx * 2, moveZ: dz * 2, yaw: Math.atan2(dx, dz), jump, sneak };
  }
}
