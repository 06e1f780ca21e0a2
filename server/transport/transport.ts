// The two WebSocket transports, behind one face. On both, HTTP is answered by the same Node server and Express app.
import { createServer, type Server as HttpServer } from "node:http";
import type { Transport } from "@colyseus/core";
import type { TransportName } from "../../shared/protocol/status.ts";
import { uwsListener } from "../colyseus-internals/uws-transport.ts";
import { StartupError } from "../errors.ts";
import { noteTransport } from "./in-use.ts";
import { relayHttp } from "./uws-http.ts";
import { loadUws } from "./uws-package.ts";
import { wsListener } from "./ws.ts";

export const MAX_FRAME_BYTES = 4096;

export interface Listener {
  readonly transport: Transport;
  /** Once it is listening. */
  port(): number;
  /** Ends every connection that is left. */
  closeConnections(): void;
}

export interface ChosenTransport extends Listener {
  readonly name: TransportName;
  readonly http: HttpServer;
  /** One line for the log. */
  readonly description: string;
}

/** Without `wanted`, uWebSockets.js if it loads, and otherwise `ws`. */
export async function chooseTransport(wanted: TransportName | undefined): Promise<ChosenTransport> {
  const http = createServer();
  const uws = wanted === "ws" ? undefined : await loadUws();
  noteTransport(uws?.ok ? "uws" : "ws");
  if (uws?.ok) {
    const listener = uwsListener(uws.package, http, MAX_FRAME_BYTES, (response, request) =>
      relayHttp(http, request, response),
    );
    return { name: "uws", http, description: "uWebSockets.js", ...listener };
  }
  if (uws && wanted === "uws") throw new StartupError(`Cannot use the uws transport: uWebSockets.js ${uws.reason}`);
  const description = uws ? `ws, because uWebSockets.js ${uws.reason}` : "ws";
  return { name: "ws", http, description, ...wsListener(http, MAX_FRAME_BYTES) };
}
