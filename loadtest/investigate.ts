// All that is asked about one server: a trial or a search, and the bare room.
import { availableParallelism, cpus } from "node:os";
import type { LoadtestOptions } from "./options.ts";
import { BARS, type Findings, type Report, type TrialResult } from "./report/figures.ts";
import { clearProgress, trialLine } from "./report/summary.ts";
import { nextLoad } from "./search.ts";
import { round } from "./statistics.ts";
import { runTrial } from "./trial.ts";

/** The bare room has nothing to settle into, and its load is even. */
const BARE = { warmup: 3, seconds: 10 };

/** `isNear` says that a search starts from an earlier one's answer. */
export async function investigate(options: LoadtestOptions, signal: AbortSignal, isNear = false): Promise<Findings> {
  const findings: Findings = {
    ...(options.findMax ? await search(options, options.findMax, isNear, signal) : await runTrial(options, signal)),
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
  const { serverCpuPercent: cpuPercent, ticksPerSecond, patchesPerSecond, bytesPerOwnerPerSecond } = bare;
  const cpuOverBare = round(serverCpuPercent / cpuPercent, 2);
  return { ...findings, bare: { cpuPercent, ticksPerSecond, patchesPerSecond, bytesPerOwnerPerSecond, cpuOverBare } };
}

/** Resolves to the report of the largest load that held, or of the smallest that was tried if none did. */
async function search(options: LoadtestOptions, percent: number, isNear: boolean, signal: AbortSignal) {
  const { bar } = options;
  const held = (report: Report | TrialResult | undefined) => report?.[BARS[bar]] === true;
  const trials: TrialResult[] = [];
  let best: Report | undefined;
  for (let asked = options.owners; ; ) {
    const report = await runTrial({ ...options, owners: asked }, signal);
    const { holds, holdsOnLatency, ticksPerSecond, tickP99Ms, latencyP99Ms, thinningStep } = report;
    const { serverCpuPercent, botsAreLimit, errors } = report;
    const pace = { ticksPerSecond, tickP99Ms, latencyP99Ms, thinningStep };
    const trial = { asked, holds, holdsOnLatency, ...pace, serverCpuPercent, botsAreLimit, errors };
    trials.push(trial);
    clearProgress();
    console.error(trialLine(trial, bar));
    if (!best || !held(best) || held(report)) best = report;
    const tried = trials.map((each) => ({ asked: each.asked, holds: held(each) }));
    const next = nextLoad(tried, percent, isNear ? 1 + percent / 100 : undefined);
    if (next === undefined) return { ...best, bar, maxOwners: held(best) ? best.owners : 0, trials };
    asked = next;
  }
}
