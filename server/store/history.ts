import { aliasedTable, desc, eq, sql } from "drizzle-orm";
import type { HistoryEntry } from "../../shared/protocol/details.ts";
import { matches, query, type Steps } from "./statements.ts";

const MAX_ENTRIES = 500;

const newestEntries = query(({ db, ledger, players }) => {
  const actors = aliasedTable(players, "actors");
  const { at, detail } = ledger;
  // The ledger's other events concern no pet.
  const event = sql<HistoryEntry["event"]>`${ledger.event}`;
  return db
    .select({ at, event, detail, owner: players.name, actor: sql<string>`coalesce(${actors.name}, ${ledger.actor})` })
    .from(ledger)
    .innerJoin(players, eq(players.id, ledger.playerId))
    .leftJoin(actors, eq(actors.id, ledger.actor))
    .where(matches(ledger.petId))
    .orderBy(desc(ledger.id))
    .limit(MAX_ENTRIES);
});

/** A pet's newest ledger rows, oldest first. Players are given by name, so that no account's id is shown to another. */
export function* petHistory(petId: string): Steps<HistoryEntry[]> {
  return (yield* newestEntries.all({ petId })).reverse();
}
