// The load test command: it runs what was asked for, prints the report, and bears being interrupted.
import { constants as access, accessSync, statSync, writeFileSync } from "node:fs";
import { constants } from "node:os";
import { dirname } from "node:path";
import { messageOf } from "../server/errors.ts";
import { compare } from "./compare.ts";
import { investigate } from "./investigate.ts";
import type { LoadtestOptions } from "./options.ts";
import { summaryOfComparison } from "./report/comparison.ts";
import { pageOf } from "./report/page.ts";
import { clearProgress, summaryOf } from "./report/summary.ts";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Resolves to the exit code, once every process that it started has ended. */
export async function runLoadtest(options: LoadtestOptions): Promise<number> {
  const interruption = new AbortController();
  const interrupt = (name: NodeJS.Signals) => interruption.abort(name);
  for (const name of STOP_SIGNALS) process.on(name, interrupt);
  const { signal } = interruption;
  try {
    if (options.against) {
      const comparison = await compare(options, options.against, signal).finally(clearProgress);
      signal.throwIfAborted();
      console.log(options.json ? JSON.stringify(comparison) : summaryOfComparison(comparison));
      return comparison.errors > 0 ? 1 : 0;
    }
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
