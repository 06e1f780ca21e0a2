import { type Command, InvalidArgumentError, Option } from "commander";
import { parseThinning } from "../server/cli/serve.ts";
import { TRANSPORTS } from "../shared/protocol/status.ts";
import { wholeNumber } from "./flags.ts";
import { type LoadtestOptions, MAX_OWNERS } from "./options.ts";
import type { Bar } from "./report/figures.ts";
import { SCENARIOS } from "./scenarios.ts";

const MAX_SECONDS = 3600;

export function registerLoadtest(program: Command): void {
  const ownServer = (flags: string, description: string) => new Option(flags, description).conflicts("url");
  program
    .command("loadtest")
    .description("play the reference workload with bots, and report what the server held")
    .addOption(new Option("--scenario <name>", "how they play").choices(Object.keys(SCENARIOS)).default("spread"))
    .option("--owners <count>", "how many bots play (default: by scenario)", wholeNumber(1, MAX_OWNERS))
    .option("--seconds <count>", "how long to measure (default: by scenario)", wholeNumber(1, MAX_SECONDS))
    .option("--warmup <seconds>", "how long all play before measuring begins", wholeNumber(0, MAX_SECONDS), 10)
    .option("--ramp <seconds>", "spread the joins over this long", wholeNumber(0, MAX_SECONDS), 0)
    .addOption(
      new Option("--find-max [percent]", "search from --owners for the largest load that holds, to this precision")
        .preset("5")
        .argParser(wholeNumber(1, 100)),
    )
    .addOption(
      new Option("--bar <name>", "whether that search goes by the tick's p99 or by the input latency's")
        .choices(["tick", "latency"] satisfies Bar[])
        .default("tick"),
    )
    .option("--processes <count>", "how many processes run the bots (default: by owners and cores)", wholeNumber(1, 64))
    .option("--json", "print the report as JSON")
    .option("--html <file>", "also write the report as a page with charts")
    .addOption(ownServer("--transport <name>", "the server's WebSocket library").choices(TRANSPORTS))
    .addOption(ownServer("--encoding <name>", "`stock` is Colyseus's StateView encoding").choices(["direct", "stock"]))
    .addOption(ownServer("--thinning <auto|off|step>", "how the server thins out its updates").argParser(parseThinning))
    .addOption(ownServer("--bare", "then compare with a room that moves the same frames and runs no game"))
    .addOption(ownServer("--profile <folder>", "write the server's CPU profiles there"))
    .addOption(ownServer("--against <folder>", "take turns with another built checkout's server").conflicts("html"))
    .option("--rounds <count>", "how many turns each takes", wholeNumber(1, 100), 3)
    .option(
      "--against-owners <count>",
      "how many bots play on the other (default: --owners)",
      wholeNumber(1, MAX_OWNERS),
    )
    .option("--url <url>", "a running server to test (default: start one)", httpUrl)
    .addOption(new Option("--admin-token <token>", "its operator token").env("MENAGERIE_ADMIN_TOKEN"))
    .option("--world <id>", "its world to play in (default: its default world)")
    .action(async (flags: Omit<LoadtestOptions, "owners">, command: Command) => {
      const options = { owners: SCENARIOS[flags.scenario].owners, ...flags };
      if (options.url && !options.adminToken) {
        command.error("error: --url needs the server's operator token, in --admin-token or MENAGERIE_ADMIN_TOKEN");
      }
      if (!options.url && (options.world || command.getOptionValueSource("adminToken") === "cli")) {
        command.error("error: --world and --admin-token describe a running server, so they need --url");
      }
      if (!options.against && (options.againstOwners || command.getOptionValueSource("rounds") === "cli")) {
        command.error("error: --rounds and --against-owners describe a comparison, so they need --against");
      }
      if (options.url && SCENARIOS[options.scenario].hasAbusers) {
        command.error(`error: --scenario ${options.scenario} spoils a world, so it runs only on a server of its own`);
      }
      // Thinning would hide what the abusers cost.
      if (SCENARIOS[options.scenario].hasAbusers) options.thinning ??= "off";
      // Loaded late, so that the other commands do not pay for it.
      const { runLoadtest } = await import("./run.ts");
      process.exitCode = await runLoadtest(options);
    });
}

function httpUrl(text: string): string {
  if (/^https?:\/\//.test(text) && URL.canParse(text)) return text.replace(/\/+$/, "");
  throw new InvalidArgumentError("It must be a URL such as http://127.0.0.1:2567.");
}
