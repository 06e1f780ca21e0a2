// The figures in words, for a person at a terminal.
import type { Figures, Report } from "./report.ts";
import { REFERENCE, type Workload } from "./workload.ts";

const WORKLOAD_LABELS: Record<keyof Workload, string> = {
  ownersInView: "Other owners in view",
  mobsPerOwner: "Mobs per owner",
  shareRiding: "Riding",
  shareMoving: "Moving",
  shareWithPets: "Both pets out",
  pickupsPerOwnerPerMinute: "Pickups per owner a minute",
  killsPerOwnerPerMinute: "Kills per owner a minute",
};

export function progressLine(figures: Figures): string {
  const { ticksPerSecond, tickP99Ms, serverCpuPercent, rssMb, pickups, kills } = figures;
  const pace = `${ticksPerSecond.toFixed(1)} ticks/s, p99 ${tickP99Ms.toFixed(1)} ms`;
  return `${pace}, CPU ${Math.round(serverCpuPercent)}%, ${rssMb} MB, ${pickups} pickups, ${kills} kills`;
}

export function summaryOf(report: Report): string {
  const row = (label: string, value: string | number) => `  ${label.padEnd(28)}${value}`;
  const workload = (Object.keys(WORKLOAD_LABELS) as (keyof Workload)[]).map((name) => {
    const show = (value: number) => (name.startsWith("share") ? `${Math.round(value * 100)}%` : String(value));
    const verdict = report.shortfalls.includes(name) ? ", NOT REACHED" : "";
    return row(WORKLOAD_LABELS[name], `${show(report[name]).padEnd(7)}(reference ${show(REFERENCE[name])}${verdict})`);
  });
  return [
    `Owners: ${report.owners}, measured for ${report.seconds} s`,
    "Server",
    row("Ticks a second", `${report.ticksPerSecond} (${report.lostTicks} lost)`),
    row("Tick time", `median ${report.tickP50Ms} ms, p99 ${report.tickP99Ms} ms, longest ${report.tickMaxMs} ms`),
    row("CPU", `${report.serverCpuPercent}% of a core (the bots: ${report.botCpuPercent}%)`),
    row("Peak memory", `${report.rssMb} MB`),
    row("Traffic to an owner", `${(report.bytesPerOwnerPerSecond / 1000).toFixed(1)} KB/s`),
    "Workload",
    ...workload,
    row("Saves", `${report.saves}${report.shortfalls.includes("saves") ? " (NOT REACHED)" : ""}`),
    row("Totals", `${report.pickups} pickups, ${report.kills} kills, ${report.blocksMined} blocks mined`),
    `Errors: ${report.errors}`,
    ...errorLines(report.errorCounts),
  ].join("\n");
}

export function errorLines(errorCounts: Record<string, number>): string[] {
  const byCount = Object.entries(errorCounts).sort(([, a], [, b]) => b - a);
  return byCount.slice(0, 10).map(([text, times]) => `  ${times} x ${text}`);
}
