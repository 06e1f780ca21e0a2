// Before matchmaking: has the world open in exactly one process, and asks that process whether the player may join.
import { setTimeout as sleep } from "node:timers/promises";
import { matchMaker } from "@colyseus/core";
import type { WorldSettings } from "../content/content.ts";
import { type Reader, t } from "../content/text.ts";
import { JoinError } from "../errors.ts";
import { HeldElsewhere, PlayerJoinError, refusingTo } from "../hosting/join-refusal.ts";
import type { WorldLocation } from "../hosting/peers.ts";
import type { WorldRegistry } from "../hosting/world-registry.ts";
import { LEASE_SECONDS } from "../store/store.ts";
import { requestedWorld } from "./admission.ts";
import type { Rooms } from "./rooms.ts";

/** Long enough for a dead process's lease to run out, so that even a client which never retries gets in. */
const PATIENCE_MS = (LEASE_SECONDS + 3) * 1000;
const RETRY_MS = 250;

/** The epoch of the world's lease, which tells its room from any that a dead process has left listed. */
export async function locateWorld(
  registry: WorldRegistry,
  rooms: Rooms,
  settings: WorldSettings,
  playerId: string,
  joiner: Reader,
): Promise<number> {
  const { peers } = registry.deps;
  for (const deadline = performance.now() + PATIENCE_MS; ; await sleep(RETRY_MS)) {
    try {
      return await locateHere(registry, rooms, settings, playerId);
    } catch (error) {
      if (!(error instanceof HeldElsewhere) || performance.now() > deadline) throw error;
      const location =
        error.holder && (await peers?.ask(error.holder, "locate", settings.id, playerId, joiner.language));
      if (!location || location === "elsewhere") continue;
      if ("epoch" in location) return location.epoch;
      throw Object.assign(new JoinError("unavailable", location.text), { code: location.code });
    }
  }
}

/** For another process, which has found this one's name on the world's lease. */
export async function answerLocate(
  registry: WorldRegistry,
  rooms: Rooms,
  world: string,
  playerId: string,
  joiner: Reader,
): Promise<WorldLocation> {
  const pass = () =>
    locateHere(registry, rooms, requestedWorld(registry, { world }), playerId).then(
      (epoch): WorldLocation => ({ epoch }),
      (error) => (error instanceof HeldElsewhere ? "elsewhere" : Promise.reject(error)),
    );
  return refusingTo(joiner, pass, registry.deps.log).catch((error) =>
    error instanceof JoinError ? { code: error.code, text: error.message } : Promise.reject(error),
  );
}

async function locateHere(
  registry: WorldRegistry,
  rooms: Rooms,
  settings: WorldSettings,
  playerId: string,
): Promise<number> {
  const { peers } = registry.deps;
  if (registry.draining) throw new PlayerJoinError("unavailable", (reader) => t(reader, "moderation.draining"));
  if (peers?.connected === false)
    throw new PlayerJoinError("unavailable", (reader) => t(reader, "refused.serverFault"));
  const host = await registry.world(settings);
  rooms.get(host)?.checkRoomFor(playerId);
  // A Redis that has restarted has forgotten the room.
  if (peers) await matchMaker.restoreMissingRoomCaches();
  return host.pets.epoch;
}
