// Sends a tick's frames to one client in one write. The system call is the largest single cost of a client.
import type { Client } from "@colyseus/core";
import { isSimulatingLatency, plainSocketOf, uwsSocketOf } from "../colyseus-internals/sockets.ts";
import { writerFor } from "./socket-writer.ts";

const OPEN = 1;
/** A WebSocket frame's first byte: binary, and the last of its message. */
const BINARY_FRAME = 0x82;
const scratch = Buffer.allocUnsafe(64 * 1024);

/** Both frames may be overwritten as soon as it returns. */
export type FrameSender = (patch: Uint8Array, events: Uint8Array | undefined) => void;

/** Good for one connection: a client that reconnects needs another. */
export function frameSenderFor(client: Client): FrameSender {
  const ref = client.ref as { readyState?: number };
  const uws = uwsSocketOf(client);
  const socket = plainSocketOf(client);
  const isOpen = () => (client as { readyState?: number }).readyState === OPEN;
  if (uws) {
    return (patch, events) => {
      if (!events) client.raw(patch);
      else if (isOpen()) {
        uws.cork(() => {
          client.raw(patch);
          client.raw(events);
        });
      }
    };
  }
  const write = socket && writerFor(socket);
  return (patch, events) => {
    if (write && !isSimulatingLatency()) {
      if (ref.readyState !== OPEN) return;
      const length = framedLength(patch) + (events ? framedLength(events) : 0);
      const bytes = length > scratch.length ? Buffer.allocUnsafe(length) : scratch;
      const next = writeFrame(bytes, 0, patch);
      if (events) writeFrame(bytes, next, events);
      write(bytes, length);
    } else if (isOpen()) {
      client.raw(Buffer.from(patch));
      if (events) client.raw(Buffer.from(events));
    }
  };
}

function framedLength({ length }: Uint8Array): number {
  return length + (length < 126 ? 2 : length < 65_536 ? 4 : 10);
}

/** RFC 6455, section 5.2. Returns where the frame ends. */
function writeFrame(out: Buffer, at: number, payload: Uint8Array): number {
  const { length } = payload;
  const end = at + framedLength(payload);
  out[at] = BINARY_FRAME;
  out[at + 1] = length < 126 ? length : length < 65_536 ? 126 : 127;
  if (length >= 65_536) out.writeBigUInt64BE(BigInt(length), at + 2);
  else if (length >= 126) out.writeUInt16BE(length, at + 2);
  out.set(payload, end - length);
  return end;
}
