// What Colyseus leaves to the transport: a socket's backlog, its pings, and ending one that will not close politely.
import type { Socket as TcpSocket } from "node:net";
import type { Client } from "@colyseus/core";
import { WebSocketClient } from "@colyseus/ws-transport";
import type { UwsSocket } from "./uws-types.ts";

/** That of `ws`, or Colyseus's wrapper round that of uWebSockets.js. */
interface Socket {
  bufferedAmount?: number;
  terminate?(): void;
  ping?(data: string): void;
  ws?: UwsSocket;
  extensions?: string;
  _socket?: TcpSocket;
}

export const CLOSING_GRACE_MS = 2000;
const STOCK_RAW = WebSocketClient.prototype.raw;

/** Bytes for the client that the system has not yet taken, or that Colyseus holds until the join is acknowledged. */
export function backlogOf(client: Client): number {
  const socket = client.ref as Socket;
  const { _enqueuedMessages: held = [] } = client as { _enqueuedMessages?: Uint8Array[] };
  const written = socket.bufferedAmount ?? whileOpen(socket, (uws) => uws.getBufferedAmount()) ?? 0;
  return held.reduce((sum, { length }) => sum + length, written);
}

export function uwsSocketOf(client: Client): UwsSocket | undefined {
  return (client.ref as Socket).ws;
}

/** The socket under `ws`, unless it compresses: it then queues frames of its own, which a write would overtake. */
export function plainSocketOf(client: Client): TcpSocket | undefined {
  const { _socket, extensions } = client.ref as Socket;
  return extensions ? undefined : _socket;
}

/** Colyseus does that by replacing `raw`, and every frame must then go through it to stay in order. */
export function isSimulatingLatency(): boolean {
  return WebSocketClient.prototype.raw !== STOCK_RAW;
}

/** Every WebSocket client answers by itself, whatever its program does. `client.ref` then emits "pong", with `data`. */
export function ping(client: Client, data = ""): void {
  const socket = client.ref as Socket;
  socket.ping?.(data);
  whileOpen(socket, (uws) => uws.ping(data));
}

/** To the client, and to the room, this is a dropped connection. */
export function cutOff(client: Client): void {
  terminate(client.ref as Socket);
}

/** For a socket that is being closed: a client that goes on flooding it, or never reads, cannot keep it open. */
export function cutOffSoon(client: Client): void {
  // A reconnection gives the client another socket, so this one is taken now.
  setTimeout(terminate, CLOSING_GRACE_MS, client.ref as Socket).unref();
}

function terminate(socket: Socket): void {
  socket.terminate?.();
  whileOpen(socket, (uws) => uws.close());
}

/** uWebSockets.js has no way to ask whether a socket has closed, other than to use it and see it throw. */
function whileOpen<T>({ ws }: Socket, use: (socket: UwsSocket) => T): T | undefined {
  try {
    return ws && use(ws);
  } catch {
    return undefined;
  }
}
