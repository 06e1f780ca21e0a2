// What an operator may ask: `POST /api/admin/operations/<name>` with the payload as JSON, or, for a player whose roles
// allow it, `room.request(name, payload)`. Every answer is a `Result`.

import { z } from "zod";
import { MAX_BOND, MAX_HUNGER } from "../rules/bond.ts";
import { EFFECTS, type PetKind } from "../rules/kinds.ts";
import type { TerrainSettings } from "../rules/landscape.ts";
import { STAT_TYPES } from "../rules/powers.ts";
import type { Position } from "../rules/space.ts";
import type { Stat, StatRules } from "../rules/stats.ts";
import { type InstanceListing, isInstance } from "./copies.ts";
import type { HistoryEntry, PetDetails } from "./details.ts";
import { petDataField, type WholePet } from "./pet-data.ts";
import { coordinateField, idField, nameField, plainText, quantityField } from "./requests.ts";
import type { PlayerReport } from "./status.ts";
import type { TraceReport } from "./trace.ts";

/**
 * The body of `POST /api/admin/session`, which sets a cookie that stands for the operator token. `GET` tells whether
 * one is signed in, and `DELETE` signs out. The audit log shows `name` as "operator:<name>".
 */
export const SIGN_IN = z.strictObject({ token: z.string().trim().max(1000), name: nameField.optional() });

/** The `data` of the answers of `POST` and `GET /api/admin/session`. */
export interface OperatorSession {
  actor: string;
}

const player = idField.describe("A player's name or id");
const petId = idField;
const point = { x: coordinateField, y: coordinateField, z: coordinateField };
const whole = coordinateField.int();
const box = { x1: whole, y1: whole, z1: whole, x2: whole, y2: whole, z2: whole };
const block = idField.describe("An item that is a block, or Air, Lava or Bedrock");
const everywhere = { world: idField.optional().describe("Without it, every open world") };
const reason = plainText(200).optional().describe("Shown to the player");
const level = z.int().min(1);
const limit = z.int().min(1).max(200).default(50);
const nothing = z.strictObject({});

const chosenStats = z
  .array(z.strictObject({ type: z.enum(STAT_TYPES), base: z.number().optional(), perLevel: z.number().optional() }))
  .max(32)
  .describe("The pet's first stats, in the stat pool's units. Values and slots that are left out are rolled");

const quantities = z
  .record(idField, quantityField)
  .refine((all) => Object.keys(all).length <= 16, "It can name at most 16 items.");

const newPet = {
  species: idField,
  variant: z.string().max(64).optional().describe('One of the species\' variants, or "" for none. Default: rolled'),
  level: level.optional(),
  stats: chosenStats.optional(),
  data: petDataField.optional(),
};

const step = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("takeItems"), items: quantities }),
  z.strictObject({ type: z.literal("giveItems"), items: quantities }),
  z.strictObject({ type: z.literal("givePet"), ...newPet }),
  z.strictObject({ type: z.literal("transferPet"), petId, to: player }),
  z.strictObject({ type: z.literal("removePet"), petId }),
  z.strictObject({ type: z.literal("setPetData"), petId, data: petDataField, ifData: petDataField.optional() }),
]);
export type TransactionStep = z.output<typeof step>;

