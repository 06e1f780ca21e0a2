/**
 * An answer follows the patch and events of the tick that did it. While clients take turns, those may not have left
 * yet, so the answer waits until every client has had a turn.
 */
export class PatchTurns {
  #everyTicks = 1;
  #waiting: { ticks: number; resolve(): void }[] = [];

  /** Call with each tick's patches. */
  patched(everyTicks: number): void {
    this.#everyTicks = everyTicks;
    this.#waiting = this.#waiting.filter((waiter) => {
      if (--waiter.ticks > 0 && everyTicks > 1) return true;
      waiter.resolve();
      return false;
    });
  }

  /** Undefined if every client has heard of the latest tick already. */
  allHeard(): Promise<void> | undefined {
    if (this.#everyTicks === 1) return undefined;
    return new Promise((resolve) => this.#waiting.push({ ticks: this.#everyTicks - 1, resolve }));
  }

  /** For when no tick will follow. */
  releaseAll(): void {
    this.patched(1);
  }
}
