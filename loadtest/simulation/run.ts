// Many seeds, and the report on them.
import { FAULTS } from "./faults.ts";
import { type SimulationOptions, simulate } from "./simulation.ts";

export interface RunOptions extends Pick<SimulationOptions, "wrapStore" | "tamper"> {
  seed: number;
  seeds: number;
  ticks: number;
  trace?: boolean;
}

/** Replaying doubles a seed's cost. It goes by the seed, so that a failure's command checks the same things. */
const REPLAY_EVERY = 10;
const PROGRESS_EVERY = 50;
const MAX_FAILURES = 10;

/** Resolves to the exit code. */
export async function runSimulations({ seed: first, seeds, ticks, trace, ...planted }: RunOptions): Promise<number> {
  const totals = new Map<string, number>();
  const startedAt = performance.now();
  let [ran, failures] = [0, 0];
  for (; ran < seeds && failures < MAX_FAILURES; ran++) {
    const seed = first + ran;
    const outcome = await simulate({
      ...planted,
      seed,
      ticks,
      replay: seed % REPLAY_EVERY === 0,
      trace: trace ? console.log : undefined,
    });
    for (const [what, times] of outcome.tally) totals.set(what, (totals.get(what) ?? 0) + times);
    if (seeds === 1) console.log(`Trace digest: ${outcome.digest}`);
    if (outcome.failure) {
      failures++;
      console.log(`Seed ${seed} FAILED ${outcome.failure}`);
      console.log(`  Reproduce: menagerie simulate --seed ${seed} --seeds 1 --ticks ${ticks} --trace`);
    }
    if ((ran + 1) % PROGRESS_EVERY === 0) console.error(`${ran + 1} of ${seeds} seeds, ${failures} failed`);
  }

  const list = (names: string[]) => names.map((name) => `${name} ${totals.get(name) ?? 0}`).join(", ");
  const faults: string[] = FAULTS;
  const { user, system } = process.cpuUsage();
  console.log(`Faults: ${list(faults)}`);
  console.log(`Done: ${list([...totals.keys()].filter((name) => !faults.includes(name)).sort())}`);
  console.log(
    `Seeds ${first} to ${first + ran - 1}: ${totals.get("ticks") ?? 0} ticks, ${failures} failed, in ` +
      `${Math.round((performance.now() - startedAt) / 1000)} s (${Math.round((user + system) / 1e6)} s of CPU).`,
  );
  return failures === 0 ? 0 : 1;
}
