// Virtual time: it jumps from one scheduled event to the next, so nothing ever waits and every run is the same.
import { setImmediate as promisesSettled } from "node:timers/promises";
import TinyQueue from "tinyqueue";

interface Event {
  at: number;
  order: number;
  run(): void;
}

export class Clock {
  /** In ms. */
  elapsed = 0;
  /** What the wall clock shows at `elapsed` 0, in ms since 1970. Changing it makes the wall clock jump. */
  origin = Date.UTC(2030, 0, 1);
  readonly #events = new TinyQueue<Event>([], (a, b) => a.at - b.at || a.order - b.order);
  #scheduled = 0;

  readonly now = (): number => this.origin + this.elapsed;

  after(ms: number, run: () => void): void {
    this.#events.push({ at: this.elapsed + Math.round(ms), order: this.#scheduled++, run });
  }

  /** Until `run` returns false. */
  repeat(pauseMs: () => number, run: () => unknown): void {
    this.after(pauseMs(), () => run() !== false && this.repeat(pauseMs, run));
  }

  /** As in Node, all the promises that one event settles run before the next event. */
  async runUntil(done: () => boolean): Promise<void> {
    while (!done()) {
      const event = this.#events.pop();
      if (!event) throw new Error("Nothing is left to happen.");
      this.elapsed = event.at;
      event.run();
      await promisesSettled();
    }
  }
}
