import type { Server as HttpServer } from "node:http";
import type { AddressInfo } from "node:net";
import { WebSocketTransport } from "@colyseus/ws-transport";
import type { Listener } from "./transport.ts";

export function wsListener(http: HttpServer, maxFrameBytes: number): Listener {
  return {
    transport: new WebSocketTransport({ server: http, maxPayload: maxFrameBytes }),
    port: () => (http.address() as AddressInfo).port,
    closeConnections: () => http.closeAllConnections(),
  };
}
