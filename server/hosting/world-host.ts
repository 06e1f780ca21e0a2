// One open world: its game, its lease and its saver, behind promises. Whoever owns it calls `step` 20 times a second.

import { createNanoEvents } from "nanoevents";
import type { Logger } from "pino";
import type { Language } from "../../shared/protocol/languages.ts";
import { type Result, refuse } from "../../shared/protocol/results.ts";
import type { Seed } from "../../shared/rules/random.ts";
import type { Content, WorldSettings } from "../content/content.ts";
import { banText } from "../content/moderation-text.ts";
import { ENGLISH, type Reader, t } from "../content/text.ts";
import { messageOf } from "../errors.ts";
import type { Job } from "../pets/requests/jobs.ts";
import { perform } from "../pets/saving/journal.ts";
import type { Batch, Commit } from "../pets/saving/records.ts";
import type { Game, Owner } from "../pets/system.ts";
import { type OpenSegment, Recorder } from "../replay/recorder.ts";
import { Saver } from "../store/saver.ts";
import type { Store, WorldLease } from "../store/store.ts";
import { openGame, swapContent } from "../survival/open.ts";
import { type Lap, tick } from "../survival/tick.ts";
import { PlayerJoinError, playerHeldBy, worldHeldBy } from "./join-refusal.ts";

/** Everything that a world takes from outside itself. */
export interface WorldDeps {
  store: Store;
  log: Logger;
  /** In ms since 1970. */
  now(): number;
  /** In ms, on a clock that never jumps. */
  elapsed(): number;
  newSeed(): Seed;
  /** Where to record worlds for replay. Without it, nothing is recorded. */
  record?: OpenSegment | undefined;
}

export class WorldHost {
  readonly game: Game;
  readonly saver: Saver;
  /** `stopped` comes once, with a reason unless everything was saved. */
  readonly events = createNanoEvents<{
    stopped(fault?: string): void;
    committed(batch: Batch, commit: Commit): void;
  }>();
  /** Settles once it has stopped and given up its lease; true if everything was saved. */
  readonly ended: Promise<boolean>;
  state: "open" | "closing" | "stopped" = "open";
  /** From the first sending of the last batch that committed, until it had. */
  lastSaveMs = 0;
  #savingSince: number | undefined;
  readonly #recorder: Recorder | undefined;
  readonly #deps: WorldDeps;
  readonly #lease: WorldLease;
  /** For each promise still open: how to settle it if the world stops first. */
  readonly #abandon = new Set<() => void>();
  readonly #leaving = new Map<string, Promise<void>>();

  static async open(settings: WorldSettings, content: Content, deps: WorldDeps, holder?: string): Promise<WorldHost> {
    const loaded = await deps.store.openWorld(settings.id, holder);
    if (loaded === "leased") throw worldHeldBy(settings.id);
    return new WorldHost(openGame(loaded, { content, settings, now: deps.now(), seed: deps.newSeed() }), deps);
  }

