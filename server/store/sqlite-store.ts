import { findBan, findPlayer, register, secret } from "./accounts.ts";
import { appendAudit, readAudit } from "./audit-log.ts";
import { prepareCommit, StaleLease } from "./commit.ts";
import { type Database, openForWriting } from "./database.ts";
import { acquirePlayer, closeWorld, openWorld, voidAllLeases } from "./leases.ts";
import { findPetOwner } from "./operations.ts";
import { searchPlayers } from "./player-search.ts";
import type { BlockingStore } from "./store.ts";

/** Every call blocks until it is on disk, so a server runs this in a thread of its own. */
export function openSqliteStore(file: string, clock: () => number = Date.now): BlockingStore & { db: Database } {
  const { db, close } = openForWriting(file);
  const transaction = db.$client.transaction((work: () => unknown) => work());
  const atomically = <T>(work: () => T): T => transaction.immediate(work) as T;
  const commit = prepareCommit(db);
  voidAllLeases(db);
  return {
    db,
    secret: (name) => atomically(() => secret(db, name)),
    register: (identity) => atomically(() => register(db, identity, clock())),
    findPlayer: (name) => findPlayer(db, name),
    findPetOwner: (petId, requestId) => findPetOwner(db, petId, requestId),
    searchPlayers: (query) => searchPlayers(db, query, clock()),
    findBan: (playerId) => findBan(db, playerId, clock()),
    appendAudit: (record) => appendAudit(db, record),
    readAudit: (query) => readAudit(db, query),
    openWorld: (world, reclaim) => atomically(() => openWorld(db, world, clock(), reclaim)),
    closeWorld: (lease) => closeWorld(db, lease),
    acquirePlayer: (lease, id, entering) => atomically(() => acquirePlayer(db, lease, id, entering, clock())),
    commit(lease, sequence, batch) {
      try {
        return atomically(() => commit(lease, sequence, batch, clock()));
      } catch (error) {
        if (error instanceof StaleLease) return "stale";
        throw error;
      }
    },
    close,
  };
}
