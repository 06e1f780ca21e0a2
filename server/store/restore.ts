import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { backupName, copyDatabase } from "./backup.ts";
import { openForReading, takeLock } from "./database.ts";

/**
 * Puts a backup in the database's place, unless a server has it open. The database that was there is moved, not
 * read, since it may be damaged. Returns where it went.
 */
export function restoreBackup(backup: string, file: string): string | undefined {
  const source = openForReading(backup).$client;
  mkdirSync(dirname(file), { recursive: true });
  const lock = takeLock(file);
  try {
    if (!source.prepare("select 1 from sqlite_schema").get()) throw new Error(`${backup} is empty`);
    const incoming = `${file}.restoring`;
    rmSync(incoming, { force: true });
    copyDatabase(source, incoming);
    const aside = backupName(file, "before-restore");
    const replacing = existsSync(file);
    mkdirSync(dirname(aside), { recursive: true });
    // A write-ahead log left behind would be replayed into the restored file.
    for (const part of ["", "-wal", "-shm"]) if (existsSync(file + part)) renameSync(file + part, aside + part);
    renameSync(incoming, file);
    return replacing ? aside : undefined;
  } finally {
    source.close();
    lock.close();
  }
}
