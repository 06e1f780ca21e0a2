// Whole tables as plain rows, a page at a time, for the audit and for moving the database.
import { type SQL, sql } from "drizzle-orm";
import { getTableConfig } from "drizzle-orm/sqlite-core";
import { type Dialect, namesOf, query, type Steps, sharedColumns, type Tables } from "./statements.ts";
import * as schema from "./tables.ts";

const tables = { ...schema };

export type TableName = keyof Tables;
export type Row<Name extends TableName> = Tables[Name]["$inferSelect"];

/** Those that others refer to come first. */
export const TABLE_NAMES = [...new Set(["worlds", "players", ...namesOf(tables)] as const)];
export const PAGE_ROWS = 1000;

export interface Page<Name extends TableName> {
  rows: Row<Name>[];
  /** Asks for the page after this one, if there may be one. */
  next: object | undefined;
}

function primaryKeyOf(name: TableName): string[] {
  const { columns, primaryKeys } = getTableConfig(tables[name]);
  const key = primaryKeys[0]?.columns ?? columns.filter(({ primary }) => primary);
  return key.map((column) => column.name);
}

function pagerOf(name: TableName, order = primaryKeyOf(name)) {
  const list = (part: (column: string) => SQL) => sql.join(order.map(part), sql`, `);
  const column = (each: string) => sql`${sql.identifier(each)}`;
  const select = (dialect: Dialect, where?: SQL) => {
    const table = dialect[name] as Tables["pets"];
    const after = Object.fromEntries(order.map((each) => [each, column(each)]));
    return dialect.db
      .select({ row: sharedColumns(table), after })
      .from(table)
      .where(where)
      .orderBy(list(column))
      .limit(PAGE_ROWS);
  };
  const isLater = sql`(${list(column)}) > (${list((each) => sql`${sql.placeholder(each)}`)})`;
  return { first: query((dialect) => select(dialect)), later: query((dialect) => select(dialect, isLater)) };
}

const PAGERS = new Map(TABLE_NAMES.map((name) => [name, pagerOf(name)]));
const PETS_AS_MADE = pagerOf("pets", ["rowid"]);

/** By primary key. `asMade` gives pets in the order that they were made, for which only SQLite has an index. */
export function* readPage<Name extends TableName>(name: Name, after?: object, asMade = false): Steps<Page<Name>> {
  const { first, later } = asMade && name === "pets" ? PETS_AS_MADE : (PAGERS.get(name) as typeof PETS_AS_MADE);
  const found = yield* (after ? later : first).all(after);
  return { rows: found.map(({ row }) => row as Row<Name>), next: found[PAGE_ROWS - 1]?.after };
}

/** Answers with the number of rows. */
export function* eachRow<Name extends TableName>(name: Name, visit: (row: Row<Name>) => void): Steps<number> {
  let count = 0;
  let after: object | undefined;
  do {
    const { rows, next }: Page<Name> = yield* readPage(name, after);
    for (const row of rows) visit(row);
    count += rows.length;
    after = next;
  } while (after);
  return count;
}
