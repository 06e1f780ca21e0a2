// Colyseus's uWebSockets.js transport, made to behave as the `ws` one does.
import type { Server as HttpServer } from "node:http";
import { type AddressInfo, createServer } from "node:net";
import { CloseCode, type Transport } from "@colyseus/core";
import express, { type Application } from "express";
import { watchForFlood } from "./flood.ts";
import type { UwsApp, UwsPackage, UwsSocket } from "./uws-types.ts";

/** Without it, a second server shares the port in silence and gets half the connections. */
const EXCLUSIVE_PORT = 1;
/** The nearest that its 4 s timer comes to the 9 s after which `ws` gives up on a peer that answers no ping. */
const IDLE_SECONDS = 12;
/** It drops the socket at a frame past its limit, and gives no code. Up to this many times ours, the room gives one. */
const OVERSIZE = 16;

/** `answerHttp` is given every request that is not for a WebSocket. */
export function uwsListener(
  { uWebSocketsTransport, uws }: UwsPackage,
  http: HttpServer,
  maxFrameBytes: number,
  answerHttp: Parameters<UwsApp["any"]>[1],
): { transport: Transport; port(): number; closeConnections(): void } {
  let listening: object | undefined;
  let routes: Application | undefined;

  class UwsTransport extends uWebSocketsTransport {
    /** Given a Node server, Colyseus binds its routes to that, exactly as it does for `ws`. */
    override server = http;

    override getExpressApp(): Application {
      routes ??= express();
      return routes;
    }

    /** The stock one ignores the host, so it would listen on every address, and reports no failure. */
    override listen(port: number, host = "127.0.0.1", _backlog?: number, listener?: () => void): this {
      // uWebSockets.js gives no reason for a failure, and picks its own address for a name. Node tries first.
      const trial = createServer().once("error", (error) => http.emit("error", error));
      trial.listen(port, host, () => {
        const { address } = trial.address() as AddressInfo;
        trial.close(() =>
          this.app.listen(address, port, EXCLUSIVE_PORT, (socket) => {
            if (!socket) return void http.emit("error", new Error("uWebSockets.js could not take the port"));
            listening = socket;
            listener?.();
          }),
        );
      });
      return this;
    }

    override onConnection(socket: UwsSocket): Promise<void> {
      const joining = super.onConnection(socket);
      const ref = this.clientWrappers.get(socket);
      if (ref) watchForFlood(ref, () => socket.end(CloseCode.WITH_ERROR));
      return joining;
    }

    override shutdown(): void {
      if (listening) uws.us_listen_socket_close(listening);
      listening = undefined;
    }
  }

  // Past `maxBackpressure` frames are dropped in silence, which would corrupt a client's state. So there is none,
  // and the room cuts off a client whose backlog is too long.
  const transport: UwsTransport = new UwsTransport({
    maxPayloadLength: maxFrameBytes * OVERSIZE,
    maxBackpressure: 0,
    idleTimeout: IDLE_SECONDS,
    pong: (socket: UwsSocket, data: ArrayBuffer) =>
      transport.clientWrappers.get(socket)?.emit("pong", Buffer.from(data)),
  });
  transport.app.any("/*", answerHttp);
  return {
    transport,
    port: () => (listening ? uws.us_socket_local_port(listening) : 0),
    closeConnections: () => transport.app.close(),
  };
}
