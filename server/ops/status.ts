import { getHeapStatistics } from "node:v8";
import { isInstance } from "../../shared/protocol/copies.ts";
import type { ServerStatus, WorldStatus } from "../../shared/protocol/status.ts";
import type { TickMeter } from "../hosting/tick-meter.ts";
import type { WorldHost } from "../hosting/world-host.ts";
import type { WorldRegistry } from "../hosting/world-registry.ts";
import type { PetRooms } from "../plugin/pet-rooms.ts";
import type { Rooms } from "../rooms/rooms.ts";
import { transportInUse } from "../transport/in-use.ts";
import type { DiscordWebhook } from "./discord/webhook.ts";
import type { InstanceGroups } from "./instance-groups.ts";
import { warningsOf } from "./warnings.ts";

/** The parts of a process that an operator is told about. */
export interface Watched {
  registry: WorldRegistry;
  rooms: Rooms;
  instanceGroups: InstanceGroups;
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
    roomsOnly: registry.roomsOnly,
  };
}

export function worldStatuses({ registry, rooms, instanceGroups, petRooms }: Watched): WorldStatus[] {
  const copies = [...registry.hosts.values()].filter(({ lease }) => !isInstance(lease.world));
  const worlds = copies.flatMap((host) => roomStatus(rooms, host) ?? []);
  const groups = [...petRooms.groups.values()].map(({ id, hosts, meter, ended, rooms }) => ({
    ...statusOf(id, hosts, meter, ended),
    rooms,
  }));
  return [...worlds, ...instanceGroups.statuses(), ...groups];
}

/** Of one copy or instance. Undefined for a host that has no room of ours. */
export function roomStatus(rooms: Rooms, host: WorldHost): WorldStatus | undefined {
  const room = rooms.get(host);
  if (!room) return undefined;
  const { world, meter, bytesSent, thinningStep, isOverloaded } = room;
  return {
    ...statusOf(host.name, [host], meter),
    mobs: world.mobs.size,
    drops: world.drops.size,
    bytesSent,
    thinningStep,
    overloaded: isOverloaded,
  };
}

const NOTHING_YET = { kills: 0, pickups: 0, saves: 0, saveFailures: 0 };

function statusOf(id: string, hosts: Iterable<WorldHost>, meter: TickMeter, earlier = NOTHING_YET): WorldStatus {
  const petsByKind = { collector: 0, combat: 0, mount: 0, companion: 0 };
  const sums = { ...earlier, players: 0, afk: 0, pets: 0, saveLagMs: 0, saving: true };
  for (const { pets, saver, saveLagMs } of hosts) {
    for (const { species } of pets.bodies.values()) petsByKind[species.kind]++;
    for (const { afk } of pets.owners.values()) if (afk) sums.afk++;
    sums.players += pets.owners.size;
    sums.pets += pets.bodies.size;
    sums.kills += pets.totals.kills;
    sums.pickups += pets.totals.pickups;
    sums.saves += saver.saves;
    sums.saveFailures += saver.failures;
    sums.saveLagMs = Math.max(sums.saveLagMs, saveLagMs);
    sums.saving &&= pets.canSave;
  }
  return {
    id,
    ...sums,
    pets: sums.pets - petsByKind.mount,
    mounts: petsByKind.mount,
    petsByKind,
    mobs: 0,
    drops: 0,
    ticks: meter.ticks,
    lostTicks: meter.lostTicks,
    thinningStep: 0,
    overloaded: false,
    recentTickMs: meter.recentMs,
    phaseMs: meter.phaseMs,
    bytesSent: 0,
    bytesReceived: meter.bytesReceived,
    refusals: meter.refusals,
  };
}
