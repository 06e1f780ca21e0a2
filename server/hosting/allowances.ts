// What each player may ask of the process. It is kept by player, so neither a rejoin nor another room refills it.
import { RateLimit } from "./rate-limit.ts";

export const REQUEST_LIMITS = {
  /** In units of cost. Most requests cost one. */
  perSecond: 30,
  burst: 100,
  /** Requests that are not yet answered. */
  pending: 128,
  /** An answer costs one more for each this many characters of its text. */
  charactersPerUnit: 1000,
  /** Naming a pet, other than by its id, costs one more for each this many pets that must be searched. */
  searchedPetsPerUnit: 500,
  /** The pets that a player's joins may load. */
  loadedPetsPerSecond: 200,
  loadedPetsBurst: 10_000,
};

const SWEEP_EVERY_MS = 60_000;

export interface Allowance {
  readonly requests: RateLimit;
  readonly loadedPets: RateLimit;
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
      const { perSecond, burst, loadedPetsPerSecond, loadedPetsBurst } = REQUEST_LIMITS;
      const loadedPets = new RateLimit(loadedPetsPerSecond, loadedPetsBurst);
      allowance = { requests: new RateLimit(perSecond, burst), loadedPets, pending: 0 };
      this.#byPlayer.set(playerId, allowance);
    }
    return allowance;
  }

  /** One that is whole again is no different from a new one. */
  #sweep(now: number): void {
    this.#sweepsAt = now + SWEEP_EVERY_MS;
    for (const [playerId, { requests, loadedPets, pending }] of this.#byPlayer) {
      if (pending === 0 && requests.isFull(now) && loadedPets.isFull(now)) this.#byPlayer.delete(playerId);
    }
  }
}
