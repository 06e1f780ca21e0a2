// Checks the database's invariants from its rows alone, with none of the game's logic. It reads a page at a time, and
// holds only where each pet's item lies.

import { eq, getTableName, isNull, max, ne, sql } from "drizzle-orm";
import { getTableConfig } from "drizzle-orm/sqlite-core";
import { MAX_BACKPACK_SLOTS } from "../../shared/rules/backpack.ts";
import type { Stack } from "../../shared/rules/slots.ts";
import { NO_PET } from "../pets/saving/records.ts";
import type { Database } from "./database.ts";
import { eachRow, type Row, TABLE_NAMES } from "./rows.ts";
import { sqliteRunner } from "./sqlite-store.ts";
import { query, type Steps, type Tables } from "./statements.ts";
import * as schema from "./tables.ts";

const tables = { ...schema };

export interface Audit {
  players: number;
  pets: number;
  faults: string[];
}

interface Place {
  name: string;
  /** The player whose inventory or mail it is. */
  holder?: string;
}

/** A pet's item. Nearly every pet has one or none, for which a chain is far smaller than an array. */
interface Item {
  generation: number | undefined;
  place: Place;
  earlier: Item | undefined;
}

/** It reads one snapshot, so it can run beside a live server. */
export function audit(db: Database): Audit {
  return db.$client.transaction(() => sqliteRunner(db)(auditSteps()))();
}

export function* auditSteps(): Steps<Audit> {
  const faults: string[] = [];
  const items = new Map<string, Item>();
  const search = (stacks: (Stack | null)[] | null, place: Place) => {
    for (const stack of stacks ?? []) {
      if (!stack) continue;
      const { itemId, quantity, petId, generation } = stack;
      if (!isSound(stack)) faults.push(`There is a stack of ${quantity} ${itemId} in ${place.name}.`);
      if (petId) items.set(petId, { generation, place, earlier: items.get(petId) });
    }
  };
  const players = yield* eachRow("players", ({ id, name, inventory }) =>
    search(inventory, { name: `${name}'s inventory`, holder: id }),
  );
  yield* eachRow("mail", ({ playerId, stack }) =>
    search([stack], { name: `the mail of ${playerId}`, holder: playerId }),
  );
  yield* eachRow("chests", ({ world, key, slots }) => search(slots, { name: `the chest at ${key} in ${world}` }));
  yield* eachRow("drops", ({ world, key, stack }) => search([stack], { name: `drop ${key} in ${world}` }));
  const pets = yield* eachRow("pets", (pet) =>
    faults.push(...petFaults(pet, items.get(pet.id)), ...backpackFaults(pet)),
  );
  return { players, pets, faults: [...faults, ...(yield* ledgerFaults()), ...(yield* orphans())] };
}

function petFaults(pet: Row<"pets">, latest: Item | undefined): string[] {
  const faults: string[] = [];
  const valid: Item[] = [];
  for (let item = latest; item; item = item.earlier) if ((item.generation ?? 0) >= pet.generation) valid.unshift(item);
  const expected = pet.binding === "item" && !pet.lost ? 1 : 0;
  if (valid.length !== expected) {
    const places = valid.map(({ place }) => place.name).join("; ");
    faults.push(`Pet ${pet.id} has ${valid.length} valid items, not ${expected}${places && `: in ${places}`}.`);
  }
  for (const { generation, place } of valid) {
    const { name, holder = pet.ownerId } = place;
    if (holder !== pet.ownerId) faults.push(`Pet ${pet.id} belongs to ${pet.ownerId}, but its item is in ${name}.`);
    if (generation !== pet.generation) faults.push(`Pet ${pet.id} has an item of a future generation in ${name}.`);
  }
  if (pet.level < 1 || Math.min(pet.xp, pet.kills, pet.itemsCollected, pet.wounds, pet.timesBred) < 0) {
    faults.push(`Pet ${pet.id} has a level below 1, or a negative count.`);
  }
  return faults;
}

function isSound({ quantity, petId }: Stack): boolean {
  return Number.isInteger(quantity) && quantity > 0 && (petId === undefined || quantity === 1);
}

function backpackFaults({ id, backpack }: Row<"pets">): string[] {
  const faults = backpack.length > MAX_BACKPACK_SLOTS ? [`Pet ${id} has a backpack of ${backpack.length} slots.`] : [];
  for (const stack of backpack) {
    if (!stack) continue;
    const { itemId, quantity, petId, boundTo } = stack;
    if (!isSound(stack)) faults.push(`There is a stack of ${quantity} ${itemId} in the backpack of ${id}.`);
    if (petId ?? boundTo) faults.push(`The backpack of ${id} holds ${itemId}, which belongs to ${petId ?? boundTo}.`);
  }
  return faults;
}

const contradictedEntries = query(({ db, ledger, pets }) => {
  const last = db
    .select({ id: max(ledger.id).as("lastId") })
    .from(ledger)
    .where(ne(ledger.petId, NO_PET))
    .groupBy(ledger.petId)
    .as("last");
  const recorded = sql<string | null>`case when ${ledger.event} <> 'removed' then ${ledger.playerId} end`;
  return db
    .select({ petId: ledger.petId, recorded, actual: pets.ownerId })
    .from(last)
    .innerJoin(ledger, eq(ledger.id, last.id))
    .leftJoin(pets, eq(pets.id, ledger.petId))
    .where(sql`${recorded} is distinct from ${pets.ownerId}`);
});
const unrecordedPets = query(({ db, ledger, pets }) =>
  db
    .select({ petId: pets.id, recorded: ledger.playerId, actual: pets.ownerId })
    .from(pets)
    .leftJoin(ledger, eq(ledger.petId, pets.id))
    .where(isNull(ledger.petId)),
);

function* ledgerFaults(): Steps<string[]> {
  return [...(yield* contradictedEntries.all()), ...(yield* unrecordedPets.all())].map(
    ({ petId, recorded, actual }) =>
      `Pet ${petId} belongs to ${actual ?? "nobody"}, but by the ledger to ${recorded ?? "nobody"}.`,
  );
}

/** Every foreign key refers to the id of a player or a world. */
const REFERENCES = TABLE_NAMES.flatMap((name) =>
  getTableConfig(tables[name]).foreignKeys.map((key) => {
    const { columns, foreignTable } = key.reference();
    const parent = getTableName(foreignTable) as "players" | "worlds";
    const dangling = query((dialect) => {
      const table = dialect[name] as Tables["pets"];
      const id = table[columns[0]?.name as "ownerId"];
      const parents = dialect[parent];
      return dialect.db
        .select({ id })
        .from(table)
        .leftJoin(parents, eq(parents.id, id))
        .where(sql`${parents.id} is null and ${id} is not null`);
    });
    return { name, parent, dangling };
  }),
);

function* orphans(): Steps<string[]> {
  const faults: string[] = [];
  for (const { name, parent, dangling } of REFERENCES) {
    for (const { id } of yield* dangling.all()) {
      faults.push(`A row of ${name} refers to a row of ${parent} that does not exist: ${id}.`);
    }
  }
  return faults;
}
