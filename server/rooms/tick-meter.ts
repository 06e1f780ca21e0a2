import { createNanoEvents } from "nanoevents";
import type { RefusalCode } from "../../shared/protocol/results.ts";
import { type PhaseTimes, TICK_PHASES } from "../../shared/protocol/status.ts";
import { TICK_MS } from "../../shared/rules/time.ts";
import type { Lap } from "../pets/tick.ts";

const RECENT_TICKS = 200;

const noTime = () => Object.fromEntries(TICK_PHASES.map((phase) => [phase, 0])) as PhaseTimes;

/** Counts a room's ticks and how long they took. Colyseus drops a backlog silently, so lost ticks are counted here. */
export class TickMeter {
  ticks = 0;
  lostTicks = 0;
  /** When one was last lost, by `performance.now()`. */
  lostAt = Number.NEGATIVE_INFINITY;
  bytesReceived = 0;
  readonly refusals: Partial<Record<RefusalCode, number>> = {};
  readonly recentMs: number[] = [];
  /** Of all ticks together. */
  readonly phaseMs = noTime();
  /** Its `phaseMs` is overwritten by the next tick. */
  readonly events = createNanoEvents<{ measured(tickMs: number, phaseMs: PhaseTimes): void }>();
  readonly #startedAt = performance.now();
  readonly #latest = noTime();
  #lappedAt = 0;

  measure(tick: (lap: Lap) => void): void {
    const start = performance.now();
    this.#lappedAt = start;
    tick(this.#lap);
    const tickMs = performance.now() - start;
    this.ticks++;
    if (this.recentMs.push(Math.round(tickMs * 100) / 100) > RECENT_TICKS) this.recentMs.shift();
    // Up to five that are due may still be caught up.
    const lost = Math.floor((start - this.#startedAt) / TICK_MS) - this.ticks - 5;
    if (lost > this.lostTicks) {
      this.lostTicks = lost;
      this.lostAt = start;
    }
    this.events.emit("measured", tickMs, this.#latest);
  }

  countRefusal(code: RefusalCode): void {
    this.refusals[code] = (this.refusals[code] ?? 0) + 1;
  }

  readonly #lap: Lap = (phase) => {
    const now = performance.now();
    this.#latest[phase] = now - this.#lappedAt;
    this.phaseMs[phase] += now - this.#lappedAt;
    this.#lappedAt = now;
  };
}
