// Measures a world for its overload governor. Much of a client's cost, such as reading its inputs, lies outside the
// tick, and every world of a process runs on one thread, so a sample covers the thread and the other worlds too.
import { performance } from "node:perf_hooks";
import { type Load, type LoadSample, TICKS_PER_SAMPLE } from "./overload.ts";

/** The latest load of each world on this thread. */
const loads = new Map<LoadSampler, Load>();

export class LoadSampler {
  #since = performance.eventLoopUtilization();
  #ticks = 0;
  #quickestMs = Number.POSITIVE_INFINITY;
  #joins = 0;
  #closed = false;

  countJoin(): void {
    this.#joins++;
  }

  /** Gives a sample once in `TICKS_PER_SAMPLE` calls. */
  afterTick(tickMs: number, clients: number): LoadSample | undefined {
    this.#quickestMs = Math.min(this.#quickestMs, tickMs);
    if (++this.#ticks % TICKS_PER_SAMPLE !== 0 || this.#closed) return undefined;
    const world = { tickMs: this.#quickestMs, clients, joins: this.#joins };
    loads.set(this, world);
    const now = performance.eventLoopUtilization();
    const { idle, active, utilization } = performance.eventLoopUtilization(now, this.#since);
    this.#since = now;
    this.#quickestMs = Number.POSITIVE_INFINITY;
    this.#joins = 0;

    const allWorlds = { tickMs: 0, clients: 0, joins: 0 };
    let heaviestTickMs = 0;
    for (const load of loads.values()) {
      allWorlds.tickMs += load.tickMs;
      allWorlds.clients += load.clients;
      allWorlds.joins += load.joins;
      heaviestTickMs = Math.max(heaviestTickMs, load.tickMs);
    }
    return { elapsedMs: idle + active, busy: utilization, world, allWorlds, heaviestTickMs };
  }

  close(): void {
    this.#closed = true;
    loads.delete(this);
  }
}
