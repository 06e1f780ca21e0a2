import { createNanoEvents } from "nanoevents";
import type { RefusalCode } from "../../shared/protocol/results.ts";
import { type PhaseTimes, TICK_PHASES } from "../../shared/protocol/status.ts";
import { TICK_MS } from "../../shared/rules/time.ts";
import type { Lap } from "../pets/tick.ts";

const RECENT_TICKS = 200;

const noTime = () => Object.fromEntries(TICK_PHASES.map((phase) => [phase, 0])) as PhaseTimes;

/** Counts the ticks of a world, or of all rooms of one name, and how long they took. */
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
  /** Its `phaseMs` holds only during the call. */
  readonly events = createNanoEvents<{ measured(tickMs: number, phaseMs: PhaseTimes): void }>();
  readonly #startedAt = performance.now();
  readonly #latest = noTime();
  #latestMs = 0;
  #lappedAt = 0;

  /** A whole tick. Colyseus drops a backlog silently, so lost ticks are counted here. */
  measure(tick: (lap: Lap) => void): void {
    const due = Math.floor((performance.now() - this.#startedAt) / TICK_MS);
    this.measurePart(tick);
    // Up to five that are due may still be caught up.
    this.countLost(due - (this.ticks + 1) - 5 - this.lostTicks);
    this.endTick();
  }

  /** One room's share of the tick that `endTick` ends. */
  measurePart(part: (lap: Lap) => void): void {
    const start = performance.now();
    this.#lappedAt = start;
    part(this.#lap);
    this.#latestMs += performance.now() - start;
  }

  endTick(): void {
    this.ticks++;
    if (this.recentMs.push(Math.round(this.#latestMs * 100) / 100) > RECENT_TICKS) this.recentMs.shift();
    for (const phase of TICK_PHASES) this.phaseMs[phase] += this.#latest[phase];
    this.events.emit("measured", this.#latestMs, this.#latest);
    for (const phase of TICK_PHASES) this.#latest[phase] = 0;
    this.#latestMs = 0;
  }

  countLost(ticks: number): void {
    if (ticks <= 0) return;
    this.lostTicks += ticks;
    this.lostAt = performance.now();
  }

  countRefusal(code: RefusalCode): void {
    this.refusals[code] = (this.refusals[code] ?? 0) + 1;
  }

  readonly #lap: Lap = (phase) => {
    const now = performance.now();
    this.#latest[phase] += now - this.#lappedAt;
    this.#lappedAt = now;
  };
}
