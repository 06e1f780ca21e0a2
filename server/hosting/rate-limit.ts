/** A token bucket: `burst` at once, and `perSecond` in the long run. */
export class RateLimit {
  readonly #perSecond: number;
  readonly #burst: number;
  #tokens: number;
  #filledAt = 0;

  constructor(perSecond: number, burst: number) {
    this.#perSecond = perSecond;
    this.#burst = burst;
    this.#tokens = burst;
  }

  /** `now` is in ms. */
  allows(now: number): boolean {
    if (this.#refill(now) < 1) return false;
    this.#tokens--;
    return true;
  }

  /** For the rest of the cost of what was allowed. It may leave a debt, and nothing is allowed until that is paid. */
  charge(tokens: number): void {
    this.#tokens -= tokens;
  }

  isFull(now: number): boolean {
    return this.#refill(now) === this.#burst;
  }

  #refill(now: number): number {
    this.#tokens = Math.min(this.#burst, this.#tokens + ((now - this.#filledAt) / 1000) * this.#perSecond);
    this.#filledAt = now;
    return this.#tokens;
  }
}
