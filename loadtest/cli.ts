import { type Command, InvalidArgumentError, Option } from "commander";
import type { LoadtestOptions } from "./run.ts";

const MAX_OWNERS = 10_000;
const MAX_SECONDS = 3600;

export function registerLoadtest(program: Command): void {
  program
    .command("loadtest")
    .description("Play the reference workload with bots, and report what the server held")
    .option("--owners <count>", "how many bots play", wholeNumber(1, MAX_OWNERS), 50)
    .option("--seconds <count>", "how long to measure", wholeNumber(1, MAX_SECONDS), 30)
    .option("--warmup <seconds>", "how long all play before measuring begins", wholeNumber(0, MAX_SECONDS), 10)
    .option("--processes <count>", "how many processes run the bots (default: by owners and cores)", wholeNumber(1, 64))
    .option("--json", "print the report as JSON")
    .option("--url <url>", "a running server to test (default: start one)", httpUrl)
    .addOption(new Option("--admin-token <token>", "its operator token").env("MENAGERIE_ADMIN_TOKEN"))
    .option("--world <id>", "its world to play in (default: its default world)")
    .action(async (options: LoadtestOptions, command: Command) => {
      if (options.url && !options.adminToken) {
        command.error("error: --url needs the server's operator token, in --admin-token or MENAGERIE_ADMIN_TOKEN");
      }
      if (!options.url && (options.world || command.getOptionValueSource("adminToken") === "cli")) {
        command.error("error: --world and --admin-token describe a running server, so they need --url");
      }
      // Loaded late, so that the other commands do not pay for it.
      const { runLoadtest } = await import("./run.ts");
      process.exitCode = await runLoadtest(options);
    });
}

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

function httpUrl(text: string): string {
  if (/^https?:\/\//.test(text) && URL.canParse(text)) return text.replace(/\/+$/, "");
  throw new InvalidArgumentError("It must be a URL such as http://127.0.0.1:2567.");
}
