// Who has something that an edit of the content would affect. Each of these reads a whole table, as last saved.
import { and, count, countDistinct, desc, eq, gt, or, sql } from "drizzle-orm";
import { containing, contains, matches, query, type Steps, type Tables } from "./statements.ts";

const MOST_NAMES = 5;
const MOST_PLAYERS = 2000;

export interface Tally {
  count: number;
  players: number;
  /** Of a few of those players. */
  names: string[];
  /** There may be more than were counted. */
  isPartial: boolean;
}

export interface RoleHolder {
  id: string;
  name: string;
  isGranted: boolean;
  isInToken: boolean;
}

const isAbove = (pets: Tables["pets"]) => and(matches(pets.species), gt(pets.level, sql.placeholder("level")));
const petTotals = query(({ db, pets }) =>
  db
    .select({ count: count(), players: countDistinct(pets.ownerId) })
    .from(pets)
    .where(isAbove(pets)),
);
const petOwners = query(({ db, pets, players }) =>
  db
    .selectDistinct({ name: players.name })
    .from(pets)
    .innerJoin(players, eq(players.id, pets.ownerId))
    .where(isAbove(pets))
    .orderBy(players.name)
    .limit(MOST_NAMES),
);

export function* tallyPets(species: string, level: number): Steps<Tally> {
  const totals = yield* petTotals.first({ species, level });
  const names = (yield* petOwners.all({ species, level })).map(({ name }) => name);
  return { count: 0, players: 0, ...totals, names, isPartial: false };
}

const carriers = query(({ db, players: { name, inventory }, players }) =>
  db
    .select({ name, inventory })
    .from(players)
    .where(contains(sql`cast(${inventory} as text)`))
    .orderBy(name)
    .limit(MOST_PLAYERS),
);

/** Of the items of this id in players' inventories, those that hold no pet. */
export function* tallyBlanks(itemId: string): Steps<Tally> {
  const rows = yield* carriers.all({ pattern: containing(JSON.stringify(itemId)) });
  const holders = rows.flatMap(({ name, inventory }) => {
    const blanks = (inventory ?? []).flatMap((stack) => (stack?.itemId === itemId && !stack.petId ? stack : []));
    return blanks.length > 0 ? { name, count: blanks.reduce((sum, { quantity }) => sum + quantity, 0) } : [];
  });
  return {
    count: holders.reduce((sum, { count }) => sum + count, 0),
    players: holders.length,
    names: holders.slice(0, MOST_NAMES).map(({ name }) => name),
    isPartial: rows.length === MOST_PLAYERS,
  };
}

const withRole = query(({ db, players: { id, name, roles, grantedRoles }, players }) => {
  const isGranted = contains(sql`cast(${grantedRoles} as text)`);
  return db
    .select({ id, name, roles, grantedRoles })
    .from(players)
    .where(or(isGranted, contains(sql`cast(${roles} as text)`)))
    .orderBy(desc(isGranted), name)
    .limit(MOST_PLAYERS);
});

/** Those who were granted it come first. */
export function* roleHolders(role: string): Steps<RoleHolder[]> {
  return (yield* withRole.all({ pattern: containing(JSON.stringify(role)) }))
    .map(({ id, name, roles, grantedRoles }) => ({
      id,
      name,
      isGranted: grantedRoles.includes(role),
      isInToken: roles.includes(role),
    }))
    .filter(({ isGranted, isInToken }) => isGranted || isInToken);
}
