// Each world and each player has one writer. Taking a lease raises its epoch, which fences off the last holder.
import { and, eq, gt, like, lt, lte, max, notLike, or, sql } from "drizzle-orm";
import { isInstance } from "../../shared/protocol/copies.ts";
import type { LoadedPlayer } from "../pets/saving/records.ts";
import type { LoadedWorld, Scenery } from "../survival/saved.ts";
import { summaryOf } from "./accounts.ts";
import { emptyInstance } from "./instances.ts";
import { mailColumns, petsOwnedBy } from "./operations.ts";
import { recentReceipts } from "./receipts.ts";
import { loadScenery, loadSceneryPage } from "./scenery.ts";
import { change, matches, placeholders, query, type Steps, type Tables } from "./statements.ts";
import {
  type HeldLease,
  isRoom,
  isShortLived,
  LEASE_SECONDS,
  type PagedKind,
  ROOM_MARK,
  type SilentRoom,
  type WorldLease,
  worldNameOf,
} from "./store.ts";

const NO_SCENERY = { drops: [], blocks: [], chests: [], traders: [] };
const LEASE = ["epoch", "holder", "leasedUntil", "lastSequence", "lastAnswers"] as const;
/** The row that holds the newest epoch of any room that has ended, so that no epoch is ever drawn twice. */
const ENDED_ROOMS = ":ended";
/** Longer than a saver keeps trying, so that an outage of the database takes no living room's lease. */
const DEAD_ROOM_MS = 30_000;

function leaseColumns({ id, epoch, holder, leasedUntil }: Tables["worlds"]) {
  return { world: id, epoch, holder, leasedUntil };
}

