// A simulation's own time, and the ids that it makes.
import { ticksIn } from "./time.ts";

export interface Clock {
  /** No other opening of any world has this number, so ids made from it are unique for ever. */
  readonly epoch: number;
  serial: number;
  /** The world's age. */
  tick: number;
  /** In ms since 1970, as of this tick. */
  now: number;
}

/** Such as "p3-1a". The dash keeps an id from ever reading as a species' name. */
export function newId(clock: Clock, prefix: string): string {
  return `${prefix}${clock.epoch.toString(36)}-${(++clock.serial).toString(36)}`;
}

/** True on one tick in every `seconds`; which one depends on `phase`. */
export function every({ tick }: Pick<Clock, "tick">, seconds: number, phase = 0): boolean {
  return (tick + phase) % Math.max(1, ticksIn(seconds)) === 0;
}

export function tickAfter({ tick }: Pick<Clock, "tick">, seconds: number): number {
  return tick + ticksIn(seconds);
}
