// The charts' points. The server only counts, so each point is the difference between two readings.
import { type PhaseTimes, TICK_PHASES, type WorldStatus } from "../../../../shared/protocol/status.ts";

export const HISTORY_SECONDS = 300;

export interface Reading {
  /** In seconds since 1970, by the browser's clock. */
  at: number;
  world: WorldStatus;
}

export interface Point extends Pick<WorldStatus, "players" | "mobs" | "drops" | "saveLagMs" | "lostTicks"> {
  at: number;
  /** Mounts included. */
  pets: number;
  /** For one tick, on average. */
  phaseMs: PhaseTimes;
  sentKbPerSecond: number;
  receivedKbPerSecond: number;
}

/** Undefined if the world has opened again in between, which starts its counters again. */
export function pointBetween(before: Reading, { at, world }: Reading): Point | undefined {
  const ticks = world.ticks - before.world.ticks;
  const seconds = at - before.at;
  const isReopened = world.process !== before.world.process || ticks < 0 || world.bytesSent < before.world.bytesSent;
  if (isReopened || seconds <= 0) return undefined;
  const perTick = TICK_PHASES.map((phase) => [
    phase,
    (world.phaseMs[phase] - before.world.phaseMs[phase]) / Math.max(1, ticks),
  ]);
  const { players, mobs, drops, saveLagMs } = world;
  return {
    ...{ at, players, mobs, drops, saveLagMs },
    pets: world.pets + world.mounts,
    lostTicks: world.lostTicks - before.world.lostTicks,
    phaseMs: Object.fromEntries(perTick) as PhaseTimes,
    sentKbPerSecond: (world.bytesSent - before.world.bytesSent) / 1000 / seconds,
    receivedKbPerSecond: (world.bytesReceived - before.world.bytesReceived) / 1000 / seconds,
  };
}
