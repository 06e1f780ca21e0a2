import { and, desc, eq, gt, isNotNull, or, sql } from "drizzle-orm";
import type { PlayerListing } from "../../shared/protocol/operations.ts";
import type { PlayerQuery } from "../game/records.ts";
import { banInForce, keyOf } from "./accounts.ts";
import type { Database } from "./database.ts";
import { players, worlds } from "./tables.ts";

export function searchPlayers(db: Database, { query, only, limit }: PlayerQuery, now: number): PlayerListing[] {
  const key = keyOf(query);
  const { id, name, world, createdAt, roles: tokenRoles, grantedRoles, ban } = players;
  const filters = {
    online: isNotNull(worlds.id),
    banned: sql`${ban} is not null and coalesce(${ban} ->> 'until' > ${now}, true)`,
    staff: sql`(${tokenRoles} <> '[]' or ${grantedRoles} <> '[]')`,
  };
  // Someone who is only being edited is leased too, but not to the world that they were last in.
  const isPlaying = and(eq(worlds.epoch, players.leasedTo), eq(worlds.id, world), gt(worlds.leasedUntil, now));
  return db
    .select({ id, name, world, createdAt, tokenRoles, grantedRoles, ban, playingIn: worlds.id })
    .from(players)
    .leftJoin(worlds, isPlaying)
    .where(and(or(eq(id, query), sql`instr(${players.nameKey}, ${key}) > 0`), only && filters[only]))
    .orderBy(desc(eq(players.nameKey, key)), players.nameKey)
    .limit(limit)
    .all()
    .map(({ playingIn, ban, ...player }) => ({ ...player, online: playingIn !== null, ban: banInForce(ban, now) }));
}
