// Finding pets by luck: taming a mob, and opening a mystery egg.
import { z } from "zod";
import { RARITIES } from "../../../shared/rules/kinds.ts";
import { count, fraction, idOf, monsterType, positive } from "./fields.ts";

const MOST_OUTCOMES = 200;

export const tamingSchema = z.strictObject({
  mob: monsterType().describe("The mob that becomes this pet"),
  item: idOf("item").describe("The bait. Each attempt uses one up"),
  chance: fraction.describe("That an attempt succeeds"),
  belowHealth: z
    .number()
    .gt(0)
    .max(1)
    .optional()
    .describe("The share of its health that the mob must be under. Default: it may be unhurt"),
});

export const mysteryEggSchema = z.strictObject({
  species: z
    .record(z.string(), positive)
    .refine((table) => Object.keys(table).length > 0, "must name at least one species")
    .refine((table) => Object.keys(table).length <= MOST_OUTCOMES, `must name at most ${MOST_OUTCOMES} species`)
    .describe('A weight for each species, by an id such as "collector/fox"'),
  guarantee: z
    .strictObject({
      rarity: z.enum(RARITIES).describe("A pet below this rarity is a miss"),
      after: count.describe("After this many misses in a row, the next is none"),
    })
    .optional(),
});

export type MysteryEggFile = z.output<typeof mysteryEggSchema>;
