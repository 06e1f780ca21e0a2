// The two ways to run: in a Colyseus server of our own, or in someone else's.

import { Server } from "@colyseus/core";
import express, { type RequestHandler } from "express";
import { assemble } from "./assembly.ts";
import { checkColyseus } from "./colyseus-internals/check.ts";
import type { Menagerie } from "./embedding/api.ts";
import { StartupError } from "./errors.ts";
import { gateRequests, guardHttp } from "./ops/http-gate.ts";
import { colyseusLog } from "./ops/log.ts";
import { noSuchRoute } from "./ops/routes.ts";
import type { MenagerieOptions, ServerOptions } from "./options.ts";
import { chooseTransport } from "./transport/transport.ts";
import { within } from "./within.ts";

export interface RunningServer extends Menagerie {
  readonly url: string;
  /** For rooms of your own, and Colyseus's tools. */
  readonly colyseus: Server;
}

export interface AttachedMenagerie extends Menagerie {
  /** The HTTP routes and both pages, for `app.use`. Any other request is passed on. */
  readonly routes: RequestHandler;
}

/** Colyseus's own shutdown waits for Redis, which may be gone. Everything has been saved by then. */
const GOODBYE_MS = 5000;

/** Colyseus keeps its matchmaker in globals, so a process runs one server at a time. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  checkColyseus();
  const { port = 2567, host = "127.0.0.1" } = options;
  const hostname = host.includes(":") ? `[${host}]` : host;
  const sockets = await chooseTransport(options.transport);
  const { log, gate, peers, selectProcess, routes, open } = await assemble(options, `${hostname}:${port}`);
  const colyseus = new Server({
    transport: sockets.transport,
    express: (app) => void app.disable("x-powered-by").use(routes, noSuchRoute),
    logger: colyseusLog(log),
    greet: false,
    gracefullyShutdown: false,
    ...(peers && { presence: peers.presence, driver: peers.driver, publicAddress: peers.self }),
    ...(selectProcess && { selectProcessIdToCreateRoom: selectProcess }),
  });
  const menagerie = await open(async () => {
    await within(GOODBYE_MS, colyseus.gracefullyShutdown(false));
    sockets.closeConnections();
  });

  // Colyseus never hears of an error that comes before the socket is listening.
  const failed = new Promise<never>((_, reject) => sockets.http.once("error", reject));
  await Promise.race([colyseus.listen(port, host), failed]).catch(async (error: NodeJS.ErrnoException) => {
    await menagerie.stop();
    const cause = error.code === "EADDRINUSE" ? "the port is in use. Choose another with --port" : error.message;
    throw new StartupError(`Cannot listen on ${host}:${port}: ${cause}.`);
  });
  guardHttp(sockets.http, gate);

  log.info({ transport: sockets.name }, `Transport: ${sockets.description}`);
  return { ...menagerie, url: `http://${hostname}:${sockets.port()}`, colyseus };
}

/** Adds the room "world" to a server of your own. `stop` leaves that server running. */
export async function attachMenagerie(colyseus: Server, options: MenagerieOptions): Promise<AttachedMenagerie> {
  // Another copy of Colyseus has a matchmaker of its own, in which our room would never appear.
  if (!(colyseus instanceof Server)) {
    throw new StartupError(
      "That is no Server of the @colyseus/core that Menagerie uses. `npm ls @colyseus/core` must show one version.",
    );
  }
  checkColyseus();
  const { publicAddress = colyseus.options.publicAddress, redisUrl } = options;
  if (redisUrl && !(publicAddress && colyseus.options.presence && colyseus.options.driver)) {
    throw new StartupError(
      "With redisUrl, the Colyseus server needs a Redis presence and driver, and a publicAddress.",
    );
  }
  const { gate, routes, open } = await assemble(options, publicAddress ?? "");
  return { ...(await open()), routes: express.Router().use(gateRequests(gate), routes) };
}
