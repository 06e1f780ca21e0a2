// The database as the auditors read it: with SQL and types of their own, and none of the server's code.
import type { Database } from "better-sqlite3";

export interface Item {
  itemId: string;
  quantity: number;
  petId?: string;
  generation?: number;
  boundTo?: string;
}

/** `holder` is the player whose inventory, mail or pet's backpack it is in. */
export type PlacedItem = Item & { place: string; holder: string | null };

export interface Progress {
  level: number;
  xp: number;
  kills: number;
  itemsCollected: number;
}

export interface PetRow extends Progress {
  id: string;
  ownerId: string;
  generation: number;
  lost: number;
  binding: string;
  species: string;
  variant?: string | undefined;
  starter?: number | undefined;
  timesBred?: number | undefined;
  /** Both as JSON. */
  skills?: string | undefined;
  data?: string | undefined;
}

export interface LedgerRow {
  id: number;
  petId: string;
  event: string;
  detail: string;
  playerId: string;
  requestId: string | null;
}

export interface Rows {
  items(): PlacedItem[];
  pets(): Map<string, PetRow>;
  /** How many players have been saved at least once, and so have had a starter kit. */
  savedPlayers(): number;
  /** By epoch: the last tick saved of each world's current opening. */
  savedTicks(): Map<number, number>;
  ledgerAfter(id: number): LedgerRow[];
  receiptsAfter(id: number): { id: number; requestId: string }[];
}

export function rowsOf(db: Database): Rows {
  const containers = db
    .prepare<[], [string, string | null, string]>(
      `select 'the inventory of ' || id, id, inventory from players where inventory is not null
       union all select 'the mail of ' || playerId, playerId, '[' || stack || ']' from mail where stack is not null
       union all select 'the backpack of ' || id, ownerId, backpack from pets where backpack <> '[]'
       union all select 'the chest at ' || key || ' in ' || world, null, slots from chests
       union all select 'drop ' || key || ' in ' || world, null, '[' || stack || ']' from drops`,
    )
    .raw();
  const pets = db.prepare<[], PetRow>(
    "select id, ownerId, variant, generation, lost, binding, species, level, xp, kills, itemsCollected, data, skills, starter, timesBred from pets",
  );
  const saved = db.prepare<[], number>("select count(inventory) from players").pluck();
  const ticks = db.prepare<[], [number, number]>("select epoch, tick from worlds").raw();
  const ledger = db.prepare<[number], LedgerRow>(
    "select id, petId, event, detail, playerId, requestId from ledger where id > ?",
  );
  const receipts = db.prepare<[number], { id: number; requestId: string }>(
    "select id, requestId from receipts where id > ?",
  );
  return {
    items() {
      const items: PlacedItem[] = [];
      for (const [place, holder, slots] of containers.all()) {
        for (const item of JSON.parse(slots)) if (item) items.push(Object.assign(item, { place, holder }));
      }
      return items;
    },
    pets: () => new Map(pets.all().map((pet) => [pet.id, pet])),
    savedPlayers: () => saved.get() ?? 0,
    savedTicks: () => new Map(ticks.all()),
    ledgerAfter: (id) => ledger.all(id),
    receiptsAfter: (id) => receipts.all(id),
  };
}
