// This checkout's server and another's, by turns, under the same bots.
import { checkoutAt, THIS_CHECKOUT } from "./checkout.ts";
import { investigate } from "./investigate.ts";
import type { LoadtestOptions } from "./options.ts";
import { type Comparison, comparisonOf, type Round, runLine } from "./report/comparison.ts";
import { clearProgress } from "./report/summary.ts";
import { SCENARIOS } from "./scenarios.ts";

export async function compare(options: LoadtestOptions, folder: string, signal: AbortSignal): Promise<Comparison> {
  const sides = {
    ours: { ...options, checkout: THIS_CHECKOUT },
    theirs: { ...options, checkout: checkoutAt(folder), owners: options.againstOwners ?? options.owners },
  };
  if (SCENARIOS[options.scenario].hasAbusers && sides.theirs.checkout.isFirstRelease) {
    throw new Error(`${folder} lacks the operations that prepare the abusers.`);
  }
  const rounds: Round[] = [];
  const run = async (side: keyof Round) => {
    const found = rounds.at(-1)?.[side].maxOwners;
    const findings = await investigate({ ...sides[side], ...(found && { owners: found }) }, signal, Boolean(found));
    clearProgress();
    console.error(runLine(rounds.length, side, findings));
    return findings;
  };
  while (rounds.length < options.rounds) {
    // Each comes first by turns, so that a drift in the machine's speed favours neither.
    if (rounds.length % 2 === 0) rounds.push({ theirs: await run("theirs"), ours: await run("ours") });
    else rounds.push({ ours: await run("ours"), theirs: await run("theirs") });
  }
  return comparisonOf(folder, rounds);
}
