// What each process does for the others: it reopens the worlds of one that has died and ends its instances, and
// keeps Redis's list of rooms true to the leases.
import { matchMaker } from "@colyseus/core";
import { ROOM_NAME } from "../../shared/protocol/connection.ts";
import { messageOf } from "../errors.ts";
import type { WorldRegistry } from "../hosting/world-registry.ts";

const EVERY_MS = 500;

/** Returns what stops it. */
export function watchPeers(registry: WorldRegistry): () => void {
  const { store, log, peers } = registry.deps;
  /** The epochs of the leases that had run out at the last look. */
  let overdue: number[] = [];
  let looking = false;

  async function look(): Promise<void> {
    // Read first: a room is listed only after its lease is taken, so no new room can pass for a stale one.
    const listings = await matchMaker.query({ name: ROOM_NAME });
    const leases = await store.heldLeases();
    const expired = leases.filter(({ expired, world }) => expired && !registry.hosts.has(world));
    // After an outage of the database every lease has run out. The second look gives a living holder time to renew.
    const abandoned = expired.filter(({ epoch }) => overdue.includes(epoch));
    overdue = expired.map(({ epoch }) => epoch);
    for (const { world, holder } of abandoned) {
      if (await registry.reopen(world)) log.warn({ world, holder }, "Reopened a world whose process stopped saving");
    }
    for (const { roomId, metadata, processId } of listings) {
      const isStale = processId !== matchMaker.processId && !leases.some(({ epoch }) => epoch === metadata?.epoch);
      if (isStale) await matchMaker.driver.remove(roomId);
    }
    await matchMaker.restoreMissingRoomCaches();
  }

  const timer = setInterval(() => {
    if (looking || !peers?.connected) return;
    looking = true;
    look()
      .catch((error) => {
        overdue = [];
        log.debug(`Could not look at the leases: ${messageOf(error)}`);
      })
      .finally(() => {
        looking = false;
      });
  }, EVERY_MS);
  return () => clearInterval(timer);
}
