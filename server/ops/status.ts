import { getHeapStatistics } from "node:v8";
import type { ServerStatus, WorldStatus } from "../../shared/protocol/status.ts";
import type { Realm } from "../hosting/realm.ts";
import type { WorldHost } from "../hosting/world-host.ts";
import type { Rooms } from "../rooms/rooms.ts";
import type { TickMeter } from "../rooms/tick-meter.ts";
import { transportInUse } from "../transport/transport.ts";

export function serverStatus(realm: Realm, rooms: Rooms): ServerStatus {
  const { user, system } = process.cpuUsage();
  return {
    ready: realm.ready,
    transport: transportInUse(),
    uptimeMs: performance.now(),
    cpuMs: (user + system) / 1000,
    rssMb: process.memoryUsage.rss() / 2 ** 20,
    heapMb: getHeapStatistics().used_heap_size / 2 ** 20,
    worlds: [...realm.hosts.values()].flatMap((host) => {
      const room = rooms.get(host);
      return room ? [worldStatus(host, room.meter)] : [];
    }),
  };
}

function worldStatus({ game, saver }: WorldHost, meter: TickMeter): WorldStatus {
  const players = [...game.players];
  const mounts = players.filter(({ ride }) => ride).length;
  return {
    id: game.id,
    players: players.length,
    afk: players.filter(({ afk }) => afk).length,
    pets: game.bodies.size - mounts,
    mounts,
    mobs: game.mobs.size,
    drops: game.drops.size,
    ticks: meter.ticks,
    lostTicks: meter.lostTicks,
    recentTickMs: meter.recentMs,
    ...game.totals,
    saves: saver.saves,
    saveFailures: saver.failures,
    saving: game.canSave,
  };
}
