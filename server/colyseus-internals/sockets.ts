// What Colyseus leaves to the transport: a socket's backlog, its pings, and ending one that will not close politely.
import type { Client } from "@colyseus/core";
import type { UwsSocket } from "../transport/uws-package.ts";

/** That of `ws`, or Colyseus's wrapper round that of uWebSockets.js. */
interface Socket {
  bufferedAmount?: number;
  terminate?(): void;
  ping?(): void;
  ws?: UwsSocket;
}

const CLOSING_GRACE_MS = 2000;

/** Bytes written to the client that the system has not yet taken. */
export function backlogOf(client: Client): number {
  const socket = client.ref as Socket;
  return socket.bufferedAmount ?? whileOpen(socket, (uws) => uws.getBufferedAmount()) ?? 0;
}

/** Every WebSocket client answers this by itself, whatever its program does. `client.ref` then emits "pong". */
export function ping(client: Client): void {
  const socket = client.ref as Socket;
  socket.ping?.();
  whileOpen(socket, (uws) => uws.ping());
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
