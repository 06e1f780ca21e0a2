// Drops, changed blocks, chests and traders: rows keyed by world and key, which are only ever put or deleted.
import { and, eq, getTableColumns, sql } from "drizzle-orm";
import type { Scenery, SceneryChanges } from "../game/world/saved.ts";
import type { Database } from "./database.ts";
import { placeholders } from "./placeholders.ts";
import { blocks, chests, drops, traders } from "./tables.ts";

const TABLES = { drops, blocks, chests, traders };

export function loadScenery(db: Database, id: string): Scenery {
  const unowned = <Row extends { world: string }>(rows: Row[]) => rows.map(({ world: _, ...row }) => row);
  return {
    drops: unowned(db.select().from(drops).where(eq(drops.world, id)).orderBy(drops.despawnsAtTick).all()),
    blocks: unowned(db.select().from(blocks).where(eq(blocks.world, id)).all()),
    chests: unowned(db.select().from(chests).where(eq(chests.world, id)).all()),
    traders: unowned(db.select().from(traders).where(eq(traders.world, id)).all()),
  };
}

export function prepareSceneryWriter(db: Database): (world: string, changes: SceneryChanges) => void {
  const statements = (Object.keys(TABLES) as (keyof Scenery)[]).map((kind) => {
    // The four differ only in their last columns, which are all named from the table itself.
    const table = TABLES[kind] as typeof drops;
    const row = placeholders(table, Object.keys(getTableColumns(table)) as (keyof typeof drops.$inferSelect)[]);
    const isRow = and(eq(table.world, sql.placeholder("world")), eq(table.key, sql.placeholder("key")));
    return {
      kind,
      put: db
        .insert(table)
        .values(row)
        .onConflictDoUpdate({ target: [table.world, table.key], set: row })
        .prepare(),
      remove: db.delete(table).where(isRow).prepare(),
    };
  });
  return (world, changes) => {
    for (const { kind, put, remove } of statements) {
      for (const [key, row] of changes[kind]) {
        if (row) put.run({ ...row, world });
        else remove.run({ world, key });
      }
    }
  };
}
