import { desc, eq } from "drizzle-orm";
import { alias } from "drizzle-orm/sqlite-core";
import type { HistoryEntry } from "../../shared/protocol/details.ts";
import type { Database } from "./database.ts";
import { ledger, players } from "./tables.ts";

const MAX_ENTRIES = 500;

/** A pet's newest ledger rows, oldest first. Players are given by name, so that no account's id is shown to another. */
export function petHistory(db: Database, petId: string): HistoryEntry[] {
  const actors = alias(players, "actors");
  return db
    .select({ entry: ledger, owner: players.name, actor: actors.name })
    .from(ledger)
    .innerJoin(players, eq(players.id, ledger.playerId))
    .leftJoin(actors, eq(actors.id, ledger.actor))
    .where(eq(ledger.petId, petId))
    .orderBy(desc(ledger.id))
    .limit(MAX_ENTRIES)
    .all()
    .reverse()
    .map(({ entry: { at, event, detail, ...ids }, owner, actor }) => ({
      at,
      event,
      detail,
      owner,
      actor: actor ?? ids.actor,
    }));
}
