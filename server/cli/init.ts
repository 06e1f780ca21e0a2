import type { Command } from "commander";
import { scaffold } from "../content/scaffold.ts";

export function registerInit(program: Command): void {
  program
    .command("init")
    .description("write editable copies of the shipped content, and JSON Schemas for editors")
    .option("--data <folder>", "the data folder", "./data")
    .option("--no-shipped", "start blank: write only the settings files, with shipped: false")
    .action(({ data, shipped }: { data: string; shipped: boolean }) => {
      try {
        const { written, kept } = scaffold(data, shipped);
        console.log(`Files written to ${data}: ${written.length}.`);
        if (kept.length > 0) console.log(`Left out, because the folder has its own: ${kept.length}.`);
        if (!shipped && kept.includes("config.json"))
          console.log('Add "shipped": false to its config, if it lacks that.');
        if (shipped)
          console.log("A copy overrides the shipped file even after an upgrade, so delete those that you do not edit.");
      } catch (error) {
        if (!(error instanceof Error && "syscall" in error)) throw error;
        console.error(`Cannot write to ${data}: ${error.message}`);
        process.exitCode = 1;
      }
    });
}
