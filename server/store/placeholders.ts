import { getTableColumns, type SQL, sql, type Table } from "drizzle-orm";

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
