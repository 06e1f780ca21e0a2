// What each operation answers with, when it succeeds.

import type { PetKind } from "../rules/kinds.ts";
import type { TerrainSettings } from "../rules/landscape.ts";
import type { Position } from "../rules/space.ts";
import type { Stat, StatRules } from "../rules/stats.ts";
import type { InstanceListing } from "./copies.ts";
import type { HistoryEntry, PetDetails } from "./details.ts";
import type { OperatorRequest } from "./operations.ts";
import type { WholePet } from "./pet-data.ts";
import type { PlayerReport } from "./status.ts";
import type { TraceReport } from "./trace.ts";

/** Times are in ms since 1970. */
export interface Ban {
  at: number;
  /** Null is for ever. */
  until: number | null;
  reason: string;
}

export interface PlayerListing {
  id: string;
  name: string;
  online: boolean;
  /** The world that they are in, or were last in. */
  world: string | null;
  createdAt: number;
  /** From the token that they last signed in with. */
  tokenRoles: string[];
  /** From `grantRole`. */
  grantedRoles: string[];
  /** Null unless one is in force. */
  ban: Ban | null;
}

export interface PetListing {
  id: string;
  name: string;
  species: string;
  /** Null for a pet that was deleted before levels were kept. */
  level: number | null;
  /** Its owner, or the last one of a pet that was deleted. */
  ownerId: string;
  owner: string;
  /** When it was deleted; null if it exists. */
  removed: number | null;
}

/** One change that an operator made. A refused request changes nothing, and leaves no entry. */
export interface AuditEntry {
  id: number;
  /** In ms since 1970. */
  at: number;
  /** A player's name, "operator" or "operator:<name>". */
  actor: string;
  operation: string;
  payload: unknown;
  /** The name of the player that it was done to. */
  player: string | null;
  /** What the operator was answered. */
  text: string;
}

type Spot = Pick<Position, "x" | "z">;

export interface WorldMap {
  world: string;
  /** With `shared/rules/landscape.ts`, enough to draw the ground. */
  terrain: TerrainSettings;
  players: (Spot & { name: string; afk: boolean })[];
  /** Mounts too. */
  pets: (Spot & { kind: PetKind })[];
  mobs: (Spot & { type: string })[];
  drops: Spot[];
}

export interface RoleTable {
  /** Each role's permission nodes, from `config.json`. */
  roles: Record<string, string[]>;
  /** The node that each command needs. */
  permissions: { node: string; command: string; help: string }[];
}

/** For each world: the players told, the players saved, or the bodies removed. */
export interface WorldCounts {
  /** With `rooms`, it is the sum over that many of a game's own rooms or private instances, whose name is `world`. */
  worlds: { world: string; count: number; rooms?: number }[];
}

/** What a report's event ran: the names of one pet's actions, and whether one of its `exp` lines matched. */
export interface ScriptRan {
  petId: string;
  actions: string[];
  exp: boolean;
}

type PetEdit =
  | "givePet"
  | "setPetData"
  | "setLevel"
  | "addXp"
  | "setXp"
  | "setStats"
  | "maxOut"
  | "rerollPet"
  | "revivePet"
  | "setBond"
  | "setSkills"
  | "setSpecies";

interface Answers extends Record<PetEdit, { pet: PetDetails }>, Record<"broadcast" | "save" | "sweep", WorldCounts> {
  /** By name, an exact match first. */
  findPlayers: { players: PlayerListing[] };
  viewPlayer: PlayerReport;
  ban: { ban: Ban };
  roles: RoleTable;
  findPets: { pets: PetListing[] };
  /** As they are stored, those that its level has not unlocked included. */
  /** `picks` are as stored. `counted` are those that its tree and level allow. */
  petGrowth: { bond: number; hunger: number; picks: string[]; counted: string[]; points: number };
  petStats: { stats: Stat[] };
  statRanges: Pick<StatRules, "pool">;
  addPlayer: { id: string; name: string };
  /** That of the request. */
  actFor: unknown;
  /** Oldest first. */
  readPets: { pets: WholePet[]; total: number };
  /** Of the pets that its steps gave, in order. */
  transact: { petIds: string[] };
  /** Only for one that has an event. */
  report: { ran: ScriptRan[] } | undefined;
  petHistory: { history: HistoryEntry[] };
  /** Without `pet` in the payload, the player's pets whose item they do not carry. */
  restorePet: { pet: PetDetails } | { pets: PetDetails[] };
  inspectHand: { itemId: string; petId?: string; generation?: number; stale: boolean };
  /** What has happened since the last such request. */
  tracePet: TraceReport;
  /** `endsAt` is in ms since 1970. */
  petCooldowns: { cooldowns: { name: string; per: "pet" | "player"; endsAt: number }[] };
  resetCooldowns: { pet: PetDetails };
  lootLuckBlacklist: { patterns: { pattern: string; items: number }[] };
  teleport: Position;
  spawnDrop: { key: string };
  spawnMob: { key: string };
  setBlock: { changed: number };
  fillBlocks: { changed: number };
  resetBlocks: { changed: number };
  worldMap: WorldMap;
  openInstance: { instance: InstanceListing };
  /** Oldest first. */
  listInstances: { instances: InstanceListing[]; total: number };
  /** False if it had ended already. */
  endInstance: { ended: boolean };
  /** Newest first. */
  auditLog: { entries: AuditEntry[] };
}

/** The `data` of a successful answer. */
export type OperationData<N extends OperatorRequest> = N extends keyof Answers ? Answers[N] : undefined;
