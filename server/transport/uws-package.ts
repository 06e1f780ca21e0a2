// Finds Colyseus's uWebSockets.js transport, which is optional. The types are the little of it that we use.
import type { EventEmitter } from "node:events";
import { existsSync } from "node:fs";
import { maxHeaderSize } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Transport } from "@colyseus/core";
import { messageOf } from "../errors.ts";
import { PACKAGE_ROOT } from "../package-root.ts";

export const UWS_TRANSPORT = "@colyseus/uwebsockets-transport";
/** A folder of its own, so that `npm ci` leaves it alone. It finds the one copy of Colyseus in the folders above. */
export const UWS_FOLDER = join(PACKAGE_ROOT, "uws");
export const UWS_ENTRY = "index.mjs";

export interface UwsRequest {
  getCaseSensitiveMethod(): string;
  getUrl(): string;
  getQuery(): string | undefined;
  forEach(visit: (name: string, value: string) => void): void;
}

/** Every method throws once the response has ended or been aborted. */
export interface UwsResponse {
  getRemoteAddressAsText(): ArrayBuffer;
  onAborted(handler: () => void): void;
  onData(handler: (chunk: ArrayBuffer, isLast: boolean) => void): void;
  onWritable(handler: () => boolean): void;
  cork(write: () => void): void;
  writeStatus(status: string): void;
  writeHeader(name: string, value: string): void;
  write(chunk: Uint8Array): boolean;
  end(body: Uint8Array | undefined, closeConnection: boolean): void;
  endWithoutBody(reportedLength: number | undefined, closeConnection: boolean): void;
  close(): void;
}

/** Every method throws once the socket has closed. */
export interface UwsSocket {
  getBufferedAmount(): number;
  ping(): void;
  cork(write: () => void): void;
  close(): void;
}

export interface UwsApp {
  any(pattern: string, handler: (response: UwsResponse, request: UwsRequest) => void): void;
  listen(host: string, port: number, options: number, done: (socket: object | false) => void): void;
  close(): void;
}

interface StockUwsTransport extends Transport {
  app: UwsApp;
  /** Each is the `ref` of a client. */
  clientWrappers: WeakMap<UwsSocket, EventEmitter>;
  simulateLatency(milliseconds: number): void;
}

export interface UwsPackage {
  uWebSocketsTransport: new (options: object) => StockUwsTransport;
  uws: {
    us_socket_local_port(socket: object): number;
    us_listen_socket_close(socket: object): void;
  };
}

/** A `reason` ends a sentence that begins "uWebSockets.js". */
export async function loadUws(): Promise<{ ok: true; package: UwsPackage } | { ok: false; reason: string }> {
  // It reads this as it loads. Its own 4 KB is less than a large token and a site's cookies take.
  process.env.UWS_HTTP_MAX_HEADERS_SIZE ??= String(maxHeaderSize);
  const entry = join(UWS_FOLDER, UWS_ENTRY);
  try {
    if (existsSync(entry)) return { ok: true, package: await import(pathToFileURL(entry).href) };
    // A program that embeds the server may have installed the optional peer dependency itself.
    const native = "uWebSockets.js";
    const { uWebSocketsTransport } = await import(UWS_TRANSPORT);
    return { ok: true, package: { uWebSocketsTransport, uws: (await import(native)).default } };
  } catch (error) {
    const absent = !existsSync(entry) && messageOf(error).includes(UWS_TRANSPORT);
    if (absent) return { ok: false, reason: 'is not installed ("menagerie install-uws" adds it).' };
    return { ok: false, reason: `does not load: ${messageOf(error).replace(/\s+/g, " ").trim()}` };
  }
}
