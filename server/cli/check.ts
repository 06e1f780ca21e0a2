import { existsSync } from "node:fs";
import type { Command } from "commander";
import { formatFault, loadContent } from "../content/load.ts";

export function registerCheck(program: Command): void {
  program
    .command("check")
    .description("validate the content of a data folder, and report every fault")
    .option("--data <folder>", "the data folder", "./data")
    .action(({ data }: { data: string }) => {
      const result = loadContent(data);
      if (!result.ok) {
        for (const fault of result.faults) console.error(formatFault(fault));
        console.error(`${result.faults.length} ${result.faults.length === 1 ? "fault" : "faults"}.`);
        process.exitCode = 1;
        return;
      }
      for (const warning of result.warnings ?? []) console.error(formatFault(warning));
      if (!existsSync(data)) console.log(`There is no folder ${data}, so only the shipped content was checked.`);
      const { species, items, recipes, mobs, lootTables, worlds } = result.content;
      const parts = { species, items, recipes, mobs, "loot tables": lootTables, worlds };
      const counts = Object.entries(parts).map(([name, entries]) => `${entries.size} ${name}`);
      console.log(`No faults: ${counts.join(", ")}.`);
    });
}
