import { z } from "zod";
import { count, fraction, identifier, idOf, level, positive } from "./fields.ts";

export const breedingSchema = z.strictObject({
  group: identifier.describe("It breeds with any pet whose species names the same group. A group is of one kind"),
  young: z
    .string()
    .min(1)
    .max(64)
    .optional()
    .describe("The species of a young that takes after it, such as an evolution's first form. Default: its own"),
  level: level.default(1).describe("The least level"),
  items: z.record(idOf("item"), count).default({}).describe("Its share of the cost. Both parents' shares are paid"),
  cooldownSeconds: positive.min(1).default(3600).describe("How long it rests afterwards"),
  maxTimes: count.max(100).default(3).describe("How often it can breed in its whole life"),
  freshChance: fraction.default(0.1).describe("That a stat of its young is rolled afresh, and not inherited"),
});
