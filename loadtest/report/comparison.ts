// The runs of two checkouts, as ratios and in words.
import { median, round } from "../statistics.ts";
import type { Findings } from "./figures.ts";
import { errorLines, thinningLabel, warningsOf } from "./summary.ts";

export type Round = Record<"ours" | "theirs", Findings>;
export type Comparison = ReturnType<typeof comparisonOf>;

const MEASURES = {
  maxOwners: "Largest load that held",
  serverCpuPercent: "CPU, % of a core",
  cpuOverBare: "CPU over a bare room",
  tickMeanMs: "Mean tick, ms",
  tickP50Ms: "Median tick, ms",
  tickP99Ms: "Tick p99, ms",
  latencyP99Ms: "Latency p99, ms",
  patchesPerSecond: "Patches a second",
  bytesPerOwnerPerSecond: "Bytes a second to an owner",
  joinSeconds: "Joining, s",
  rssMb: "Peak memory, MB",
};
type Measure = keyof typeof MEASURES;

/** `ours` and `theirs` are the medians of the rounds. `ratio` is the median of `byRound`, which is ours over theirs. */
type Ratio = Record<"ours" | "theirs" | "ratio", number> & { byRound: number[] };

export function comparisonOf(against: string, rounds: readonly Round[]) {
  const runs = rounds.flatMap(({ ours, theirs }) => [ours, theirs]);
  // The other figures of two different loads say nothing as a ratio.
  const isOneLoad = runs.every(({ owners, maxOwners }) => owners === runs[0]?.owners && maxOwners === undefined);
  const ratios: Partial<Record<Measure, Ratio>> = {};
  for (const name of isOneLoad ? (Object.keys(MEASURES) as Measure[]) : (["maxOwners"] as const)) {
    const read = (run: Findings) => (name === "cpuOverBare" ? run.bare?.cpuOverBare : run[name]) ?? 0;
    if (rounds.some(({ theirs }) => read(theirs) === 0)) continue;
    const byRound = rounds.map(({ ours, theirs }) => round(read(ours) / read(theirs), 2));
    const middle = (side: keyof Round) => median(rounds.map((each) => read(each[side])));
    ratios[name] = { ours: middle("ours"), theirs: middle("theirs"), ratio: median(byRound), byRound };
  }
  return { against, ratios, errors: runs.reduce((sum, { errors }) => sum + errors, 0), rounds };
}

export function runLine(index: number, side: keyof Round, run: Findings): string {
  const figures = [
    `${run.owners} owners${thinningLabel(run)}`,
    `${run.ticksPerSecond} ticks/s`,
    `${run.patchesPerSecond} patches/s`,
    `mean tick ${run.tickMeanMs} ms (p99 ${run.tickP99Ms})`,
    `latency p99 ${run.latencyP99Ms} ms`,
    `CPU ${run.serverCpuPercent}%${run.bare ? ` (bare ${run.bare.cpuPercent}%)` : ""}`,
    `bots ${run.botCpuPercent}%`,
    `${round(run.bytesPerOwnerPerSecond / 1000, 1)} KB/s`,
    `joined in ${run.joinSeconds} s`,
    `${run.rssMb} MB`,
    `${run.errors} errors`,
    `${run.holds ? "held" : "NOT HELD"} on ticks`,
    `${run.holdsOnLatency ? "held" : "NOT HELD"} on latency`,
  ];
  const notes = [...errorLines(run.errorCounts), ...warningsOf(run).map((warning) => `  Warning: ${warning}`)];
  return [`Round ${index + 1}, ${side}: ${figures.join(", ")}`, ...notes].join("\n");
}

export function summaryOfComparison({ against, rounds, ratios }: Comparison): string {
  const row = (label: string, cells: (string | number)[]) =>
    `  ${label.padEnd(28)}${cells.map((cell) => String(cell).padEnd(10)).join("")}`.trimEnd();
  const rows = Object.entries(ratios).map(([name, { ours, theirs, ratio, byRound }]) =>
    row(MEASURES[name as Measure], [ours, theirs, ratio, byRound.join(", ")]),
  );
  const first = rounds[0]?.ours;
  const thinningStep = Math.max(...rounds.flatMap(({ ours, theirs }) => [ours.thinningStep, theirs.thinningStep]));
  return [
    `This checkout against ${against}: ${first?.scenario}, on ${first?.transport}`,
    ...rounds.flatMap(({ ours, theirs }, index) => [runLine(index, "ours", ours), runLine(index, "theirs", theirs)]),
    ...(rows.length > 0
      ? [`Medians${thinningLabel({ thinningStep })}`, row("", ["ours", "theirs", "ratio", "by round"]), ...rows]
      : ["There are no ratios, because the loads differ."]),
  ].join("\n");
}
