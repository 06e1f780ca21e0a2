// Before matchmaking: has the world open in exactly one process, and asks that process whether the player may join.
import { setTimeout as sleep } from "node:timers/promises";
import { matchMaker } from "@colyseus/core";
import type { WorldSettings } from "../content/content.ts";
import { type Reader, t } from "../content/text.ts";
import { JoinError } from "../errors.ts";
import { HeldElsewhere, PlayerJoinError, refusingTo } from "../hosting/join-refusal.ts";
import type { Door } from "../hosting/peers.ts";
import type { Realm } from "../hosting/realm.ts";
import { LEASE_SECONDS } from "../store/store.ts";
import { requestedWorld } from "./admission.ts";
import type { Rooms } from "./rooms.ts";

/** Long enough for a dead process's lease to run out, so that even a client which never retries gets in. */
const PATIENCE_MS = (LEASE_SECONDS + 3) * 1000;
const RETRY_MS = 250;

/** The epoch of the world's lease, which tells its room from any that a dead process has left listed. */
export async function passDoor(
  realm: Realm,
  rooms: Rooms,
  settings: WorldSettings,
  playerId: string,
  joiner: Reader,
): Promise<number> {
  const { peers } = realm.around;
  for (const deadline = performance.now() + PATIENCE_MS; ; await sleep(RETRY_MS)) {
    try {
      return await passOwnDoor(realm, rooms, settings, playerId);
    } catch (error) {
      if (!(error instanceof HeldElsewhere) || performance.now() > deadline) throw error;
      const door = error.holder && (await peers?.ask(error.holder, "door", settings.id, playerId, joiner.language));
      if (!door || door === "elsewhere") continue;
      if ("epoch" in door) return door.epoch;
      throw Object.assign(new JoinError("unavailable", door.text), { code: door.code });
    }
  }
}

/** For another process, which has found this one's name on the world's lease. */
export async function answerDoor(
  realm: Realm,
  rooms: Rooms,
  world: string,
  playerId: string,
  joiner: Reader,
): Promise<Door> {
  const pass = () =>
    passOwnDoor(realm, rooms, requestedWorld(realm, { world }), playerId).then(
      (epoch): Door => ({ epoch }),
      (error) => (error instanceof HeldElsewhere ? "elsewhere" : Promise.reject(error)),
    );
  return refusingTo(joiner, pass).catch((error) =>
    error instanceof JoinError ? { code: error.code, text: error.message } : Promise.reject(error),
  );
}

async function passOwnDoor(realm: Realm, rooms: Rooms, settings: WorldSettings, playerId: string): Promise<number> {
  const { peers } = realm.around;
  if (realm.draining) throw new PlayerJoinError("unavailable", (reader) => t(reader, "moderation.draining"));
  if (peers?.connected === false)
    throw new PlayerJoinError("unavailable", (reader) => t(reader, "refused.serverFault"));
  const host = await realm.world(settings);
  rooms.get(host)?.checkRoomFor(playerId);
  // A Redis that has restarted has forgotten the room.
  if (peers) await matchMaker.restoreMissingRoomCaches();
  return host.game.epoch;
}
