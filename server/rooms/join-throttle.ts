/** Lets so many through between two ticks. A thousand arrivals and their first requests would make one tick very long. */
export class JoinThrottle {
  readonly #perTick: number;
  readonly #waiting: (() => void)[] = [];
  #passed = 0;

  constructor(perTick: number) {
    this.#perTick = perTick;
  }

  /** Resolves in the order of asking. */
  async pass(): Promise<void> {
    if (this.#passed < this.#perTick) this.#passed++;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
  }

  tick(): void {
    this.#passed = Math.min(this.#perTick, this.#waiting.length);
    for (const resolve of this.#waiting.splice(0, this.#passed)) resolve();
  }

  /** For when no tick will follow. */
  releaseAll(): void {
    for (const resolve of this.#waiting.splice(0)) resolve();
  }
}
