// Checks the database's invariants from its rows alone, with none of the game's logic.
import { getTableName } from "drizzle-orm";
import { getTableConfig } from "drizzle-orm/sqlite-core";
import type { Stack } from "../../shared/rules/slots.ts";
import type { Database } from "./database.ts";
import { allRows, type Rows, TABLE_NAMES } from "./rows.ts";
import { sqliteRunner } from "./sqlite-store.ts";
import * as schema from "./tables.ts";

const tables = { ...schema };

export interface Audit {
  players: number;
  pets: number;
  faults: string[];
}

interface Found {
  stack: Stack;
  place: string;
  /** The player whose inventory or mail it is in. */
  holder?: string;
}

/** It reads one snapshot, so it can run beside a live server. */
export function audit(db: Database): Audit {
  return auditRows(db.$client.transaction(() => sqliteRunner(db)(allRows()))());
}

export function auditRows(rows: Rows): Audit {
  const found = allStacks(rows);
  const faults = [...found.flatMap(stackFaults), ...petFaults(rows, found), ...ledgerFaults(rows), ...orphans(rows)];
  return { players: rows.players.length, pets: rows.pets.length, faults };
}

function allStacks({ players, mail, chests, drops }: Rows): Found[] {
  const within = (stacks: (Stack | null)[] | null, place: string, holder?: string) =>
    (stacks ?? []).flatMap((stack) => (stack ? [{ stack, place, holder }] : []));
  return [
    ...players.flatMap(({ id, name, inventory }) => within(inventory, `${name}'s inventory`, id)),
    ...mail.flatMap(({ playerId, stack }) => within([stack], `the mail of ${playerId}`, playerId)),
    ...chests.flatMap(({ world, key, slots }) => within(slots, `the chest at ${key} in ${world}`)),
    ...drops.flatMap(({ world, key, stack }) => within([stack], `drop ${key} in ${world}`)),
  ];
}

function stackFaults({ stack: { itemId, quantity, petId }, place }: Found): string[] {
  const sound = Number.isInteger(quantity) && quantity > 0 && (petId === undefined || quantity === 1);
  return sound ? [] : [`There is a stack of ${quantity} ${itemId} in ${place}.`];
}

function petFaults({ pets }: Rows, found: Found[]): string[] {
  const itemsByPet = new Map<string | undefined, Found[]>();
  for (const item of found) {
    if (item.stack.petId) itemsByPet.set(item.stack.petId, [...(itemsByPet.get(item.stack.petId) ?? []), item]);
  }
  return pets.flatMap((pet) => {
    const faults: string[] = [];
    const valid = (itemsByPet.get(pet.id) ?? []).filter(({ stack }) => (stack.generation ?? 0) >= pet.generation);
    const expected = pet.binding === "item" && !pet.lost ? 1 : 0;
    if (valid.length !== expected) {
      const places = valid.map(({ place }) => place).join("; ");
      faults.push(`Pet ${pet.id} has ${valid.length} valid items, not ${expected}${places && `: in ${places}`}.`);
    }
    for (const { stack, holder = pet.ownerId, place } of valid) {
      if (holder !== pet.ownerId) faults.push(`Pet ${pet.id} belongs to ${pet.ownerId}, but its item is in ${place}.`);
      if (stack.generation !== pet.generation)
        faults.push(`Pet ${pet.id} has an item of a future generation in ${place}.`);
    }
    if (pet.level < 1 || Math.min(pet.xp, pet.kills, pet.itemsCollected, pet.wounds) < 0) {
      faults.push(`Pet ${pet.id} has a level below 1, or a negative count.`);
    }
    return faults;
  });
}

function ledgerFaults({ pets, ledger }: Rows): string[] {
  const lastEntries = new Map(ledger.map((entry) => [entry.petId, entry]));
  const owners = new Map(pets.map(({ id, ownerId }) => [id, ownerId]));
  return [...new Set([...owners.keys(), ...lastEntries.keys()])].flatMap((petId) => {
    const last = lastEntries.get(petId);
    const [recorded, actual] = [last?.event === "removed" ? undefined : last?.playerId, owners.get(petId)];
    if (recorded === actual) return [];
    return [`Pet ${petId} belongs to ${actual ?? "nobody"}, but by the ledger to ${recorded ?? "nobody"}.`];
  });
}

/** Every foreign key refers to the id of a player or a world. */
function orphans(rows: Rows): string[] {
  return TABLE_NAMES.flatMap((name) =>
    getTableConfig(tables[name]).foreignKeys.flatMap((key) => {
      const { columns, foreignTable } = key.reference();
      const parent = getTableName(foreignTable) as "players" | "worlds";
      const ids = new Set<unknown>(rows[parent].map(({ id }) => id));
      return (rows[name] as Record<string, unknown>[])
        .map((row) => row[columns[0]?.name ?? ""])
        .filter((id) => !ids.has(id))
        .map((id) => `A row of ${name} refers to a row of ${parent} that does not exist: ${id}.`);
    }),
  );
}
