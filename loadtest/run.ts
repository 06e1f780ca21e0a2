// The load test command: one trial or a search, the bare room if it is asked for, and the reports.
import { constants as access, accessSync, statSync, writeFileSync } from "node:fs";
import { availableParallelism, constants, cpus } from "node:os";
import { dirname } from "node:path";
import { messageOf } from "../server/errors.ts";
import type { LoadtestOptions } from "./options.ts";
import type { Findings, Report } from "./report/figures.ts";
import { pageOf } from "./report/page.ts";
import { clearProgress, summaryOf, trialLine } from "./report/summary.ts";
import { nextLoad } from "./search.ts";
import { round } from "./statistics.ts";
import { runTrial } from "./trial.ts";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** The bare room has nothing to settle into, and its load is even. */
const BARE = { warmup: 3, seconds: 10 };

/** Resolves to the exit code, once every process that it started has ended. */
export async function runLoadtest(options: LoadtestOptions): Promise<number> {
  const interruption = new AbortController();
  const interrupt = (name: NodeJS.Signals) => interruption.abort(name);
  for (const name of STOP_SIGNALS) process.on(name, interrupt);
  const { signal } = interruption;
  try {
    if (options.html) checkWritable(options.html);
    const findings = await investigate(options, signal).finally(clearProgress);
    signal.throwIfAborted();
    console.log(options.json ? JSON.stringify(findings) : summaryOf(findings));
    if (options.html) writeFileSync(options.html, pageOf(findings));
    return findings.errors > 0 ? 1 : 0;
  } catch (error) {
    console.error(signal.aborted ? "Interrupted." : `The load test stopped. ${messageOf(error)}`);
    return signal.aborted ? 128 + constants.signals[signal.reason as NodeJS.Signals] : 1;
  } finally {
    for (const name of STOP_SIGNALS) process.off(name, interrupt);
  }
}

async function investigate(options: LoadtestOptions, signal: AbortSignal): Promise<Findings> {
  const findings: Findings = {
    ...(options.findMax ? await search(options, options.findMax, signal) : await runTrial(options, signal)),
    ...(!options.url && { encoding: options.encoding ?? "direct" }),
    machine: `${cpus()[0]?.model.trim() ?? "Unknown CPU"}, ${availableParallelism()} cores, Node ${process.versions.node}`,
  };
  if (!options.bare) return findings;
  const { owners, transport, frames, seconds, serverCpuPercent } = findings;
  const lengths = {
    warmup: Math.min(BARE.warmup, options.warmup),
    seconds: Math.min(BARE.seconds, Math.ceil(seconds)),
  };
  const bare = await runTrial({ ...options, ...lengths, owners, transport, scenario: "spread" }, signal, frames);
  if (bare.errors > 0) throw new Error(`The bare room had errors: ${Object.keys(bare.errorCounts).join(" ")}`);
  const { serverCpuPercent: cpuPercent, ticksPerSecond, bytesPerOwnerPerSecond } = bare;
  const cpuOverBare = round(serverCpuPercent / cpuPercent, 2);
  return { ...findings, bare: { cpuPercent, ticksPerSecond, bytesPerOwnerPerSecond, cpuOverBare } };
}

/** Resolves to the report of the largest load that held, or of the smallest that was tried if none did. */
async function search(options: LoadtestOptions, percent: number, signal: AbortSignal) {
  const trials: NonNullable<Findings["trials"]> = [];
  let best: Report | undefined;
  for (let asked = options.owners; ; ) {
    const report = await runTrial({ ...options, owners: asked }, signal);
    const { holds, ticksPerSecond, tickP99Ms, serverCpuPercent, botsAreLimit, errors } = report;
    const trial = { asked, holds, ticksPerSecond, tickP99Ms, serverCpuPercent, botsAreLimit, errors };
    trials.push(trial);
    clearProgress();
    console.error(trialLine(trial));
    if (!best?.holds || holds) best = report;
    const next = nextLoad(trials, percent);
    if (next === undefined) return { ...best, maxOwners: best.holds ? best.owners : 0, trials };
    asked = next;
  }
}

/** Before the run, so that a mistyped path does not cost its result. */
function checkWritable(file: string): void {
  try {
    const existing = statSync(file, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw new Error("it is a folder");
    accessSync(existing ? file : dirname(file), access.W_OK);
  } catch (error) {
    throw new Error(`Cannot write the report to ${file}: ${messageOf(error)}.`);
  }
}
