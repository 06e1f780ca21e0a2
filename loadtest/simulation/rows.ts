// The database as the auditors read it: with SQL and types of their own, and none of the server's code.
import type { Database } from "better-sqlite3";

export interface Item {
  itemId: string;
  quantity: number;
  petId?: string;
  generation?: number;
  boundTo?: string;
}

/** `holder` is the player whose inventory, mail or pet's backpack it is in. Anything else has a `world`. */
export type PlacedItem = Item & Place;

interface Place {
  place: string;
  holder?: string;
  world?: string;
}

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
  recoversAt?: number | undefined;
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
  signInOf(playerId: string): string;
  /** How many players have been saved at least once, and so have had a starter kit. */
  savedPlayers(): number;
  /** By epoch: the last tick saved of each world's current opening. */
  savedTicks(): Map<number, number>;
  /** By epoch: the full id of each private instance that has a row. */
  instances(): Map<number, string>;
  ledgerAfter(id: number): LedgerRow[];
  receiptsAfter(id: number): { id: number; requestId: string }[];
}

/** By table. A block that stands in a world counts as its item, so placing and breaking one make and destroy nothing. */
const CONTAINERS = {
  players: "'the inventory of ' || id as place, id as holder, inventory as slots",
  mail: "'the mail of ' || playerId as place, playerId as holder, '[' || stack || ']' as slots",
  pets: "'the backpack of ' || id as place, ownerId as holder, backpack as slots",
  chests: "'the chest at ' || key || ' in ' || world as place, world, slots",
  drops: "'drop ' || key || ' in ' || world as place, world, '[' || stack || ']' as slots",
  blocks: `'the block at ' || key || ' in ' || world as place, world,
    json_array(json_object('itemId', block, 'quantity', 1)) as slots`,
};
const PET_COLUMNS =
  "id, ownerId, variant, generation, lost, binding, species, level, xp, kills, itemsCollected, data, skills, starter, timesBred, recoversAt";

export function rowsOf(db: Database): Rows {
  const containers = Object.entries(CONTAINERS).map(([table, columns]) =>
    mirror(db, table, columns, ({ slots, ...place }: Place & { slots: string | null }) =>
      (JSON.parse(slots ?? "[]") as (Item | null)[]).flatMap((item) => (item ? Object.assign(item, place) : [])),
    ),
  );
  const pets = mirror(db, "pets", PET_COLUMNS, (pet: PetRow) => pet);
  const signIn = db.prepare<[string], string | null>("select signsInAs from players where id = ?").pluck();
  const saved = db.prepare<[], number>("select count(inventory) from players").pluck();
  const ticks = db.prepare<[], [number, number]>("select epoch, tick from worlds").raw();
  const instances = db.prepare<[], [number, string]>("select epoch, id from worlds where id like '%@%'").raw();
  const ledger = db.prepare<[number], LedgerRow>(
    "select id, petId, event, detail, playerId, requestId from ledger where id > ?",
  );
  const receipts = db.prepare<[number], { id: number; requestId: string }>(
    "select id, requestId from receipts where id > ?",
  );
  return {
    items() {
      const items: PlacedItem[] = [];
      for (const table of containers) for (const held of table()) items.push(...held);
      return items;
    },
    pets: () => new Map(Array.from(pets(), (pet) => [pet.id, pet])),
    signInOf: (playerId) => signIn.get(playerId) ?? playerId,
    savedPlayers: () => saved.get() ?? 0,
    savedTicks: () => new Map(ticks.all()),
    instances: () => new Map(instances.all()),
    ledgerAfter: (id) => ledger.all(id),
    receiptsAfter: (id) => receipts.all(id),
  };
}

let mirrors = 0;

/** A table's rows as they are now. SQLite itself says which have changed, and only those are read again. */
function mirror<Row, T>(db: Database, table: string, columns: string, parse: (row: Row) => T): () => Iterable<T> {
  const changed = new Set(db.prepare<[], number>(`select rowid from ${table}`).pluck().all());
  const note = `note_change_${++mirrors}`;
  db.function(note, (rowid: number) => void changed.add(rowid));
  for (const [change, row] of Object.entries({ insert: "new", update: "new", delete: "old" })) {
    db.exec(
      `create temp trigger ${note}_${change} after ${change} on ${table} begin select ${note}(${row}.rowid); end`,
    );
  }
  const read = db.prepare<[number], Row>(`select ${columns} from ${table} where rowid = ?`);
  const rows = new Map<number, T>();
  return () => {
    for (const rowid of changed) {
      const row = read.get(rowid);
      if (row) rows.set(rowid, parse(row));
      else rows.delete(rowid);
    }
    changed.clear();
    return rows.values();
  };
}
