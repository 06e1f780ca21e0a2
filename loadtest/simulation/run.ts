// Many seeds, and the report on them.
import { neverDone, VALUABLE } from "./coverage.ts";
import { FAULTS } from "./faults.ts";
import { type SimulationOptions, simulate } from "./simulation.ts";

export interface RunOptions extends Pick<SimulationOptions, "wrapStore" | "tamper"> {
  seed: number;
  seeds: number;
  ticks: number;
  /** Runs seeds until they have had this many ticks between them, however many seeds that takes. */
  totalTicks?: number;
  trace?: boolean;
}

/** Replaying doubles a seed's cost. It goes by the seed, so that a failure's command checks the same things. */
const REPLAY_EVERY = 10;
const PROGRESS_EVERY = 50;
const MAX_FAILURES = 10;
/** A shorter run may miss a rare operation by chance. */
const TICKS_TO_COVER_ALL = 200_000;

/** Resolves to the exit code. */
export async function runSimulations({
  seed: first,
  seeds,
  ticks,
  totalTicks,
  trace,
  ...planted
}: RunOptions): Promise<number> {
  const totals = new Map<string, number>();
  const startedAt = performance.now();
  let [ran, failures] = [0, 0];
  const ticksRun = () => totals.get("ticks") ?? 0;
  const goesOn = () => (totalTicks === undefined ? ran < seeds : ticksRun() < totalTicks);
  for (; goesOn() && failures < MAX_FAILURES; ran++) {
    const seed = first + ran;
    const outcome = await simulate({
      ...planted,
      seed,
      ticks,
      replay: seed % REPLAY_EVERY === 0,
      trace: trace ? console.log : undefined,
    });
    for (const [what, times] of outcome.tally) totals.set(what, (totals.get(what) ?? 0) + times);
    if (seeds === 1 && totalTicks === undefined) console.log(`Trace digest: ${outcome.digest}`);
    if (outcome.failure) {
      failures++;
      console.log(`Seed ${seed} FAILED ${outcome.failure}`);
      console.log(`  Reproduce: menagerie simulate --seed ${seed} --seeds 1 --ticks ${ticks} --trace`);
    }
    if ((ran + 1) % PROGRESS_EVERY === 0) console.error(`${ran + 1} seeds, ${ticksRun()} ticks, ${failures} failed`);
  }

  const list = (names: string[]) => names.map((name) => `${name} ${totals.get(name) ?? 0}`).join(", ");
  const faults: string[] = FAULTS;
  const { user, system } = process.cpuUsage();
  console.log(`Faults: ${list(faults)}`);
  console.log(`Valuable operations: ${list(VALUABLE)}`);
  const others = [...totals.keys()].filter((name) => !faults.includes(name) && !VALUABLE.includes(name));
  console.log(`Also done: ${list(others.sort())}`);
  const missed = ticksRun() >= TICKS_TO_COVER_ALL ? neverDone(totals) : [];
  if (missed.length > 0) console.log(`FAILED: these valuable operations never succeeded: ${missed.join(", ")}.`);
  console.log(
    `Seeds ${first} to ${first + ran - 1}: ${ticksRun()} ticks, ${failures} failed, in ` +
      `${Math.round((performance.now() - startedAt) / 1000)} s (${Math.round((user + system) / 1e6)} s of CPU).`,
  );
  return failures + missed.length === 0 ? 0 : 1;
}
