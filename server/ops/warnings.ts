// What an operator should know of now. Each goes away by itself once its cause has.
import { parseFullId } from "../../shared/protocol/copies.ts";
import type { Warning } from "../../shared/protocol/status.ts";
import { THINNING_STEPS } from "../../shared/protocol/thinning.ts";
import { TICK_MS } from "../../shared/rules/time.ts";
import type { TickMeter } from "../hosting/tick-meter.ts";
import type { WorldHost } from "../hosting/world-host.ts";
import { isShortLived } from "../store/store.ts";
import { worldOf } from "../survival/pet-host.ts";
import { MAX_WAITING } from "./discord/webhook.ts";
import type { Watched } from "./status.ts";

const BUSY_SHARE = 0.8;
const LAST_STEP = THINNING_STEPS.length - 1;
const SLOW_SAVE_MS = 1000;
const RECENT_LOSS_MS = 60_000;

export function warningsOf({ registry, rooms, instanceGroups, petRooms, webhook }: Watched): Warning[] {
  const { showLogs, discordWebhookUrl } = registry.content.config;
  const stopped = (world: string): Warning => ({
    code: "world_stopped",
    world,
    text: `${world} stopped after a fault, and has not opened again. See the log.`,
  });
  const worlds = [...registry.hosts.values()].filter(({ lease }) => !isShortLived(lease.world));
  return [
    ...[...new Set([...registry.faulted, ...Array.from(registry.faultedRooms, ({ name }) => name)])].map(stopped),
    ...worlds.flatMap((host) => worldWarnings(host.name, [host], rooms.get(host))),
    ...[...instanceGroups.groups.values()].flatMap(({ id, hosts }) => {
      const each = [...hosts].flatMap((host) => worldWarnings(id, [host], rooms.get(host)));
      return [...new Map(each.map((warning) => [warning.code, warning])).values()];
    }),
    ...[...petRooms.groups.values()].flatMap(({ id, hosts, meter }) => worldWarnings(id, [...hosts], { meter })),
    ...listed({
      cannot_save: registry.storeFault
        ? `Nothing more can be saved: ${registry.storeFault}.`
        : registry.storeIsOut && "The database does not answer.",
      draining: registry.draining && "The server is draining: nobody can join.",
      redis: registry.deps.peers?.connected === false && "Redis is out or answers with errors, so nobody can join.",
      webhook:
        showLogs &&
        ((!discordWebhookUrl && "showLogs is on, but there is no discordWebhookUrl.") ||
          (webhook.waiting >= MAX_WAITING && "The Discord webhook's queue is full, so news is being dropped.") ||
          (webhook.fault !== undefined && `The Discord webhook failed: ${webhook.fault}.`)),
    }),
  ];
}

/** A game's own rooms are never thinned. */
interface Measured {
  meter: TickMeter;
  thinningStep?: number;
  isOverloaded?: boolean;
}

/** Of one world, or of the worst among rooms of one name. */
function worldWarnings(id: string, hosts: WorldHost[], room: Measured | undefined): Warning[] {
  const { meter, thinningStep = 0, isOverloaded } = room ?? {};
  const canSave = hosts.every(({ pets }) => pets.canSave);
  const isStalled = hosts.some((host) => host.isStalled);
  const saveLagMs = hosts.reduce((worst, host) => Math.max(worst, host.saveLagMs), 0);
  const world = hosts[0] && worldOf(hosts[0].pets);
  // While another copy can open, a full one is nothing to warn of.
  const isLastCopy = world && parseFullId(world.fullId).copy === world.settings.maxCopies;
  const recent = meter?.recentMs ?? [];
  const meanMs = recent.reduce((sum, ms) => sum + ms, 0) / recent.length;
  const lostLately = meter !== undefined && performance.now() - meter.lostAt < RECENT_LOSS_MS;
  return listed({
    cannot_save: !canSave && `${id} cannot save, and is refusing changes.`,
    slow_saves: canSave && saveLagMs > SLOW_SAVE_MS && `A save of ${id} took ${Math.round(saveLagMs)} ms.`,
    lost_ticks: isStalled ? `${id} has stopped ticking.` : lostLately && `${id} has lost ticks in the last minute.`,
    slow_ticks: meanMs > TICK_MS * BUSY_SHARE && `A tick of ${id} takes ${Math.round(meanMs)} of its ${TICK_MS} ms.`,
    thinning: thinningStep > 0 && `Updates of ${id} are thinned out: step ${thinningStep} of ${LAST_STEP}.`,
    overloaded: isOverloaded && `${id} is overloaded, and takes no more joins.`,
    world_full: world && isLastCopy && world.pets.owners.size >= world.settings.maxPlayers && `${id} is full.`,
    drops_full: world && world.drops.size >= world.settings.maxDrops && `${id} has all the drops that it can hold.`,
  }).map((warning) => ({ ...warning, world: id }));
}

function listed(texts: Partial<Record<Warning["code"], string | false | undefined>>): Warning[] {
  return Object.entries(texts).flatMap(([code, text]) => (text ? [{ code: code as Warning["code"], text }] : []));
}
