// One life of the server: the real hosting, with the simulation in place of its rooms, timers and thread.
import type { Logger } from "pino";
import { bundledGame } from "../../server/bundled-game.ts";
import type { Content } from "../../server/content/content.ts";
import { dispatch, type Sender } from "../../server/hosting/dispatch.ts";
import type { WorldHost } from "../../server/hosting/world-host.ts";
import { OFFLINE_WORLD, WorldRegistry } from "../../server/hosting/world-registry.ts";
import type { Owner } from "../../server/pets/owner.ts";
import type { OpenSegment } from "../../server/replay/recorder.ts";
import type { BlockingStore } from "../../server/store/store.ts";
import { worldOf } from "../../server/survival/pet-host.ts";
import type { World } from "../../server/survival/world.ts";
import type { Result } from "../../shared/protocol/results.ts";
import { wholeBetween } from "../../shared/rules/random.ts";
import { TICK_MS, TICK_SECONDS } from "../../shared/rules/time.ts";
import { Violation } from "./books.ts";
import { Disk, InjectedFault } from "./disk.ts";
import { Ground } from "./ground.ts";
import { Rooms } from "./rooms.ts";
import { count, oneOf, type Scene, strikes } from "./scene.ts";
import { stageContents } from "./stage.ts";

const RECOVER_EVERY_MS = 5000;
const GATHER_MS = 25;
const SAMPLE_EVERY_TICKS = 16;

export interface ProcessOptions {
  store: BlockingStore;
  record: OpenSegment | undefined;
  tamper: ((game: World) => void) | undefined;
  fail(error: unknown): void;
}

export class Process {
  alive = true;
  readonly registry: WorldRegistry;
  readonly disk: Disk;
  readonly rooms: Rooms;
  /** What was asked and has had no answer, and what to do about it if the process dies first. */
  readonly unanswered = new Set<{ what: string; lost(): void }>();
  readonly #scene: Scene;
  readonly #options: ProcessOptions;

  constructor(scene: Scene, options: ProcessOptions) {
    const { clock, random } = scene;
    this.#scene = scene;
    this.#options = options;
    this.disk = new Disk(scene, options.store, () => this.alive);
    const anyContent = (): Content => oneOf(scene, stageContents());
    this.registry = new WorldRegistry({
      store: this.disk.store,
      log: this.#log(),
      content: anyContent(),
      loadContent: () => ({ ok: true, content: anyContent() }),
      now: clock.now,
      elapsed: () => clock.elapsed,
      newSeed: () => wholeBetween(random, 0, 2 ** 31 - 1),
      run: async (host) => this.#run(host),
      gather: (then) => clock.after(GATHER_MS, () => this.alive && then()),
      ...bundledGame(options.record),
    });
    this.rooms = new Rooms(scene, this.registry, () => this.alive);
    clock.repeat(
      () => RECOVER_EVERY_MS,
      () => this.alive && void this.registry.recover(),
    );
  }

  /** Its timers stop and its promises never settle, as after SIGKILL. */
  kill(): void {
    this.alive = false;
    for (const { lost } of this.unanswered) lost();
  }

  /** `then` gets nothing if the process dies first. */
  request(sender: Sender, name: string, message: object, then: (result?: Result<unknown>) => void): void {
    const what = `${typeof sender === "string" ? sender : sender.owner.id} ${name} ${JSON.stringify(message)}`;
    this.#scene.note(what);
    this.watch(what, dispatch(this.registry, sender, name, message), (result) => {
      if (result) this.#scene.note(`${what} -> ${result.ok ? result.text.split("\n", 1) : result.code}`);
      if (result?.ok) count(this.#scene, name);
      then(result);
    });
  }

  watch<T>(what: string, work: Promise<T>, then: (value?: T) => void): void {
    const waiting = { what, lost: () => then() };
    this.unanswered.add(waiting);
    work
      .then((value) => {
        this.unanswered.delete(waiting);
        if (this.alive) then(value);
      })
      .catch(this.#options.fail);
  }

  #run(host: WorldHost): void {
    const scene = this.#scene;
    const { auditor } = scene;
    const game = worldOf(host.pets) as World;
    const ground = new Ground(scene, game);
    const publish = () => {
      if (strikes(scene, "tickThrows", TICK_SECONDS / scene.worlds.length)) throw new InjectedFault("a bug in a tick");
      this.#options.tamper?.(game);
      ground.afterTick();
      for (const owner of game.pets.owners.values()) this.#hear(owner);
      if (game.announcements.length > 0) game.announcements.length = 0;
    };
    scene.clock.repeat(
      () => TICK_MS,
      () => {
        if (!this.alive || host.state === "stopped") return false;
        ground.beforeTick();
        host.step(publish);
        if (game.id !== OFFLINE_WORLD) count(scene, "ticks");
        if (game.id !== OFFLINE_WORLD && game.players.size > 0) count(scene, "ticksWithPlayers");
        auditor.checkBodies(game.pets, game.players);
        if (game.tick % SAMPLE_EVERY_TICKS !== 0) return true;
        auditor.sampleProgress(game.pets);
        auditor.checkHolders(
          [...this.registry.hosts.values()].flatMap((each) => (each.state === "stopped" ? [] : each.pets)),
        );
        return true;
      },
    );
  }

  #hear({ outbox, changedPets }: Owner): void {
    if (changedPets.size > 0) changedPets.clear();
    if (outbox.length === 0) return;
    for (const { type } of outbox.splice(0)) if (["died", "kill", "hatched"].includes(type)) count(this.#scene, type);
  }

  /** The server catches its own bugs and logs them, so its log is where they show. */
  #log(): Logger {
    const write = (fields: { world?: string; err?: unknown }, text = "") => {
      this.#scene.note(`log: ${fields.world ?? ""} ${text}`);
      if (!fields.err || fields.err instanceof InjectedFault) return;
      this.#options.fail(new Violation(`${text}: ${fields.err instanceof Error ? fields.err.stack : fields.err}`));
    };
    return { error: write, warn: write, info: write, debug: write } as unknown as Logger;
  }
}
