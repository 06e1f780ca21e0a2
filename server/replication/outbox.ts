// A tick's frames for every client. All are built before any is sent, since each system call would push the
// encoder's data out of the processor's cache.

import { Bytes } from "../colyseus-internals/bytes.ts";
import type { FrameSender } from "../transport/send.ts";

export class Outbox {
  /** Write a client's patch here, and then call `add`. */
  readonly frames = new Bytes();
  readonly #senders: FrameSender[] = [];
  /** Two for each client: where its patch ends, and where its events do. */
  readonly #ends: number[] = [];

  add(sender: FrameSender, events: Uint8Array | undefined): void {
    const { frames } = this;
    this.#ends.push(frames.offset);
    if (events) frames.bytes(events);
    this.#ends.push(frames.offset);
    this.#senders.push(sender);
  }

  /** Empties it, and returns how many bytes it held. */
  send(): number {
    const frames = this.frames.take();
    const ends = this.#ends.splice(0);
    let start = 0;
    this.#senders.splice(0).forEach((send, index) => {
      const middle = ends[2 * index] as number;
      const end = ends[2 * index + 1] as number;
      send(frames.subarray(start, middle), end > middle ? frames.subarray(middle, end) : undefined);
      start = end;
    });
    return frames.length;
  }
}
