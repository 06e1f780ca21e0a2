// Hands a world's batches to the store, one at a time and in order.

import { TICK_MS } from "../../shared/rules/time.ts";
import { EarlyCharacters } from "../pets/saving/early-characters.ts";
import { takeBatch } from "../pets/saving/journal.ts";
import { LastSaved } from "../pets/saving/last-saved.ts";
import type { PetSystem } from "../pets/system.ts";
import type { Store, WorldLease } from "./store.ts";
import { isShortLived } from "./store.ts";

/** With `OLDEST_MS` and the time that a commit takes, this keeps what a crash can lose under 2 s. */
const ROUTINE_MS = 1000;
/** Characters are taken over this long before a routine batch. If it is late, they are kept up to the greater age. */
const EARLY_MS = 400;
const OLDEST_MS = 600;
const RETRY_MS = 250;
/** After this long without a commit, the world refuses changes and reports not ready. */
const DOUBT_MS = 2000;
const GIVE_UP_MS = 15_000;

export interface SaverEvents {
  /** Comes just before a batch is taken from the game. */
  taking?(routine: boolean): void;
  failed(error: unknown): void;
  /** Nothing more will ever be saved, so the world must stop. */
  gaveUp(reason: string): void;
}

/**
 * A batch that fails is sent again unchanged, under the same number, while newer changes gather in the game. The
 * store can then tell a retry from a new batch, so a commit whose acknowledgement was lost is never applied twice.
 */
export class Saver {
  saves = 0;
  failures = 0;
  readonly #pets: PetSystem;
  readonly #store: Pick<Store, "commit">;
  readonly #lease: WorldLease;
  readonly #events: SaverEvents;
  #pending: (ReturnType<typeof takeBatch> & { since: number; retryAt: number }) | undefined;
  #routineAt = 0;
  readonly #lastSaved = new LastSaved();
  #early: EarlyCharacters | undefined;

  constructor(pets: PetSystem, lease: WorldLease, store: Pick<Store, "commit">, events: SaverEvents) {
    this.#pets = pets;
    this.#store = store;
    this.#lease = lease;
    this.#events = events;
  }

  /** Call after each tick. `now` is in ms, on a clock that never jumps. */
  afterTick(now: number): void {
    const routine = now >= this.#routineAt;
    this.#takeEarly(this.#routineAt - now);
    if (!this.#pending && (routine || this.#pets.journal.waiters.size > 0)) {
      // Rooms and instances all save on the second, so that their batches meet in one commit.
      if (routine) this.#routineAt = now + ROUTINE_MS - (isShortLived(this.#lease.world) ? now % ROUTINE_MS : 0);
      this.#events.taking?.(routine);
      this.#pending = {
        ...takeBatch(this.#pets, routine, this.#lastSaved, this.#early?.taken),
        since: now,
        retryAt: now,
      };
      if (routine) this.#early = undefined;
    }
    const pending = this.#pending;
    const waited = now - (pending?.since ?? now);
    this.#pets.canSave = waited < DOUBT_MS;
    if (waited >= GIVE_UP_MS) this.#events.gaveUp(`nothing could be saved for ${GIVE_UP_MS / 1000} s`);
    else if (pending && now >= pending.retryAt) this.#send(pending, now);
  }

  #takeEarly(msToRoutine: number): void {
    if (msToRoutine < EARLY_MS - OLDEST_MS) this.#early = undefined;
    if (msToRoutine <= 0 || msToRoutine > EARLY_MS) return;
    this.#early ??= new EarlyCharacters(this.#pets);
    this.#early.takeShare(Math.ceil(msToRoutine / TICK_MS));
  }

  #send(pending: ReturnType<typeof takeBatch> & { retryAt: number }, now: number): void {
    pending.retryAt = Number.POSITIVE_INFINITY;
    this.#store.commit(this.#lease, this.saves + 1, pending.batch).then(
      (commit) => {
        if (commit === "stale")
          return this.#events.gaveUp("another writer has taken one of its leases, or an older database was restored");
        this.saves++;
        this.#pending = undefined;
        pending.committed(commit);
      },
      (error) => {
        this.failures++;
        pending.retryAt = now + RETRY_MS;
        this.#events.failed(error);
      },
    );
  }
}
