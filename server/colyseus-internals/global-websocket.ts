import { WebSocket } from "ws";

/** Colyseus reads the global `WebSocket.OPEN` when a client reconnects. Node 20 has none, and would refuse them all. */
export function provideGlobalWebSocket(): void {
  if (!("WebSocket" in globalThis)) Object.assign(globalThis, { WebSocket });
}
