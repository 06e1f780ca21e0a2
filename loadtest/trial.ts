// One load, from start to finish: start, join, warm up, measure, stop.
import { messageOf } from "../server/errors.ts";
import { measureAbuse } from "./abuse/measure.ts";
import type { Frames } from "./bare/frames.ts";
import { countError } from "./bots/tally.ts";
import type { LoadtestOptions } from "./options.ts";
import { type Phases, type Report, reportOf } from "./report/figures.ts";
import { Rig } from "./rig.ts";
import { SCENARIOS } from "./scenarios.ts";

/** Settles once every process that it started has ended. Given `bare`, the server is the bare room. */
export async function runTrial(options: LoadtestOptions, signal: AbortSignal, bare?: Frames): Promise<Report> {
  const { scenario, warmup, seconds = SCENARIOS[scenario].seconds } = options;
  const rig = new Rig(options, signal, bare);
  let twin: Rig | undefined;
  const measure = async (): Promise<Phases> => {
    if (SCENARIOS[scenario].hasAbusers) {
      twin = new Rig({ ...options, scenario: "spread", profile: undefined }, signal);
      return measureAbuse(rig, twin, { warmup, seconds }, signal);
    }
    const joining = await rig.join();
    return { joining, warming: await rig.watch(warmup, "Warming up"), measured: await rig.watch(seconds, "Measuring") };
  };
  const [outcome] = await Promise.allSettled([measure()]);
  const faults = (await Promise.all([rig.stop(), twin?.stop()])).filter((fault) => fault !== undefined);
  if (outcome.status === "rejected") {
    throw faults.length > 0 ? new Error([messageOf(outcome.reason), ...faults].join("\n")) : outcome.reason;
  }
  const { joining, measured, abuse } = outcome.value;
  const found = { errors: { ...measured.at(-1)?.bots.errors } };
  for (const [text, times] of Object.entries(abuse?.twin.at(-1)?.bots.errors ?? {})) countError(found, text, times);
  const saveFailures = (measured.at(-1)?.world.saveFailures ?? 0) - (joining[0]?.world.saveFailures ?? 0);
  if (saveFailures > 0) countError(found, "A save failed.", saveFailures);
  for (const fault of faults) countError(found, fault);
  return reportOf(scenario, outcome.value, found.errors);
}
