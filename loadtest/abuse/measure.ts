// The same owners without abusers, and then with them. What abusers leave behind cannot be cleared, so the windows
// cannot alternate. Instead a twin server, which nobody abuses, shows how the machine's speed changed between them.
import type { Phases } from "../report/figures.ts";
import { showProgress } from "../report/summary.ts";
import type { Rig } from "../rig.ts";
import { ABUSES, bigWorld, spillDirt } from "./abuses.ts";
import { Cast } from "./cast.ts";

type Lengths = Record<"warmup" | "seconds", number>;

export async function measureAbuse(
  rig: Rig,
  twin: Rig,
  { warmup, seconds }: Lengths,
  signal: AbortSignal,
): Promise<Phases> {
  const watchBoth = (phase: string) => Promise.all([rig.watch(seconds, phase), twin.watch(seconds)]);
  // Neither may be left starting its bots while the other's failure stops them both.
  const joins = [rig.join(), twin.join()] as const;
  await Promise.allSettled(joins);
  const [joining] = await Promise.all(joins);
  const warming = await rig.watch(warmup, "Warming up");
  const [calm, twinCalm] = await watchBoth("Measuring");

  const ending = new AbortController();
  const cast = new Cast(rig.plan, AbortSignal.any([signal, ending.signal]));
  try {
    showProgress("Opening the big world");
    const playBigWorld = await bigWorld(cast);
    showProgress("Preparing the abusers");
    const plays = await Promise.all(ABUSES.map((prepare) => prepare(cast)));
    await spillDirt(cast);
    for (const play of [playBigWorld, ...plays]) void play();
    await rig.watch(warmup, "Warming up the abusers");
    const [measured, twinMeasured] = await watchBoth("Measuring with abusers");
    if (!cast.isWhole) throw new Error("An abuser lost their connection, so not all of the abuse was measured.");
    const abuse = { calm, twinCalm, twin: twinMeasured, counts: cast.counts };
    return { joining, warming: [...warming, ...calm.slice(1)], measured, abuse };
  } finally {
    ending.abort();
    await cast.leave();
  }
}
