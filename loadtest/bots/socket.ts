// As much of a WebSocket client (RFC 6455) as a bot needs. With `ws`, the stream, buffers and events of each frame cost
// more than its system call, and the bots would run out of CPU before the server does.
import { randomBytes } from "node:crypto";
import { connect, isIP, type Socket } from "node:net";
import { connect as connectSecurely } from "node:tls";
import { urlToHttpOptions } from "node:url";
import { writerFor } from "../../server/transport/socket-writer.ts";

/** A frame's first byte: the last of its message, and of that kind. */
const [BINARY, CLOSE, PING, PONG] = [0x82, 0x88, 0x89, 0x8a];
/** In its second byte, whose other bits are the length, or say that 2 or 8 bytes of length follow. */
const [MASKED, MEDIUM, LONG] = [0x80, 126, 127];
const [NO_CODE, ABNORMAL] = [1005, 1006];
const HANDSHAKE_MS = 20_000;

// Every socket of a process reads into one buffer and writes from another.
const incoming = Buffer.allocUnsafe(256 * 1024);
const outgoing = Buffer.allocUnsafe(64 * 1024);

export class BotSocket {
  /** Resolves to the close code, and the error if there was one. */
  readonly closed: Promise<{ code: number; error: Error | undefined }>;
  readonly #socket: Socket;
  readonly #receive: (message: Buffer) => void;
  /** Set while it is open. */
  #write: ReturnType<typeof writerFor> | undefined;
  #upgraded = false;
  /** The start of a frame whose end has not arrived. */
  #partial: Buffer | undefined;
  #code = ABNORMAL;

  /** A message is overwritten once `receive` has returned. */
  constructor(address: string, receive: (message: Buffer) => void) {
    this.#receive = receive;
    const url = new URL(address);
    const secure = url.protocol === "wss:";
    const host = urlToHttpOptions(url).hostname ?? "";
    const onread = { buffer: incoming, callback: (length: number) => this.#read(length) };
    const to = { host, port: Number(url.port || (secure ? 443 : 80)), onread };
    const socket = secure ? connectSecurely({ ...to, ...(!isIP(host) && { servername: host }) }) : connect(to);
    this.#socket = socket.setNoDelay();
    socket.setTimeout(HANDSHAKE_MS, () => socket.destroy(new Error("the handshake timed out")));
    socket.write(
      `GET ${url.pathname}${url.search} HTTP/1.1\r\nHost: ${url.host}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n` +
        `Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: ${randomBytes(16).toString("base64")}\r\n\r\n`,
    );
    this.closed = new Promise((resolve) => {
      let error: Error | undefined;
      socket.on("error", (cause) => {
        error = cause;
      });
      socket.on("close", () => resolve({ code: this.#code, error }));
    });
  }

  get isOpen(): boolean {
    return this.#write !== undefined && this.#socket.writable;
  }

  /** The first `length` bytes, which may be overwritten as soon as it returns. */
  send(message: Uint8Array, length = message.length): void {
    this.#sendFrame(BINARY, message, length);
  }

  terminate(): void {
    this.#socket.destroy();
  }

  /** The mask is a real one, since a server can skip the work of undoing a mask of zeros. */
  #sendFrame(kind: number, payload: Uint8Array, length: number): void {
    if (!this.isOpen) return;
    outgoing[0] = kind;
    outgoing[1] = MASKED | Math.min(length, MEDIUM);
    const maskAt = length < MEDIUM ? 2 : outgoing.writeUInt16BE(length, 2);
    const start = outgoing.writeInt32LE((Math.random() * 2 ** 32) | 0, maskAt);
    for (let at = 0; at < length; at++) {
      outgoing[start + at] = (payload[at] as number) ^ (outgoing[maskAt + (at & 3)] as number);
    }
    this.#write?.(outgoing, start + length);
  }

  /** Returns true, which tells the socket to go on reading. */
  #read(length: number): true {
    const bytes = this.#partial ? Buffer.concat([this.#partial, incoming.subarray(0, length)]) : incoming;
    const end = this.#partial ? bytes.length : length;
    let at = this.#upgraded ? 0 : this.#readHandshake(bytes.subarray(0, end));
    while (this.#upgraded && at + 2 <= end) {
      const short = bytes[at + 1] as number;
      const start = at + (short < MEDIUM ? 2 : short < LONG ? 4 : 10);
      if (start > end) break;
      const size = short < MEDIUM ? short : short < LONG ? bytes.readUInt16BE(at + 2) : bytes.readUIntBE(at + 4, 6);
      if (start + size > end) break;
      this.#readFrame(bytes[at] as number, bytes.subarray(start, start + size));
      at = start + size;
    }
    this.#partial = at < end ? Buffer.from(bytes.subarray(at, end)) : undefined;
    return true;
  }

  /** Returns how many bytes it took. */
  #readHandshake(bytes: Buffer): number {
    const end = bytes.indexOf("\r\n\r\n");
    if (end === -1) return 0;
    const status = bytes.toString("latin1", 0, end).split(" ")[1];
    if (status === "101") {
      this.#upgraded = true;
      this.#write = writerFor(this.#socket.setTimeout(0));
    } else this.#socket.destroy(new Error(`the handshake was answered with status ${status}`));
    return end + 4;
  }

  #readFrame(kind: number, payload: Buffer): void {
    if (kind === BINARY) this.#receive(payload);
    else if (kind === PING) this.#sendFrame(PONG, payload, payload.length);
    else if (kind === CLOSE) {
      this.#code = payload.length >= 2 ? payload.readUInt16BE(0) : NO_CODE;
      this.#sendFrame(CLOSE, payload, Math.min(2, payload.length));
      this.#socket.end();
    } else this.#socket.destroy(new Error("the server sent text or part of a message"));
  }
}
