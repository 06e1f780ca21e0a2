export const GUESSES_PER_MINUTE = 20;
const MINUTE_MS = 60_000;
/** Past this the oldest address is forgotten, so the table cannot be made to grow without end. */
const MAX_ADDRESSES = 10_000;

/**
 * The wrong operator tokens that each address has sent in the minute since its first. One that is repeated counts
 * once, so a scraper with an outdated token locks nobody out.
 */
export class Guesses {
  readonly #byAddress = new Map<string, { until: number; wrong: Set<string> }>();

  /** 0 if the address may try a token. */
  waitSeconds(address: string, now = performance.now()): number {
    const { until = 0, wrong } = this.#byAddress.get(address) ?? {};
    return wrong && wrong.size >= GUESSES_PER_MINUTE ? Math.max(0, Math.ceil((until - now) / 1000)) : 0;
  }

  add(address: string, guess: string, now = performance.now()): void {
    const known = this.#byAddress.get(address);
    if (known && known.until > now) return void known.wrong.add(guess);
    this.#byAddress.delete(address);
    this.#byAddress.set(address, { until: now + MINUTE_MS, wrong: new Set([guess]) });
    const [oldest = ""] = this.#byAddress.keys();
    if (this.#byAddress.size > MAX_ADDRESSES) this.#byAddress.delete(oldest);
  }
}
