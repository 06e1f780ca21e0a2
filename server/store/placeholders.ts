import { type Column, eq, getTableColumns, type SQL, sql, type Table } from "drizzle-orm";
import type { Database } from "./database.ts";

/** For a prepared statement: each column set from the value of the same name, encoded as that column stores it. */
export function placeholders<T extends Table, K extends keyof T["_"]["columns"] & string>(
  table: T,
  names: readonly K[],
): Record<K, SQL> {
  const columns = getTableColumns(table);
  const placeholder = (name: K) => {
    const mapToDriverValue = (value: unknown) => (value === null ? null : columns[name]?.mapToDriverValue(value));
    return sql`${sql.param(sql.placeholder(name), { mapToDriverValue })}`;
  };
  return Object.fromEntries(names.map((name) => [name, placeholder(name)])) as Record<K, SQL>;
}

/** Building a query costs several times as much as running it, so one that is run often is built once. */
export function oncePerDatabase<T>(prepare: (db: Database) => T): (db: Database) => T {
  const prepared = new WeakMap<Database, T>();
  return (db) => {
    const statement = prepared.get(db) ?? prepare(db);
    prepared.set(db, statement);
    return statement;
  };
}

/** For a prepared statement: the column equals the value called `name`. */
export function matches(column: Column, name = column.name): SQL {
  return eq(column, sql.placeholder(name));
}
