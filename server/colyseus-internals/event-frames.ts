// The events message. An event that many hear is packed once, and its bytes are copied for each of them.
import { getMessageBytes, Protocol } from "@colyseus/core";
import { EVENTS_MESSAGE } from "../../shared/protocol/connection.ts";
import type { SentEvent } from "../../shared/protocol/events.ts";
import { Bytes } from "./bytes.ts";

const HEADER = getMessageBytes.raw(Protocol.ROOM_DATA, EVENTS_MESSAGE);
/** MessagePack's marks for an array: of under 16 items, and of any number. */
const SHORT_ARRAY = 0x90;
const LONG_ARRAY = 0xdd;
const frame = new Bytes();

export function packEvent(event: SentEvent): Uint8Array {
  return getMessageBytes.raw(Protocol.ROOM_DATA, EVENTS_MESSAGE, event).subarray(HEADER.length);
}

/** What `client.send(EVENTS_MESSAGE, events)` would send. It stays good until the next call. */
export function eventsFrame(packed: readonly Uint8Array[]): Uint8Array {
  frame.bytes(HEADER);
  if (packed.length < 16) frame.byte(SHORT_ARRAY | packed.length);
  else {
    frame.byte(LONG_ARRAY);
    frame.offset = frame.buffer.writeUInt32BE(packed.length, frame.offset);
  }
  for (const event of packed) frame.bytes(event);
  return frame.take();
}
