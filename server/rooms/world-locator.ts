// Has a copy open in exactly one process, and asks that process to hold a seat in it.
import { setTimeout as sleep } from "node:timers/promises";
import { matchMaker } from "@colyseus/core";
import { type Destination, isInstance, parseFullId } from "../../shared/protocol/copies.ts";
import { type Reader, t } from "../content/text.ts";
import { JoinError } from "../errors.ts";
import { HeldElsewhere, PlayerJoinError, refusingTo, worldHeldBy } from "../hosting/join-refusal.ts";
import type { WorldLocation } from "../hosting/peers.ts";
import type { WorldHost } from "../hosting/world-host.ts";
import type { WorldRegistry } from "../hosting/world-registry.ts";
import { LEASE_SECONDS } from "../store/store.ts";
import { noSuchCopy, noSuchInstance, requestedWorld, serverFault, TooBusyToOpen } from "./admission.ts";
import { chooseCopy } from "./choose-copy.ts";
import type { Rooms } from "./rooms.ts";

/** Long enough for a dead process's lease to run out, so that even a client which never retries gets in. */
const PATIENCE_MS = (LEASE_SECONDS + 3) * 1000;
const RETRY_MS = 250;

/** What matchmaking finds a room by. The lease's epoch tells it from other copies, and from what a dead process left listed. */
export interface RoomFilter {
  world: string;
  epoch: number;
}

export function locateWorld(
  registry: WorldRegistry,
  rooms: Rooms,
  destination: Destination,
  playerId: string,
  joiner: Reader,
): Promise<RoomFilter> {
  const deadline = performance.now() + PATIENCE_MS;
  return chooseCopy(registry, playerId, destination, async (id) => {
    for (; ; await sleep(RETRY_MS)) {
      try {
        return { world: parseFullId(id).world, epoch: await locate(registry, rooms, id, playerId, joiner) };
      } catch (error) {
        if (!(error instanceof HeldElsewhere) || performance.now() > deadline) throw error;
      }
    }
  });
}

async function locate(registry: WorldRegistry, rooms: Rooms, id: string, playerId: string, joiner: Reader) {
  checkTakingJoins(registry);
  const holder =
    (await registry.directory.holderOf(id)) ??
    (isInstance(id) ? undefined : await registry.directory.chooseProcess(id));
  // If no process will open it, this one says why not.
  if (holder === undefined || holder === registry.holder) return locateHere(registry, rooms, id, playerId);
  const location = await registry.deps.peers?.ask(holder, "locate", id, playerId, joiner.language);
  if (!location || location === "elsewhere") throw worldHeldBy(id);
  if ("epoch" in location) return location.epoch;
  throw Object.assign(new JoinError("unavailable", location.text), { code: location.code });
}

/** For another process, which has found this one's name on the lease, or has chosen it to open the copy. */
export async function answerLocate(
  registry: WorldRegistry,
  rooms: Rooms,
  id: string,
  playerId: string,
  joiner: Reader,
): Promise<WorldLocation> {
  const pass = () =>
    locateHere(registry, rooms, id, playerId).then(
      (epoch): WorldLocation => ({ epoch }),
      (error) => (error instanceof HeldElsewhere ? "elsewhere" : Promise.reject(error)),
    );
  return refusingTo(joiner, pass, registry.deps.log).catch((error) =>
    error instanceof JoinError ? { code: error.code, text: error.message } : Promise.reject(error),
  );
}

async function locateHere(registry: WorldRegistry, rooms: Rooms, id: string, playerId: string): Promise<number> {
  checkTakingJoins(registry);
  const host = await hostToJoin(registry, id);
  rooms.get(host)?.seats.hold(playerId);
  // A Redis that has restarted has forgotten the room.
  if (registry.deps.peers) await matchMaker.restoreMissingRoomCaches();
  return host.pets.epoch;
}

async function hostToJoin(registry: WorldRegistry, id: string): Promise<WorldHost> {
  const { world, copy } = parseFullId(id);
  const host = registry.hosts.get(id);
  if (copy === undefined) {
    if (!host) throw noSuchInstance();
    return host;
  }
  const settings = requestedWorld(registry, world);
  if (copy > 1 && host?.state !== "open") {
    if (copy > settings.maxCopies) throw noSuchCopy(settings, copy);
    // All of a process's rooms share one thread, so another copy here would only slow them all.
    if (registry.isOverloaded()) throw new TooBusyToOpen(id);
  }
  return registry.world(settings, copy);
}

function checkTakingJoins({ draining, deps }: WorldRegistry): void {
  if (draining) throw new PlayerJoinError("unavailable", (reader) => t(reader, "moderation.draining"));
  if (deps.peers?.connected === false) {
    throw serverFault();
  }
}