export const OPERATIONS = {
  findPlayers: z.strictObject({
    query: z.string().trim().max(100).default("").describe("Part of a name, or a whole id"),
    only: z.enum(["online", "banned", "staff"]).optional().describe('"staff" are those with a role of any kind'),
    limit,
  }),
  viewPlayer: z.strictObject({ player }),
  kick: z.strictObject({ player, reason }),
  ban: z.strictObject({
    player,
    minutes: z.number().gt(0).max(1e8).optional().describe("Without it, for ever"),
    reason,
  }),
  unban: z.strictObject({ player }),
  roles: nothing,
  grantRole: z.strictObject({ player, role: idField }),
  revokeRole: z.strictObject({ player, role: idField }),

  givePet: z.strictObject({ player, ...newPet }),
  findPets: z.strictObject({
    query: z.string().trim().max(100).default("").describe("Part of a pet's name, or a whole id"),
    formerOwner: player.optional().describe("Only the pets that this player once had, and has not any more"),
    limit,
  }),
  petStats: z.strictObject({ petId }),
  statRanges: z.strictObject({ species: idField }),
  addPlayer: z.strictObject({
    account: plainText(64).describe('The id from your sign-in. The player is "user:" and this'),
    name: nameField.optional().describe("Until they sign in under another"),
  }),
  actFor: z.strictObject({
    player,
    request: idField.describe("The name of a player's request, such as summon"),
    payload: z.record(z.string(), z.unknown()).optional(),
  }),
  readPets: z.strictObject({
    player,
    petId: petId.optional().describe("Only this one"),
    offset: z.int().min(0).default(0),
    limit,
  }),
  setPetData: z.strictObject({ petId, data: petDataField }),
  transact: z.strictObject({ player, steps: z.array(step).min(1).max(16) }),
  petHistory: z.strictObject({ petId }),
  setLevel: z.strictObject({ petId, level }),
  addXp: z.strictObject({ petId, amount: z.number().min(0).max(1e12) }),
  setXp: z.strictObject({ petId, xp: z.number().min(0).max(1e12).describe("Earned toward the next level") }),
  setStats: z.strictObject({
    petId,
    stats: chosenStats,
    keep: z.boolean().optional().describe("Values and slots that are left out stay as they are"),
  }),
  maxOut: z.strictObject({ petId }),
  rerollPet: z.strictObject({ petId }),
  revivePet: z.strictObject({ petId }),
  petGrowth: z.strictObject({ petId }),
  setBond: z.strictObject({
    petId,
    bond: z.number().min(0).max(MAX_BOND),
    hunger: z.number().min(0).max(MAX_HUNGER).optional(),
  }),
  setSkills: z.strictObject({
    petId,
    skills: z.array(idField).max(100).default([]).describe("A skill's id for each rank, in the order of learning"),
  }),
  setSpecies: z.strictObject({ petId, species: idField }),
  petCooldowns: z.strictObject({ petId }),
  resetCooldowns: z.strictObject({ petId }),
  restorePet: z.strictObject({ player, pet: idField.optional() }),
  removePet: z.strictObject({ petId }),
  inspectHand: z.strictObject({ player: player.optional() }),
  tracePet: z.strictObject({ petId, stop: z.boolean().default(false).describe("Ends the trace") }),
  lootLuckBlacklist: nothing,

  give: z.strictObject({ player, item: idField, quantity: quantityField.default(1) }),
  teleport: z.strictObject({ player, ...point }),
  spawnDrop: z.strictObject({ world: idField, item: idField, quantity: quantityField, ...point }),
  report: z.strictObject({
    player,
    takes: quantities.optional().describe("By item id: what leaves the player's inventory"),
    gives: quantities.optional().describe("What goes into it"),
    drops: quantities.optional().describe("What falls to the ground"),
    killed: idField.optional().describe("The type of a mob that they killed"),
    crafted: idField.optional().describe("The id of an item that they made"),
    event: idField.optional().describe("An event for their pets' scripts"),
    subject: plainText(200).optional().describe("What that event is about"),
    at: z.strictObject(point).optional().describe("Where drops and loot fall. Default: at the player"),
    onlyIfRan: z.boolean().optional().describe("Refuse, and change nothing, unless the event runs some script"),
  }),
  spawnMob: z.strictObject({ world: idField, type: idField, ...point }),
  setBlock: z.strictObject({ world: idField, block, x: whole, y: whole, z: whole }),
  fillBlocks: z.strictObject({ world: idField, block, ...box }),
  resetBlocks: z.strictObject({ world: idField, ...box }),
  effect: z.strictObject({
    player,
    name: z.enum([...EFFECTS, "clear"]),
    seconds: z.number().gt(0).max(1e6).optional(),
    amplifier: z.int().min(0).max(9).default(0),
  }),
  gameMode: z.strictObject({ player, mode: z.enum(["survival", "spectator"]) }),

  worldMap: z.strictObject({ world: idField }),
  openInstance: z.strictObject({
    world: idField,
    players: z.array(player).min(1).max(100).describe("Nobody else can get in"),
    minutes: z.number().gt(0).max(1440).default(60).describe("It ends after this long, whoever is in it"),
    emptySeconds: z.number().min(5).max(3600).default(60).describe("It ends once nobody has been in it for this long"),
  }),
  listInstances: z.strictObject({
    world: idField.optional().describe("Only those of this world"),
    player: player.optional().describe("Only those that are open to this player"),
    offset: z.int().min(0).default(0),
    limit,
  }),
  endInstance: z.strictObject({ instance: idField.refine(isInstance, "It must be an id that openInstance gave.") }),
  broadcast: z.strictObject({ text: plainText(256), ...everywhere }),
  save: z.strictObject(everywhere),
  sweep: z.strictObject(everywhere),
  reload: nothing,
  drain: nothing,
  undrain: nothing,
  auditLog: z.strictObject({
    player: player.optional().describe("Only what was done to this player"),
    query: z.string().trim().max(100).optional().describe("Part of a name, of an operation or of its answer"),
    before: z.int().min(1).optional().describe("Only entries older than the one with this id"),
    limit,
  }),
};

export type OperatorRequest = keyof typeof OPERATIONS;
export type OperationPayload<N extends OperatorRequest> = z.input<(typeof OPERATIONS)[N]>;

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
