import type { Command } from "commander";
import { THINNING_STEPS } from "../../shared/protocol/thinning.ts";
import { wholeNumber } from "../flags.ts";
import { MAX_OWNERS } from "../options.ts";
import { SCENARIOS } from "../scenarios.ts";
import type { ConsoleCostOptions } from "./console-cost.ts";
import type { BenchOptions } from "./run.ts";

const REFERENCE_OWNERS = 1000;

export function registerBench(program: Command): void {
  program
    .command("bench")
    .description("time the tick on the reference workload without sockets, with our encoding and with the stock one")
    .option("--owners <count>", "how many owners play (default: 1000, or 200 in the town)", wholeNumber(1, 20_000))
    .option("--ticks <count>", "how many ticks to measure", wholeNumber(1, 100_000), 400)
    .option("--warmup <ticks>", "how many to play first", wholeNumber(0, 100_000), 400)
    .option("--seed <number>", "decides everything that happens", wholeNumber(0, 2 ** 31 - 1), 1)
    .option("--no-stock", "leave out the stock encoding, which takes minutes, and ours without its slower far updates")
    .option("--party", "also play with three pets out that cast by themselves, and compare the cost for each pet")
    .option("--town", "play at the shipped overworld's spawn, with a companion each besides")
    .option("--thinning <step>", "thin the updates out to this step", wholeNumber(0, THINNING_STEPS.length - 1), 0)
    .option("--json", "print the report as JSON")
    .action(async (flags: Omit<BenchOptions, "owners"> & { json?: boolean }) => {
      const options = { owners: flags.town ? SCENARIOS.town.owners : REFERENCE_OWNERS, ...flags };
      // Loaded late, so that the other commands do not pay for it.
      const { compareWithParty, comparisonOf, runBench, summaryOf } = await import("./run.ts");
      if (options.party) {
        const both = await compareWithParty(options);
        console.log(options.json ? JSON.stringify(both) : comparisonOf(both));
        return;
      }
      const report = await runBench(options);
      console.log(options.json ? JSON.stringify(report) : summaryOf(report));
    });

  program
    .command("bench-console")
    .description("measure what an open console adds to the tick, as a ratio; prints JSON")
    .option("--owners <count>", "how many bots play", wholeNumber(1, MAX_OWNERS), 500)
    .option("--pairs <count>", "how many times to measure with and without it", wholeNumber(1, 100), 16)
    .option("--seconds <count>", "how long each measurement is", wholeNumber(1, 60), 5)
    .action(async (options: ConsoleCostOptions) => {
      // Exiting ends the server and the bots, which dying of the signal would not.
      for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => process.exit(1));
      const { measureConsoleCost } = await import("./console-cost.ts");
      console.log(JSON.stringify(await measureConsoleCost(options)));
    });
}
