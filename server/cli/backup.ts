import { join } from "node:path";
import type { Command } from "commander";
import { messageOf, StartupError } from "../errors.ts";
import { backupName, copyDatabase } from "../store/backup.ts";

export function registerBackup(program: Command): void {
  program
    .command("backup")
    .description("take a consistent copy of the database, whether the server is running or not")
    .option("--data <folder>", "the data folder", "./data")
    .option("--to <file>", "where to write it (default: a new file in <data>/backups)")
    .hook("preAction", refusePostgres)
    .action(async ({ data, to }: { data: string; to?: string }) => {
      const { openForReading } = await import("../store/database.ts");
      const file = join(data, "pets.db");
      const source = openForReading(file).$client;
      const target = to ?? backupName(file);
      explained("No backup was made", () => copyDatabase(source, target));
      source.close();
      console.log(target);
    });

  program
    .command("restore")
    .description("put a backup in the database's place; the server must be stopped")
    .argument("<backup>", "the backup file")
    .option("--data <folder>", "the data folder", "./data")
    .hook("preAction", refusePostgres)
    .action(async (backup: string, { data }: { data: string }) => {
      const { restoreBackup } = await import("../store/restore.ts");
      const aside = explained("Nothing was restored", () => restoreBackup(backup, join(data, "pets.db")));
      console.log(`Restored ${backup}.${aside ? ` The database that it replaced is now ${aside}.` : ""}`);
    });
}

/** A game that has moved to PostgreSQL leaves its old file behind, and a copy of that would pass for a backup. */
function refusePostgres(): void {
  if (!process.env.MENAGERIE_DATABASE_URL) return;
  throw new StartupError("MENAGERIE_DATABASE_URL is set, and this is for SQLite. Use pg_dump and pg_restore.");
}

function explained<T>(outcome: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof StartupError ? error : new StartupError(`${outcome}: ${messageOf(error)}.`);
  }
}
