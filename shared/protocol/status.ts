// The answers of the operator's read-only routes.
import type { Attributes } from "../rules/attributes.ts";
import type { Position } from "../rules/space.ts";
import type { PetDetails, SlotDetails } from "./details.ts";

/** `GET /api/admin/players/:name` */
export interface PlayerReport {
  id: string;
  name: string;
  online: boolean;
  /** The world they are in, or were last in; null if they never joined one. */
  world: string | null;
  position: Position | null;
  health: number;
  attributes: Attributes;
  inventory: SlotDetails[];
  /** The pets that they have with them: a pet whose item is elsewhere is not listed. */
  pets: PetDetails[];
}

/** Counters run from when the world opened. */
export interface WorldStatus {
  id: string;
  players: number;
  afk: number;
  pets: number;
  mounts: number;
  mobs: number;
  drops: number;
  ticks: number;
  /** Ticks that were due and never ran. */
  lostTicks: number;
  /** How long each of the last 200 ticks took, oldest first, encoding and sending included. */
  recentTickMs: number[];
  /** Stacks that pets have fetched. */
  pickups: number;
  /** Kills credited to a player. */
  kills: number;
  saves: number;
  saveFailures: number;
  /** False while saves are failing. */
  saving: boolean;
}

export const TRANSPORTS = ["uws", "ws"] as const;
export type TransportName = (typeof TRANSPORTS)[number];

/** `GET /api/admin/status` */
export interface ServerStatus {
  ready: boolean;
  /** The WebSocket library in use: uWebSockets.js or `ws`. */
  transport: TransportName;
  uptimeMs: number;
  /** CPU time of the whole process, the store's thread included. */
  cpuMs: number;
  rssMb: number;
  /** The JavaScript heap of the thread that ticks, garbage included. */
  heapMb: number;
  worlds: WorldStatus[];
}
