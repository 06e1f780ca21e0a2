import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import { formatNumber } from "../format.ts";
import { Swatch } from "../parts/portrait.tsx";
import type { Point } from "./history.ts";

export interface Line {
  label: string;
  color: string;
  of(point: Point): number;
}

export interface ChartKind {
  title: string;
  unit: string;
  lines: Line[];
  /** The least that the axis reaches, so that noise about zero does not fill the chart. */
  floor: number;
  /** Of the legend's figures. */
  digits: number;
  stacked?: boolean;
}

const HEIGHT = 128;
const LEAST_SECONDS = 30;
/** The server is asked each second, so a longer wait is a time that nothing is known of. */
const GAP_SECONDS = 10;
const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", hourCycle: "h23" });
const STEPS = [-1, 0, 1, 2, 3, 4, 5, 6].flatMap((power) => [1, 2, 5].map((step) => step * 10 ** power));
const AXIS = {
  stroke: "#98a5b7",
  font: "11px system-ui, sans-serif",
  grid: { stroke: "#2b3441", width: 1 },
  ticks: { show: false },
};

export function Chart({ kind, points }: { kind: ChartKind; points: Point[] }) {
  const holder = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot | undefined>(undefined);
  const pointedAt = useSignal<number | undefined>(undefined);
  useLayoutEffect(() => {
    const element = holder.current as HTMLElement;
    const made = new uPlot(
      optionsOf(kind, (at) => (pointedAt.value = at)),
      dataOf(kind, []),
      element,
    );
    const sizes = new ResizeObserver(() => made.setSize({ width: element.clientWidth, height: HEIGHT }));
    sizes.observe(element);
    plot.current = made;
    return () => {
      sizes.disconnect();
      made.destroy();
    };
  }, [kind]);
  useLayoutEffect(() => plot.current?.setData(dataOf(kind, points)), [kind, points]);

  const pointed = points.find(({ at }) => at === pointedAt.value);
  const shown = pointed ?? points.at(-1);
  return (
    <figure class="card chart" aria-label={kind.title}>
      <figcaption>
        {kind.title} <span class="help">{pointed ? CLOCK.format(pointed.at * 1000) : kind.unit}</span>
      </figcaption>
      <div ref={holder} style={{ height: `${HEIGHT}px` }} />
      <ul class="legend">
        {kind.lines.map(({ label, color, of }) => (
          <li key={label}>
            <Swatch color={color} /> {label} <b>{shown ? formatNumber(of(shown), kind.digits, kind.digits) : "–"}</b>
          </li>
        ))}
      </ul>
    </figure>
  );
}

/** The last line comes first: in a stack it is the top, and each one below is painted over it. */
function dataOf({ lines, stacked }: ChartKind, points: Point[]): uPlot.AlignedData {
  const rows = points.flatMap((point, index) => {
    const isAfterGap = point.at - (points[index - 1] ?? point).at > GAP_SECONDS;
    return [...(isAfterGap ? [{ at: point.at - 1, point: undefined }] : []), { at: point.at, point }];
  });
  const heights = lines.map((_, index) => {
    const summed = lines.slice(stacked ? 0 : index, index + 1);
    return rows.map(({ point }) => (point ? summed.reduce((sum, line) => sum + line.of(point), 0) : null));
  });
  return [rows.map(({ at }) => at), ...heights.reverse()];
}

function optionsOf(
  { lines, floor, digits, stacked }: ChartKind,
  point: (at: number | undefined) => void,
): uPlot.Options {
  const series = lines.map(({ color }) => ({
    stroke: color,
    width: stacked ? 0 : 1.5,
    fill: stacked ? color : lines.length <= 2 ? `${color}22` : undefined,
    points: { show: false },
  }));
  return {
    width: 0,
    height: HEIGHT,
    padding: [10, 26, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false }, points: { show: false }, sync: { key: "world" } },
    scales: {
      x: {
        range({ data: [times] }) {
          const last = times[times.length - 1] ?? Date.now() / 1000;
          return [Math.min(times[0] ?? last, last - LEAST_SECONDS), last];
        },
      },
      y: { range: (_, _least, most) => [0, Math.max(floor, (most ?? 0) * 1.1)] },
    },
    axes: [
      { ...AXIS, size: 24, space: 90, values: (_, times) => times.map((at) => CLOCK.format(at * 1000)) },
      {
        ...AXIS,
        size: 46,
        space: 24,
        incrs: STEPS.filter((step) => digits > 0 || step >= 1),
        values: (_, values) => values.map((value) => formatNumber(value, 2)),
      },
    ],
    series: [{}, ...series.reverse()],
    hooks: { setCursor: [({ cursor, data }) => point(data[0][cursor.idx ?? -1])] },
  };
}
