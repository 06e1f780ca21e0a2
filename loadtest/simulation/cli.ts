import type { Command } from "commander";
import { wholeNumber } from "../flags.ts";
import type { RunOptions } from "./run.ts";

export function registerSimulate(program: Command): void {
  program
    .command("simulate")
    .description("play the real game and store under seeded faults, and audit every commit")
    .option("--seed <number>", "the first seed", wholeNumber(0, 2_000_000_000), 1)
    .option("--seeds <count>", "how many seeds to run", wholeNumber(1, 1_000_000), 20)
    .option(
      "--ticks <count>",
      "how long each seed's faults last, in ticks of all its worlds",
      wholeNumber(1, 1_000_000),
      5000,
    )
    .option(
      "--total-ticks <count>",
      "in place of --seeds: run seeds until they add up to this many ticks",
      wholeNumber(1, 1_000_000_000),
    )
    .option("--trace", "print every request, answer and fault")
    .action(async (options: RunOptions) => {
      const { runSimulations } = await import("./run.ts");
      process.exitCode = await runSimulations(options);
    });
}
