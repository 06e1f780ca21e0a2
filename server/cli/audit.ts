import { join } from "node:path";
import type { Command } from "commander";
import { StartupError } from "../errors.ts";

export function registerAudit(program: Command): void {
  program
    .command("audit")
    .description("check the database's invariants, whether the server is running or not")
    .option("--data <folder>", "the data folder", "./data")
    .action(async ({ data }: { data: string }) => {
      const [{ isOutdated, openForReading }, { audit }] = await Promise.all([
        import("../store/database.ts"),
        import("../store/audit.ts"),
      ]);
      const db = openForReading(join(data, "pets.db"));
      if (isOutdated(db))
        throw new StartupError("The database is of an older format. Start the server once to migrate it.");
      const { players, pets, faults } = audit(db);
      db.$client.close();
      for (const fault of faults) console.log(fault);
      console.log(`Players: ${players}. Pets: ${pets}. Faults: ${faults.length}.`);
      if (faults.length > 0) process.exitCode = 1;
    });
}
