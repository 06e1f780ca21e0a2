import { auditRows } from "./audit.ts";
import { openForReading } from "./database.ts";
import { fillPostgres } from "./postgres/whole.ts";
import { allRows } from "./rows.ts";
import { openSqliteStore, sqliteRunner } from "./sqlite-store.ts";

/** Answers with each table's number of rows, and whatever the audit finds wrong with them. */
export async function moveToPostgres(
  file: string,
  url: string,
): Promise<{ counts: Record<string, number>; faults: string[] }> {
  // This refuses a file that is missing, which opening it as a server does would make.
  openForReading(file).$client.close();
  // Opened as a server opens it: migrated, free of leases, and locked against a server until the copy is done.
  const source = openSqliteStore(file);
  try {
    const rows = sqliteRunner(source.db)(allRows());
    await fillPostgres(url, rows);
    const counts = Object.fromEntries(Object.entries(rows).map(([table, { length }]) => [table, length]));
    return { counts, faults: auditRows(rows).faults };
  } finally {
    source.close();
  }
}
