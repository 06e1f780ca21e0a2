// Whether anyone is still at the other end of a connection. A line that is cut leaves its socket open, and the
// transports give up on that only after 9 to 12 s.
import { TICKS_PER_SECOND } from "../../shared/rules/time.ts";

/** Counted in beats of a second of ticks, so that a server which was itself held up does not blame its clients. */
const BEATS = { ping: 2, lost: 5 };
/** A second drop within this many is counted as silence is, or closing the socket would dodge every blow. */
const DROP_ALLOWANCE_BEATS = 30;

export class Heartbeat {
  readonly #report: (connected: boolean) => void;
  /** Spreads a room's pings over the ticks of a second. */
  #ticks: number;
  #quietBeats = 0;
  #beatsSinceLost = Number.POSITIVE_INFINITY;
  #connected = true;
  #ping: (() => void) | undefined;

  constructor(phase: number, report: (connected: boolean) => void) {
    this.#ticks = phase;
    this.#report = report;
  }

  /** The session has a socket, its first or a new one. */
  opened(ping: () => void): void {
    this.#ping = ping;
    this.heard();
  }

  /** Any frame counts, so that nobody can act while they are taken for lost. */
  heard(): void {
    this.#quietBeats = 0;
    if (this.#ping) this.#set(true);
  }

  dropped(): void {
    this.#ping = undefined;
    if (this.#beatsSinceLost >= DROP_ALLOWANCE_BEATS) this.#set(false);
  }

  tick(): void {
    if (++this.#ticks % TICKS_PER_SECOND !== 0) return;
    this.#quietBeats++;
    this.#beatsSinceLost++;
    if (this.#quietBeats >= BEATS.ping) this.#ping?.();
    if (this.#quietBeats >= BEATS.lost) this.#set(false);
  }

  #set(connected: boolean): void {
    if (connected === this.#connected) return;
    this.#connected = connected;
    this.#beatsSinceLost = 0;
    this.#report(connected);
  }
}
