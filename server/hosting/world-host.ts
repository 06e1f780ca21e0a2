// One open world: its game, its lease and its saver, behind promises. Whoever owns it calls `step` 20 times a second.

import { createNanoEvents } from "nanoevents";
import type { Logger } from "pino";
import type { Language } from "../../shared/protocol/languages.ts";
import { type Result, refuse } from "../../shared/protocol/results.ts";
import type { Seed } from "../../shared/rules/random.ts";
import type { Content } from "../content/content.ts";
import { banText } from "../content/moderation-text.ts";
import { readerOf, t } from "../content/text.ts";
import { messageOf } from "../errors.ts";
import type { Owner } from "../pets/owner.ts";
import type { Job } from "../pets/requests/request.ts";
import { perform } from "../pets/saving/journal.ts";
import type { Batch, Commit } from "../pets/saving/records.ts";
import type { PetSystem } from "../pets/system.ts";
import type { Lap } from "../pets/tick.ts";
import { Saver } from "../store/saver.ts";
import { isRoom, type LoadedWorld, type Store, type WorldLease } from "../store/store.ts";
import type { Game } from "./game.ts";
import { PlayerJoinError, playerHeldBy, worldHeldBy } from "./join-refusal.ts";
import { loadRestOfScenery } from "./load-scenery.ts";
import { changesNoPlayer, Receipts } from "./receipts.ts";

/** Whoever steps a world does so at least four times a second. */
const STALLED_MS = 2000;

/** Everything that a world takes from outside itself. */
export interface WorldDeps {
  store: Store;
  log: Logger;
  /** In ms since 1970. */
  now(): number;
  /** In ms, on a clock that never jumps. */
  elapsed(): number;
  newSeed(): Seed;
}

/** For a world that closes by itself. */
export interface Life {
  /** It closes once it has been out of use for this long. */
  emptyMs: number;
  /** And then at the latest, by the `elapsed` clock. */
  endsAt: number;
}

export class WorldHost {
  readonly pets: PetSystem;
  readonly lease: WorldLease;
  readonly saver: Saver;
  /** `stopped` comes once, with a reason unless everything was saved. */
  readonly events = createNanoEvents<{
    stopped(fault?: string): void;
    committed(batch: Batch, commit: Commit): void;
    saveFailed(): void;
  }>();
  /** Settles once it has stopped and given up its lease; true if everything was saved. */
  readonly ended: Promise<boolean>;
  state: "open" | "closing" | "stopped" = "open";
  /** From the first sending of the last batch that committed, until it had. */
  lastSaveMs = 0;
  life: Life | undefined;
  #usedAt: number;
  #savingSince: number | undefined;
  #steppedAt: number;
  readonly #game: Game;
  readonly #deps: WorldDeps;
  /** For each promise still open: how to settle it if the world stops first. */
  readonly #abandon = new Set<() => void>();
  readonly #leaving = new Map<string, Promise<void>>();
  /** For a retry that comes by way of another process, or after only some of the worlds that it names had done it. */
  readonly #receipts = new Receipts();

  /** Takes the lease, and has `makeGame` build on what is stored under it. */
  static async open(
    id: string,
    deps: WorldDeps,
    holder: string,
    makeGame: (loaded: LoadedWorld) => Game,
  ): Promise<WorldHost> {
    const loaded = await deps.store.openWorld(id, holder, true);
    if (loaded === "leased") throw worldHeldBy(id);
    const lease = { world: id, epoch: loaded.epoch };
    const game = makeGame(loaded);
    await loadRestOfScenery(game, loaded, lease, deps.store);
    game.recorder?.start();
    return new WorldHost(game, lease, deps);
  }

