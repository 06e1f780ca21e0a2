// Drops, changed blocks, chests and traders: rows keyed by world and key, which are only ever put or deleted.
import { and, getTableColumns, gt, sql } from "drizzle-orm";
import type { Stack } from "../../shared/rules/slots.ts";
import type { Scenery, SceneryChanges } from "../survival/saved.ts";
import { change, matches, namesOf, placeholders, query, type Steps, type Tables } from "./statements.ts";
import { type PagedKind, SCENERY_PAGE_ROWS } from "./store.ts";

const STATEMENTS = (["drops", "blocks", "chests", "traders"] as const).map((kind) => {
  // The four differ only in their last columns, which are all named from the table itself.
  const tableOf = (tables: Tables) => tables[kind] as Tables["drops"];
  return {
    kind,
    load: query(({ db, ...tables }) => {
      const table = tableOf(tables);
      const { world, ...columns } = getTableColumns(table);
      // The drop that is first in line is the one that a full world evicts.
      const order = kind === "drops" ? [table.despawnsAtTick, table.key] : [table.key];
      return db
        .select(columns)
        .from(table)
        .where(matches(world))
        .orderBy(...order);
    }),
    put: change(({ db, ...tables }) => {
      const table = tableOf(tables);
      const row = placeholders(table, namesOf(getTableColumns(table)));
      return db
        .insert(table)
        .values(row)
        .onConflictDoUpdate({ target: [table.world, table.key], set: row });
    }),
    remove: change(({ db, ...tables }) => {
      const table = tableOf(tables);
      return db.delete(table).where(and(matches(table.world), matches(table.key)));
    }),
    removeAll: change(({ db, ...tables }) => db.delete(tableOf(tables)).where(matches(tableOf(tables).world))),
  };
});

const pageOf = (kind: PagedKind) =>
  query(({ db, ...tables }) => {
    const table = tables[kind];
    const { world, ...columns } = getTableColumns(table);
    return db
      .select(columns)
      .from(table)
      .where(and(matches(world), gt(table.key, sql.placeholder("after"))))
      .orderBy(table.key)
      .limit(SCENERY_PAGE_ROWS[kind]);
  });
const PAGES = { blocks: pageOf("blocks"), chests: pageOf("chests") };

/** Those whose key comes after `after`. */
export function* loadSceneryPage(world: string, kind: PagedKind, after: string): Steps<Partial<Scenery>> {
  return { [kind]: yield* PAGES[kind].all({ world, after }) };
}

export function* loadScenery(world: string, paged: boolean): Steps<Scenery> {
  const scenery: Partial<Record<keyof Scenery, unknown>> = {};
  for (const { kind, load } of STATEMENTS) {
    const statement = paged && (kind === "blocks" || kind === "chests") ? PAGES[kind] : load;
    scenery[kind] = yield* statement.all({ world, after: "" });
  }
  return scenery as Scenery;
}

const dropped = query(({ db, drops }) =>
  db.select({ stack: drops.stack }).from(drops).where(matches(drops.world)).orderBy(drops.key),
);
const inChests = query(({ db, chests }) =>
  db.select({ slots: chests.slots }).from(chests).where(matches(chests.world)).orderBy(chests.key),
);

/** All that lies on the ground and in chests. */
export function* loadStoredStacks(world: string): Steps<Stack[]> {
  const onGround = (yield* dropped.all({ world })).map(({ stack }) => stack);
  const stored = (yield* inChests.all({ world })).flatMap(({ slots }) => slots.filter((stack) => stack !== null));
  return [...onGround, ...stored];
}

export function* deleteScenery(world: string): Steps<void> {
  for (const { removeAll } of STATEMENTS) yield* removeAll.once({ world });
}

export function* writeScenery(world: string, changes: SceneryChanges): Steps<void> {
  for (const { kind, put, remove } of STATEMENTS) {
    const changed = [...changes[kind]];
    yield* put.each(changed.flatMap(([, row]) => (row ? [{ ...row, world }] : [])));
    yield* remove.each(changed.flatMap(([key, row]) => (row ? [] : [{ world, key }])));
  }
}
