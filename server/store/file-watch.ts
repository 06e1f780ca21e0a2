// Notices that the SQLite file has been deleted, moved, overwritten or emptied under a running server. SQLite
// itself goes on committing to a file that no longer has a name, and leaves a log that would be replayed into whatever
// took its place.
import { closeSync, openSync, readSync, realpathSync, rmSync, statSync, truncateSync } from "node:fs";
import type Sqlite from "better-sqlite3";
import { backupName, copyDatabase } from "./backup.ts";

/** Where a database's header says which journal it uses. A running server's differs from a backup's. */
const JOURNAL_OFFSET = 18;
/** Of the magic number that begins a write-ahead log. */
const LOG_FIRST_BYTE = 0x37;
const WHILE_RUNNING = "while the server was running";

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
  const [descriptor, logDescriptor] = [openSync(file, "r"), openSync(log, "r")];
  const journal = byteAt(descriptor, JOURNAL_OFFSET);
  const isOverwritten = () => byteAt(descriptor, JOURNAL_OFFSET) !== journal;
  const hasLogHeader = () => byteAt(logDescriptor, 0) === LOG_FIRST_BYTE;
  /** A checkpoint may empty it too, but then SQLite knows. The second look is for a write that came in between. */
  const isLogEmptied = () => !hasLogHeader() && framesInLog(sqlite) > 0 && !hasLogHeader();
  let lost: DatabaseLost | undefined;

  /** What was committed is still in the files that SQLite has open. */
  const rescue = (): string => {
    try {
      sqlite.pragma("wal_checkpoint(truncate)");
      const copy = backupName(file, "rescued");
      copyDatabase(sqlite, copy);
      return `Everything that was confirmed is in ${copy}. Stop the server, and restore that before you start it again`;
    } catch {
      return "No copy of it could be made. Stop the server, and restore a backup before you start it again";
    }
  };

  const diagnose = (): string | undefined => {
    if (isOverwritten()) {
      // With an empty log, closing the connection has nothing to write into the new contents.
      if (isOurs(log)) truncateSync(log);
      return `${file} was overwritten ${WHILE_RUNNING}. What it held is lost. Restart the server`;
    }
    if (isLogEmptied()) {
      // A write since then has left a hole, which closing would copy into the database.
      if (isOurs(log)) truncateSync(log);
      return `${log} was emptied ${WHILE_RUNNING}. The commits that it held are lost. Stop the server, and run "menagerie audit"`;
    }
    const missing = [file, log].find((path) => !isOurs(path));
    return (
      missing && `${missing} was ${identityOf(missing) ? "replaced" : "deleted or moved"} ${WHILE_RUNNING}. ${rescue()}`
    );
  };

  return {
    look() {
      const cause = lost ? undefined : diagnose();
      if (cause) {
        lost = new DatabaseLost(cause);
        for (const path of [log, index]) if (isOurs(path)) rmSync(path, { force: true });
      }
      return lost;
    },
    close() {
      closeSync(descriptor);
      closeSync(logDescriptor);
    },
  };
}

function byteAt(descriptor: number, offset: number): number | undefined {
  const byte = Buffer.alloc(1);
  return readSync(descriptor, byte, 0, 1, offset) === 1 ? byte[0] : undefined;
}

function framesInLog(sqlite: Sqlite.Database): number {
  const [status] = sqlite.pragma("wal_checkpoint(noop)") as { log: number }[];
  return status?.log ?? 0;
}

function identityOf(path: string): string | undefined {
  const found = statSync(path, { bigint: true, throwIfNoEntry: false });
  return found && `${found.dev}:${found.ino}`;
}
