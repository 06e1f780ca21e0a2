// Whole copies of the database.
import { chmodSync, existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type Sqlite from "better-sqlite3";

/** A new name in the `backups` folder beside the database, such as "pets-20300101T120000.000Z-before-migration.db". */
export function backupName(databaseFile: string, occasion?: string): string {
  const stamp = new Date().toISOString().replace(/[-:]/g, "");
  return join(dirname(databaseFile), "backups", `pets-${stamp}${occasion ? `-${occasion}` : ""}.db`);
}

/** One consistent moment, in one file, even while a server writes. It appears under its name only once it is whole. */
export function copyDatabase(source: Sqlite.Database, to: string): void {
  if (existsSync(to)) throw new Error(`${to} exists already`);
  mkdirSync(dirname(to), { recursive: true });
  const partial = `${to}.partial`;
  try {
    rmSync(partial, { force: true });
    source.prepare("vacuum into ?").run(partial);
    // It holds the key that signs guests' tokens.
    chmodSync(partial, 0o600);
    renameSync(partial, to);
  } finally {
    rmSync(partial, { force: true });
  }
}
