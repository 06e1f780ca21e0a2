// The numbers by which the wire names entities. Every update repeats one, and below 65,536 it is two bytes shorter.
import { ticksIn } from "../../shared/rules/time.ts";

/** The root and its maps come before this. */
const FIRST_ID = 16;
const FIRST_LONG_ID = 65_536;
/** A client that reconnects still holds its old ids, so an id rests for longer than a seat can be kept (600 s). */
const REST_TICKS = ticksIn(720);

export class RefIds {
  #nextShort = FIRST_ID;
  #nextLong = FIRST_LONG_ID;
  /** Oldest first. */
  readonly #resting: { id: number; untilTick: number }[] = [];

  /** For what moves. It gets a long one only while every short one is in use or resting. */
  short(tick: number): number {
    const [oldest] = this.#resting;
    if (oldest && tick >= oldest.untilTick) {
      this.#resting.shift();
      return oldest.id;
    }
    return this.#nextShort < FIRST_LONG_ID ? this.#nextShort++ : this.long();
  }

  long(): number {
    return this.#nextLong++;
  }

  release(id: number, tick: number): void {
    if (id < FIRST_LONG_ID) this.#resting.push({ id, untilTick: tick + REST_TICKS });
  }
}
