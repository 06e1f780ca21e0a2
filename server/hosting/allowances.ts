// What each player may ask of the process. It is kept by player, so neither a rejoin nor another room refills it.
import { RateLimit } from "./rate-limit.ts";

export const REQUEST_LIMITS = {
  /** In units of cost. Most requests cost one. */
  perSecond: 30,
  burst: 100,
  /** Requests that are not yet answered. */
  pending: 128,
  /** A payload costs one more for each this many bytes. */
  bytesPerUnit: 256,
  /** An answer costs one more for each this many characters of its text. */
  charactersPerUnit: 1000,
  /** A search of a player's pets, such as for a name, costs one more for each this many of them. */
  searchedPetsPerUnit: 500,
  /** A query or a refusal costs this much more for each time that it had to ask the store. */
  askingStore: 4,
  /** So does the refusal of an unknown name, which is compared with every known one. */
  unknownName: 4,
  /** The pets that a player's joins may load. */
  loadedPetsPerSecond: 200,
  loadedPetsBurst: 10_000,
  /** Each is sent the player's whole state again, and none passes the limit on an address's joins. */
  reconnectsPerSecond: 1,
  reconnectsBurst: 20,
};

const SWEEP_EVERY_MS = 60_000;

export interface Allowance {
  readonly requests: RateLimit;
  readonly loadedPets: RateLimit;
  readonly reconnects: RateLimit;
  pending: number;
}

export class Allowances {
  readonly #byPlayer = new Map<string, Allowance>();
  #sweepsAt = 0;

  get size(): number {
    return this.#byPlayer.size;
  }

  /** `now` is in ms, on a clock that never jumps. */
  of(playerId: string, now: number): Allowance {
    if (now >= this.#sweepsAt) this.#sweep(now);
    let allowance = this.#byPlayer.get(playerId);
    if (!allowance) {
      allowance = {
        requests: new RateLimit(REQUEST_LIMITS.perSecond, REQUEST_LIMITS.burst),
        loadedPets: new RateLimit(REQUEST_LIMITS.loadedPetsPerSecond, REQUEST_LIMITS.loadedPetsBurst),
        reconnects: new RateLimit(REQUEST_LIMITS.reconnectsPerSecond, REQUEST_LIMITS.reconnectsBurst),
        pending: 0,
      };
      this.#byPlayer.set(playerId, allowance);
    }
    return allowance;
  }

  /** One that is whole again is no different from a new one. */
  #sweep(now: number): void {
    this.#sweepsAt = now + SWEEP_EVERY_MS;
    for (const [playerId, { pending, ...limits }] of this.#byPlayer) {
      if (pending === 0 && Object.values(limits).every((limit) => limit.isFull(now))) this.#byPlayer.delete(playerId);
    }
  }
}
