import type { Command } from "commander";
import { type Fault, formatFault } from "../content/fault.ts";
import { type ImportResult, importFile } from "../content/import/import.ts";

const REFUSALS = {
  source: "Nothing was written.",
  dataFolder: "Nothing was written: correct the data folder first.",
  conflict: "Nothing was written. With --force, the import's values replace these.",
  outcome: "Nothing was written: the import would leave the data folder with these faults.",
};

export function registerImport(program: Command): void {
  program
    .command("import")
    .description("bring a file of Pets+, SP Pets, MoPets or KyuubiSoft Pets into the data folder")
    .argument("<file>", "the file to import")
    .option("--data <folder>", "the data folder", "./data")
    .option("--force", "replace values that the data folder has set differently", false)
    .action((file: string, { data, force }: { data: string; force: boolean }) => {
      try {
        report(importFile(file, data, force));
      } catch (error) {
        if (!(error instanceof Error && "syscall" in error)) throw error;
        console.error(`Cannot write to ${data}: ${error.message}`);
        process.exitCode = 1;
      }
    });
}

function report(result: ImportResult): void {
  if (!result.ok) {
    console.error([...result.faults.map(formatFault), REFUSALS[result.reason]].join("\n"));
    process.exitCode = 1;
    return;
  }
  console.log(`Read as ${result.format} ${result.isCopy ? "pets" : "settings"}.`);
  for (const file of result.written) console.log(`Wrote ${file}`);
  if (result.written.length === 0) console.log("No file needed changing.");
  list("Replaced:", result.replaced);
  list("Not carried over as it was:", result.notes);
}

function list(heading: string, faults: readonly Fault[]): void {
  if (faults.length > 0) console.log([heading, ...faults.map(formatFault)].join("\n"));
}
