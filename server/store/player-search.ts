import { and, desc, eq, gt, isNotNull, like, or, sql } from "drizzle-orm";
import type { PlayerListing } from "../../shared/protocol/operation-results.ts";
import type { PlayerQuery } from "../pets/saving/records.ts";
import { banInForce, keyOf } from "./accounts.ts";
import { containing, contains, matches, query, type Steps } from "./statements.ts";

const search = (only: PlayerQuery["only"]) =>
  query(({ db, players, worlds }) => {
    const { id, name, nameKey, world, createdAt, roles: tokenRoles, grantedRoles, ban } = players;
    const now = sql.placeholder("now");
    const filters = {
      online: isNotNull(worlds.id),
      banned: sql`${ban} is not null and coalesce(cast(${ban} ->> 'until' as double precision) > ${now}, true)`,
      staff: sql`(cast(${tokenRoles} as text) <> '[]' or cast(${grantedRoles} as text) <> '[]')`,
    };
    // Someone who is only being edited is leased too, but not to the world that they were last in.
    const isTheirWorld = or(
      eq(worlds.id, world),
      like(worlds.id, sql`${world} || '~%'`),
      like(worlds.id, sql`${world} || '@%'`),
    );
    const isPlaying = and(eq(worlds.epoch, players.leasedTo), isTheirWorld, gt(worlds.leasedUntil, now));
    return db
      .select({ id, name, world, createdAt, tokenRoles, grantedRoles, ban, playingIn: worlds.id })
      .from(players)
      .leftJoin(worlds, isPlaying)
      .where(and(or(matches(id), matches(players.signsInAs, "id"), contains(nameKey)), only && filters[only]))
      .orderBy(desc(matches(nameKey)), nameKey)
      .limit(sql.placeholder("limit"));
  });
const SEARCHES = {
  all: search(undefined),
  online: search("online"),
  banned: search("banned"),
  staff: search("staff"),
};

export function* searchPlayers({ query: id, only, limit }: PlayerQuery, now: number): Steps<PlayerListing[]> {
  const nameKey = keyOf(id);
  const pattern = containing(nameKey);
  const rows = yield* SEARCHES[only ?? "all"].all({ id, nameKey, pattern, limit, now });
  return rows.map(({ playingIn, ban, ...player }) => ({
    ...player,
    online: playingIn !== null,
    ban: banInForce(ban, now),
  }));
}
