// Hands a world's batches to the store, one at a time and in order.

import { takeBatch } from "../pets/saving/journal.ts";
import type { PetSystem } from "../pets/system.ts";
import type { Store, WorldLease } from "./store.ts";
import { isShortLived } from "./store.ts";

/** With the time that a commit takes, this keeps what a crash can lose under 2 s. */
const ROUTINE_MS = 1000;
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

  constructor(pets: PetSystem, lease: WorldLease, store: Pick<Store, "commit">, events: SaverEvents) {
    this.#pets = pets;
    this.#store = store;
    this.#lease = lease;
    this.#events = events;
  }

  /** Call after each tick. `now` is in ms, on a clock that never jumps. */
  afterTick(now: number): void {
    const routine = now >= this.#routineAt;
    if (!this.#pending && (routine || this.#pets.journal.waiters.size > 0)) {
      // Rooms and instances all save on the second, so that their batches meet in one commit.
      if (routine) this.#routineAt = now + ROUTINE_MS - (isShortLived(this.#lease.world) ? now % ROUTINE_MS : 0);
      this.#events.taking?.(routine);
      this.#pending = { ...takeBatch(this.#pets, routine), since: now, retryAt: now };
    }
    const pending = this.#pending;
    const waited = now - (pending?.since ?? now);
    this.#pets.canSave = waited < DOUBT_MS;
    if (waited >= GIVE_UP_MS) this.#events.gaveUp(`nothing could be saved for ${GIVE_UP_MS / 1000} s`);
    else if (pending && now >= pending.retryAt) this.#send(pending, now);
  }

  #send(pending: ReturnType<typeof takeBatch> & { retryAt: number }, now: number): void {
    pending.retryAt = Number.POSITIVE_INFINITY;
    this.#store.commit(this.#lease, this.saves + 1, pending.batch).then(
      (commit) => {
        if (commit === "stale") return this.#events.gaveUp("another writer has taken one of its leases");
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
