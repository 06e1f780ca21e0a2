// Puts the parts together: content, store, worlds, rooms and routes.

import { getRandomValues, randomUUID } from "node:crypto";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { Server } from "@colyseus/core";
import type { LevelWithSilent } from "pino";
import { WebSocket } from "ws";
import type { TransportName } from "../shared/protocol/status.ts";
import type { ClusterOptions } from "./cluster/cluster.ts";
import { formatFault, loadContent } from "./content/load.ts";
import { messageOf, StartupError } from "./errors.ts";
import { Realm } from "./hosting/realm.ts";
import { DiscordWebhook } from "./ops/discord/webhook.ts";
import { editorsOf } from "./ops/editing/editors.ts";
import { Gate } from "./ops/gate.ts";
import { guardHttp, knockOf } from "./ops/http-gate.ts";
import { colyseusLog, createLog } from "./ops/log.ts";
import { createMetrics } from "./ops/metrics.ts";
import { OperatorAuth } from "./ops/operator-auth.ts";
import { storedOperatorToken } from "./ops/operator-token.ts";
import { addRoutes } from "./ops/routes.ts";
import { openRecordingFolder } from "./replay/folder.ts";
import type { Encoding } from "./replication/encodings.ts";
import { defineWorldRoom, runWorld } from "./rooms/rooms.ts";
import { Tokens } from "./rooms/tokens.ts";
import { openThreadedStore } from "./store/threaded-store.ts";
import type { StoreLocation } from "./store/worker.ts";
import { chooseTransport } from "./transport/transport.ts";
import { within } from "./within.ts";

export interface ServerOptions extends ClusterOptions {
  dataDir: string;
  /** Default 2567; 0 takes any free port. */
  port?: number;
  /** Default 127.0.0.1. */
  host?: string;
  /** Default: the one in `<dataDir>/admin-token`, which is made if it is missing. */
  adminToken?: string | undefined;
  /** Signs the tokens of a game's own backend. Without it, only guests can sign in. */
  authSecret?: string | undefined;
  logLevel?: LevelWithSilent;
  /** Records every world for replay in `<dataDir>/recordings`, which is kept within this size. Default: off. */
  recordMegabytes?: number | undefined;
  /** Default: uWebSockets.js if it loads, and otherwise `ws`. */
  transport?: TransportName | undefined;
  /** Default "direct". "stock" is Colyseus's own `StateView` encoding, to measure against. */
  encoding?: Encoding;
}

export interface RunningServer {
  url: string;
  adminToken: string;
  /** For Colyseus's own tools, such as its test server. */
  colyseus: Server;
  /** Saves every world and stops. False if something could not be saved. */
  stop(): Promise<boolean>;
}

// Colyseus reads the global `WebSocket.OPEN` when a client reconnects. Node 20 has none, and would refuse them all.
if (!("WebSocket" in globalThis)) Object.assign(globalThis, { WebSocket });

const RECOVER_EVERY_MS = 5000;
/** Colyseus's own shutdown waits for Redis, which may be gone. Everything has been saved by then. */
const GOODBYE_MS = 5000;

/** Colyseus keeps its matchmaker in globals, so a process runs one server at a time. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { dataDir, port = 2567, host = "127.0.0.1", databaseUrl, redisUrl } = options;
  const hostname = host.includes(":") ? `[${host}]` : host;
  const loaded = loadContent(dataDir);
  if (!loaded.ok) throw new StartupError(loaded.faults.map(formatFault).join("\n"));
  const sockets = await chooseTransport(options.transport);
  const adminToken = prepareDataFolder(options);
  const log = createLog(options.logLevel ?? "info", [adminToken, options.authSecret]);
  for (const warning of loaded.warnings ?? []) log.warn(formatFault(warning));
  const recordings = options.recordMegabytes
    ? openRecordingFolder(join(dataDir, "recordings"), options.recordMegabytes * 2 ** 20, log)
    : undefined;
  const cluster = redisUrl ? await import("./cluster/cluster.ts") : undefined;
  const peers = redisUrl ? await cluster?.connectPeers(redisUrl, options, `${hostname}:${port}`, log) : undefined;
  const location = databaseUrl ? { url: databaseUrl } : { file: join(dataDir, "pets.db") };
  const { store, tokens } = await openAccounts(location, options.authSecret).catch((error) => {
    peers?.presence.disconnect();
    throw error;
  });

  const realm = new Realm({
    store,
    log,
    content: loaded.content,
    loadContent: () => loadContent(dataDir),
    editors: editorsOf(dataDir),
    now: Date.now,
    elapsed: () => performance.now(),
    newSeed: () => [...getRandomValues(new Int32Array(4))],
    run: runWorld,
    holder: peers?.self ?? randomUUID(),
    peers,
    record: recordings?.open,
  });
  const rooms = defineWorldRoom(realm, tokens, options.encoding);
  const watched = { realm, rooms, webhook: new DiscordWebhook(realm) };
  const metrics = createMetrics(watched);
  const gate = new Gate(() => realm.content.config.limits);
  const auth = new OperatorAuth(adminToken, (request) => gate.senderOf(knockOf(request)));
  const { http } = sockets;
  const colyseus = new Server({
    transport: sockets.transport,
    express: (app) => addRoutes(app, { ...watched, tokens, auth, metrics }),
    logger: colyseusLog(log),
    greet: false,
    gracefullyShutdown: false,
    ...(peers && { presence: peers.presence, driver: peers.driver, publicAddress: peers.self }),
  });
  const recovery = setInterval(() => void realm.recover(), RECOVER_EVERY_MS);

  let stopWatchingPeers: (() => void) | undefined;
  let stopping: Promise<boolean> | undefined;
  const stop = async () => {
    clearInterval(recovery);
    stopWatchingPeers?.();
    const saved = await realm.close();
    await within(GOODBYE_MS, colyseus.gracefullyShutdown(false));
    sockets.closeConnections();
    await watched.webhook.close();
    await store.close();
    await recordings?.settled();
    peers?.presence.disconnect();
    return saved;
  };

  if (peers) {
    stopWatchingPeers = await cluster?.servePeers(peers, watched, metrics).catch(async (error) => {
      await stop();
      throw error;
    });
  }

  // Colyseus never hears of an error that comes before the socket is listening.
  const failed = new Promise<never>((_, reject) => http.once("error", reject));
  await Promise.race([colyseus.listen(port, host), failed]).catch(async (error: NodeJS.ErrnoException) => {
    await stop();
    const cause = error.code === "EADDRINUSE" ? "the port is in use. Choose another with --port" : error.message;
    throw new StartupError(`Cannot listen on ${host}:${port}: ${cause}.`);
  });

  guardHttp(http, gate);

  const url = `http://${hostname}:${sockets.port()}`;
  log.info({ transport: sockets.name }, `Transport: ${sockets.description}`);
  return { url, adminToken, colyseus, stop: () => (stopping ??= stop()) };
}

async function openAccounts(location: StoreLocation, authSecret: string | undefined) {
  const store = await openThreadedStore(location);
  try {
    return { store, tokens: await Tokens.open(store, authSecret) };
  } catch (error) {
    await store.close();
    throw error;
  }
}

/** Returns the operator token. */
function prepareDataFolder({ dataDir, adminToken }: ServerOptions): string {
  try {
    mkdirSync(dataDir, { recursive: true });
    return adminToken || storedOperatorToken(join(dataDir, "admin-token"));
  } catch (error) {
    throw new StartupError(`Cannot use the data folder ${dataDir}: ${messageOf(error)}.`);
  }
}
