import { type Command, InvalidArgumentError } from "commander";
import { loadPetFile } from "./trial/load.ts";
import { formatTrial } from "./trial/report.ts";
import type { TrialOptions } from "./trial/run.ts";

function numberFrom(min: number, max: number, isWhole = true): (text: string) => number {
  return (text) => {
    const number = Number(text);
    if (number >= min && number <= max && (!isWhole || Number.isInteger(number))) return number;
    throw new InvalidArgumentError(`It must be a ${isWhole ? "whole " : ""}number from ${min} to ${max}.`);
  };
}

export function registerTry(program: Command): void {
  program
    .command("try")
    .description("run a scripted pet in a headless world, and show what it does and why")
    .argument("<file>", "a species file, or a file of pets keyed by code")
    .requiredOption("--event <names>", "the event; several, with commas between, happen in turn")
    .option("--subject <subject>", "the mob, block, item, chat line or command that it is about")
    .option("--times <count>", "how often it happens", numberFrom(1, 100_000), 1)
    .option("--every <seconds>", "the game time from one to the next", numberFrom(0.05, 3600, false), 1)
    .option("--pet <code>", "which pet, if the file has several")
    .option("--level <level>", "the level that it starts at", numberFrom(1, 1000), 1)
    .option("--set <name=value>", "a variable's starting value; can be repeated", (each, all: string[] = []) => [
      ...all,
      each,
    ])
    .option("--seed <seed>", "for its chances", numberFrom(0, 2 ** 32 - 1), 1)
    .option("--data <folder>", "the data folder with the items and settings that it needs; default: the file's own")
    .option("--no-shipped", "load it as a server with shipped: false does")
    .option("--json", "print the outcome as JSON")
    .action(
      async (
        file: string,
        options: TrialOptions & { pet?: string; data?: string; shipped: boolean; json?: boolean },
      ) => {
        const { content, species, warnings } = loadPetFile(file, options);
        for (const warning of warnings) console.error(warning);
        // It brings SQLite and its query builder, which a running server would otherwise hold on both of its threads.
        const { runTrial } = await import("./trial/run.ts");
        const trial = runTrial(content, species, options);
        console.log(options.json ? JSON.stringify(trial, null, 2) : formatTrial(trial));
        if (trial.failure) process.exitCode = 1;
      },
    );
}
