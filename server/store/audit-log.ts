// What operators have changed.
import { and, desc, eq, lt } from "drizzle-orm";
import { alias } from "drizzle-orm/sqlite-core";
import type { AuditEntry } from "../../shared/protocol/operations.ts";
import type { AuditQuery, AuditRecord } from "../game/records.ts";
import type { Database } from "./database.ts";
import { oncePerDatabase, placeholders } from "./placeholders.ts";
import { auditLog, players } from "./tables.ts";

const insertion = oncePerDatabase((db) =>
  db
    .insert(auditLog)
    .values(placeholders(auditLog, ["at", "actor", "operation", "payload", "playerId", "text"]))
    .prepare(),
);

export function appendAudit(db: Database, record: AuditRecord): void {
  insertion(db).run({ ...record });
}

export function readAudit(db: Database, { playerId, before, limit }: AuditQuery): AuditEntry[] {
  const actors = alias(players, "actors");
  return db
    .select({ entry: auditLog, player: players.name, actor: actors.name })
    .from(auditLog)
    .leftJoin(players, eq(players.id, auditLog.playerId))
    .leftJoin(actors, eq(actors.id, auditLog.actor))
    .where(and(playerId ? eq(auditLog.playerId, playerId) : undefined, before ? lt(auditLog.id, before) : undefined))
    .orderBy(desc(auditLog.id))
    .limit(limit)
    .all()
    .map(({ entry: { playerId: _, ...entry }, player, actor }) => ({ ...entry, player, actor: actor ?? entry.actor }));
}
