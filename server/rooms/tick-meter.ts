import { TICK_MS } from "../../shared/rules/time.ts";

const RECENT_TICKS = 200;

/** Counts a room's ticks and how long they took. Colyseus drops a backlog silently, so lost ticks are counted here. */
export class TickMeter {
  ticks = 0;
  readonly recentMs: number[] = [];
  readonly #startedAt = performance.now();
  #lost = 0;

  get lostTicks(): number {
    return this.#lost;
  }

  measure(tick: () => void): void {
    const start = performance.now();
    tick();
    this.ticks++;
    if (this.recentMs.push(Math.round((performance.now() - start) * 100) / 100) > RECENT_TICKS) this.recentMs.shift();
    // Up to five that are due may still be caught up.
    this.#lost = Math.max(this.#lost, Math.floor((start - this.#startedAt) / TICK_MS) - this.ticks - 5);
  }
}
