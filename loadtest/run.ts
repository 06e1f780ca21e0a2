// A load test from start to finish: start, join, warm up, measure, stop, report.
import { constants } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { fetchCatalog } from "../client-sdk/http.ts";
import { readStatus, type Target } from "./operator.ts";
import { OwnServer } from "./own-server.ts";
import { figuresOf, reportOf, type Sample } from "./report.ts";
import { errorLines, progressLine, summaryOf } from "./summary.ts";
import { defaultProcesses, Swarm } from "./swarm.ts";
import { countError } from "./tally.ts";
import { WORLD_ID } from "./workload.ts";

export interface LoadtestOptions {
  owners: number;
  seconds: number;
  warmup: number;
  processes?: number;
  json?: boolean;
  url?: string;
  adminToken?: string;
  world?: string;
}

interface Run {
  target: Target;
  world: string;
  swarm: Swarm;
  signal: AbortSignal;
}

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const JOIN_POLL_MS = 250;
/** Longer than any one step of a join takes to time out. */
const JOIN_STALL_MS = 60_000;

/** Resolves to the exit code, once every process that it started has ended. */
export async function runLoadtest(options: LoadtestOptions): Promise<number> {
  const interruption = new AbortController();
  const interrupt = (name: NodeJS.Signals) => interruption.abort(name);
  for (const name of STOP_SIGNALS) process.on(name, interrupt);
  const { signal } = interruption;

  const server = options.url ? undefined : new OwnServer(options.owners);
  let swarm: Swarm | undefined;
  let samples: Sample[] = [];
  let failure: unknown;
  try {
    const target = server ? await server.ready() : { url: options.url ?? "", adminToken: options.adminToken ?? "" };
    const world = server ? WORLD_ID : await chooseWorld(target, options.world);
    signal.throwIfAborted();
    const { owners, processes = defaultProcesses(owners) } = options;
    swarm = new Swarm({ ...target, world, owners }, processes);
    const run = { target, world, swarm, signal };
    await waitForJoins(run, owners);
    await watch(run, "Warming up", options.warmup);
    samples = await watch(run, "Measuring", options.seconds);
  } catch (error) {
    failure = error;
  }
  await swarm?.stop();
  const serverFault = await server?.stop();
  for (const name of STOP_SIGNALS) process.off(name, interrupt);
  if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");

  if (signal.aborted) {
    console.error("Interrupted.");
    return 128 + constants.signals[signal.reason as NodeJS.Signals];
  }
  if (failure) {
    console.error(`The load test stopped. ${failure instanceof Error ? failure.message : failure}`);
    if (serverFault) console.error(serverFault);
    return 1;
  }
  return printReport(samples, serverFault, options.json === true);
}

/** Also finds a wrong address or token before any bot is started. */
async function chooseWorld(target: Target, asked: string | undefined): Promise<string> {
  await readStatus(target);
  const { worlds, defaultWorld } = await fetchCatalog(target.url);
  const world = (asked ?? defaultWorld).toLowerCase();
  if (worlds.some(({ id }) => id === world)) return world;
  throw new Error(`The server has no world "${asked}". It has: ${worlds.map(({ id }) => id).join(", ")}.`);
}

/** A run with fewer owners than were asked for would measure something else, so one failed join ends it. */
async function waitForJoins({ swarm, signal }: Run, owners: number): Promise<void> {
  let progress = { joined: -1, at: 0 };
  for (let poll = 0; ; poll++) {
    const { joined, failedToJoin, errors } = await swarm.tally();
    if (failedToJoin > 0)
      throw new Error([`Only ${joined} of ${owners} had joined:`, ...errorLines(errors)].join("\n"));
    if (joined === owners || poll % 4 === 0) showProgress(`Joining: ${joined} of ${owners} owners`);
    if (joined === owners) return;
    if (joined > progress.joined) progress = { joined, at: Date.now() };
    else if (Date.now() - progress.at > JOIN_STALL_MS) throw new Error(`Joining stalled at ${joined} of ${owners}.`);
    await sleep(JOIN_POLL_MS, undefined, { signal });
  }
}

/** One sample at the start, and one at the end of each second. */
async function watch(run: Run, phase: string, seconds: number): Promise<Sample[]> {
  const samples = [await takeSample(run)];
  const startedAt = performance.now();
  // A server that is slow to answer makes for fewer samples, not a longer run.
  for (let second = 1; second <= seconds; second = Math.floor((performance.now() - startedAt) / 1000 + 1.5)) {
    await sleep(Math.max(0, startedAt + second * 1000 - performance.now()), undefined, { signal: run.signal });
    samples.push(await takeSample(run));
    showProgress(`${phase} ${second}/${seconds} s: ${progressLine(figuresOf(samples.slice(-2)))}`);
  }
  return samples;
}

async function takeSample({ target, world: id, swarm }: Run): Promise<Sample> {
  const [server, bots] = await Promise.all([readStatus(target), swarm.tally()]);
  const world = server.worlds.find((open) => open.id === id);
  if (!world) throw new Error(`The world "${id}" has closed.`);
  return { server, world, bots };
}

function printReport(samples: Sample[], serverFault: string | undefined, json: boolean): number {
  const [first, last] = [samples[0], samples.at(-1)];
  const found = { errors: { ...last?.bots.errors } };
  const saveFailures = (last?.world.saveFailures ?? 0) - (first?.world.saveFailures ?? 0);
  if (saveFailures > 0) countError(found, "A save failed.", saveFailures);
  if (serverFault) countError(found, serverFault);
  const report = reportOf(figuresOf(samples), found.errors);
  console.log(json ? JSON.stringify(report) : summaryOf(report));
  return report.errors > 0 ? 1 : 0;
}

function showProgress(line: string): void {
  const { isTTY, columns } = process.stderr;
  process.stderr.write(isTTY ? `\r\x1b[K${line.slice(0, (columns || 80) - 1)}` : `${line}\n`);
}
