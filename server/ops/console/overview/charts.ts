import { TICK_PHASES, type TickPhase } from "../../../../shared/protocol/status.ts";
import { TICK_MS } from "../../../../shared/rules/time.ts";
import { words } from "../format.ts";
import type { ChartKind } from "./chart.tsx";

/** The same on the map and in the chart. */
export const COLORS = { players: "#ffffff", pets: "#62c4ff", mobs: "#ff7a70", drops: "#f4c152" };
export type Mark = keyof typeof COLORS;
export const MARKS = Object.keys(COLORS) as Mark[];

const PHASE_COLORS: Record<TickPhase, string> = {
  requests: "#b48cf2",
  movement: "#5aa9f0",
  combat: "#f07f76",
  items: "#f4c152",
  upkeep: "#8795a8",
  replication: "#4fbf9f",
  saving: "#f29bd0",
};

function population(marks: Mark[]): ChartKind {
  const lines: ChartKind["lines"] = marks.map((mark) => ({
    label: words(mark),
    color: COLORS[mark],
    of: (point) => point[mark],
  }));
  return { title: "Population", unit: "", floor: 8, digits: 0, lines };
}

export const CHARTS = {
  tick: {
    title: "Tick time by phase",
    unit: `ms, of the ${TICK_MS} that a tick may take`,
    floor: 1,
    digits: 2,
    stacked: true,
    lines: TICK_PHASES.map((phase) => ({
      label: words(phase),
      color: PHASE_COLORS[phase],
      of: ({ phaseMs }) => phaseMs[phase],
    })),
  },
  population: population(MARKS),
  owners: population(["players", "pets"]),
  lost: {
    title: "Lost ticks",
    unit: "each second",
    floor: 4,
    digits: 0,
    lines: [{ label: "Due, and never run", color: "#ff8078", of: ({ lostTicks }) => lostTicks }],
  },
  traffic: {
    title: "Traffic",
    unit: "kB a second",
    floor: 4,
    digits: 1,
    lines: [
      { label: "Sent", color: "#5ecfae", of: ({ sentKbPerSecond }) => sentKbPerSecond },
      { label: "Received", color: "#b48cf2", of: ({ receivedKbPerSecond }) => receivedKbPerSecond },
    ],
  },
  saves: {
    title: "Save lag",
    unit: "ms",
    floor: 20,
    digits: 1,
    lines: [{ label: "Until a save is on disk", color: "#f29bd0", of: ({ saveLagMs }) => saveLagMs }],
  },
} satisfies Record<string, ChartKind>;
