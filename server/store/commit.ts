// One batch, inside one transaction.
import { and, eq, getTableColumns, sql } from "drizzle-orm";
import type { Batch, Commit } from "../pets/saving/records.ts";
import { heldWorld, leaseEnd } from "./leases.ts";
import { performAll } from "./operations.ts";
import { writeScenery } from "./scenery.ts";
import { change, matches, placeholders, query, Rollback, type Steps } from "./statements.ts";
import type { WorldLease } from "./store.ts";

const savePlayer = change(({ db, players }) =>
  db
    .update(players)
    .set({
      ...placeholders(players, ["character", "collection", "leasedTo"]),
      inventory: sql`coalesce(${placeholders(players, ["inventory"]).inventory}, ${players.inventory})`,
    })
    .where(and(matches(players.id), matches(players.epoch), matches(players.leasedTo, "worldEpoch"))),
);
const saveWorld = change(({ db, worlds }) =>
  db
    .update(worlds)
    .set(placeholders(worlds, ["tick", "leasedUntil", "lastSequence", "lastAnswers"]))
    .where(matches(worlds.id)),
);
const waitingMail = query(({ db, mail, players }) =>
  db
    .select(getTableColumns(mail))
    .from(mail)
    .innerJoin(players, eq(players.id, mail.playerId))
    .where(matches(players.leasedTo, "epoch")),
);

export function* commit(lease: WorldLease, sequence: number, batch: Batch, now: number): Steps<Commit | "stale"> {
  const world = yield* heldWorld(lease);
  if (world?.lastSequence === sequence) return { answers: world.lastAnswers, mail: yield* waitingMail.all(lease) };
  if (world?.lastSequence !== sequence - 1) return "stale";

  const worldEpoch = lease.epoch;
  const saves = batch.players.map(({ id, epoch, data, leaving }) => ({
    id,
    epoch,
    ...data,
    worldEpoch,
    leasedTo: leaving ? null : worldEpoch,
  }));
  if ((yield* savePlayer.each(saves)).includes(0)) throw new Rollback("stale");
  const answers = yield* performAll(batch.operations);
  yield* writeScenery(lease.world, batch.scenery);
  yield* saveWorld.once({
    id: lease.world,
    tick: batch.tick,
    leasedUntil: leaseEnd(now),
    lastSequence: sequence,
    lastAnswers: answers,
  });
  return { answers, mail: yield* waitingMail.all(lease) };
}
