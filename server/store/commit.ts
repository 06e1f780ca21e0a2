// Batches, inside one transaction.
import { and, eq, ne, sql } from "drizzle-orm";
import type { Batch, Commit } from "../pets/saving/records.ts";
import type { SavedChanges } from "../survival/saved.ts";
import { heldWorlds, leaseEnd } from "./leases.ts";
import { endPlayerLease, mailColumns, performAll } from "./operations.ts";
import { writeScenery } from "./scenery.ts";
import { change, matches, placeholders, query, Rollback, type Steps, type Tables } from "./statements.ts";
import type { NumberedBatch, WorldLease } from "./store.ts";

const isLeased = (players: Tables["players"]) =>
  and(matches(players.id), matches(players.epoch), matches(players.leasedTo, "worldEpoch"));

const leasedPlayer = query(({ db, players }) => db.select({ id: players.id }).from(players).where(isLeased(players)));
/** It leaves `leasedTo` alone, since SQLite rewrites the index of any column that a statement sets. */
const savePlayer = change(({ db, players }) => {
  const { inventory, collection } = placeholders(players, ["inventory", "collection"]);
  return db
    .update(players)
    .set({
      character: sql`coalesce(${sql.placeholder("character")}, ${players.character})`,
      inventory: sql`coalesce(${inventory}, ${players.inventory})`,
      collection: sql`coalesce(${collection}, ${players.collection})`,
    })
    .where(isLeased(players));
});
const saveWorld = change(({ db, worlds }) =>
  db
    .update(worlds)
    .set(placeholders(worlds, ["tick", "leasedUntil", "lastSequence", "lastAnswers"]))
    .where(matches(worlds.id)),
);
const newMail = query(({ db, mail, players }) =>
  db
    .select(mailColumns(mail))
    .from(mail)
    .innerJoin(players, eq(players.id, mail.playerId))
    .where(and(matches(players.leasedTo, "epoch"), ne(mail.knownInEpoch, players.epoch))),
);

export function* commit(lease: WorldLease, sequence: number, batch: Batch, now: number): Steps<Commit | "stale"> {
  return (yield* commitAll([{ lease, sequence, batch }], now))[0] ?? "stale";
}

/** The number of steps does not depend on the number of batches, which spares PostgreSQL a wait for each. */
export function* commitAll(batches: NumberedBatch[], now: number): Steps<(Commit | "stale")[]> {
  const worlds = yield* heldWorlds(batches.map(({ lease }) => lease));
  const fresh = batches.filter(({ sequence }, index) => worlds[index]?.lastSequence === sequence - 1);
  yield* savePlayers(fresh.flatMap(playerRows));
  yield* endPlayerLease.each(fresh.flatMap(leaverRows));
  const all = yield* performAll(fresh.flatMap(({ batch }) => batch.operations));
  const answers = new Map(fresh.map((each) => [each, all.splice(0, each.batch.operations.length)]));
  for (const { lease, batch } of fresh) if (batch.host) yield* writeScenery(lease.world, batch.host as SavedChanges);
  yield* saveWorld.each(
    [...answers].map(([{ lease, sequence, batch }, lastAnswers]) => ({
      id: lease.world,
      tick: batch.tick,
      leasedUntil: leaseEnd(now),
      lastSequence: sequence,
      lastAnswers,
    })),
  );
  const mail = yield* newMail.each(batches.map(({ lease }) => lease));
  return batches.map((each, index) => {
    const world = worlds[index];
    const given = world?.lastSequence === each.sequence ? world.lastAnswers : answers.get(each);
    return given ? { answers: given, mail: mail[index] ?? [] } : "stale";
  });
}

/** One who has not changed is not written, but their lease is checked like any other. */
function* savePlayers(rows: ReturnType<typeof playerRows>): Steps<void> {
  const hasNews = (row: (typeof rows)[number]) => row.character || row.inventory || row.collection;
  const written = yield* savePlayer.each(rows.filter(hasNews));
  const found = yield* leasedPlayer.each(rows.filter((row) => !hasNews(row)));
  if (written.includes(0) || found.some(({ length }) => length === 0)) throw new Rollback("stale");
}

function playerRows({ lease: { epoch: worldEpoch }, batch }: NumberedBatch) {
  const section = batch.host as SavedChanges | undefined;
  return batch.players.map(({ id, epoch, data: { inventory, collection } }) => ({
    id,
    epoch,
    inventory,
    collection,
    character: section?.characters.get(id) ?? null,
    worldEpoch,
  }));
}

function leaverRows({ lease, batch }: NumberedBatch): object[] {
  return batch.players.filter(({ leaving }) => leaving).map(({ id }) => ({ playerId: id, worldEpoch: lease.epoch }));
}
