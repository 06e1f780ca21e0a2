import { Command } from "commander";
import { wholeNumber } from "../flags.ts";
import { Violation } from "../simulation/books.ts";
import { runDungeonCrashTest } from "./dungeon.ts";
import { runCrashTest } from "./run.ts";

const { kills, untimed, dungeon } = new Command("test:crash")
  .description("Kill a server of its own with SIGKILL while bots raise and trade pets, and audit what is left")
  .option("--kills <count>", "how many times", wholeNumber(1, 1000), 50)
  .option("--untimed", "report the restart times and the progress lost without judging them, for a busy machine")
  .option("--dungeon", "kill the example dungeon, whose own rooms have pets, in place of our server")
  .parse()
  .opts<{ kills: number; untimed?: boolean; dungeon?: boolean }>();

// Exiting is what removes the server and its folder.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

const run = dungeon ? runDungeonCrashTest(kills).then(() => []) : runCrashTest(kills, !untimed);
const failures = await run.catch((error) => [error instanceof Violation ? error.message : error]);
for (const failure of failures) console.error("FAILED:", failure);
process.exit(failures.length === 0 ? 0 : 1);
