import type { Server as HttpServer } from "node:http";
import type { AddressInfo } from "node:net";
import { WebSocketTransport } from "@colyseus/ws-transport";
import type { Listener } from "./transport.ts";

/** Connections waiting to be accepted. Past Node's 511, a crowd that joins at once would wait on TCP's retries. */
const BACKLOG = 4096;

class WsTransport extends WebSocketTransport {
  override listen(port: number, host?: string, backlog = BACKLOG, listener?: () => void): this {
    return super.listen(port, host, backlog, listener);
  }
}

export function wsListener(http: HttpServer, maxFrameBytes: number): Listener {
  return {
    transport: new WsTransport({ server: http, maxPayload: maxFrameBytes }),
    port: () => (http.address() as AddressInfo).port,
    closeConnections: () => http.closeAllConnections(),
  };
}
