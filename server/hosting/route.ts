// Takes a job to the world where it has to run, in this process or in the one that holds it.

import { parseFullId } from "../../shared/protocol/copies.ts";
import { isRefusal, type Result, refuse } from "../../shared/protocol/results.ts";
import type { WorldSettings } from "../content/content.ts";
import { lookUp } from "../content/names.ts";
import { readerOf, suggestion, t } from "../content/text.ts";
import type { Command } from "../pets/requests/command.ts";
import { mayUse } from "../pets/requests/parse.ts";
import { findReceipt } from "../pets/requests/receipts.ts";
import type { Job, Request } from "../pets/requests/request.ts";
import { actingOn } from "../pets/requests/request.ts";
import { isRoom } from "../store/store.ts";
import { HeldElsewhere } from "./join-refusal.ts";
import { askEach, noAnswerFrom } from "./peers.ts";
import { hostNamed, isOpenManyTimes } from "./route-world.ts";
import type { Session } from "./sessions.ts";
import { countHere, mergeCounts } from "./world-counts.ts";
import type { WorldRegistry } from "./world-registry.ts";

export type InSession = Pick<Session, "host" | "owner">;

/** By way of the offline world's process to the player's is two. The rest are for a player who moves meanwhile. */
const MAX_HOPS = 4;

export async function route(registry: WorldRegistry, job: Job, session?: InSession): Promise<Result<unknown>> {
  try {
    return await runHere(registry, job, session);
  } catch (error) {
    const { peers } = registry.deps;
    const request = passedOn(job.request);
    // Nothing has been done yet: a lease is taken before any work.
    if (!(error instanceof HeldElsewhere) || !peers || request.hops > MAX_HOPS) throw error;
    const { holder = peers.self } = error;
    if (holder === peers.self) return route(registry, { ...job, request }, session);
    return (await peers.ask(holder, "run", request)) ?? noAnswerFrom(holder);
  }
}

async function runHere(registry: WorldRegistry, job: Job, session?: InSession): Promise<Result<unknown>> {
  const { request, work } = job;
  const { store, peers } = registry.deps;
  const reader = readerOf(registry, request);
  const isAwayFromWorlds = registry.roomsOnly || (session && isRoom(session.host.lease.world));
  const mayRun = (command: Command) =>
    mayUse(registry.content, request, command) && !(command.bundled && isAwayFromWorlds);
  if (registry.roomsOnly && job.command.bundled) return refuse("disabled", t(reader, "refused.notInThisGame"));
  const countEverywhere = async (what: string, named?: string, asked = request) => {
    const here = countHere(registry, { ...job, request: asked }, what, named);
    const results = await Promise.all([here, runInOthers(registry, asked)]);
    return mergeCounts(what, results.flat());
  };

  switch (work.on) {
    case "sender":
      if (!session) return refuse("offline", "Only a player in a world can use that command.");
      return session.host.submit(actingOn(request.actor, job));
    case "player": {
      const player = await store.findPlayer(work.name);
      if (!player) return refuse("unknown_player", t(reader, "refused.noPlayer", { name: work.name }));
      const { result, isRetry } = await runOnPlayer(registry, job, player.id);
      if (result.ok && work.evict && !isRetry) await registry.sessions.evict(player.id, work.evict);
      return result;
    }
    case "owner": {
      const ownerId = await store.findPetOwner(work.petId, job.requestId);
      if (!ownerId) return refuse("unknown_pet", `There is no pet "${work.petId}".`);
      return (await runOnPlayer(registry, job, ownerId)).result;
    }
    case "world": {
      const worlds = registry.roomsOnly ? new Map<string, WorldSettings>() : registry.content.worlds;
      const { world } = parseFullId(work.world);
      const settings = lookUp(worlds, world);
      if (settings && work.counts && world === work.world) {
        const inEveryCopy = request.hops ? request.inEveryCopy : await isOpenManyTimes(registry, settings);
        if (inEveryCopy) return countEverywhere(work.counts, settings.id, { ...request, inEveryCopy });
      }
      const host = settings && (await hostNamed(registry, settings, work.world, session?.host));
      if (host) return host.submit(job);
      const inRooms = work.counts && (await countEverywhere(work.counts, work.world));
      // Only the process that was asked first knows that no other has such a room.
      if (inRooms && (!inRooms.ok || inRooms.data.worlds.length > 0 || request.hops)) return inRooms;
      return refuse(
        "unknown_world",
        t(reader, "refused.noWorld", { name: work.world }) + suggestion(reader, work.world, worlds.keys()),
      );
    }
    case "worlds":
      return countEverywhere(work.counts);
    case "store":
      return (await registry.offlineWorld()).submit(job);
    case "server": {
      const own = await work.run(registry, mayRun, reader, request);
      const refusals = own.ok ? (await runInOthers(registry, request)).filter(isRefusal) : [];
      if (!refusals[0]) return own;
      return refuse(refusals[0].code, [`${peers?.self}: ${own.text}`, ...refusals.map(({ text }) => text)].join("\n"));
    }
    case "once":
      // One process makes every edit of a file, so that two cannot both find it unchanged and then write it.
      if (peers && work.thenReload) await registry.offlineWorld();
      return work.run(registry, mayRun, reader, request);
  }
}

function runOnPlayer(registry: WorldRegistry, job: Job, playerId: string) {
  return registry.sessions.withPlayer(
    playerId,
    () => registry.spareFor(playerId),
    async (host) => {
      const owner = host.pets.owners.get(playerId);
      const isRetry = owner !== undefined && findReceipt(owner.receipts, job.requestId) !== undefined;
      return { isRetry, result: await host.submit(actingOn(playerId, job)) };
    },
  );
}

/** Only the process that was asked first asks the others. */
async function runInOthers({ deps: { peers } }: WorldRegistry, request: Request): Promise<Result<unknown>[]> {
  if (!peers || request.hops) return [];
  if (!peers.connected) return [refuse("unavailable", "Redis does not answer, so no other process was asked.")];
  return (await askEach(peers, "run", passedOn(request))).map(({ peer, reply }) =>
    reply ? (reply.ok ? reply : { ...reply, text: `${peer}: ${reply.text}` }) : noAnswerFrom(peer),
  );
}

function passedOn(request: Request): Request & { hops: number } {
  return { ...request, hops: (request.hops ?? 0) + 1 };
}
