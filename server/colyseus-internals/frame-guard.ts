import { type Client, CloseCode, type Room } from "@colyseus/core";
import { MAX_FRAME_BYTES } from "../transport/transport.ts";

/** RFC 6455's close code. */
const TOO_BIG = 1009;

type FrameHandler = (client: Client, frame: Buffer) => void;

/**
 * Colyseus reads a frame's header outside any try block, inside the socket's event handler, so one cut short would
 * end the process. It has no hook there; this wraps its private handler, which is why its version is pinned.
 */
export function guardFrames(room: Room, received: (bytes: number, from: Client) => void): void {
  const internals = room as unknown as { _onMessage: FrameHandler };
  const handle = internals._onMessage.bind(room);
  internals._onMessage = (client, frame) => {
    received(frame.byteLength, client);
    if (frame.length > MAX_FRAME_BYTES) return client.leave(TOO_BIG);
    try {
      handle(client, frame);
    } catch {
      client.leave(CloseCode.WITH_ERROR, "That frame is malformed.");
    }
  };
}
