import { getHeapStatistics } from "node:v8";
import type { ServerStatus, WorldStatus } from "../../shared/protocol/status.ts";
import type { WorldHost } from "../hosting/world-host.ts";
import type { WorldRegistry } from "../hosting/world-registry.ts";
import type { PetRooms } from "../plugin/pet-rooms.ts";
import type { Rooms } from "../rooms/rooms.ts";
import type { WorldRoom } from "../rooms/world-room.ts";
import { transportInUse } from "../transport/transport.ts";
import type { DiscordWebhook } from "./discord/webhook.ts";
import { warningsOf } from "./warnings.ts";

/** The parts of a process that an operator is told about. */
export interface Watched {
  registry: WorldRegistry;
  rooms: Rooms;
  petRooms: PetRooms;
  webhook: DiscordWebhook;
}

export function serverStatus(watched: Watched): ServerStatus {
  const { registry } = watched;
  const { user, system } = process.cpuUsage();
  return {
    ready: registry.ready,
    draining: registry.draining,
    modules: registry.content.config.modules,
    warnings: warningsOf(watched),
    transport: transportInUse(),
    uptimeMs: performance.now(),
    cpuMs: (user + system) / 1000,
    rssMb: process.memoryUsage.rss() / 2 ** 20,
    heapMb: getHeapStatistics().used_heap_size / 2 ** 20,
    worlds: worldStatuses(watched),
  };
}

export function worldStatuses({ registry, rooms }: Watched): WorldStatus[] {
  return [...registry.hosts.values()].flatMap((host) => {
    const room = rooms.get(host);
    return room ? [worldStatus(host, room)] : [];
  });
}

function worldStatus({ saver, saveLagMs }: WorldHost, { world: game, meter, bytesSent }: WorldRoom): WorldStatus {
  const players = [...game.pets.owners.values()];
  const petsByKind = { collector: 0, combat: 0, mount: 0, companion: 0 };
  for (const { species } of game.pets.bodies.values()) petsByKind[species.kind]++;
  return {
    id: game.id,
    players: players.length,
    afk: players.filter(({ afk }) => afk).length,
    pets: game.pets.bodies.size - petsByKind.mount,
    mounts: petsByKind.mount,
    petsByKind,
    mobs: game.mobs.size,
    drops: game.drops.size,
    ticks: meter.ticks,
    lostTicks: meter.lostTicks,
    recentTickMs: meter.recentMs,
    phaseMs: meter.phaseMs,
    bytesSent,
    bytesReceived: meter.bytesReceived,
    refusals: meter.refusals,
    ...game.pets.totals,
    saves: saver.saves,
    saveFailures: saver.failures,
    saveLagMs,
    saving: game.pets.canSave,
  };
}
