import type { Server as HttpServer } from "node:http";
import type { AddressInfo } from "node:net";
import { CloseCode } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { watchForFlood } from "../colyseus-internals/flood.ts";
import { CLOSING_GRACE_MS } from "../colyseus-internals/sockets.ts";
import type { Listener } from "./transport.ts";

/** Connections waiting to be accepted. Past Node's 511, a crowd that joins at once would wait on TCP's retries. */
const BACKLOG = 4096;

class WsTransport extends WebSocketTransport {
  override listen(port: number, host?: string, backlog = BACKLOG, listener?: () => void): this {
    return super.listen(port, host, backlog, listener);
  }

  protected override onConnection(...connection: Parameters<WebSocketTransport["onConnection"]>): Promise<void> {
    const [socket] = connection;
    watchForFlood(socket, () => {
      socket.close(CloseCode.WITH_ERROR);
      // Ending it at once, with frames unread, could reset the connection before the client has read that code.
      socket.pause();
      setTimeout(() => socket.terminate(), CLOSING_GRACE_MS).unref();
    });
    return super.onConnection(...connection);
  }
}

export function wsListener(http: HttpServer, maxFrameBytes: number): Listener {
  return {
    transport: new WsTransport({ server: http, maxPayload: maxFrameBytes }),
    port: () => (http.address() as AddressInfo).port,
    closeConnections: () => http.closeAllConnections(),
  };
}
