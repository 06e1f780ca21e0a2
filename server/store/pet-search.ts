// Pets by id, by name or by who once had them. One that was deleted is known from the ledger.
import { aliasedTable, and, type Column, desc, eq, inArray, ne, or, type SQL, sql } from "drizzle-orm";
import type { PetListing } from "../../shared/protocol/operation-results.ts";
import type { PetQuery } from "../pets/saving/records.ts";
import { type Dialect, hasWords, matches, query, type Steps, wordPatterns } from "./statements.ts";

const isWanted = (id: Column, name: Column | SQL) => or(eq(id, sql.placeholder("query")), hasWords(name));

function onceHeld({ db, ledger }: Dialect, petId: Column): SQL {
  const held = aliasedTable(ledger, "held");
  return inArray(petId, db.select({ id: held.petId }).from(held).where(matches(held.playerId, "formerOwnerId")));
}

const living = (isPast: boolean) =>
  query((dialect) => {
    const { db, pets, players, ledger } = dialect;
    const { id, name, species, level, ownerId } = pets;
    const lastEntry = sql`(select max(${ledger.id}) from ${ledger} where ${ledger.petId} = ${id})`;
    const isFormer = and(onceHeld(dialect, id), ne(ownerId, sql.placeholder("formerOwnerId")));
    return db
      .select({ id, name, species, level, ownerId, owner: players.name })
      .from(pets)
      .innerJoin(players, eq(players.id, ownerId))
      .where(and(isWanted(id, name), isPast ? isFormer : undefined))
      .orderBy(isPast ? desc(lastEntry) : name, id)
      .limit(sql.placeholder("limit"));
  });

const deleted = (isPast: boolean) =>
  query((dialect) => {
    const { db, players, ledger } = dialect;
    const { petId: id, detail: species, petLevel: level, playerId: ownerId, at: removed } = ledger;
    // An entry from before names were kept has only the species.
    const name = sql<string>`coalesce(${ledger.petName}, ${species})`;
    return db
      .select({ id, name, species, level, ownerId, owner: players.name, removed })
      .from(ledger)
      .innerJoin(players, eq(players.id, ownerId))
      .where(and(eq(ledger.event, "removed"), isWanted(id, name), isPast ? onceHeld(dialect, id) : undefined))
      .orderBy(desc(ledger.id))
      .limit(sql.placeholder("limit"));
  });

const ANY = { living: living(false), deleted: deleted(false) };
const PAST = { living: living(true), deleted: deleted(true) };

/** Where there are too many, the living and the deleted share the places. */
export function* searchPets(wanted: PetQuery): Steps<PetListing[]> {
  const { living, deleted } = wanted.formerOwnerId ? PAST : ANY;
  const values = { ...wanted, ...wordPatterns(wanted.query) };
  const [alive, gone] = [yield* living.all(values), yield* deleted.all(values)];
  const kept = alive.slice(0, Math.max(wanted.limit - gone.length, Math.ceil(wanted.limit / 2)));
  return [...kept.map((pet) => ({ ...pet, removed: null })), ...gone].slice(0, wanted.limit);
}
