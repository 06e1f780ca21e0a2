// What Colyseus leaves to the transport: a socket's backlog, and ending one that will not close politely.
import type { Client } from "@colyseus/core";

interface Socket {
  bufferedAmount?: number;
  terminate?(): void;
}

const CLOSING_GRACE_MS = 2000;

/** Bytes written to the client that the system has not yet taken. */
export function backlogOf(client: Client): number {
  return (client.ref as Socket).bufferedAmount ?? 0;
}

/** To the client, and to the room, this is a dropped connection. */
export function cutOff(client: Client): void {
  (client.ref as Socket).terminate?.();
}

/** For a socket that is being closed: a client that goes on flooding it, or never reads, cannot keep it open. */
export function cutOffSoon(client: Client): void {
  // A reconnection gives the client another socket, so this one is taken now.
  const socket = client.ref as Socket;
  setTimeout(() => socket.terminate?.(), CLOSING_GRACE_MS).unref();
}
