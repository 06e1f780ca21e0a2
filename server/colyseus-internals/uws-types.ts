// The little that we use of uWebSockets.js and of Colyseus's transport for it, which are optional.
import type { EventEmitter } from "node:events";
import type { Transport } from "@colyseus/core";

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
  ping(data: string): void;
  cork(write: () => void): void;
  end(code: number): void;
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
  onConnection(socket: UwsSocket): Promise<void>;
  simulateLatency(milliseconds: number): void;
}

export interface UwsPackage {
  uWebSocketsTransport: new (options: object) => StockUwsTransport;
  uws: {
    us_socket_local_port(socket: object): number;
    us_listen_socket_close(socket: object): void;
  };
}
