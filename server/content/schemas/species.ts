import { z } from "zod";
import { ATTRIBUTE_NAMES } from "../../../shared/rules/attributes.ts";
import { RARITIES } from "../../../shared/rules/kinds.ts";
import { PERK_NAMES } from "../../../shared/rules/powers.ts";
import { backpackSchema } from "./backpack.ts";
import { breedingSchema } from "./breeding.ts";
import { xpSourceFields } from "./config.ts";
import {
  amount,
  artField,
  bonusesField,
  displayName,
  identifier,
  idOf,
  level,
  lookSchema,
  positive,
  range,
} from "./fields.ts";
import { tamingSchema } from "./finding.ts";
import { growthFields } from "./growth.ts";
import { scriptFields } from "./script.ts";
import { variantsField } from "./variants.ts";

/** `pet-types/<kind>/<name>`. An optional field's default depends on the kind, or on another file. */
export const speciesSchema = z.strictObject({
  displayName: displayName.optional().describe("Default: the mob's name, else the file's"),
  description: z.string().max(300).default(""),
  rarity: z.enum(RARITIES).default("common"),
  entityType: idOf("mob").optional().describe("A mob type to take the name and look from"),
  binding: z.enum(["item", "account"]).optional().describe("Default: account for a companion with no code, else item"),
  itemId: identifier.optional().describe("The id of its egg, rune or horn. Default: made from its kind and name"),
  formerItemIds: z
    .array(identifier)
    .max(64)
    .default([])
    .describe("Ids that its item has had. Blank ones that players hold still hatch"),
  section: identifier.optional().describe("Its section of the companion collection"),
  permission: z.string().min(1).max(100).optional().describe("Needed to have it. Default: pets.species.<kind>.<name>"),

  progression: z
    .enum(["exponential", "linear", "none"])
    .optional()
    .describe("Default: linear with a code; none for a companion with no upgrades or exp; else exponential"),
  maxLevel: level.optional().describe("Default: from rarityMaxLevels"),
  baseXpPerLevel: positive.default(100).describe("Exponential: the cost of level 1"),
  xpScaleFactor: z.number().min(1).max(10).default(1.15).describe("Exponential: how much dearer each level is"),
  costPerLevel: positive.default(100).describe("Linear: level L costs this times L"),
  xpSources: z
    .strictObject({
      ...xpSourceFields,
      damageDealt: amount.describe("For each point of damage. Default: 1 for a combat pet"),
      blockRidden: amount.describe("For each block ridden. Default: 0.2 for a mount"),
    })
    .partial()
    .default({})
    .describe("Default: config.json's for a collector; 0 where nothing else is said"),
  xpPerHit: amount.optional().describe("A fixed XP for each hit, in place of damageDealt"),

  statPool: idOf("stat pool")
    .optional()
    .describe('A pool in stat-pool.json, or "none". Default: the kind\'s, if it has one'),
  perks: z.array(z.enum(PERK_NAMES)).default([]),
  bonuses: bonusesField(ATTRIBUTE_NAMES),
  ...growthFields(ATTRIBUTE_NAMES),

  speed: positive.max(20).default(6).describe("On its own feet, in blocks a second"),
  followOffset: range.max(10).default(0).describe("Extra blocks to keep from its owner"),
  pickupRadius: positive.max(15).default(1.5).describe("How near a collector must come to an item"),

  attacksMobs: z.boolean().default(true).describe("False makes a combat pet purely cosmetic"),
  baseDamage: amount.default(8),
  damagePerLevel: amount.default(0.5),
  attackType: z.enum(["melee", "projectile", "fire", "magic"]).default("melee").describe("All but melee are shot"),
  attackRange: range.min(1).default(3),
  attackCooldownSeconds: positive.default(1.5),
  animationDuration: positive.default(0.8).describe("Seconds for which an attack is shown"),
  aggroRange: range.default(15).describe("How near its owner a mob must be to be taken on"),
  leashRange: range.default(20).describe("How far from its owner a fight may lead"),
  baseHealth: positive.default(60).describe("With mortality on"),
  healthPerLevel: amount.default(4),
  deathCooldown: amount.default(0).describe("Seconds of recovery after a defeat; 0 leaves it to recoverySeconds"),

  rideSpeed: positive.max(4).default(1.2).describe("A mount's speed, as a multiple of a player's sprint"),
  rideJump: positive.max(8).default(1.5).describe("How many blocks a mount jumps"),
  glides: z.boolean().default(false).describe("Whether a mount can glide"),
  flies: z.boolean().default(false).describe("Whether a mount can fly, on its rider's stamina. It then glides too"),
  climbSpeed: z.number().min(0.5).max(16).default(5).describe("Blocks a second that a flying mount climbs or sinks"),
  flightCeiling: z.int().min(1).max(256).default(40).describe("The greatest height, as a y, that it flies to"),
  flightStamina: z.number().min(0.1).max(50).default(5).describe("Stamina that a second of flight costs"),

  backpack: backpackSchema.optional().describe("Slots for items, which go wherever the pet goes"),
  breeding: breedingSchema.optional().describe("Without it, the species does not breed"),

  look: lookSchema.optional(),
  art: artField,
  variants: variantsField(ATTRIBUTE_NAMES),
  taming: tamingSchema.optional().describe("Lets players make one of a mob"),
  defaultScale: positive.max(20).default(1),
  scalePerLevel: amount.max(1).default(0).describe("Added to its scale at each level after the first"),
  showNameplate: z.boolean().default(true),
  showLevelInNameplate: z.boolean().default(true),

  ...scriptFields,
});

export type SpeciesFile = z.output<typeof speciesSchema>;