const lockWorld = query(({ db, worlds, locked }) => locked(db.select().from(worlds).where(matches(worlds.id))));
const newestEpoch = query(({ db, worlds }) => db.select({ epoch: max(worlds.epoch) }).from(worlds));
const allHeld = query(({ db, worlds }) =>
  db
    .select(leaseColumns(worlds))
    .from(worlds)
    .where(and(or(gt(worlds.leasedUntil, 0), like(worlds.id, "%@%")), notLike(worlds.id, `${ROOM_MARK}%`))),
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
const renewLease = change(({ db, worlds }) =>
  db
    .update(worlds)
    .set(placeholders(worlds, ["leasedUntil"]))
    .where(and(matches(worlds.id, "world"), matches(worlds.epoch), gt(worlds.leasedUntil, 0))),
);
const shortenLeases = change(({ db, worlds }) =>
  db
    .update(worlds)
    .set(placeholders(worlds, ["leasedUntil"]))
    .where(gt(worlds.leasedUntil, sql.placeholder("ifEndsAfter"))),
);
const deleteWorld = change(({ db, worlds }) => db.delete(worlds).where(and(matches(worlds.id), matches(worlds.epoch))));
const silentRooms = query(({ db, worlds }) =>
  db
    .select({ epoch: worlds.epoch, leasedUntil: worlds.leasedUntil })
    .from(worlds)
    .where(and(like(worlds.id, `${ROOM_MARK}%`), lt(worlds.leasedUntil, sql.placeholder("before")))),
);
const deleteIfUnrenewed = change(({ db, worlds }) =>
  db.delete(worlds).where(and(like(worlds.id, `${ROOM_MARK}%`), matches(worlds.epoch), matches(worlds.leasedUntil))),
);
const keepEpoch = change(({ db, worlds }) => {
  const newest = placeholders(worlds, ["epoch"]);
  return db
    .insert(worlds)
    .values({ ...newest, id: ENDED_ROOMS, leasedUntil: 0, tick: 0, lastSequence: 0, lastAnswers: [] })
    .onConflictDoUpdate({ target: worlds.id, set: newest, setWhere: lt(worlds.epoch, newest.epoch) });
});

const lockPlayer = query(({ db, players, locked }) => locked(db.select().from(players).where(matches(players.id))));
const characterOf = query(({ db, players }) =>
  db.select({ character: players.character }).from(players).where(matches(players.id)),
);
const leasePlayer = change(({ db, players }) =>
  db
    .update(players)
    .set(placeholders(players, ["epoch", "world", "leasedTo"]))
    .where(matches(players.id)),
);
const mailOf = query(({ db, mail }) => db.select(mailColumns(mail)).from(mail).where(matches(mail.playerId)));

export function leaseEnd(now: number): number {
  return now + LEASE_SECONDS * 1000;
}

/** A lease that ends after this was written before the clock was set back. Its holder may be dead or alive. */
function latestCredibleEnd(now: number): number {
  return leaseEnd(leaseEnd(now));
}

/** Each such lease gets one more term from now, in which a living holder renews it. */
function followClock(now: number): Steps<number> {
  return shortenLeases.once({ leasedUntil: leaseEnd(now), ifEndsAfter: latestCredibleEnd(now) });
}

export function* heldLeases(now: number): Steps<HeldLease[]> {
  return (yield* allHeld.all()).map((row) => heldLease(row, now));
}

export function* leaseHolding(playerId: string, now: number): Steps<HeldLease | null> {
  const row = yield* heldWithPlayer.first({ id: playerId });
  return row ? heldLease(row, now) : null;
}

export function* lastCopies(playerId: string): Steps<readonly string[]> {
  return (yield* characterOf.first({ id: playerId }))?.character?.lastCopies ?? [];
}

function heldLease({ leasedUntil, ...lease }: Omit<HeldLease, "expired"> & { leasedUntil: number }, now: number) {
  return { ...lease, expired: leasedUntil <= now || leasedUntil > latestCredibleEnd(now) };
}

export function* openWorld(
  id: string,
  holder: string | null,
  now: number,
  paged = false,
): Steps<LoadedWorld | "leased"> {
  const row = yield* lockWorld.first({ id });
  const isOwn = holder !== null && row?.holder === holder;
  if (row && row.leasedUntil > now && !isOwn) {
    yield* followClock(now);
    return "leased";
  }
  // An instance never outlives its lease: whoever takes its id starts afresh.
  if (row && isInstance(id)) yield* emptyInstance({ world: id, epoch: row.epoch }, now);
  const epoch = ((yield* newestEpoch.first())?.epoch ?? 0) + 1;
  yield* leaseWorld.once({ id, epoch, holder, leasedUntil: leaseEnd(now), lastSequence: 0, lastAnswers: [] });
  return { epoch, tick: row?.tick ?? 0, ...(isRoom(id) ? NO_SCENERY : yield* loadScenery(id, paged)) };
}

export function* sceneryPage(
  lease: WorldLease,
  kind: PagedKind,
  after: string,
  now: number,
): Steps<Partial<Scenery> | "stale"> {
  const renewed = yield* renewLease.once({ ...lease, leasedUntil: leaseEnd(now) });
  return renewed > 0 ? yield* loadSceneryPage(lease.world, kind, after) : "stale";
}

export function* closeWorld({ world, epoch }: WorldLease, now: number): Steps<void> {
  yield* endLease.once({ epoch, ifEndsBy: Number.MAX_SAFE_INTEGER });
  if (isInstance(world) && (yield* lockWorld.first({ id: world }))?.epoch === epoch) {
    yield* emptyInstance({ world, epoch }, now);
  }
  if (isShortLived(world) && (yield* deleteWorld.once({ id: world, epoch })) > 0) yield* keepEpoch.once({ epoch });
}

/**
 * Forgets the rooms of processes that died. One that was only paused finds its lease stale. A clock that jumps ahead
 * makes every room look silent, so a room must also have renewed nothing since the sweep before.
 */
export function* sweepRooms(now: number, suspects: SilentRoom[] = []): Steps<SilentRoom[]> {
  yield* followClock(now);
  const deleted = yield* deleteIfUnrenewed.each(suspects);
  const gone = suspects.filter((_, index) => deleted[index]);
  yield* keepEpoch.once({ epoch: gone.reduce((newest, { epoch }) => Math.max(newest, epoch), 0) });
  return yield* silentRooms.all({ before: now - DEAD_ROOM_MS });
}

/** Each world's row, if that lease is still the current one. One that has run out stays good until it is taken. */
export function* heldWorlds(leases: WorldLease[]): Steps<(Tables["worlds"]["$inferSelect"] | undefined)[]> {
  const rows = yield* lockWorld.each(leases.map(({ world }) => ({ id: world })));
  return rows.map(([row], index) =>
    row && row.epoch === leases[index]?.epoch && row.leasedUntil > 0 ? row : undefined,
  );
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
    yield* followClock(now);
    // If their world's lease has run out, it is only presumed dead: it must not commit what it did with them since.
    yield* endLease.once({ epoch: row.leasedTo, ifEndsBy: now });
    if (yield* heldWithEpoch.first({ epoch: row.leasedTo })) return "leased";
  }
  const taken = { epoch: row.epoch + 1, world: entering ? worldNameOf(lease.world) : row.world };
  yield* leasePlayer.once({ ...taken, leasedTo: lease.epoch, id });

  const { character, inventory, collection } = row;
  return {
    ...summaryOf(row),
    ...taken,
    previousWorld: row.world,
    data: inventory &&
      collection && { character, inventory, collection: { language: character?.chosenLanguage, ...collection } },
    pets: yield* petsOwnedBy(id),
    mail: yield* mailOf.all({ playerId: id }),
    receipts: yield* recentReceipts(id),
  };
}
