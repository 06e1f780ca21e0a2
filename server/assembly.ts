// Puts the parts together: content, store, worlds, rooms and routes. The sockets are the caller's.

import { getRandomValues, randomUUID } from "node:crypto";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { bundledGame } from "./bundled-game.ts";
import { provideGlobalWebSocket } from "./colyseus-internals/global-websocket.ts";
import { formatFault, loadContent } from "./content/load.ts";
import { thinningSchema } from "./content/schemas/config.ts";
import { embed } from "./embedding/embed.ts";
import { readExtensions } from "./embedding/extensions.ts";
import { messageOf, StartupError } from "./errors.ts";
import { dispatch, isOperator } from "./hosting/dispatch.ts";
import { WorldRegistry } from "./hosting/world-registry.ts";
import { DiscordWebhook } from "./ops/discord/webhook.ts";
import { editorsOf } from "./ops/editing/editors.ts";
import { liveEditors } from "./ops/editing/live.ts";
import { Gate } from "./ops/gate.ts";
import { knockOf } from "./ops/http-gate.ts";
import { InstanceGroups } from "./ops/instance-groups.ts";
import { createLog } from "./ops/log.ts";
import { createMetrics } from "./ops/metrics.ts";
import { OperatorAuth } from "./ops/operator-auth.ts";
import { storedOperatorToken } from "./ops/operator-token.ts";
import { routesOf } from "./ops/routes.ts";
import type { MenagerieOptions } from "./options.ts";
import { PET_ROOMS, PetRooms } from "./plugin/pet-rooms.ts";
import { openRecordingFolder } from "./replay/folder.ts";
import type { Backend } from "./rooms/account-tokens.ts";
import type { Rooms } from "./rooms/rooms.ts";
import { runWorld } from "./rooms/run-world.ts";
import { Tokens } from "./rooms/tokens.ts";
import type { SilentRoom } from "./store/store.ts";
import { openThreadedStore } from "./store/threaded-store.ts";
import type { StoreLocation } from "./store/worker.ts";

const RECOVER_EVERY_MS = 5000;
const SWEEP_EVERY_MS = 60_000;

/**
 * `listening` is the address that other processes know this one by, unless the options give a public one. With
 * `serving` "rooms" there is no world of ours to join, and only a game's own rooms have pets.
 */
