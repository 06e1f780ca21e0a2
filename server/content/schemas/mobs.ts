import { z } from "zod";
import { DAMAGE_TYPES } from "../../../shared/rules/kinds.ts";
import { amount, artField, displayName, effectSchema, fraction, idOf, lookSchema, positive, range } from "./fields.ts";

export const mobSchema = z.strictObject({
  name: displayName.optional().describe("Default: made from its id"),
  temper: z
    .enum(["hostile", "neutral", "passive", "still"])
    .default("passive")
    .describe("Attacks on sight, fights back, only wanders, or never moves"),
  health: positive.default(30),
  speed: positive.max(20).default(3).describe("In blocks a second"),
  sightRange: range.default(12),
  armor: fraction.default(0).describe("The share of all damage that it shrugs off"),
  resistances: z.partialRecord(z.enum(DAMAGE_TYPES), fraction).default({}),
  thorns: amount.default(0).describe("What each hit on it costs the attacker"),
  attack: z
    .strictObject({
      damage: amount,
      type: z.enum(DAMAGE_TYPES).default("melee").describe("An explosion takes the mob with it"),
      range: range.min(1).default(2).describe("Beyond 4 blocks it is shot"),
      cooldownSeconds: positive.default(1.5).describe("For an explosion: its fuse"),
      effect: effectSchema.optional(),
    })
    .optional(),
  boss: z.boolean().default(false),
  invulnerablePhase: z
    .strictObject({ belowHealth: fraction, seconds: positive })
    .optional()
    .describe("Begins once, when its health first falls to this share"),
  trader: z.boolean().default(false).describe("Sells fragments, cannot be hurt, and is saved with the world"),
  lootTable: idOf("loot table").optional().describe("Default: the table with the mob's id, if there is one"),
  experience: amount.default(5).describe("For the player who gets the kill"),
  look: lookSchema.prefault({}),
  art: artField,
});
