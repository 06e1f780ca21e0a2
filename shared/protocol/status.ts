// The answers of the operator's read-only routes.

import type { Attributes } from "../rules/attributes.ts";
import type { PetKind } from "../rules/kinds.ts";
import type { Position } from "../rules/space.ts";
import type { PetDetails, SlotDetails } from "./details.ts";
import type { RefusalCode } from "./results.ts";

/** `GET /api/admin/players/:name` */
export interface PlayerReport {
  id: string;
  name: string;
  online: boolean;
  /** The world they are in, or were last in; null if they never joined one. */
  world: string | null;
  /** Only in a copy of it other than the first. */
  copy?: number;
  /** Only while they are in a private instance: its full id. */
  instance?: string;
  position: Position | null;
  health: number;
  attributes: Attributes;
  inventory: SlotDetails[];
  /** The slots whose item was replaced, or stands for a pet that was removed. */
  voidSlots: number[];
  /** The pets that they have with them: a pet whose item is elsewhere is not listed. */
  pets: PetDetails[];
}

/** In the order that they run. `saving` is only gathering a batch: the store writes it in a thread of its own. */
export const TICK_PHASES = ["requests", "movement", "combat", "items", "upkeep", "replication", "saving"] as const;
export type TickPhase = (typeof TICK_PHASES)[number];
export type PhaseTimes = Record<TickPhase, number>;

export interface Warning {
  code:
    | "draining"
    | "world_stopped"
    | "cannot_save"
    | "slow_saves"
    | "lost_ticks"
    | "slow_ticks"
    | "thinning"
    | "overloaded"
    | "world_full"
    | "drops_full"
    | "webhook"
    | "redis"
    | "process_silent";
  world?: string;
  text: string;
}

/**
 * A world, whose counters run from when it opened; or all of a process's rooms of one name, from when the first was
 * made. Mobs, drops and bytes are the game's own business there, and are 0.
 */
export interface WorldStatus {
  id: string;
  players: number;
  afk: number;
  pets: number;
  mounts: number;
  /** Those that are out, mounts included. */
  petsByKind: Record<PetKind, number>;
  mobs: number;
  drops: number;
  ticks: number;
  /** Ticks that were due and never ran. */
  lostTicks: number;
  /** The index of `THINNING_STEPS` that is in force. */
  thinningStep: number;
  /** Even the last step does not keep the tick rate, so joins go to another copy or are refused. */
  overloaded: boolean;
  /** How long each of the last 200 ticks took, oldest first, encoding and sending included. */
  recentTickMs: number[];
  /** The time that all ticks together have spent in each phase. */
  phaseMs: PhaseTimes;
  /** Of patches and events, which leaves out full states and answers to requests. */
  bytesSent: number;
  bytesReceived: number;
  /** Of its players' requests. */
  refusals: Partial<Record<RefusalCode, number>>;
  /** Stacks that pets have fetched. */
  pickups: number;
  /** Kills credited to a player. */
  kills: number;
  saves: number;
  saveFailures: number;
  /** How long the last save took, or the one under way has taken if that is longer. */
  saveLagMs: number;
  /** False while saves are failing. */
  saving: boolean;
  /** In a game of several processes: the one that runs it. */
  process?: string;
  /** For a game's own rooms: how many there are. A tick is all that they did in a twentieth of a second. */
  rooms?: number;
  /** For the sum of a process's private instances of this world. `rooms` says how many, and each one's ticks count. */
  instancesOf?: string;
}

export const TRANSPORTS = ["uws", "ws"] as const;
export type TransportName = (typeof TRANSPORTS)[number];

/** `GET /api/admin/status` */
export interface ServerStatus {
  ready: boolean;
  draining: boolean;
  modules: Record<PetKind, boolean>;
  warnings: Warning[];
  /** The WebSocket library in use: uWebSockets.js or `ws`. */
  transport: TransportName;
  uptimeMs: number;
  /** CPU time of the whole process, the store's thread included. */
  cpuMs: number;
  rssMb: number;
  /** The JavaScript heap of the thread that ticks, garbage included. */
  heapMb: number;
  worlds: WorldStatus[];
  /** True with `openPets`, where there is no world of ours. */
  roomsOnly?: boolean;
  /** In a game of several processes: each that answered. `worlds` and `warnings` are then of them all. */
  processes?: ({ name: string } & Pick<ServerStatus, "ready" | "uptimeMs" | "cpuMs" | "rssMb">)[];
}
