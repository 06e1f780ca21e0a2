// Opening the SQLite file: checked before it is written to, migrated, and locked against a second server.
import { chmodSync, existsSync, statSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { type BetterSQLite3Database, drizzle } from "drizzle-orm/better-sqlite3";
import { migrate } from "drizzle-orm/better-sqlite3/migrator";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { messageOf, StartupError } from "../errors.ts";
import { PACKAGE_ROOT } from "../package-root.ts";
import { backupName, copyDatabase } from "./backup.ts";
import { unbuiltSqlite } from "./sqlite-addon.ts";

export type Database = BetterSQLite3Database & { $client: Sqlite.Database };

const MIGRATIONS = { migrationsFolder: join(PACKAGE_ROOT, "drizzle") };

export function openForWriting(file: string): { db: Database; close(): void } {
  const lock = file === ":memory:" ? undefined : takeLock(file);
  try {
    const existing = existsSync(file);
    if (existing) backUpIfOutdated(file);
    const sqlite = new Sqlite(file);
    // It holds the key that signs guests' tokens.
    if (!existing && lock) chmodSync(file, 0o600);
    // With FULL, a commit that has been reported survives a power cut, and not only a crash of the process.
    // On macOS that also takes `fullfsync`, since a plain one stops at the drive's cache.
    for (const setting of ["journal_mode = WAL", "synchronous = FULL", "fullfsync = ON"]) sqlite.pragma(setting);
    const db = drizzle(sqlite);
    migrate(db, MIGRATIONS);
    sqlite.pragma("foreign_keys = ON");
    const close = () => {
      sqlite.close();
      lock?.close();
    };
    return { db, close };
  } catch (error) {
    lock?.close();
    throw unusable(file, error);
  }
}

/** Safe beside a running server. It refuses a file that is missing, damaged, someone else's, or from a newer version. */
export function openForReading(file: string): Database {
  let sqlite: Sqlite.Database | undefined;
  try {
    const found = statSync(file, { throwIfNoEntry: false });
    if (!found?.isFile()) throw new Error(found ? "it is not a file" : "there is no such file");
    sqlite = new Sqlite(file, { readonly: true, fileMustExist: true });
    const health = sqlite.pragma("quick_check(1)", { simple: true });
    if (health !== "ok") throw new Error(`it is damaged (${health})`);
    if (versionOf(sqlite) > newestVersion()) throw new Error("it was written by a newer version of Menagerie");
    return drizzle(sqlite);
  } catch (error) {
    sqlite?.close();
    throw unusable(file, error);
  }
}

/** True if a migration would change it. */
export function isOutdated({ $client }: Database): boolean {
  return versionOf($client) < newestVersion();
}

function backUpIfOutdated(file: string): void {
  const db = openForReading(file);
  try {
    if (isOutdated(db) && versionOf(db.$client) > 0) copyDatabase(db.$client, backupName(file, "before-migration"));
  } finally {
    db.$client.close();
  }
}

/** The time stamp of the last migration applied; 0 if there was none. */
function versionOf(sqlite: Sqlite.Database): number {
  const tables = sqlite.prepare("select name from sqlite_schema where type = 'table'").pluck().all();
  if (tables.length === 0) return 0;
  if (!tables.includes("__drizzle_migrations")) throw new Error("it is not a Menagerie database");
  return Number(sqlite.prepare("select max(created_at) from __drizzle_migrations").pluck().get());
}

function newestVersion(): number {
  return Math.max(...readMigrationFiles(MIGRATIONS).map(({ folderMillis }) => folderMillis));
}

/** An exclusive transaction on a file of its own. The system ends it when the process does, however that happens. */
export function takeLock(file: string): Sqlite.Database {
  let lock: Sqlite.Database | undefined;
  try {
    lock = new Sqlite(`${file}.lock`, { timeout: 0 });
    lock.pragma("journal_mode = MEMORY");
    return lock.exec("begin exclusive");
  } catch (error) {
    lock?.close();
    const busy = error instanceof Sqlite.SqliteError && error.code === "SQLITE_BUSY";
    throw unusable(file, busy ? "another Menagerie server has it open" : error);
  }
}

function unusable(file: string, cause: unknown): StartupError {
  if (cause instanceof StartupError) return cause;
  return unbuiltSqlite(cause) ?? new StartupError(`Cannot use the database ${file}: ${messageOf(cause)}.`);
}
