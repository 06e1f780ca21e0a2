// The top pets. Each query walks one index from its end, and so reads no more rows than it returns.
import { and, desc, eq, sql } from "drizzle-orm";
import type { RankedPet, RankingQuery } from "../../shared/protocol/rankings.ts";
import { matches, query, type Steps } from "./statements.ts";

const top = (column: "level" | "kills" | "itemsCollected", ofSpecies: boolean) =>
  query(({ db, pets, players }) => {
    const { id: petId, name, species, variant, [column]: value } = pets;
    // The 0 is written out, since a partial index is not used for a bound value.
    const isRanked = sql`${value} > 0`;
    return db
      .select({ petId, name, species, variant, owner: players.name, value })
      .from(pets)
      .innerJoin(players, eq(players.id, pets.ownerId))
      .where(and(isRanked, ofSpecies ? matches(species, "species") : undefined))
      .orderBy(desc(value), desc(petId))
      .limit(sql.placeholder("limit"));
  });

const queries = (ofSpecies: boolean) => ({
  level: top("level", ofSpecies),
  kills: top("kills", ofSpecies),
  items: top("itemsCollected", ofSpecies),
});
const OF_ALL = queries(false);
const OF_SPECIES = queries(true);

export function* rankPets(wanted: RankingQuery): Steps<RankedPet[]> {
  const rows = yield* (wanted.species === undefined ? OF_ALL : OF_SPECIES)[wanted.by].all(wanted);
  return rows.map((row) => ({ rank: 1 + rows.findIndex(({ value }) => value === row.value), ...row }));
}
