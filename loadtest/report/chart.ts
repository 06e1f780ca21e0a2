// A line chart as inline SVG, so that the page needs no script and no other file.
import { round } from "../statistics.ts";

export interface Chart {
  title: string;
  /** Each line's values, by its name. There are at most two. */
  lines: Record<string, readonly number[]>;
  /** Drawn dashed. */
  limit?: number;
}

const SIZE = { width: 480, height: 190 };
const PLOT = { left: 44, right: 468, top: 10, bottom: 166 };

/** `seconds` are those of the values. The time before `measuredFrom` is shaded. */
export function chartOf({ title, lines, limit }: Chart, seconds: readonly number[], measuredFrom: number): string {
  const end = seconds.at(-1) ?? 1;
  const highest = Math.max(1, limit ?? 0, ...Object.values(lines).flat());
  const step = niceStep(highest / 4);
  const top = Math.ceil(highest / step) * step;
  const x = (second: number) => round(PLOT.left + ((PLOT.right - PLOT.left) * second) / end, 1);
  const y = (value: number) => round(PLOT.bottom - ((PLOT.bottom - PLOT.top) * value) / top, 1);
  const rule = (value: number, kind: string) => `<path class="${kind}" d="M${PLOT.left} ${y(value)}H${PLOT.right}"/>`;
  const parts = [
    `<path class="before" d="M${PLOT.left} ${PLOT.top}H${x(Math.max(0, measuredFrom))}V${PLOT.bottom}H${PLOT.left}z"/>`,
    ...multiples(step, top).map(
      (value) =>
        `${rule(value, "grid")}<text x="${PLOT.left - 6}" y="${y(value) + 4}" text-anchor="end">${value}</text>`,
    ),
    ...multiples(niceStep(end / 6), end).map(
      (second) => `<text x="${x(second)}" y="${SIZE.height - 6}" text-anchor="middle">${second} s</text>`,
    ),
    limit === undefined ? "" : rule(limit, "limit"),
    ...Object.values(lines).map((values, line) => {
      const points = values.map((value, index) => `${x(seconds[index] ?? 0)},${y(value)}`);
      return `<polyline class="line${line}" points="${points.join(" ")}"/>`;
    }),
  ];
  const names = Object.keys(lines);
  const legend = names.length > 1 ? names.map((name, line) => `<span class="line${line}">${name}</span>`) : [];
  const svg = `<svg viewBox="0 0 ${SIZE.width} ${SIZE.height}" role="img" aria-label="${title}">${parts.join("")}</svg>`;
  return `<figure><figcaption><b>${title}</b>${legend.join("")}</figcaption>${svg}</figure>`;
}

/** The least of 1, 2 and 5 times a power of ten that reaches `rough`. */
function niceStep(rough: number): number {
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
}

function multiples(step: number, upTo: number): number[] {
  return Array.from({ length: Math.floor(upTo / step + 1e-9) + 1 }, (_, index) => round(index * step, 2));
}
