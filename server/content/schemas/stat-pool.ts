import { z } from "zod";
import { RARITIES } from "../../../shared/rules/kinds.ts";
import { STAT_TYPES } from "../../../shared/rules/powers.ts";
import { amount, count, displayName, identifier, level } from "./fields.ts";

const statRange = z.strictObject({
  displayName,
  minBase: amount.describe("The lowest level 1 value. Shares are fractions"),
  maxBase: amount,
  minPerLevel: amount.describe("The lowest growth per level"),
  maxPerLevel: amount,
});

const rarityRule = z.strictObject({
  unlockLevels: z.array(level).max(32).describe("One stat is rolled at each of these levels"),
  minQuality: amount,
  maxQuality: amount.describe("1 is the pool's maximum; rolls above it land on the maximum"),
});

export const statPoolSchema = z.strictObject({
  maxSameType: count.describe("How often one type may appear on a pet"),
  rarityRules: z.record(z.enum(RARITIES), rarityRule),
  pools: z.record(identifier, z.partialRecord(z.enum(STAT_TYPES), statRange)),
});

export type StatPool = z.output<typeof statPoolSchema>;

export const lootLuckBlacklistSchema = z.strictObject({
  patterns: z.array(z.string().min(1).max(64)).default([]).describe("Items that Loot Luck never doubles"),
});
