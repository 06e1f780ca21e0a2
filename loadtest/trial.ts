// One load on one server, from start to finish: start, join, warm up, measure, stop.
import { setTimeout as sleep } from "node:timers/promises";
import { fetchCatalog } from "../client-sdk/http.ts";
import { ABUSES } from "./abuse/abuses.ts";
import { Cast } from "./abuse/cast.ts";
import type { Frames } from "./bare/frames.ts";
import { defaultProcesses, Swarm } from "./bots/swarm.ts";
import { countError, type Plan } from "./bots/tally.ts";
import { readStatus, type Target } from "./operator.ts";
import type { LoadtestOptions } from "./options.ts";
import { OwnServer } from "./own-server.ts";
import { figuresOf, type Phases, type Report, reportOf, type Sample } from "./report/figures.ts";
import { errorLines, progressLine, showProgress } from "./report/summary.ts";
import { SCENARIOS } from "./scenarios.ts";

interface Trial {
  target: Target;
  world: string;
  swarm: Swarm;
  signal: AbortSignal;
}

const JOIN_POLLS_PER_SECOND = 10;
/** Longer than any one step of a join takes to time out. */
const JOIN_STALL_MS = 60_000;

/** Settles once every process that it started has ended. Given `bare`, the server is the bare room. */
export async function runTrial(options: LoadtestOptions, signal: AbortSignal, bare?: Frames): Promise<Report> {
  const {
    owners,
    scenario,
    ramp,
    processes = defaultProcesses(owners),
    seconds = SCENARIOS[scenario].seconds,
  } = options;
  const server = options.url ? undefined : new OwnServer(options, bare);
  let swarm: Swarm | undefined;
  const measure = async (): Promise<Phases> => {
    const target = server ? await server.ready() : { url: options.url ?? "", adminToken: options.adminToken ?? "" };
    const world = server ? SCENARIOS[scenario].world : await chooseWorld(target, options.world);
    signal.throwIfAborted();
    const plan = { ...target, world, owners, scenario, ramp, bare, checkout: options.checkout };
    swarm = new Swarm(plan, processes);
    const trial = { target, world, swarm, signal };
    const joining = await watchJoins(trial, owners, ramp);
    const warming = await watch(trial, "Warming up", options.warmup);
    const measured = await watch(trial, "Measuring", seconds);
    if (!SCENARIOS[scenario].hasAbusers) return { joining, warming, measured };
    const abused = await watchAbuse(trial, plan, options.warmup, seconds);
    return {
      joining,
      warming: [...warming, ...measured.slice(1)],
      measured: abused.samples,
      abuse: { calm: measured, counts: abused.counts },
    };
  };
  const [outcome] = await Promise.allSettled([measure()]);
  await swarm?.stop();
  const serverFault = await server?.stop();
  if (outcome.status === "rejected") {
    const { reason } = outcome;
    throw serverFault ? new Error(`${reason instanceof Error ? reason.message : reason}\n${serverFault}`) : reason;
  }
  const { joining, measured } = outcome.value;
  const found = { errors: { ...measured.at(-1)?.bots.errors } };
  const saveFailures = (measured.at(-1)?.world.saveFailures ?? 0) - (joining[0]?.world.saveFailures ?? 0);
  if (saveFailures > 0) countError(found, "A save failed.", saveFailures);
  if (serverFault) countError(found, serverFault);
  return reportOf(scenario, outcome.value, found.errors);
}

async function watchAbuse(trial: Trial, plan: Plan, warmup: number, seconds: number) {
  const ending = new AbortController();
  const cast = new Cast(plan, AbortSignal.any([trial.signal, ending.signal]));
  try {
    showProgress("Preparing the abusers");
    const plays = await Promise.all(ABUSES.map((prepare) => prepare(cast)));
    for (const play of plays) void play();
    await watch(trial, "Warming up the abusers", warmup);
    const samples = await watch(trial, "Measuring with abusers", seconds);
    if (!cast.isWhole) throw new Error("An abuser lost their connection, so not all of the abuse was measured.");
    return { samples, counts: cast.counts };
  } finally {
    ending.abort();
    await cast.leave();
  }
}

/** Also finds a wrong address or token before any bot is started. */
async function chooseWorld(target: Target, asked: string | undefined): Promise<string> {
  await readStatus(target);
  const { worlds, defaultWorld } = await fetchCatalog(target.url);
  const world = (asked ?? defaultWorld).toLowerCase();
  if (worlds.some(({ id }) => id === world)) return world;
  throw new Error(`The server has no world "${asked}". It has: ${worlds.map(({ id }) => id).join(", ")}.`);
}

/** From just before the first join until every owner is in or has failed. */
async function watchJoins(trial: Trial, owners: number, ramp: number): Promise<Sample[]> {
  const { swarm, signal } = trial;
  const samples = [await takeSample(trial, true)];
  swarm.play();
  let progress = { settled: -1, at: 0 };
  for (let poll = 1; ; poll++) {
    await sleep(1000 / JOIN_POLLS_PER_SECOND, undefined, { signal });
    const { joined, failedToJoin, errors } = await swarm.tally();
    const settled = joined + failedToJoin;
    const done = settled >= owners;
    if (done && joined === 0) throw new Error(["Nobody could join:", ...errorLines(errors)].join("\n"));
    if (done || poll % JOIN_POLLS_PER_SECOND === 0) {
      showProgress(`Joining: ${joined} of ${owners} owners${failedToJoin > 0 ? `, ${failedToJoin} failed` : ""}`);
      samples.push(await takeSample(trial, !done));
    }
    if (done) return samples;
    if (settled > progress.settled) progress = { settled, at: Date.now() };
    else if (Date.now() - progress.at > JOIN_STALL_MS + (1000 * ramp) / owners) {
      throw new Error(`Joining stalled at ${joined} of ${owners}.`);
    }
  }
}

/** One sample at the start, and one at the end of each second. */
async function watch(trial: Trial, phase: string, seconds: number): Promise<Sample[]> {
  const samples = [await takeSample(trial)];
  const startedAt = performance.now();
  // A server that is slow to answer makes for fewer samples, not a longer run.
  for (let second = 1; second <= seconds; second = Math.floor((performance.now() - startedAt) / 1000 + 1.5)) {
    await sleep(Math.max(0, startedAt + second * 1000 - performance.now()), undefined, { signal: trial.signal });
    samples.push(await takeSample(trial));
    showProgress(`${phase} ${second}/${seconds} s: ${progressLine(figuresOf(samples.slice(-2)))}`);
  }
  return samples;
}

/** A world opens with its first join. */
async function takeSample({ target, world: id, swarm }: Trial, mayBeUnopened = false): Promise<Sample> {
  const [{ worlds, ...server }, bots] = await Promise.all([readStatus(target), swarm.tally()]);
  const world = worlds.find((open) => open.id === id);
  if (!world && !mayBeUnopened) throw new Error(`The world "${id}" has closed.`);
  const unopened = { id, ticks: 0, lostTicks: 0, recentTickMs: [], mobs: 0, pickups: 0, kills: 0 };
  return { server, world: world ?? { ...unopened, saves: 0, saveFailures: 0 }, bots };
}
