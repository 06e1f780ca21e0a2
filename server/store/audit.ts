// Checks the database's invariants from its rows alone, with none of the game's logic.
import type { Stack } from "../../shared/rules/slots.ts";
import type { Database } from "./database.ts";
import { chests, drops, ledger, mail, pets, players } from "./tables.ts";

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
  return db.$client.transaction(() => {
    const playerRows = db.select().from(players).all();
    const petRows = db.select().from(pets).all();
    const found = allStacks(db, playerRows);
    const faults = [
      ...found.flatMap(stackFaults),
      ...petFaults(petRows, found),
      ...ledgerFaults(db, petRows),
      ...(db.$client.pragma("foreign_key_check") as { table: string; rowid: number; parent: string }[]).map(
        ({ table, rowid, parent }) => `Row ${rowid} of ${table} refers to a row of ${parent} that does not exist.`,
      ),
    ];
    return { players: playerRows.length, pets: petRows.length, faults };
  })();
}

function allStacks(db: Database, playerRows: (typeof players.$inferSelect)[]): Found[] {
  const within = (stacks: (Stack | null)[] | null, place: string, holder?: string) =>
    (stacks ?? []).flatMap((stack) => (stack ? [{ stack, place, holder }] : []));
  return [
    ...playerRows.flatMap(({ id, name, inventory }) => within(inventory, `${name}'s inventory`, id)),
    ...db
      .select()
      .from(mail)
      .all()
      .flatMap(({ playerId, stack }) => within([stack], `the mail of ${playerId}`, playerId)),
    ...db
      .select()
      .from(chests)
      .all()
      .flatMap(({ world, key, slots }) => within(slots, `the chest at ${key} in ${world}`)),
    ...db
      .select()
      .from(drops)
      .all()
      .flatMap(({ world, key, stack }) => within([stack], `drop ${key} in ${world}`)),
  ];
}

function stackFaults({ stack: { itemId, quantity, petId }, place }: Found): string[] {
  const sound = Number.isInteger(quantity) && quantity > 0 && (petId === undefined || quantity === 1);
  return sound ? [] : [`There is a stack of ${quantity} ${itemId} in ${place}.`];
}

function petFaults(petRows: (typeof pets.$inferSelect)[], found: Found[]): string[] {
  const itemsByPet = new Map<string | undefined, Found[]>();
  for (const item of found) {
    if (item.stack.petId) itemsByPet.set(item.stack.petId, [...(itemsByPet.get(item.stack.petId) ?? []), item]);
  }
  return petRows.flatMap((pet) => {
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

function ledgerFaults(db: Database, petRows: (typeof pets.$inferSelect)[]): string[] {
  const entries = db.select().from(ledger).orderBy(ledger.id).all();
  const lastEntries = new Map(entries.map((entry) => [entry.petId, entry]));
  const owners = new Map(petRows.map(({ id, ownerId }) => [id, ownerId]));
  return [...new Set([...owners.keys(), ...lastEntries.keys()])].flatMap((petId) => {
    const last = lastEntries.get(petId);
    const [recorded, actual] = [last?.event === "removed" ? undefined : last?.playerId, owners.get(petId)];
    if (recorded === actual) return [];
    return [`Pet ${petId} belongs to ${actual ?? "nobody"}, but by the ledger to ${recorded ?? "nobody"}.`];
  });
}
