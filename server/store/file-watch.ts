// Notices that the SQLite file has been deleted, moved or overwritten under a running server. SQLite itself goes on
// committing to a file that no longer has a name, and leaves a log that would be replayed into whatever took its place.
import { closeSync, openSync, readSync, realpathSync, rmSync, statSync, truncateSync } from "node:fs";
import type Sqlite from "better-sqlite3";
import { backupName, copyDatabase } from "./backup.ts";

/** Where a database's header says which journal it uses. A running server's differs from a backup's. */
const JOURNAL_OFFSET = 18;

export interface FileWatch {
  /** If the file is not the one that was opened, this makes its place safe, and says so from then on. */
  look(): DatabaseLost | undefined;
  /** Call after the connection has closed, since closing any descriptor of a file ends the process's locks on it. */
  close(): void;
}

export class DatabaseLost extends Error {}

/** Call once the connection has used its log. */
export function watchFile(sqlite: Sqlite.Database, file: string): FileWatch {
  // SQLite keeps these two beside the file that a link leads to.
  const [log, index] = [`${realpathSync(file)}-wal`, `${realpathSync(file)}-shm`];
  const opened = new Map([file, log, index].map((path) => [path, identityOf(path)]));
  const isOurs = (path: string) => identityOf(path) === opened.get(path);
  const descriptor = openSync(file, "r");
  const byte = Buffer.alloc(1);
  const readJournal = () => (readSync(descriptor, byte, 0, 1, JOURNAL_OFFSET) === 1 ? byte[0] : undefined);
  const journal = readJournal();
  const isOverwritten = () => readJournal() !== journal;
  let lost: DatabaseLost | undefined;

  /** What was committed is still in the files that SQLite has open. */
  const rescue = (): string => {
    try {
      sqlite.pragma("wal_checkpoint(truncate)");
      const copy = backupName(file, "rescued");
      copyDatabase(sqlite, copy);
      return `Everything that was confirmed is in ${copy}`;
    } catch {
      return "No copy of it could be made";
    }
  };

  const diagnose = (): string | undefined => {
    if (isOverwritten()) {
      // With an empty log, closing the connection has nothing to write into the new contents.
      if (isOurs(log)) truncateSync(log);
      return `${file} was overwritten`;
    }
    const missing = [file, log].find((path) => !isOurs(path));
    return missing && `${missing} was ${identityOf(missing) ? "replaced" : "deleted or moved"}`;
  };

  return {
    look() {
      const cause = lost ? undefined : diagnose();
      if (cause) {
        const outcome = isOverwritten() ? "What it held is lost" : rescue();
        lost = new DatabaseLost(`${cause} while the server was running. ${outcome}. Restart the server`);
        for (const path of [log, index]) if (isOurs(path)) rmSync(path, { force: true });
      }
      return lost;
    },
    close: () => closeSync(descriptor),
  };
}

function identityOf(path: string): string | undefined {
  const found = statSync(path, { bigint: true, throwIfNoEntry: false });
  return found && `${found.dev}:${found.ino}`;
}
