// What the server last said of itself, and the last few minutes of each world.
import { batch, signal } from "@preact/signals";
import type { ServerStatus, Warning } from "../../../../shared/protocol/status.ts";
import { call } from "../api.ts";
import { HISTORY_SECONDS, type Point, pointBetween, type Reading } from "./history.ts";
import { poll } from "./poll.ts";

const PATIENCE_MS = 5000;
const GRAVE: Warning["code"][] = ["world_stopped", "cannot_save", "process_silent"];

export const status = signal<ServerStatus | undefined>(undefined);
/** Set while the server does not answer, when `status` is out of date. */
export const silence = signal<string | undefined>(undefined);
export const histories = signal(new Map<string, { last: Reading; points: Point[] }>());

export function watchStatus(): () => void {
  return poll(
    () => call<ServerStatus>("GET", "/api/admin/status", undefined, PATIENCE_MS),
    (result) =>
      batch(() => {
        silence.value = result.ok ? undefined : result.text;
        if (result.ok) record(result.data);
      }),
  );
}

function record(latest: ServerStatus): void {
  const at = Date.now() / 1000;
  const entries = latest.worlds.map((world) => {
    const [last, old] = [{ at, world }, histories.value.get(world.id)];
    const point = old && pointBetween(old.last, last);
    const kept = old?.points.filter((each) => each.at > at - HISTORY_SECONDS && each.at < at) ?? [];
    return [world.id, { last, points: point ? [...kept, point] : kept }] as const;
  });
  // A world whose process misses one question keeps its charts.
  histories.value = new Map([...histories.value, ...entries]);
  status.value = latest;
}

export function toneOf(warnings: Warning[]): "good" | "warn" | "bad" {
  if (warnings.some(({ code }) => GRAVE.includes(code))) return "bad";
  return warnings.length > 0 ? "warn" : "good";
}
