// The figures in words, for a terminal and for the page.
import { REFERENCE, type Workload } from "../workload.ts";
import { BARS, type Bar, type Figures, type Findings, HOLDS, type TrialResult } from "./figures.ts";

const WORKLOAD_LABELS: Record<keyof Workload, string> = {
  ownersInView: "Other owners in view",
  mobsPerOwner: "Mobs per owner",
  shareRiding: "Riding",
  shareMoving: "Moving",
  shareWithPets: "Both pets out",
  pickupsPerOwnerPerMinute: "Pickups per owner a minute",
  killsPerOwnerPerMinute: "Kills per owner a minute",
};
/** Over a shorter window, memory's slope is that of the garbage collector's saw. */
const GROWTH_SECONDS = 120;

type Row = [label: string, value: string];

export function showProgress(line: string): void {
  const { isTTY, columns } = process.stderr;
  process.stderr.write(isTTY ? `\r\x1b[K${line.slice(0, (columns || 80) - 1)}` : `${line}\n`);
}

export function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
}

export function progressLine(figures: Figures): string {
  const { ticksPerSecond, tickP99Ms, serverCpuPercent, rssMb, pickups, kills } = figures;
  const pace = `${ticksPerSecond.toFixed(1)} ticks/s, p99 ${tickP99Ms.toFixed(1)} ms`;
  return `${pace}, CPU ${Math.round(serverCpuPercent)}%, ${rssMb} MB, ${pickups} pickups, ${kills} kills${thinningLabel(figures)}`;
}

export function trialLine(trial: TrialResult, bar: Bar): string {
  return trialRow(trial, bar).join(": ");
}

export function titleOf(report: Findings): string {
  const { owners, scenario, transport, encoding, seconds } = report;
  const how = `${transport}${encoding === "stock" ? " with the stock encoding" : ""}`;
  return `Owners: ${owners}, ${scenario}, on ${how}, measured for ${seconds} s${thinningLabel(report)}`;
}

/** Goes wherever figures are given that were taken while the world sent less than it does with time to spare. */
export function thinningLabel({ thinningStep }: Pick<Figures, "thinningStep">): string {
  return thinningStep > 0 ? `, THINNED to step ${thinningStep}` : "";
}

export function verdictOf(report: Findings): string {
  const { maxOwners, bar = "tick" } = report;
  const held = report[BARS[bar]];
  const limit = bar === "tick" ? `tick p99 under ${HOLDS.tickP99Ms}` : `latency p99 under ${HOLDS.latencyP99Ms}`;
  const terms = `${thinningLabel(report)}: the bar is ${HOLDS.ticksPerSecond} ticks a second or more, ${limit} ms and no errors.`;
  if (maxOwners === undefined) return `${held ? "Held" : "NOT HELD"}${terms}`;
  return `${held ? `The largest load that held is ${maxOwners}` : "NO LOAD HELD"}${terms}`;
}

export function warningsOf(report: Findings): string[] {
  const { botsAreLimit, botBusyPercent, botLatePercent, trials, shortfalls, bar = "tick" } = report;
  const advice = "Give them more --processes, or run them on another machine with --url.";
  const strain = `they were ${botBusyPercent}% busy, and took ${botLatePercent}% of their steps late`;
  const cutShort = trials?.some((trial) => !trial[BARS[bar]] && trial.botsAreLimit);
  return [
    botsAreLimit && `The bots were a bottleneck: ${strain}, so these figures may be theirs. ${advice}`,
    cutShort && !botsAreLimit && `The bots were a bottleneck at a load that failed, so more may hold. ${advice}`,
    report.overloaded && "The world was overloaded even at its last thinning step, and would have refused joins.",
    shortfalls.length > 0 && `The workload was lighter than the reference in: ${shortfalls.join(", ")}.`,
  ].filter((warning) => warning !== false && warning !== undefined);
}

