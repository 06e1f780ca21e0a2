// Sends a tick's frames to one client in one write. The system call is the largest single cost of a client.
import { writeSync } from "node:fs";
import type { Socket } from "node:net";
import type { Client } from "@colyseus/core";
import { WebSocketClient } from "@colyseus/ws-transport";
import type { UwsSocket } from "./uws-package.ts";

/** Colyseus replaces this to simulate latency, and every frame must then go through it to stay in order. */
const STOCK_RAW = WebSocketClient.prototype.raw;
const OPEN = 1;
/** A WebSocket frame's first byte: binary, and the last of its message. */
const BINARY_FRAME = 0x82;
const scratch = Buffer.allocUnsafe(64 * 1024);

/** Both frames may be overwritten as soon as this returns. */
export function sendTogether(client: Client, patch: Uint8Array, events: Uint8Array | undefined): void {
  if ((client as { readyState?: number }).readyState !== OPEN) return;
  const { ws: uws, _socket: socket } = client.ref as { ws?: UwsSocket; _socket?: Socket };
  if (uws && !events) client.raw(patch);
  else if (uws && events) {
    uws.cork(() => {
      client.raw(patch);
      client.raw(events);
    });
  } else if (socket && client.raw === STOCK_RAW) {
    // Without compression `ws` queues nothing of its own, so writing to its socket cannot overtake a frame.
    const length = framedLength(patch) + (events ? framedLength(events) : 0);
    const bytes = length > scratch.length ? Buffer.allocUnsafe(length) : scratch;
    const next = writeFrame(bytes, 0, patch);
    if (events) writeFrame(bytes, next, events);
    const written = writeAtOnce(socket, bytes, length);
    if (written < length) socket.write(Buffer.from(bytes.subarray(written, length)));
  } else {
    client.raw(Buffer.from(patch));
    if (events) client.raw(Buffer.from(events));
  }
}

/**
 * Returns how many bytes the system took, which is usually all. A stream's write would allocate a request and a
 * callback for each client on each tick. It is left what remains, and with that the waiting and the errors.
 */
function writeAtOnce(socket: Socket, bytes: Buffer, length: number): number {
  // Windows gives a socket no descriptor.
  const descriptor = (socket as { _handle?: { fd?: number } })._handle?.fd ?? -1;
  if (descriptor < 0 || !socket.writable || socket.writableLength > 0 || socket.writableCorked > 0) return 0;
  try {
    return writeSync(descriptor, bytes, 0, length);
  } catch {
    return 0;
  }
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
