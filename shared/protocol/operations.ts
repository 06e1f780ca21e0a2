// What an operator may ask: `POST /api/admin/operations/<name>` with the payload as JSON, or, for a player whose roles
// allow it, `room.request(name, payload)`. Every answer is a `Result`.

import { z } from "zod";
import { MAX_BOND, MAX_HUNGER } from "../rules/bond.ts";
import { EFFECTS } from "../rules/kinds.ts";
import { STAT_TYPES } from "../rules/powers.ts";
import { isInstance } from "./copies.ts";
import { petDataField } from "./pet-data.ts";
import { coordinateField, idField, nameField, plainText, quantityField } from "./requests.ts";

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
