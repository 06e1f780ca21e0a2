import { z } from "zod";
import { MAX_COPIES } from "../../../shared/protocol/copies.ts";
import { BEDROCK_Y, SKY_Y } from "../../../shared/rules/landscape.ts";
import { MAX_WORLD_RADIUS } from "../../../shared/rules/space.ts";
import { combatBalanceFields } from "./config.ts";
import { amount, count, displayName, fraction, idOf, positive } from "./fields.ts";

const coordinate = z.int().min(-MAX_WORLD_RADIUS).max(MAX_WORLD_RADIUS);

/** With every default, the terrain is flat and empty with its ground at y = 0. */
const terrainSchema = z.strictObject({
  seed: z.int32().default(1),
  radius: z.int().min(16).max(MAX_WORLD_RADIUS).default(1024).describe("Blocks from the origin to the border"),
  groundY: z.int().min(0).max(24).default(0),
  hillHeight: amount.max(12).default(0),
  hillWidth: z.number().min(8).default(64),
  surface: idOf("item").default("Grass"),
  soil: idOf("item").default("Dirt"),
  rock: idOf("item").default("Stone"),
  trunk: idOf("item").default("Wood_Log"),
  leaves: idOf("item").default("Leaves"),
  wall: idOf("item").default("Cobblestone"),
  ores: z.record(idOf("item"), fraction).default({}).describe("Each block's chance per column, above and below ground"),
  treeChance: fraction.default(0).describe("Per column"),
  flowerChance: fraction.default(0).describe("Per column"),
  hutChance: fraction.default(0).describe("Per 16 x 16 cell"),
  lava: fraction.default(0).describe("From 0 (none) to 1 (about half of the ground)"),
});

export const worldSchema = z.strictObject({
  name: displayName.optional().describe("Default: made from its id"),
  maxPlayers: count.default(1000).describe("In each copy"),
  maxCopies: z.int().min(1).max(MAX_COPIES).default(1).describe("When it is full, another copy opens, up to this many"),
  terrain: terrainSchema.prefault({}),
  spawn: z
    .strictObject({
      x: coordinate.default(0),
      y: z.int().gt(BEDROCK_Y).max(SKY_Y).optional().describe("Where their feet are. Default: on the natural ground"),
      z: coordinate.default(0),
    })
    .prefault({})
    .describe("The spawn point, where new and respawning players appear"),
  spawnRadius: amount.default(0).describe("They are spread this far from the spawn point"),
  protectedRadius: amount
    .default(0)
    .describe("Nearer to the spawn point than this, only operators place or break blocks"),
  spawns: z.record(idOf("mob"), amount).default({}).describe("The mobs that appear, each with its weight"),
  mobsPerPlayer: z.int().min(0).max(50).default(0),
  mobRespawnSeconds: positive.default(5).describe("The least time between two spawns for one player"),
  trader: z
    .strictObject({ mob: idOf("mob"), everySeconds: positive, staySeconds: positive })
    .optional()
    .describe("A trader who turns up beside a random player"),
  chestLoot: idOf("loot table").optional().describe("The loot table that fills huts' chests"),
  deathDrops: z.enum(["all", "none"]).default("all").describe("Pet items are kept either way"),
  dropSeconds: positive.default(300).describe("How long an item lies on the ground"),
  lootOwnerSeconds: amount.default(15).describe("How long what a player killed or mined is theirs alone"),
  deathOwnerSeconds: amount.optional().describe("The same for what they drop by dying. Default: until it despawns"),
  maxDrops: z.int().min(1).max(100_000).default(5000).describe("Past this the oldest goes; never a pet item"),
  hunger: z.boolean().default(true),
  combatBalance: z.strictObject(combatBalanceFields).partial().default({}).describe("Overrides config.json's"),
});
