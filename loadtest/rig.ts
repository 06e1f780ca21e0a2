// A server and the bots that play on it, as one thing to start, watch and stop.
import { setTimeout as sleep } from "node:timers/promises";
import { fetchCatalog } from "../client-sdk/http.ts";
import type { Frames } from "./bare/frames.ts";
import { defaultProcesses, Swarm } from "./bots/swarm.ts";
import type { Plan } from "./bots/tally.ts";
import { readStatus, type Target } from "./operator.ts";
import type { LoadtestOptions } from "./options.ts";
import { OwnServer } from "./own-server.ts";
import { figuresOf, type Sample } from "./report/figures.ts";
import { errorLines, progressLine, showProgress } from "./report/summary.ts";
import { SCENARIOS } from "./scenarios.ts";

const JOIN_POLLS_PER_SECOND = 10;
/** Longer than any one step of a join takes to time out. */
const JOIN_STALL_MS = 60_000;

export class Rig {
  readonly #options: LoadtestOptions;
  readonly #signal: AbortSignal;
  readonly #bare: Frames | undefined;
  readonly #server: OwnServer | undefined;
  #swarm: Swarm | undefined;
  /** Set by `join`. */
  plan!: Plan;

  /** Given `bare`, the server is the bare room. */
  constructor(options: LoadtestOptions, signal: AbortSignal, bare?: Frames) {
    this.#options = options;
    this.#signal = signal;
    this.#bare = bare;
    this.#server = options.url ? undefined : new OwnServer(options, bare);
  }

  /** The samples are from just before the first join until every owner is in or has failed. */
  async join(): Promise<Sample[]> {
    const { owners, ramp } = this.#options;
    const swarm = await this.#startBots();
    const samples = [await this.#sample(true)];
    swarm.play();
    let progress = { settled: -1, at: 0 };
    for (let poll = 1; ; poll++) {
      await sleep(1000 / JOIN_POLLS_PER_SECOND, undefined, { signal: this.#signal });
      const { joined, failedToJoin, errors } = await swarm.tally();
      const settled = joined + failedToJoin;
      const done = settled >= owners;
      if (done && joined === 0) throw new Error(["Nobody could join:", ...errorLines(errors)].join("\n"));
      if (done || poll % JOIN_POLLS_PER_SECOND === 0) {
        showProgress(`Joining: ${joined} of ${owners} owners${failedToJoin > 0 ? `, ${failedToJoin} failed` : ""}`);
        samples.push(await this.#sample(!done));
      }
      if (done) return samples;
      if (settled > progress.settled) progress = { settled, at: Date.now() };
      else if (Date.now() - progress.at > JOIN_STALL_MS + (1000 * ramp) / owners) {
        throw new Error(`Joining stalled at ${joined} of ${owners}.`);
      }
    }
  }

  /** One sample at the start, and one at the end of each second. Without a `phase` it shows no progress. */
  async watch(seconds: number, phase?: string): Promise<Sample[]> {
    const samples = [await this.#sample()];
    const startedAt = performance.now();
    // A server that is slow to answer makes for fewer samples, not a longer run.
    for (let second = 1; second <= seconds; second = Math.floor((performance.now() - startedAt) / 1000 + 1.5)) {
      await sleep(Math.max(0, startedAt + second * 1000 - performance.now()), undefined, { signal: this.#signal });
      samples.push(await this.#sample());
      if (phase) showProgress(`${phase} ${second}/${seconds} s: ${progressLine(figuresOf(samples.slice(-2)))}`);
    }
    return samples;
  }

  /** Resolves to what went wrong with the server, if anything did. */
  async stop(): Promise<string | undefined> {
    await this.#swarm?.stop();
    return this.#server?.stop();
  }

  async #startBots(): Promise<Swarm> {
    const { url = "", adminToken = "", owners, scenario, ramp, checkout, processes } = this.#options;
    const target = this.#server ? await this.#server.ready() : { url, adminToken };
    const world = this.#server ? SCENARIOS[scenario].world : await chooseWorld(target, this.#options.world);
    this.#signal.throwIfAborted();
    this.plan = { ...target, world, owners, scenario, ramp, bare: this.#bare, checkout };
    this.#swarm = new Swarm(this.plan, processes ?? defaultProcesses(owners));
    return this.#swarm;
  }

  /** A world opens with its first join. */
  async #sample(mayBeUnopened = false): Promise<Sample> {
    if (!this.#swarm) throw new Error("The bots have not been started.");
    const id = this.plan.world;
    const [{ worlds, ...server }, bots] = await Promise.all([readStatus(this.plan), this.#swarm.tally()]);
    const world = worlds.find((open) => open.id === id);
    if (!world && !mayBeUnopened) throw new Error(`The world "${id}" has closed.`);
    const unopened = { id, ticks: 0, lostTicks: 0, recentTickMs: [], mobs: 0, pickups: 0, kills: 0 };
    return { server, world: world ?? { ...unopened, saves: 0, saveFailures: 0 }, bots };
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
