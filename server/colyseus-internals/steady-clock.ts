import type { Room } from "@colyseus/core";

/**
 * A room's clock reads the wall clock. Set back by an hour, that would stop its ticks and timers for an hour, and
 * count all of the hour's frames as one second's. Call before any timer is set.
 */
export function useSteadyClock({ clock }: Room): void {
  Object.assign(clock, { now: () => Math.floor(performance.timeOrigin + performance.now()) });
  clock.start();
}
