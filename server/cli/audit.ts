import { join } from "node:path";
import type { Command } from "commander";
import { StartupError } from "../errors.ts";
import type { Audit } from "../store/audit.ts";
import { databaseOption } from "./options.ts";
import { keepHeapSmall } from "./small-heap.ts";

export function registerAudit(program: Command): void {
  program
    .command("audit")
    .description("check the database's invariants, whether the server is running or not")
    .option("--data <folder>", "the data folder", "./data")
    .addOption(databaseOption())
    .hook("preAction", keepHeapSmall)
    .action(async ({ data, databaseUrl }: { data: string; databaseUrl?: string }) => {
      const { players, pets, faults } = databaseUrl
        ? await (await import("../store/postgres/whole.ts")).auditPostgres(databaseUrl)
        : await auditFile(join(data, "pets.db"));
      for (const fault of faults) console.log(fault);
      console.log(`Players: ${players}. Pets: ${pets}. Faults: ${faults.length}.`);
      if (faults.length > 0) process.exitCode = 1;
    });
}

async function auditFile(file: string): Promise<Audit> {
  const { isOutdated, openForReading } = await import("../store/database.ts");
  const { audit } = await import("../store/audit.ts");
  const db = openForReading(file);
  try {
    if (isOutdated(db))
      throw new StartupError("The database is of an older format. Start the server once to migrate it.");
    return audit(db);
  } finally {
    db.$client.close();
  }
}