export function sectionsOf(report: Findings): [heading: string, rows: Row[]][] {
  const { bare, trials, shortfalls, bar = "tick" } = report;
  const growth = `; in the second half it grew ${report.rssGrowthMbPerMinute} MB a minute`;
  const server: Row[] = [
    ["Ticks a second", `${report.ticksPerSecond} (${report.lostTicks} lost)`],
    ["Patches a second", `${report.patchesPerSecond} to an owner${thinningLabel(report) || ", not thinned"}`],
    ["Tick time", `median ${report.tickP50Ms} ms, p99 ${report.tickP99Ms} ms, longest ${report.tickMaxMs} ms`],
    ["Input to acknowledgement", `median ${report.latencyP50Ms} ms, p99 ${report.latencyP99Ms} ms`],
    ["CPU", `${report.serverCpuPercent}% of a core (the bots: ${report.botCpuPercent}%)`],
    ["Peak memory", `${report.rssMb} MB${report.seconds >= GROWTH_SECONDS ? growth : ""}`],
    ["Traffic to an owner", `${(report.bytesPerOwnerPerSecond / 1000).toFixed(1)} KB/s`],
    ["Joining", `${report.joinSeconds} s, longest tick ${report.joinTickMaxMs} ms, ${report.failedJoins} failed`],
  ];
  if (bare) server.push(["CPU over a bare room", `${bare.cpuOverBare} times its ${bare.cpuPercent}%`]);
  const workload = (Object.keys(WORKLOAD_LABELS) as (keyof Workload)[]).map((name): Row => {
    const show = (value: number) => (name.startsWith("share") ? `${Math.round(value * 100)}%` : String(value));
    const verdict = shortfalls.includes(name) ? ", NOT REACHED" : "";
    return [WORKLOAD_LABELS[name], `${show(report[name]).padEnd(6)} (reference ${show(REFERENCE[name])}${verdict})`];
  });
  workload.push(
    ["Saves", `${report.saves}${shortfalls.includes("saves") ? " (NOT REACHED)" : ""}`],
    ["Totals", `${report.pickups} pickups, ${report.kills} kills, ${report.blocksMined} blocks mined`],
  );
  if (report.turnover > 0) workload.push(["Left and were replaced", String(report.turnover)]);
  const sections: [string, Row[]][] = [
    ["Server", server],
    ["Workload", workload],
  ];
  if (report.abuse) sections.push(["Abuse", abuseRows(report.abuse)]);
  return trials ? [...sections, ["Search", trials.map((trial) => trialRow(trial, bar))]] : sections;
}

export function summaryOf(report: Findings): string {
  return [
    titleOf(report),
    ...sectionsOf(report).flatMap(([heading, rows]) => [
      heading,
      ...rows.map(([label, value]) => `  ${label.padEnd(28)}${value}`),
    ]),
    `Errors: ${report.errors}`,
    ...errorLines(report.errorCounts),
    verdictOf(report),
    ...warningsOf(report).map((warning) => `Warning: ${warning}`),
  ].join("\n");
}

export function errorLines(errorCounts: Record<string, number>): string[] {
  const byCount = Object.entries(errorCounts).sort(([, a], [, b]) => b - a);
  return byCount.slice(0, 10).map(([text, times]) => `  ${times} x ${text}`);
}

function abuseRows(abuse: NonNullable<Findings["abuse"]>): Row[] {
  const { tickRatio, rawTickRatio, twinTickRatio, tickMeanMs, calmTickMeanMs, counts } = abuse;
  const { cpuRatio, calmTickP99Ms, calmLatencyP99Ms, calmServerCpuPercent } = abuse;
  return [
    ["With over without", `tick ${tickRatio} times, CPU ${cpuRatio} times, allowing for the twin's change`],
    ["Mean tick as measured", `${rawTickRatio} times: ${tickMeanMs} ms against ${calmTickMeanMs} ms`],
    ["The twin's meanwhile", `${twinTickRatio} times`],
    [
      "Without abusers",
      `tick p99 ${calmTickP99Ms} ms, latency p99 ${calmLatencyP99Ms} ms, CPU ${calmServerCpuPercent}%`,
    ],
    ...Object.entries(counts).map(([name, { tried, refused }]): Row => [name, `${tried} tried, ${refused} refused`]),
  ];
}

function trialRow(trial: TrialResult, bar: Bar): Row {
  const { asked, ticksPerSecond, tickP99Ms, latencyP99Ms, serverCpuPercent, errors } = trial;
  const pace = `${ticksPerSecond} ticks/s, p99 ${tickP99Ms} ms, latency p99 ${latencyP99Ms} ms`;
  const figures = `${pace}, CPU ${serverCpuPercent}%, ${errors} errors${thinningLabel(trial)}`;
  return [`${asked} owners`, `${trial[BARS[bar]] ? "held" : "not held"}, at ${figures}`];
}
