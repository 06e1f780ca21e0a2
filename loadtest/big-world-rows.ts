// A heavily built world, written straight to the database of a server that has not started.
import { openSqliteStore } from "../server/store/sqlite-store.ts";
import { CHEST_SLOTS } from "../shared/rules/slots.ts";

/** It is built over in square layers of this `side`, about the origin, from the height `floor` up. */
export const BIG_WORLD = { id: "sandbox", side: 400, floor: 20, blocks: 500_000, chests: 20_000 };

export function buildBigWorld(file: string, { blocks, chests }: Record<"blocks" | "chests", number> = BIG_WORLD): void {
  const { id, side, floor } = BIG_WORLD;
  const store = openSqliteStore(file);
  store.openWorld(id);
  const places = `with recursive counted(i) as (select 0 union all select i + 1 from counted where i + 1 < :count),
    places as (select i % ${side} - ${side / 2} as x, ${floor} + i / ${side ** 2} as y, i / ${side} % ${side} - ${side / 2} as z from counted)`;
  const fill = (table: string, columns: string, rest: string, bound: object) =>
    store.db.$client
      .prepare(`${places} insert into ${table} (world, key, x, y, z, ${columns})
        select '${id}', x || ',' || y || ',' || z, x, y, z, ${rest} from places`)
      .run(bound);
  const slots = JSON.stringify(Array.from({ length: CHEST_SLOTS }, () => ({ itemId: "Dirt", quantity: 64 })));
  fill("blocks", "block, placed", "'Dirt', 1", { count: blocks });
  fill("chests", "slots", ":slots", { count: chests, slots });
  store.close();
}
