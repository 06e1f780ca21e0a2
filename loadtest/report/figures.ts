// From the samples of a trial to the figures that are reported.
import type { Encoding } from "../../server/replication/encodings.ts";
import type { Cast } from "../abuse/cast.ts";
import type { Frames } from "../bare/frames.ts";
import type { Tally } from "../bots/tally.ts";
import type { Status } from "../operator.ts";
import type { ScenarioName } from "../scenarios.ts";
import { histogramPercentile, percentile, round, slope, sum } from "../statistics.ts";
import { REFERENCE, type Workload } from "../workload.ts";

export interface Sample {
  server: Omit<Status, "worlds">;
  world: Status["worlds"][number];
  bots: Tally;
}

export interface Phases extends Record<"joining" | "warming" | "measured", readonly Sample[]> {
  /** `calm` is the window that was measured before the abusers came. The twin's are of the same two times. */
  abuse?: Record<"calm" | "twinCalm" | "twin", readonly Sample[]> & { counts: Cast["counts"] };
}
export type Figures = ReturnType<typeof figuresOf>;
export type Report = ReturnType<typeof reportOf>;
export type TrialResult = { asked: number } & Pick<
  Report,
  | "holds"
  | "holdsOnLatency"
  | "ticksPerSecond"
  | "tickP99Ms"
  | "latencyP99Ms"
  | "thinningStep"
  | "serverCpuPercent"
  | "botsAreLimit"
  | "errors"
>;

export interface Findings extends Report {
  /** The one that ran the bots. */
  machine: string;
  /** Not known of a server that was already running. */
  encoding?: Encoding;
  /** What the search went by. */
  bar?: Bar;
  maxOwners?: number;
  trials?: TrialResult[];
  bare?: { cpuPercent: number; cpuOverBare: number } & Pick<
    Figures,
    "ticksPerSecond" | "patchesPerSecond" | "bytesPerOwnerPerSecond"
  >;
}

/** What a load must keep to, without an error, to count as held: the tick rate, and one of the two limits. */
export const HOLDS = { ticksPerSecond: 19.5, tickP99Ms: 50, latencyP99Ms: 250 };
/** The report's verdict by each of those limits. */
export const BARS = { tick: "holds", latency: "holdsOnLatency" } as const;
export type Bar = keyof typeof BARS;
/** Past either, the bots cannot be trusted to have sent and read everything on time. */
const BOT_LIMITS = { busyPercent: 90, latePercent: 5 };
/** The reference's rates are floors. The rest are averages, which a slain mob or a stuck bot pulls just under. */
const TOLERANCE = 0.9;

/** The first sample marks the start. Each of the others stands for the time since the one before it. */
export function figuresOf(samples: readonly Sample[]) {
  const [first, ...rest] = samples;
  const last = rest.at(-1);
  if (!first || !last) throw new Error("A window needs two samples.");
  const grown = (read: (sample: Sample) => number) => read(last) - read(first);
  const bots = (name: Exclude<keyof Tally, "errors" | "latencies">) => grown((sample) => sample.bots[name]);
  const mean = (read: (sample: Sample) => number) => sum(rest.map(read)) / rest.length;
  const owners = last.bots.joined;
  const seconds = grown(({ server }) => server.uptimeMs) / 1000;
  const perOwner = (read: (sample: Sample) => number) => ratio(mean(read), owners, 3);
  const [pickups, kills] = [grown(({ world }) => world.pickups), grown(({ world }) => world.kills)];
  const tickMs = tickTimes(samples);
  const latencies = last.bots.latencies.map((count, ms) => count - (first.bots.latencies[ms] ?? 0));
  const frames: Frames = {
    patchesPerSecond: ratio(bots("patches"), owners * seconds, 2),
    patchBytes: ratio(bots("patchBytes"), bots("patches"), 0),
    eventFramesPerSecond: ratio(bots("eventFrames"), owners * seconds, 2),
    eventBytes: ratio(bots("eventBytes"), bots("eventFrames"), 0),
    requestsPerSecond: ratio(bots("replies"), owners * seconds, 2),
  };
  return {
    owners,
    transport: last.server.transport,
    seconds: round(seconds, 1),
    ticksPerSecond: round(grown(({ world }) => world.ticks) / seconds, 2),
    patchesPerSecond: frames.patchesPerSecond,
    thinningStep: Math.max(...rest.map(({ world }) => world.thinningStep ?? 0)),
    overloaded: rest.some(({ world }) => world.overloaded),
    tickMeanMs: ratio(sum(tickMs), tickMs.length, 3),
    tickP50Ms: percentile(tickMs, 0.5),
    tickP99Ms: percentile(tickMs, 0.99),
    tickMaxMs: percentile(tickMs, 1),
    lostTicks: grown(({ world }) => world.lostTicks),
    latencyP50Ms: histogramPercentile(latencies, 0.5),
    latencyP99Ms: histogramPercentile(latencies, 0.99),
    serverCpuPercent: round(grown(({ server }) => server.cpuMs) / seconds / 10, 1),
    botCpuPercent: round(bots("cpuMs") / seconds / 10, 1),
    botBusyPercent: Math.min(100, ratio(bots("busyMs") / 10, seconds * last.bots.processes, 1)),
    botLatePercent: ratio(100 * bots("lateSteps"), bots("steps"), 1),
    rssMb: round(Math.max(...samples.map(({ server }) => server.rssMb)), 0),
    bytesPerOwnerPerSecond: ratio(bots("bytes"), owners * seconds, 0),
    frames,
    pickups,
    kills,
    blocksMined: bots("blocksMined"),
    deaths: bots("deaths"),
    turnover: bots("turnover"),
    saves: grown(({ world }) => world.saves),
    ownersInView: round(
      perOwner(({ bots }) => bots.othersInView),
      1,
    ),
    mobsPerOwner: perOwner(({ world }) => world.mobs),
    shareRiding: perOwner(({ bots }) => bots.riding),
    shareMoving: perOwner(({ bots }) => bots.moving),
    shareWithPets: perOwner(({ bots }) => bots.withPets),
    pickupsPerOwnerPerMinute: ratio(pickups * 60, owners * seconds, 1),
    killsPerOwnerPerMinute: ratio(kills * 60, owners * seconds, 1),
  };
}

