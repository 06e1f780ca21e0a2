import { formatEntry, formatState } from "../../pets/scripts/trace.ts";
import type { Trial } from "./run.ts";

export function formatTrial(trial: Trial): string {
  const { species, events, times, first, effects } = trial;
  const happened = events.map(({ event, subject }) => (subject ? `${event} ${subject}` : event)).join(", then ");
  const unheard = events.flatMap(({ event, isHeard }) =>
    isHeard ? [] : [`It has no action and no exp for ${event}.`],
  );
  const items = Object.entries(trial.items).map(([id, quantity]) => `${quantity} ${id}`);
  const sections = [
    [`${species}: ${happened}, ${times === 1 ? "once" : `${times} times`}`, ...unheard],
    times > 1 && first.length > 0 ? ["The first time:", ...first.map(formatEntry)] : first.map(formatEntry),
    times > 1 ? formatTotals(trial) : [],
    [
      `Level ${trial.level}, ${trial.xp} XP`,
      ...(effects.length > 0 ? [`Its owner's effects: ${effects.join(", ")}`] : []),
      ...(items.length > 0 ? [`Items given or dropped: ${items.join(", ")}`] : []),
      ...formatState(trial),
    ],
  ];
  return sections.flatMap((lines) => (lines.length > 0 ? [lines.join("\n")] : [])).join("\n\n");
}

function formatTotals({ totals }: Trial): string[] {
  const rows = totals.map(({ action, text, outcomes }) => {
    const counts = Object.entries(outcomes).map(([outcome, count]) => `${count} ${outcome}`);
    return { action, text, counts: counts.join(", ") };
  });
  const width = Math.max(...rows.map(({ counts }) => counts.length));
  const lines = [...new Set(rows.map(({ action }) => action))].flatMap((name) => [
    `  ${name || "exp"}`,
    ...rows.filter(({ action }) => action === name).map(({ counts, text }) => `    ${counts.padEnd(width)}  ${text}`),
  ]);
  return lines.length > 0 ? ["In all:", ...lines] : [];
}
