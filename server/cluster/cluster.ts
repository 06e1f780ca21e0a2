// Makes this process one of several that serve a game.

import type { Logger } from "pino";
import type { Registry } from "prom-client";
import { readerOf } from "../content/text.ts";
import { StartupError } from "../errors.ts";
import { runRequest } from "../hosting/dispatch.ts";
import { serverStatus, type Watched } from "../ops/status.ts";
import { labelledMetrics } from "../ops/whole-game.ts";
import type { MenagerieOptions } from "../options.ts";
import { answerLocate } from "../rooms/world-locator.ts";
import { chooseProcess, offerFor } from "./placement.ts";
import { RedisPeers } from "./redis-peers.ts";
import { watchPeers } from "./watch.ts";

export { leastLoadedProcess } from "./placement.ts";

export function connectPeers(redisUrl: string, options: MenagerieOptions, listening: string, log: Logger) {
  const { databaseUrl, publicAddress = listening } = options;
  if (!databaseUrl) throw new StartupError("Processes cannot share SQLite: give --database-url with --redis-url.");
  if (!/^(\[[\da-f:.]+\]|[\w.-]+)(:\d+)?(\/[\w.~-]+)*$/i.test(publicAddress)) {
    throw new StartupError("A public address is host[:port][/path], with no scheme and no slash at the end.");
  }
  if (/^(0\.0\.0\.0|\[::\])|:0$/.test(publicAddress)) {
    throw new StartupError(
      `Clients cannot be sent to ${publicAddress}. Say where this process is with --public-address.`,
    );
  }
  return RedisPeers.connect(redisUrl, publicAddress, log);
}

/** Returns what stops it taking over others' worlds. */
export async function servePeers(
  peers: RedisPeers,
  watched: Watched,
  metrics: Registry,
  hasWorlds: boolean,
): Promise<() => void> {
  const { registry, rooms } = watched;
  await peers.listen({
    run: (request) => runRequest(registry, request),
    recall: (playerId, world) => registry.sessions.surrender(playerId, registry.hosts.get(world)),
    locate: (world, playerId, language) =>
      answerLocate(registry, rooms, world, playerId, readerOf(registry, { language })),
    offer: (id) => offerFor(registry, id),
    openInstance: (plan) => registry.instances.openHere(plan),
    listInstances: async () => registry.instances.listHere(),
    endInstance: (id) => registry.instances.endHere(id),
    status: async () => serverStatus(watched),
    metrics: () => labelledMetrics(metrics, peers.self),
  });
  registry.directory.placement = (id) => chooseProcess(registry, peers, id);
  return hasWorlds ? watchPeers(registry) : () => {};
}
