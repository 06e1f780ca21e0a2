import { audit } from "./audit.ts";
import { openForReading } from "./database.ts";
import { fillPostgres } from "./postgres/whole.ts";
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
    const counts = await fillPostgres(url, sqliteRunner(source.db));
    return { counts, faults: audit(source.db).faults };
  } finally {
    source.close();
  }
}
