import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Command } from "commander";
import { type Additions, NO_ADDITIONS } from "../content/additions.ts";
import { formatFault, loadContent } from "../content/load.ts";
import type { Extension } from "../embedding/api.ts";
import { messageOf, StartupError } from "../errors.ts";

export function registerCheck(program: Command): void {
  program
    .command("check")
    .description("validate the content of a data folder, and report every fault")
    .option("--data <folder>", "the data folder", "./data")
    .option("--extensions <modules...>", "JavaScript files that export the extensions which the server runs with")
    .option("--no-shipped", "check it as a server with shipped: false loads it")
    .action(async ({ data, extensions, shipped }: { data: string; extensions?: string[]; shipped: boolean }) => {
      const result = loadContent(data, { ...(extensions ? await additionsIn(extensions) : NO_ADDITIONS), shipped });
      if (!result.ok) {
        for (const fault of result.faults) console.error(formatFault(fault));
        console.error(`${result.faults.length} ${result.faults.length === 1 ? "fault" : "faults"}.`);
        process.exitCode = 1;
        return;
      }
      for (const warning of result.warnings ?? []) console.error(formatFault(warning));
      if (!existsSync(data))
        console.log(`There is no folder ${data}, so ${shipped ? "only the shipped content" : "nothing"} was checked.`);
      const { species, items, recipes, mobs, lootTables, worlds } = result.content;
      const parts = { species, items, recipes, mobs, "loot tables": lootTables, worlds };
      const counts = Object.entries(parts).map(([name, entries]) => `${entries.size} ${name}`);
      console.log(`No faults: ${counts.join(", ")}.`);
    });
}

/** Every exported object that has a name is taken for an extension. */
async function additionsIn(modules: string[]): Promise<Additions> {
  const extensions = new Set<Extension>();
  for (const path of modules) {
    const exported = await import(pathToFileURL(path).href).catch((error) => {
      throw new StartupError(`Cannot load ${path}: ${messageOf(error)}`);
    });
    const found = Object.values<Extension>(exported).filter((value) => typeof value === "object" && value?.name);
    if (found.length === 0) throw new StartupError(`${path} exports no extension.`);
    for (const extension of found) extensions.add(extension);
  }
  return (await import("../embedding/extensions.ts")).readExtensions([...extensions]).additions;
}
