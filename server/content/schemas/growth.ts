// Skill trees, evolutions and bond, as files write them.

import { z } from "zod";
import { ATTRIBUTE_NAMES } from "../../../shared/rules/attributes.ts";
import { MAX_BOND, MAX_HUNGER } from "../../../shared/rules/bond.ts";
import { PET_KINDS } from "../../../shared/rules/kinds.ts";
import { amount, count, displayName, fraction, identifier, idOf, level } from "./fields.ts";
import { scriptFields } from "./script.ts";

export const MAX_SKILLS = 64;
const MAX_RANKS = 10;

const bondPoints = amount.max(MAX_BOND);
const bonuses = (attributes: readonly string[]) => z.partialRecord(z.enum(attributes), amount);
const skillIds = z.array(identifier).max(MAX_SKILLS).default([]);

/** `skill-trees/<id>`. */
export function skillTreeSchemaOf(attributes: readonly string[]) {
  const skill = z.strictObject({
    name: displayName.optional().describe("Default: made from its id"),
    ranks: count.max(MAX_RANKS).default(1).describe("How many times it can be learned"),
    cost: count.max(100).default(1).describe("The points that each rank costs"),
    level: level.default(1).describe("The least level at which it can be learned"),
    requires: skillIds.describe("Skills of this tree that it needs a rank of"),
    excludes: skillIds.describe("Skills of this tree that it cannot be had with. Saying so on either is enough"),
    bonuses: bonuses(attributes).default({}).describe("What each rank adds. Shares are in percent"),
    abilities: z.array(identifier).max(8).default([]).describe("Abilities that are locked until it is learned"),
    backpackSlots: z.int().min(0).max(54).default(0).describe("The backpack slots that each rank adds"),
    row: z.int().min(0).max(MAX_SKILLS).optional().describe("Where to draw it. Default: below all that it requires"),
    column: amount.max(MAX_SKILLS).multipleOf(0.5).optional().describe("Default: the first that is free in its row"),
  });
  return z.strictObject({
    displayName: displayName.optional().describe("Default: made from the file's name"),
    levelsPerPoint: level.default(2).describe("A pet has one point for each this many levels"),
    skills: z.record(identifier, skill).describe(`By id. At most ${MAX_SKILLS}`),
    abilities: scriptFields.abilities.describe("Written as a species' are. Every species with this tree has them"),
  });
}

export const skillTreeSchema = skillTreeSchemaOf(ATTRIBUTE_NAMES);
export type SkillTreeFile = z.output<typeof skillTreeSchema>;

const evolution = z.strictObject({
  into: z.string().min(1).max(64).describe("A species of the same kind and binding: its name, or kind/name"),
  level: level.default(1).describe("The least level"),
  bond: bondPoints.default(0).describe("The least bond"),
  items: z.record(idOf("item"), count).default({}).describe("What it uses up, by item id"),
});

export function growthFields(attributes: readonly string[]) {
  return {
    skillTree: idOf("skill tree").optional().describe("A file in skill-trees. Without one, it learns no skills"),
    evolutions: z.array(evolution).max(8).default([]).describe("What its owner can turn it into. Several are a choice"),
    favouriteFoods: z.array(idOf("item")).max(16).default([]).describe("Pet foods that raise its bond more"),
    bondBonuses: bonuses(attributes)
      .optional()
      .describe("What each tier of bond from 400 adds. Shares are in percent. Default: config.json's for its kind"),
  };
}

export const petFoodSchema = z.strictObject({
  fills: amount.min(1).max(MAX_HUNGER).default(25).describe(`The hunger that it takes away, of ${MAX_HUNGER}`),
  bond: bondPoints.default(10).describe("The bond that it adds"),
});

export const bondSchema = z.strictObject({
  perMinute: bondPoints.default(2).describe("Bond for each minute out with an active owner, unless it is starving"),
  hungerPerMinute: amount.max(MAX_HUNGER).default(4).describe(`Hunger for each such minute. ${MAX_HUNGER} is starving`),
  hungryAt: amount.min(1).max(MAX_HUNGER).default(20).describe("The hunger from which a pet takes food"),
  favouriteMultiplier: amount.min(1).max(100).default(2).describe("A favourite food's bond is multiplied by this"),
  lostOnDefeat: bondPoints.default(20).describe("The bond that a defeat costs"),
  keptOnHandOver: fraction.default(0.5).describe("The share of its bond that a pet keeps with a new owner"),
  bonuses: z
    .partialRecord(z.enum(PET_KINDS), bonuses(ATTRIBUTE_NAMES))
    .default({
      collector: { petXp: 10, lootLuck: 3 },
      combat: { petXp: 10, damage: 4 },
      mount: { petXp: 10, mountSpeed: 3 },
      companion: { experience: 4 },
    })
    .describe("By kind: the `bondBonuses` of a species that names none"),
});
