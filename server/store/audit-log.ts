// What operators have changed.
import { aliasedTable, and, desc, eq, lt, or, sql } from "drizzle-orm";
import type { AuditEntry } from "../../shared/protocol/operation-results.ts";
import type { AuditQuery, AuditRecord } from "../pets/saving/records.ts";
import {
  change,
  containing,
  contains,
  hasWords,
  matches,
  placeholders,
  query,
  type Steps,
  wordPatterns,
} from "./statements.ts";

const addEntry = change(({ db, auditLog }) =>
  db.insert(auditLog).values(placeholders(auditLog, ["at", "actor", "operation", "payload", "playerId", "text"])),
);

const entries = (ofOnePlayer: boolean) =>
  query(({ db, auditLog, players }) => {
    const actors = aliasedTable(players, "actors");
    const texts = [players.name, actors.name, auditLog.actor, auditLog.text];
    // "Give pet" is how the console writes givePet.
    const isOperation = contains(sql`lower(${auditLog.operation})`);
    const isWanted = or(matches(auditLog.playerId, "words"), isOperation, ...texts.map(hasWords));
    return db
      .select({ entry: auditLog, player: players.name, actor: actors.name })
      .from(auditLog)
      .leftJoin(players, eq(players.id, auditLog.playerId))
      .leftJoin(actors, eq(actors.id, auditLog.actor))
      .where(
        and(ofOnePlayer ? matches(auditLog.playerId) : undefined, lt(auditLog.id, sql.placeholder("before")), isWanted),
      )
      .orderBy(desc(auditLog.id))
      .limit(sql.placeholder("limit"));
  });
const [everyones, onePlayers] = [entries(false), entries(true)];

export function* appendAudit(record: AuditRecord): Steps<void> {
  yield* addEntry.once(record);
}

export function* readAudit({ playerId, query: words = "", before, limit }: AuditQuery): Steps<AuditEntry[]> {
  const values = {
    playerId,
    before: before || Number.MAX_SAFE_INTEGER,
    limit,
    words,
    pattern: containing(words.replaceAll(" ", "").toLowerCase()),
    ...wordPatterns(words),
  };
  const rows = yield* (playerId ? onePlayers : everyones).all(values);
  return rows.map(({ entry: { playerId: _, ...entry }, player, actor }) => ({
    ...entry,
    player,
    actor: actor ?? entry.actor,
  }));
}
