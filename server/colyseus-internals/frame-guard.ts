import { type Client, CloseCode, Protocol, type Room } from "@colyseus/core";
import { decode } from "@colyseus/schema";
import { NO_INPUT } from "../../shared/rules/movement.ts";
import { readInputs } from "./plain-inputs.ts";

/** RFC 6455's close codes. */
const TOO_BIG = 1009;
const SERVER_FAULT = 1011;
/** The rest of a frame's first byte is flags. */
const CODE_MASK = 0x1f;

export type FrameHandler = (client: Client, frame: Buffer) => void;

export interface FrameGuard {
  maxBytes: number;
  received(bytes: number, from: Client): void;
  /** Something threw on a frame that was sound. The connection is ended. */
  bug(error: unknown): void;
}

/**
 * Colyseus reads a frame's header outside any try block, inside the socket's event handler, so one cut short would
 * end the process. It has no hook there; this wraps its private handler.
 */
export function guardFrames(room: Room, guard: FrameGuard): void {
  const internals = room as unknown as { _onMessage: FrameHandler };
  const handle = internals._onMessage.bind(room);
  internals._onMessage = (client, frame) => {
    try {
      guard.received(frame.byteLength, client);
      if (frame.length > guard.maxBytes) client.leave(TOO_BIG);
      else handle(client, frame);
    } catch (error) {
      if (isMalformed(frame)) return client.leave(CloseCode.WITH_ERROR, "That frame is malformed.");
      guard.bug(error);
      client.leave(SERVER_FAULT, "The server could not handle that frame.");
    }
  };
}

export function codeOf(frame: Buffer): number {
  return (frame[0] ?? 0) & CODE_MASK;
}

/** Whether its bytes can be why it threw. Handling a frame also runs our own code, such as that for a full state. */
function isMalformed(frame: Buffer): boolean {
  const code = codeOf(frame);
  if (code === Protocol.ROOM_INPUT_UNRELIABLE) return true;
  if (code === Protocol.ROOM_INPUT_RELIABLE) return frame[0] !== code || !readInputs(NO_INPUT, frame, 1);
  try {
    return (payloadOffset(frame) ?? 0) > frame.length;
  } catch {
    return true;
  }
}

/** Where the header of a message or request ends. Undefined for any other frame. One that is cut short may throw. */
export function payloadOffset(frame: Buffer): number | undefined {
  const code = codeOf(frame);
  if (code !== Protocol.ROOM_DATA && code !== Protocol.ROOM_DATA_BYTES && code !== Protocol.ROOM_REQUEST)
    return undefined;
  const cursor = { offset: 1 };
  if (code === Protocol.ROOM_REQUEST) decode.number(frame, cursor);
  if (decode.stringCheck(frame, cursor)) decode.string(frame, cursor);
  else decode.number(frame, cursor);
  return cursor.offset;
}
