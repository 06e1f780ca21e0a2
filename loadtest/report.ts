// From the samples of the measured window to the figures that are reported.
import type { ServerStatus, WorldStatus } from "../shared/protocol/status.ts";
import type { Tally } from "./tally.ts";
import { REFERENCE, type Workload } from "./workload.ts";

export interface Sample {
  server: ServerStatus;
  world: WorldStatus;
  bots: Tally;
}

export interface Figures extends Workload {
  owners: number;
  seconds: number;
  ticksPerSecond: number;
  tickP50Ms: number;
  tickP99Ms: number;
  tickMaxMs: number;
  lostTicks: number;
  serverCpuPercent: number;
  botCpuPercent: number;
  rssMb: number;
  bytesPerOwnerPerSecond: number;
  pickups: number;
  kills: number;
  blocksMined: number;
  deaths: number;
  saves: number;
}

export interface Report extends Figures {
  /** The measures by which the run was lighter than the reference workload. */
  shortfalls: (keyof Workload | "saves")[];
  errors: number;
  errorCounts: Record<string, number>;
}

/** The reference's rates are floors. The rest are averages, which a slain mob or a stuck bot pulls just under. */
const TOLERANCE = 0.9;

/** The first sample marks the start. Each of the others stands for the time since the one before it. */
export function figuresOf(samples: readonly Sample[]): Figures {
  const [first, ...rest] = samples;
  const last = rest.at(-1);
  if (!first || !last) throw new Error("A window needs two samples.");
  const grown = (read: (sample: Sample) => number) => read(last) - read(first);
  const mean = (read: (sample: Sample) => number) => rest.reduce((sum, sample) => sum + read(sample), 0) / rest.length;
  const owners = last.bots.joined;
  const seconds = grown(({ server }) => server.uptimeMs) / 1000;
  const perOwner = (read: (sample: Sample) => number) => round(mean(read) / owners, 3);
  const [pickups, kills] = [grown(({ world }) => world.pickups), grown(({ world }) => world.kills)];
  const tickMs = tickTimes(samples).sort((a, b) => a - b);
  const percentile = (share: number) => round(tickMs[Math.ceil(share * tickMs.length) - 1] ?? 0, 2);
  return {
    owners,
    seconds: round(seconds, 1),
    ticksPerSecond: round(grown(({ world }) => world.ticks) / seconds, 2),
    tickP50Ms: percentile(0.5),
    tickP99Ms: percentile(0.99),
    tickMaxMs: percentile(1),
    lostTicks: grown(({ world }) => world.lostTicks),
    serverCpuPercent: round(grown(({ server }) => server.cpuMs) / seconds / 10, 1),
    botCpuPercent: round(grown(({ bots }) => bots.cpuMs) / seconds / 10, 1),
    rssMb: round(Math.max(...samples.map(({ server }) => server.rssMb)), 0),
    bytesPerOwnerPerSecond: round(grown(({ bots }) => bots.bytes) / owners / seconds, 0),
    pickups,
    kills,
    blocksMined: grown(({ bots }) => bots.blocksMined),
    deaths: grown(({ bots }) => bots.deaths),
    saves: grown(({ world }) => world.saves),
    ownersInView: round(mean(({ bots }) => bots.othersInView) / owners, 1),
    mobsPerOwner: perOwner(({ world }) => world.mobs),
    shareRiding: perOwner(({ bots }) => bots.riding),
    shareMoving: perOwner(({ bots }) => bots.moving),
    shareWithPets: perOwner(({ bots }) => bots.withPets),
    pickupsPerOwnerPerMinute: round((pickups * 60) / owners / seconds, 1),
    killsPerOwnerPerMinute: round((kills * 60) / owners / seconds, 1),
  };
}

export function reportOf(figures: Figures, errorCounts: Record<string, number>): Report {
  const expected = { ...REFERENCE, ownersInView: Math.min(REFERENCE.ownersInView, figures.owners - 1) };
  const shortfalls: Report["shortfalls"] = (Object.keys(REFERENCE) as (keyof Workload)[]).filter(
    (name) => figures[name] < expected[name] * (name.endsWith("PerMinute") ? 1 : TOLERANCE),
  );
  if (figures.saves === 0) shortfalls.push("saves");
  const errors = Object.values(errorCounts).reduce((sum, times) => sum + times, 0);
  return { ...figures, shortfalls, errors, errorCounts };
}

/** Consecutive statuses overlap, so each gives only the ticks that ran since the one before. */
function tickTimes(samples: readonly Sample[]): number[] {
  return samples.flatMap(({ world }, index) => {
    const fresh = world.ticks - (samples[index - 1]?.world.ticks ?? world.ticks);
    return fresh > 0 ? world.recentTickMs.slice(-fresh) : [];
  });
}

function round(value: number, digits: number): number {
  return Number(value.toFixed(digits));
}