  private constructor(game: Game, deps: WorldDeps) {
    this.game = game;
    this.#deps = deps;
    this.#lease = { world: game.id, epoch: game.epoch };
    game.events.on("scriptFailed", (pet, report) =>
      deps.log.warn({ world: game.id, pet: pet.id }, `A pet's script is switched off: ${report}`),
    );
    this.#recorder = deps.record && new Recorder(game, deps.record, deps.log);
    const timed: Store = { ...deps.store, commit: (...call) => this.#commit(...call) };
    this.saver = new Saver(game, timed, {
      taking: (routine) => this.#recorder?.beforeBatch(routine),
      failed: (error) => deps.log.error({ world: game.id }, `A save failed: ${messageOf(error)}`),
      gaveUp: (reason) => this.#stop(reason),
    });
    this.ended = new Promise<string | undefined>((resolve) => this.events.on("stopped", resolve)).then(
      async (fault) => {
        this.#recorder?.end(fault);
        // If this fails too, the lease is reclaimed when the world next opens, or runs out by itself.
        await deps.store.closeWorld(this.#lease).catch(() => {});
        return fault === undefined;
      },
    );
  }

  /** How long the last save took, or the one under way has taken if that is longer. */
  get saveLagMs(): number {
    const since = this.#savingSince;
    return Math.max(this.lastSaveMs, since === undefined ? 0 : this.#deps.elapsed() - since);
  }

  /** One tick, then `publish`, then the save. If any of it throws, the world stops, and that tick is never saved. */
  step(publish?: () => void, lap?: Lap): void {
    if (this.state === "stopped") return;
    this.#recorder?.beforeTick();
    try {
      tick(this.game, this.#deps.now(), lap);
      publish?.();
      lap?.("replication");
      this.saver.afterTick(this.#deps.elapsed());
    } catch (error) {
      this.#deps.log.error({ world: this.game.id, err: error }, "A tick threw");
      this.#stop(`a tick threw: ${messageOf(error)}`);
    }
    this.#recorder?.afterTick(this.state !== "open");
    lap?.("saving");
  }

  /** Call between ticks. */
  useContent(content: Content): void {
    if (this.state === "stopped") return;
    swapContent(this.game, content);
    this.#recorder?.reloaded();
  }

  submit(job: Omit<Job, "done">, reader: Reader = ENGLISH): Promise<Result<unknown>> {
    if (this.state !== "open") return Promise.resolve(refuse("unavailable", t(reader, "refused.worldClosing")));
    const closed = refuse("unavailable", t(reader, "refused.worldClosed"));
    return this.#await<Result<unknown>>((done) => this.game.jobs.push({ ...job, done }), closed);
  }

  /** Takes the player's lease, loads them, and resolves once they are in the world. */
  async admit(playerId: string, key: string, offline = false, language: Language = "en"): Promise<Owner> {
    const ban = offline ? null : await this.#deps.store.findBan(playerId);
    if (ban) throw new PlayerJoinError("banned", (reader) => banText(reader, ban));
    const loaded = this.state === "open" ? await this.#acquire(playerId, !offline) : "stale";
    if (loaded === "unknown") throw new PlayerJoinError("bad_token", (reader) => t(reader, "admission.noAccount"));
    if (loaded === "leased") throw playerHeldBy(await this.#deps.store.leaseHolding(playerId));
    const owner =
      loaded === "stale" || this.state !== "open"
        ? undefined
        : await this.#await<Owner | undefined>(
            (arrived) => this.game.arrivals.push({ loaded, key, offline, language, arrived }),
            undefined,
          );
    if (!owner) throw new PlayerJoinError("unavailable", (reader) => t(reader, "admission.closing"));
    return owner;
  }

  /** Resolves once the player's lease is free: after their final save, or after the world has stopped. */
  release(playerId: string): Promise<void> {
    const leaving =
      this.#leaving.get(playerId) ??
      this.#await<boolean>((saved) => this.game.departures.set(playerId, () => saved(true)), false).then(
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
      await Promise.all([...this.game.owners.keys()].map((playerId) => this.release(playerId)));
      this.#stop(undefined);
    }
    return this.ended;
  }

  /** Stops without a save, and gives up the lease. */
  abort(fault: string): void {
    this.#stop(fault);
  }

  /** A call that failed may still have taken the lease, which would shut the player out of every other world. */
  async #acquire(playerId: string, entering: boolean): ReturnType<Store["acquirePlayer"]> {
    try {
      return await this.#deps.store.acquirePlayer(this.#lease, playerId, entering);
    } catch (error) {
      await this.release(playerId);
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
    this.#recorder?.confirmAsked();
    return this.#await<unknown>((saved) => perform(this.game, { op: "confirm" }, saved), undefined);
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
    if (fault) this.#deps.log.error({ world: this.game.id }, `Closed without a final save: ${fault}`);
    for (const abandon of this.#abandon) abandon();
    this.events.emit("stopped", fault);
  }
}
