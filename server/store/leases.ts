// Each world and each player has one writer. Taking a lease raises its epoch, which fences off the last holder.
import { and, desc, eq, gt, lt, lte, max, sql } from "drizzle-orm";
import { MAX_RECEIPTS } from "../pets/requests/jobs.ts";
import type { LoadedPlayer, LoadedWorld, Receipt } from "../pets/saving/records.ts";
import { summaryOf } from "./accounts.ts";
import { petsOwnedBy } from "./operations.ts";
import { loadScenery } from "./scenery.ts";
import { change, matches, placeholders, query, type Steps, type Tables } from "./statements.ts";
import { type HeldLease, LEASE_SECONDS, type WorldLease } from "./store.ts";

const LEASE = ["epoch", "holder", "leasedUntil", "lastSequence", "lastAnswers"] as const;

function leaseColumns({ id, epoch, holder, leasedUntil }: Tables["worlds"]) {
  return { world: id, epoch, holder, leasedUntil };
}

const lockWorld = query(({ db, worlds, locked }) => locked(db.select().from(worlds).where(matches(worlds.id))));
const newestEpoch = query(({ db, worlds }) => db.select({ epoch: max(worlds.epoch) }).from(worlds));
const allHeld = query(({ db, worlds }) =>
  db.select(leaseColumns(worlds)).from(worlds).where(gt(worlds.leasedUntil, 0)),
);
const heldWithEpoch = query(({ db, worlds }) =>
  db
    .select(leaseColumns(worlds))
    .from(worlds)
    .where(and(matches(worlds.epoch), gt(worlds.leasedUntil, 0))),
);
const heldWithPlayer = query(({ db, worlds, players }) =>
  db
    .select(leaseColumns(worlds))
    .from(players)
    .innerJoin(worlds, eq(worlds.epoch, players.leasedTo))
    .where(and(matches(players.id), gt(worlds.leasedUntil, 0))),
);
const leaseWorld = change(({ db, worlds }) =>
  db
    .insert(worlds)
    .values({ ...placeholders(worlds, ["id", ...LEASE]), tick: 0 })
    .onConflictDoUpdate({ target: worlds.id, set: placeholders(worlds, LEASE) }),
);
const endLease = change(({ db, worlds }) =>
  db
    .update(worlds)
    .set({ leasedUntil: 0 })
    .where(and(matches(worlds.epoch), lte(worlds.leasedUntil, sql.placeholder("ifEndsBy")))),
);

const lockPlayer = query(({ db, players, locked }) => locked(db.select().from(players).where(matches(players.id))));
const leasePlayer = change(({ db, players }) =>
  db
    .update(players)
    .set(placeholders(players, ["epoch", "world", "leasedTo"]))
    .where(matches(players.id)),
);
const mailOf = query(({ db, mail }) => db.select().from(mail).where(matches(mail.playerId)));
const newestReceipts = query(({ db, receipts }) =>
  db.select().from(receipts).where(matches(receipts.playerId)).orderBy(desc(receipts.id)).limit(MAX_RECEIPTS),
);
const deleteReceipts = change(({ db, receipts }) =>
  db.delete(receipts).where(and(matches(receipts.playerId), lt(receipts.id, sql.placeholder("before")))),
);

export function leaseEnd(now: number): number {
  return now + LEASE_SECONDS * 1000;
}

export function* heldLeases(now: number): Steps<HeldLease[]> {
  return (yield* allHeld.all()).map((row) => heldLease(row, now));
}

export function* leaseHolding(playerId: string, now: number): Steps<HeldLease | null> {
  const row = yield* heldWithPlayer.first({ id: playerId });
  return row ? heldLease(row, now) : null;
}

function heldLease({ leasedUntil, ...lease }: Omit<HeldLease, "expired"> & { leasedUntil: number }, now: number) {
  return { ...lease, expired: leasedUntil <= now };
}

export function* openWorld(id: string, holder: string | null, now: number): Steps<LoadedWorld | "leased"> {
  const row = yield* lockWorld.first({ id });
  const isOwn = holder !== null && row?.holder === holder;
  if (row && row.leasedUntil > now && !isOwn) return "leased";
  const epoch = ((yield* newestEpoch.first())?.epoch ?? 0) + 1;
  yield* leaseWorld.once({ id, epoch, holder, leasedUntil: leaseEnd(now), lastSequence: 0, lastAnswers: [] });
  return { epoch, tick: row?.tick ?? 0, ...(yield* loadScenery(id)) };
}

export function* closeWorld({ epoch }: WorldLease): Steps<void> {
  yield* endLease.once({ epoch, ifEndsBy: Number.MAX_SAFE_INTEGER });
}

/** The world's row, if this lease is still the current one. One that has run out stays good until it is taken. */
export function* heldWorld({ world, epoch }: WorldLease): Steps<Tables["worlds"]["$inferSelect"] | undefined> {
  const row = yield* lockWorld.first({ id: world });
  return row?.epoch === epoch && row.leasedUntil > 0 ? row : undefined;
}

export function* acquirePlayer(
  lease: WorldLease,
  id: string,
  entering: boolean,
  now: number,
): Steps<LoadedPlayer | "leased" | "stale" | "unknown"> {
  if (!(yield* heldWithEpoch.first(lease))) return "stale";
  const row = yield* lockPlayer.first({ id });
  if (!row) return "unknown";
  // A world may ask again for a player that it holds, as it does when the first answer was lost.
  if (row.leasedTo !== null && row.leasedTo !== lease.epoch) {
    // If their world's lease has run out, it is only presumed dead: it must not commit what it did with them since.
    yield* endLease.once({ epoch: row.leasedTo, ifEndsBy: now });
    if (yield* heldWithEpoch.first({ epoch: row.leasedTo })) return "leased";
  }
  const taken = { epoch: row.epoch + 1, world: entering ? lease.world : row.world };
  yield* leasePlayer.once({ ...taken, leasedTo: lease.epoch, id });

  const { character, inventory, collection } = row;
  return {
    ...summaryOf(row),
    ...taken,
    previousWorld: row.world,
    data: character && inventory && collection ? { character, inventory, collection } : null,
    pets: yield* petsOwnedBy(id),
    mail: yield* mailOf.all({ playerId: id }),
    receipts: yield* recentReceipts(id),
  };
}

/** Older ones are deleted here. */
function* recentReceipts(playerId: string): Steps<Receipt[]> {
  const rows = yield* newestReceipts.all({ playerId });
  const oldest = rows[MAX_RECEIPTS - 1];
  if (oldest) yield* deleteReceipts.once({ playerId, before: oldest.id });
  return rows.reverse().map(({ requestId, result }) => ({ requestId, result }));
}