export function reportOf(scenario: ScenarioName, phases: Phases, errorCounts: Record<string, number>) {
  const { joining, warming, measured } = phases;
  const figures = figuresOf(measured);
  const joins = figuresOf(joining);
  const errors = sum(Object.values(errorCounts));
  const keepsUp = figures.ticksPerSecond >= HOLDS.ticksPerSecond && errors === 0;
  // Memory climbs at first, while the heap finds its size and the drops pile up to their lifetime.
  const settled = measured.slice(Math.floor(measured.length / 2));
  const growth = (name: "rssMb" | "heapMb") =>
    round(slope(settled.map(({ server }) => [server.uptimeMs / 60_000, server[name]])), 1);
  return {
    scenario,
    ...figures,
    holds: keepsUp && figures.tickP99Ms < HOLDS.tickP99Ms,
    holdsOnLatency: keepsUp && figures.latencyP99Ms < HOLDS.latencyP99Ms,
    botsAreLimit: figures.botBusyPercent > BOT_LIMITS.busyPercent || figures.botLatePercent > BOT_LIMITS.latePercent,
    joinSeconds: joins.seconds,
    joinTickMaxMs: joins.tickMaxMs,
    joinLostTicks: joins.lostTicks,
    failedJoins: measured.at(-1)?.bots.failedToJoin ?? 0,
    rssGrowthMbPerMinute: growth("rssMb"),
    heapGrowthMbPerMinute: growth("heapMb"),
    shortfalls: shortfallsOf(figures),
    ...(phases.abuse && { abuse: compareAbuse(phases.abuse, figures) }),
    errors,
    errorCounts,
    timeline: timelineOf([...joining, ...warming.slice(1), ...measured.slice(1)]),
  };
}

/** By the mean, which a rare long tick moves and the median does not. */
function compareAbuse(abuse: NonNullable<Phases["abuse"]>, abused: Figures) {
  const [calm, twinCalm, twin] = [figuresOf(abuse.calm), figuresOf(abuse.twinCalm), figuresOf(abuse.twin)];
  const growth = (name: "tickMeanMs" | "serverCpuPercent") =>
    ratio(abused[name] * twinCalm[name], calm[name] * twin[name], 2);
  return {
    tickRatio: growth("tickMeanMs"),
    /** Of the whole process, so it also has the big world's ticks and what happens between ticks. */
    cpuRatio: growth("serverCpuPercent"),
    rawTickRatio: ratio(abused.tickMeanMs, calm.tickMeanMs, 2),
    twinTickRatio: ratio(twin.tickMeanMs, twinCalm.tickMeanMs, 2),
    tickMeanMs: abused.tickMeanMs,
    calmTickMeanMs: calm.tickMeanMs,
    calmTickP99Ms: calm.tickP99Ms,
    calmLatencyP99Ms: calm.latencyP99Ms,
    calmServerCpuPercent: calm.serverCpuPercent,
    counts: abuse.counts,
  };
}

/** The measures by which the run was lighter than the reference workload. */
export function shortfallsOf(figures: Figures): (keyof Workload | "saves")[] {
  const expected = { ...REFERENCE, ownersInView: Math.min(REFERENCE.ownersInView, figures.owners - 1) };
  const short = (Object.keys(REFERENCE) as (keyof Workload)[]).filter(
    (name) => figures[name] < expected[name] * (name.endsWith("PerMinute") ? 1 : TOLERANCE),
  );
  return figures.saves === 0 ? [...short, "saves"] : short;
}

/** A column for each measure, and in it a value for each sample from the first join on. */
function timelineOf(samples: readonly Sample[]) {
  const ends = samples.slice(1);
  const spans = ends.map((_, index) => figuresOf(samples.slice(index, index + 2)));
  const column = <Name extends keyof Figures>(name: Name) => spans.map((span) => span[name]);
  return {
    second: ends.map(({ server }) => round((server.uptimeMs - (samples[0]?.server.uptimeMs ?? 0)) / 1000, 1)),
    owners: column("owners"),
    ticksPerSecond: column("ticksPerSecond"),
    patchesPerSecond: column("patchesPerSecond"),
    thinningStep: column("thinningStep"),
    tickP50Ms: column("tickP50Ms"),
    tickMaxMs: column("tickMaxMs"),
    latencyP50Ms: column("latencyP50Ms"),
    latencyP99Ms: column("latencyP99Ms"),
    serverCpuPercent: column("serverCpuPercent"),
    botCpuPercent: column("botCpuPercent"),
    bytesPerOwnerPerSecond: column("bytesPerOwnerPerSecond"),
    rssMb: ends.map(({ server }) => round(server.rssMb, 0)),
    heapMb: ends.map(({ server }) => round(server.heapMb, 0)),
  };
}

/** Consecutive statuses overlap, so each gives only the ticks that ran since the one before. */
function tickTimes(samples: readonly Sample[]): number[] {
  return samples.flatMap(({ world }, index) => {
    const fresh = world.ticks - (samples[index - 1]?.world.ticks ?? world.ticks);
    return fresh > 0 ? world.recentTickMs.slice(-fresh) : [];
  });
}

function ratio(amount: number, over: number, digits: number): number {
  return over > 0 ? round(amount / over, digits) : 0;
}
