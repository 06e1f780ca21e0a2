// Each world and each player has one writer. Taking a lease raises its epoch, which fences off the last holder.
import { and, desc, eq, lt, max } from "drizzle-orm";
import { MAX_RECEIPTS } from "../game/jobs.ts";
import type { LoadedPlayer, LoadedWorld, Receipt } from "../game/records.ts";
import { summaryOf } from "./accounts.ts";
import type { Database } from "./database.ts";
import { petsOwnedBy } from "./operations.ts";
import { matches, oncePerDatabase, placeholders } from "./placeholders.ts";
import { loadScenery } from "./scenery.ts";
import { LEASE_SECONDS, type WorldLease } from "./store.ts";
import { mail, players, receipts, worlds } from "./tables.ts";

const statements = oncePerDatabase((db) => ({
  world: db.select().from(worlds).where(matches(worlds.id)).prepare(),
  player: db.select().from(players).where(matches(players.id)).prepare(),
  lease: db
    .update(players)
    .set(placeholders(players, ["epoch", "world", "leasedTo"]))
    .where(matches(players.id))
    .prepare(),
  mail: db.select().from(mail).where(matches(mail.playerId)).prepare(),
  receipts: db
    .select()
    .from(receipts)
    .where(matches(receipts.playerId))
    .orderBy(desc(receipts.id))
    .limit(MAX_RECEIPTS)
    .prepare(),
}));

export function leaseEnd(now: number): number {
  return now + LEASE_SECONDS * 1000;
}

/** For a server that has the database to itself: whoever held a lease before is gone. */
export function voidAllLeases(db: Database): void {
  db.update(worlds).set({ leasedUntil: 0 }).run();
}

export function openWorld(db: Database, id: string, now: number, reclaim = false): LoadedWorld | "leased" {
  const row = statements(db).world.get({ id });
  if (row && row.leasedUntil > now && !reclaim) return "leased";
  const newest = db
    .select({ epoch: max(worlds.epoch) })
    .from(worlds)
    .get();
  const lease = { epoch: (newest?.epoch ?? 0) + 1, leasedUntil: leaseEnd(now), lastSequence: 0, lastAnswers: [] };
  db.insert(worlds)
    .values({ id, tick: 0, ...lease })
    .onConflictDoUpdate({ target: worlds.id, set: lease })
    .run();
  return { epoch: lease.epoch, tick: row?.tick ?? 0, ...loadScenery(db, id) };
}

export function closeWorld(db: Database, { epoch }: Pick<WorldLease, "epoch">): void {
  db.update(worlds).set({ leasedUntil: 0 }).where(eq(worlds.epoch, epoch)).run();
}

/** The world's row, if this lease is still the current one. One that has run out stays good until it is taken. */
export function heldWorld(db: Database, { world, epoch }: WorldLease): typeof worlds.$inferSelect | undefined {
  const row = statements(db).world.get({ id: world });
  return row?.epoch === epoch && row.leasedUntil > 0 ? row : undefined;
}

export function acquirePlayer(
  db: Database,
  lease: WorldLease,
  id: string,
  entering: boolean,
  now: number,
): LoadedPlayer | "leased" | "stale" | "unknown" {
  if (!heldWorld(db, lease)) return "stale";
  const row = statements(db).player.get({ id });
  if (!row) return "unknown";
  // A world may ask again for a player that it holds, as it does when the first answer was lost.
  if (row.leasedTo !== null && row.leasedTo !== lease.epoch) {
    const holder = db.select().from(worlds).where(eq(worlds.epoch, row.leasedTo)).get();
    if (holder && holder.leasedUntil > now) return "leased";
    // Its world is only presumed dead, and must not commit anything that it did with them since its last save.
    closeWorld(db, { epoch: row.leasedTo });
  }
  const taken = { epoch: row.epoch + 1, world: entering ? lease.world : row.world };
  statements(db).lease.run({ ...taken, leasedTo: lease.epoch, id });

  const { character, inventory, collection } = row;
  return {
    ...summaryOf(row),
    ...taken,
    previousWorld: row.world,
    data: character && inventory && collection ? { character, inventory, collection } : null,
    pets: petsOwnedBy(db, id),
    mail: statements(db).mail.all({ playerId: id }),
    receipts: recentReceipts(db, id),
  };
}

/** Older ones are deleted here. */
function recentReceipts(db: Database, playerId: string): Receipt[] {
  const theirs = eq(receipts.playerId, playerId);
  const rows = statements(db).receipts.all({ playerId });
  const oldest = rows[MAX_RECEIPTS - 1];
  if (oldest)
    db.delete(receipts)
      .where(and(theirs, lt(receipts.id, oldest.id)))
      .run();
  return rows.reverse().map(({ requestId, result }) => ({ requestId, result }));
}
