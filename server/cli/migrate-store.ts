import { join } from "node:path";
import type { Command } from "commander";
import { databaseOption } from "./options.ts";
import { keepHeapSmall } from "./small-heap.ts";

export function registerMigrateStore(program: Command): void {
  program
    .command("migrate-store")
    .description("copy the SQLite database into a new PostgreSQL one, and verify the copy; the server must be stopped")
    .option("--data <folder>", "the data folder", "./data")
    .addOption(databaseOption().makeOptionMandatory())
    .hook("preAction", keepHeapSmall)
    .action(async ({ data, databaseUrl }: { data: string; databaseUrl: string }) => {
      const { moveToPostgres } = await import("../store/move.ts");
      const file = join(data, "pets.db");
      const { counts, faults } = await moveToPostgres(file, databaseUrl);
      for (const [table, count] of Object.entries(counts)) console.log(`${String(count).padStart(9)}  ${table}`);
      for (const fault of faults) console.log(`Copied as it was: ${fault}`);
      console.log(`Every row was copied and read back the same. ${file} is no longer needed, and has been kept.`);
    });
}
