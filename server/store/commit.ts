// One batch, inside one transaction.
import { and, eq, getTableColumns, sql } from "drizzle-orm";
import type { Batch, Commit } from "../game/records.ts";
import type { Database } from "./database.ts";
import { heldWorld, leaseEnd } from "./leases.ts";
import { prepareOperations } from "./operations.ts";
import { matches, placeholders } from "./placeholders.ts";
import { prepareSceneryWriter } from "./scenery.ts";
import type { WorldLease } from "./store.ts";
import { mail, players, worlds } from "./tables.ts";

/** Thrown to roll the transaction back. */
export class StaleLease extends Error {}

export function prepareCommit(
  db: Database,
): (lease: WorldLease, sequence: number, batch: Batch, now: number) => Commit {
  const perform = prepareOperations(db);
  const writeScenery = prepareSceneryWriter(db);
  const savePlayer = db
    .update(players)
    .set(placeholders(players, ["character", "inventory", "collection", "leasedTo"]))
    .where(
      and(
        eq(players.id, sql.placeholder("id")),
        eq(players.epoch, sql.placeholder("epoch")),
        eq(players.leasedTo, sql.placeholder("worldEpoch")),
      ),
    )
    .prepare();
  const saveWorld = db
    .update(worlds)
    .set(placeholders(worlds, ["tick", "leasedUntil", "lastSequence", "lastAnswers"]))
    .where(matches(worlds.id))
    .prepare();
  const waitingMail = db
    .select(getTableColumns(mail))
    .from(mail)
    .innerJoin(players, eq(players.id, mail.playerId))
    .where(eq(players.leasedTo, sql.placeholder("epoch")))
    .prepare();

  return (lease, sequence, batch, now) => {
    const world = heldWorld(db, lease);
    if (world?.lastSequence === sequence) return { answers: world.lastAnswers, mail: waitingMail.all({ ...lease }) };
    if (world?.lastSequence !== sequence - 1) throw new StaleLease();

    for (const { id, epoch, data, leaving } of batch.players) {
      const saved = savePlayer.run({
        id,
        epoch,
        ...data,
        worldEpoch: lease.epoch,
        leasedTo: leaving ? null : lease.epoch,
      });
      if (saved.changes === 0) throw new StaleLease();
    }
    const answers = perform(batch.operations);
    writeScenery(lease.world, batch.scenery);
    saveWorld.run({
      id: lease.world,
      tick: batch.tick,
      leasedUntil: leaseEnd(now),
      lastSequence: sequence,
      lastAnswers: answers,
    });
    return { answers, mail: waitingMail.all({ ...lease }) };
  };
}
