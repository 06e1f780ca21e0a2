// The report as one HTML file that loads nothing.
import { type Chart, chartOf } from "./chart.ts";
import { BARS, type Findings, HOLDS } from "./figures.ts";
import { errorLines, sectionsOf, titleOf, verdictOf, warningsOf } from "./summary.ts";

const STYLE = `
:root { color-scheme: light dark; font: 15px/1.45 system-ui, sans-serif }
body { max-width: 1080px; margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1.5rem; margin: 0 } h2 { font-size: 1.1rem; margin: 1rem 0 .3rem }
.note, th { color: color-mix(in srgb, currentColor 70%, transparent) }
.held, .failed, .warning { padding: .5rem .8rem; border-left: 4px solid; background: #8881 }
.held { border-color: #2a9d5c } .failed { border-color: #d64545 } .warning { border-color: #d9822b }
.columns { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 440px), 1fr)); gap: 1rem 2rem }
table { border-collapse: collapse; width: 100% } tr { border-top: 1px solid #8883 }
th { text-align: left; font-weight: normal; padding: .2rem 1rem .2rem 0 } pre { white-space: pre-wrap }
figure { margin: 0 } figcaption span { margin-left: 1rem }
svg text { font-size: 11px; fill: currentColor; opacity: .7 } polyline { fill: none; stroke: currentColor; stroke-width: 1.6 }
.line0 { color: #2f7ed8 } .line1 { color: #d9822b } .before { fill: #8882 } .grid { stroke: #8884 }
.limit { stroke: #d64545; stroke-dasharray: 5 4 }`;

export function pageOf(report: Findings): string {
  const { second } = report.timeline;
  const measuredFrom = (second.at(-1) ?? 0) - report.seconds;
  const tables = sectionsOf(report).map(([heading, rows]) => {
    const cells = rows.map(([label, value]) => `<tr><th>${asText(label)}</th><td>${asText(value)}</td></tr>`);
    return `<section><h2>${heading}</h2><table>${cells.join("")}</table></section>`;
  });
  const charts = chartsOf(report).map((chart) => chartOf(chart, second, measuredFrom));
  const errors = asText(errorLines(report.errorCounts).join("\n"));
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Menagerie load test</title>
<style>${STYLE}</style>
<h1>${asText(titleOf(report))}</h1>
<p class="note">Menagerie load test, ${new Date().toUTCString()}. Run from: ${asText(report.machine)}.</p>
<p class="${report[BARS[report.bar ?? "tick"]] ? "held" : "failed"}">${asText(verdictOf(report))}</p>
${warningsOf(report)
  .map((warning) => `<p class="warning">${asText(warning)}</p>`)
  .join("\n")}
<div class="columns">${tables.join("\n")}</div>
${report.errors > 0 ? `<h2>Errors: ${report.errors}</h2><pre>${errors}</pre>` : ""}
<h2>Second by second</h2>
<p class="note">Joining and warm-up are shaded. A dashed line is the bar that a load must keep to.</p>
<div class="columns">${charts.join("\n")}</div>
</html>
`;
}

function chartsOf({ timeline }: Findings): Chart[] {
  const megabytes = timeline.bytesPerOwnerPerSecond.map((bytes, at) => (bytes * (timeline.owners[at] ?? 0)) / 1e6);
  return [
    {
      title: "Ticks and patches a second",
      lines: { ticks: timeline.ticksPerSecond, "patches to an owner": timeline.patchesPerSecond },
      limit: HOLDS.ticksPerSecond,
    },
    { title: "Thinning step", lines: { step: timeline.thinningStep } },
    {
      title: "Tick time, ms",
      lines: { median: timeline.tickP50Ms, longest: timeline.tickMaxMs },
      limit: HOLDS.tickP99Ms,
    },
    {
      title: "Input to acknowledgement, ms",
      lines: { median: timeline.latencyP50Ms, p99: timeline.latencyP99Ms },
      limit: HOLDS.latencyP99Ms,
    },
    { title: "CPU, % of a core", lines: { server: timeline.serverCpuPercent, bots: timeline.botCpuPercent } },
    { title: "Server memory, MB", lines: { resident: timeline.rssMb, heap: timeline.heapMb } },
    { title: "Traffic to all owners, MB/s", lines: { out: megabytes } },
    { title: "Owners joined", lines: { owners: timeline.owners } },
  ];
}

function asText(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