export async function assemble(options: MenagerieOptions, listening: string, serving: "worlds" | "rooms" = "worlds") {
  provideGlobalWebSocket();
  const hasWorlds = serving === "worlds";
  // Our world room leans on Colyseus's internals, which a game's own release of it may not have.
  const worldRoom = hasWorlds ? await import("./rooms/rooms.ts") : undefined;
  const { dataDir, databaseUrl, redisUrl, authSecret, jwks, signIn } = options;
  const { data: thinning, error } = thinningSchema.optional().safeParse(options.thinning);
  if (error) throw new StartupError(`thinning: ${error.issues[0]?.message}`);
  const extensions = readExtensions(options.extensions);
  const additions = { ...extensions.additions, shipped: options.shipped, ...(!hasWorlds && { hasOwnIds: true }) };
  const load = () => loadContent(dataDir, additions);
  const loaded = load();
  if (!loaded.ok) throw new StartupError(loaded.faults.map(formatFault).join("\n"));
  const adminToken = prepareDataFolder(options);
  const log = createLog(options.logLevel ?? "info", [adminToken, authSecret]);
  for (const warning of loaded.warnings ?? []) log.warn(formatFault(warning));
  const recordings = options.recordMegabytes
    ? openRecordingFolder(join(dataDir, "recordings"), options.recordMegabytes * 2 ** 20, log)
    : undefined;
  const cluster = redisUrl ? await import("./cluster/cluster.ts") : undefined;
  const peers = redisUrl ? await cluster?.connectPeers(redisUrl, options, listening, log) : undefined;
  const location = databaseUrl ? { url: databaseUrl } : { file: join(dataDir, "pets.db") };
  const { store, tokens } = await openAccounts(location, { authSecret, jwks, signIn, log }).catch((error) => {
    peers?.presence.disconnect();
    throw error;
  });

  const registry: WorldRegistry = new WorldRegistry({
    store,
    log,
    content: loaded.content,
    loadContent: load,
    editors: liveEditors(editorsOf(dataDir, additions), {
      store,
      revokeRole: (player, role, actor) =>
        dispatch(registry, isOperator(actor) ? actor : "operator", "revokeRole", { player, role }),
    }),
    now: Date.now,
    elapsed: () => performance.now(),
    newSeed: () => [...getRandomValues(new Int32Array(4))],
    run: runWorld,
    holder: peers?.self ?? randomUUID(),
    peers,
    ...bundledGame(recordings?.open),
    roomsOnly: !hasWorlds,
    thinning,
  });
  void store.lost.then((cause) => registry.loseStore(cause));
  const rooms: Rooms = worldRoom?.defineWorldRoom(registry, tokens, options.encoding) ?? new WeakMap();
  const petRooms = new PetRooms(registry);
  const instanceGroups = new InstanceGroups(registry, rooms);
  const watched = { registry, rooms, instanceGroups, petRooms, webhook: new DiscordWebhook(registry) };
  const metrics = createMetrics(watched);
  const gate = new Gate(() => registry.content.config.limits);
  const auth = new OperatorAuth(adminToken, (request) => gate.senderOf(knockOf(request)), store);
  const recovery = setInterval(() => void registry.recover(), RECOVER_EVERY_MS);
  let silentRooms: SilentRoom[] = [];
  const sweep = async () => {
    silentRooms = await store.sweepRooms(silentRooms).catch((error) => {
      log.debug(`Could not sweep ended rooms: ${messageOf(error)}`);
      return [];
    });
  };
  const sweeping = setInterval(sweep, SWEEP_EVERY_MS);
  let stopWatchingPeers: (() => void) | undefined;
  let stopping: Promise<boolean> | undefined;

  const close = async (closeSockets?: () => Promise<void>) => {
    clearInterval(recovery);
    clearInterval(sweeping);
    stopWatchingPeers?.();
    const saved = await registry.close();
    petRooms.stop();
    await closeSockets?.();
    await watched.webhook.close();
    await store.close();
    await recordings?.settled();
    peers?.presence.disconnect();
    return saved;
  };

  return {
    log,
    gate,
    peers,
    selectProcess: cluster?.leastLoadedProcess,
    routes: routesOf({ ...watched, tokens: hasWorlds ? tokens : undefined, auth, metrics }),
    /** Call once there is a Colyseus server to make rooms in. `closeSockets` runs when the worlds have been saved. */
    async open(closeSockets?: () => Promise<void>) {
      const stop = () => (stopping ??= close(closeSockets));
      const menagerie = { ...embed(registry, extensions), adminToken, stop, [PET_ROOMS]: petRooms };
      try {
        await (hasWorlds ? registry.recover() : sweep());
        stopWatchingPeers = peers && (await cluster?.servePeers(peers, watched, metrics, hasWorlds));
      } catch (error) {
        await stop();
        throw error;
      }
      return menagerie;
    },
  };
}

async function openAccounts(location: StoreLocation, backend: Backend) {
  const store = await openThreadedStore(location);
  try {
    return { store, tokens: await Tokens.open(store, backend) };
  } catch (error) {
    await store.close();
    throw error;
  }
}

/** Returns the operator token. */
function prepareDataFolder({ dataDir, adminToken }: MenagerieOptions): string {
  try {
    mkdirSync(dataDir, { recursive: true });
    return adminToken || storedOperatorToken(join(dataDir, "admin-token"));
  } catch (error) {
    throw new StartupError(`Cannot use the data folder ${dataDir}: ${messageOf(error)}.`);
  }
}
