// What the server last said of itself, and the last few minutes of each world.
import { batch, computed, signal } from "@preact/signals";
import { parseFullId } from "../../../../shared/protocol/copies.ts";
import type { ServerStatus, Warning, WorldStatus } from "../../../../shared/protocol/status.ts";
import { call, catalog } from "../api.ts";
import { HISTORY_SECONDS, type Point, pointBetween, type Reading } from "./history.ts";
import { poll } from "./poll.ts";

const PATIENCE_MS = 5000;
const GRAVE: Warning["code"][] = ["world_stopped", "cannot_save", "process_silent"];

/** Rooms of one name may be in several processes at once, so `key` tells their cards and charts apart. */
export type ShownWorld = WorldStatus & { key: string };
export type ShownStatus = Omit<ServerStatus, "worlds"> & { worlds: ShownWorld[] };

export const status = signal<ShownStatus | undefined>(undefined);
/** With `openPets`, the console offers nothing of the survival game. */
export const roomsOnly = computed(() => status.value?.roomsOnly === true);
/** Set while the server does not answer, when `status` is out of date. */
export const silence = signal<string | undefined>(undefined);
export const histories = signal(new Map<string, { last: Reading; points: Point[] }>());

export function watchStatus(): () => void {
  return poll(
    () => call<ServerStatus>("GET", "/api/admin/status", undefined, PATIENCE_MS),
    (result) =>
      batch(() => {
        silence.value = result.ok ? undefined : result.text;
        if (result.ok) record({ ...result.data, worlds: result.data.worlds.map(withKey) });
      }),
  );
}

export function titleOf({ id, instancesOf }: WorldStatus): string {
  const { world, copy = 1 } = parseFullId(instancesOf ?? id);
  const name = catalog.value?.worlds.find((each) => each.id === world)?.name;
  if (instancesOf) return `${name ?? world} (instances)`;
  return name === undefined ? id : copy > 1 ? `${name} (copy ${copy})` : name;
}

function withKey(world: WorldStatus): ShownWorld {
  const { id, rooms, process } = world;
  return { ...world, key: (rooms && process ? `${id}@${process}` : id).toLowerCase() };
}

function record(latest: ShownStatus): void {
  const at = Date.now() / 1000;
  const entries = latest.worlds.map((world) => {
    const [last, old] = [{ at, world }, histories.value.get(world.key)];
    const point = old && pointBetween(old.last, last);
    const kept = old?.points.filter((each) => each.at > at - HISTORY_SECONDS && each.at < at) ?? [];
    return [world.key, { last, points: point ? [...kept, point] : kept }] as const;
  });
  // A world whose process misses one question keeps its charts.
  const recent = [...histories.value].filter(([, { last }]) => last.at > at - HISTORY_SECONDS);
  histories.value = new Map([...recent, ...entries]);
  status.value = latest;
}

export function toneOf(warnings: Warning[]): "good" | "warn" | "bad" {
  if (warnings.some(({ code }) => GRAVE.includes(code))) return "bad";
  return warnings.length > 0 ? "warn" : "good";
}
