import { type Client, type MessageContext, Protocol, type Room } from "@colyseus/core";
import { codeOf, type FrameHandler, payloadOffset } from "./frame-guard.ts";

/** `packed` is the payload as it was sent, and is good only until the handler returns. */
type Handler = (client: Client, name: string, packed: Uint8Array, context?: MessageContext) => unknown;

/**
 * Hands over every message and request, whatever its name. Colyseus's own "*" leaves requests out, and rejects one
 * that has no handler; this stands behind its private table of handlers. Colyseus is shown only the frame's header,
 * since it would decode a payload before anyone could refuse it, and 4 KB can be made to take milliseconds.
 */
export function onAnyMessage(room: Room, handle: Handler): void {
  const internals = room as unknown as { _onMessage: FrameHandler; onMessageEvents: { events: object } };
  const handleFrame = internals._onMessage.bind(room);
  let packed: Uint8Array = new Uint8Array();
  internals._onMessage = (client, frame) => {
    const offset = payloadOffset(frame);
    if (offset === undefined) return handleFrame(client, frame);
    // No request of ours is raw bytes, so those have only a name to be refused by.
    packed = frame.subarray(codeOf(frame) === Protocol.ROOM_DATA_BYTES ? frame.length : offset);
    handleFrame(client, frame.subarray(0, offset));
  };
  const handlersOf = (name: string) => [
    (client: Client, _message: unknown, context?: MessageContext) => handle(client, name, packed, context),
  ];
  Object.setPrototypeOf(
    internals.onMessageEvents.events,
    new Proxy({}, { get: (_, name) => handlersOf(String(name)) }),
  );
}