  private constructor(game: Game, lease: WorldLease, deps: WorldDeps) {
    this.#game = game;
    this.pets = game.pets;
    this.lease = lease;
    this.#deps = deps;
    this.#steppedAt = deps.elapsed();
    this.#usedAt = deps.elapsed();
    this.pets.events.on("scriptFailed", (pet, report) =>
      deps.log.warn({ world: this.name, pet: pet.id }, `A pet's script is switched off: ${report}`),
    );
    const timed: Pick<Store, "commit"> = { commit: (...call) => this.#commit(...call) };
    this.saver = new Saver(this.pets, lease, timed, {
      taking: (routine) => this.#game.recorder?.beforeBatch(routine),
      failed: (error) => {
        deps.log.error({ world: this.name }, `A save failed: ${messageOf(error)}`);
        this.events.emit("saveFailed");
      },
      gaveUp: (reason) => this.#stop(reason),
    });
    this.ended = new Promise<string | undefined>((resolve) => this.events.on("stopped", resolve)).then(
      async (fault) => {
        this.#game.recorder?.end(fault);
        // If this fails too, the lease is reclaimed when the world next opens, or runs out by itself.
        await deps.store.closeWorld(this.lease).catch(() => {});
        return fault === undefined;
      },
    );
  }

  /** For operators: a world's full id, or the name of another game's room. */
  get name(): string {
    return isRoom(this.lease.world) ? this.pets.id : this.lease.world;
  }

  /** How long the last save took, or the one under way has taken if that is longer. */
  get saveLagMs(): number {
    const since = this.#savingSince;
    return Math.max(this.lastSaveMs, since === undefined ? 0 : this.#deps.elapsed() - since);
  }

  /** Nothing has stepped it for a while, whatever the cause. */
  get isStalled(): boolean {
    return this.state !== "stopped" && this.#deps.elapsed() - this.#steppedAt > STALLED_MS;
  }

  /** One tick, then `publish`, then the save. If any of it throws, the world stops, and that tick is never saved. */
  step(publish?: () => void, lap?: Lap): void {
    if (this.state === "stopped") return;
    this.#steppedAt = this.#deps.elapsed();
    this.#game.recorder?.beforeTick();
    try {
      this.#game.tick(this.#deps.now(), lap);
      publish?.();
      lap?.("replication");
      this.saver.afterTick(this.#deps.elapsed());
    } catch (error) {
      this.#deps.log.error({ world: this.name, err: error }, "A tick threw");
      this.#stop(`a tick threw: ${messageOf(error)}`);
    }
    this.#game.recorder?.afterTick(this.state !== "open");
    lap?.("saving");
    if (this.life) this.#closeIfOver(this.life);
  }

  /** Someone is on their way in, so its wait to close for being empty starts again. */
  markInUse(): void {
    this.#usedAt = this.#deps.elapsed();
  }

  /** Call between ticks. */
  useContent(content: Content): void {
    if (this.state === "stopped") return;
    this.#game.useContent(content);
    this.#game.recorder?.reloaded();
  }

  submit(job: Job): Promise<Result<unknown>> {
    const reader = readerOf(this.pets, job.request);
    if (this.state !== "open") return Promise.resolve(refuse("unavailable", t(reader, "refused.worldClosing")));
    const closed = refuse("unavailable", t(reader, "refused.worldClosed"));
    const queue = () =>
      this.#await<Result<unknown>>((done) => this.pets.jobs.push(Object.assign({}, job, { done })), closed);
    return changesNoPlayer(job) ? this.#receipts.once(job, reader, queue) : queue();
  }

  /** Takes the player's lease, loads them, and resolves once they are in the world. */
  async admit(playerId: string, key: string, offline = false, language: Language = "en"): Promise<Owner> {
    this.markInUse();
    // A lease that is taken now would be given up by the commit that they are still waiting for.
    if (this.#leaving.has(playerId)) throw playerHeldBy(null);
    const ban = offline ? null : await this.#deps.store.findBan(playerId);
    if (ban) throw new PlayerJoinError("banned", (reader) => banText(reader, ban));
    const loaded = this.state === "open" ? await this.#acquire(playerId, !offline) : "stale";
    if (loaded === "unknown") throw new PlayerJoinError("bad_token", (reader) => t(reader, "admission.noAccount"));
    if (loaded === "leased") throw playerHeldBy(await this.#deps.store.leaseHolding(playerId));
    const owner =
      loaded === "stale" || this.state !== "open"
        ? undefined
        : await this.#await<Owner | undefined>(
            (arrived) => this.pets.arrivals.push({ loaded, key, offline, language, arrived }),
            undefined,
          );
    if (!owner) throw new PlayerJoinError("unavailable", (reader) => t(reader, "admission.closing"));
    return owner;
  }

  /** Resolves once the player's lease is free: after their final save, or after the world has stopped. */
  release(playerId: string): Promise<void> {
    const leaving =
      this.#leaving.get(playerId) ??
      this.#await<boolean>((saved) => this.pets.departures.set(playerId, () => saved(true)), false).then(
        async (saved) => {
          if (!saved) await this.ended;
          this.#leaving.delete(playerId);
        },
      );
    this.#leaving.set(playerId, leaving);
    return leaving;
  }

  /** Saves everyone and everything, and stops. It must still be stepped until then. */
  async close(): Promise<boolean> {
    if (this.state === "open") {
      this.state = "closing";
      // A player who is just arriving is in the world by the time this first save is back.
      await this.#saved();
      await Promise.all([...this.pets.owners.keys()].map((playerId) => this.release(playerId)));
      this.#stop(undefined);
    }
    return this.ended;
  }

  /** Stops without a save, and gives up the lease. */
  abort(fault: string): void {
    this.#stop(fault);
  }

  #closeIfOver({ emptyMs, endsAt }: Life): void {
    const now = this.#steppedAt;
    if (this.pets.owners.size > 0) this.#usedAt = now;
    if (this.state === "open" && (now >= endsAt || now - this.#usedAt >= emptyMs)) void this.close();
  }

  /**
   * A call that failed may still have taken the lease, which would shut the player out of every other world. Giving it
   * up takes a commit, and if those are failing too, the refusal does not wait for one.
   */
  async #acquire(playerId: string, entering: boolean): ReturnType<Store["acquirePlayer"]> {
    try {
      return await this.#deps.store.acquirePlayer(this.lease, playerId, entering);
    } catch (error) {
      await new Promise<void>((resolve) => {
        const unbind = this.events.on("saveFailed", resolve);
        void this.release(playerId).then(resolve).finally(unbind);
      });
      throw error;
    }
  }

  async #commit(lease: WorldLease, sequence: number, batch: Batch): Promise<Commit | "stale"> {
    const since = this.#savingSince ?? this.#deps.elapsed();
    this.#savingSince = since;
    const commit = await this.#deps.store.commit(lease, sequence, batch);
    this.#savingSince = undefined;
    this.lastSaveMs = this.#deps.elapsed() - since;
    if (commit !== "stale") this.events.emit("committed", batch, commit);
    return commit;
  }

  #saved(): Promise<unknown> {
    this.#game.recorder?.confirmAsked();
    return this.#await<unknown>((saved) => perform(this.pets, { op: "confirm" }, saved), undefined);
  }

  #await<T>(start: (settle: (value: T) => void) => void, ifStopped: T): Promise<T> {
    if (this.state === "stopped") return Promise.resolve(ifStopped);
    return new Promise((resolve) => {
      const abandon = () => resolve(ifStopped);
      this.#abandon.add(abandon);
      start((value) => {
        this.#abandon.delete(abandon);
        resolve(value);
      });
    });
  }

  #stop(fault: string | undefined): void {
    if (this.state === "stopped") return;
    this.state = "stopped";
    if (fault) this.#deps.log.error({ world: this.name }, `Closed without a final save: ${fault}`);
    for (const abandon of this.#abandon) abandon();
    this.events.emit("stopped", fault);
  }
}
