// The whole database as plain rows, for the audit and for moving it.
import { sql } from "drizzle-orm";
import { namesOf, query, type Steps, sharedColumns, type Tables } from "./statements.ts";
import * as tables from "./tables.ts";

export type Rows = { [Name in keyof Tables]: Tables[Name]["$inferSelect"][] };

/** Those that others refer to come first. */
export const TABLE_NAMES = [...new Set(["worlds", "players", ...namesOf(tables)] as const)];

const SELECTIONS = TABLE_NAMES.map((name) => ({
  name,
  ...query((dialect) => {
    const table = dialect[name] as Tables["pets"];
    // Pets come in the order that they were made, and so do the rows of a table whose first column counts up.
    return dialect.db
      .select(sharedColumns(table))
      .from(table)
      .orderBy(name === "pets" ? sql`rowid` : sql`1`);
  }),
}));

export function* allRows(): Steps<Rows> {
  const rows: Partial<Record<keyof Tables, unknown[]>> = {};
  for (const { name, all } of SELECTIONS) rows[name] = yield* all();
  return rows as Rows;
}
