import type { z } from "zod";
import { type AddedAttributes, ATTRIBUTE_NAMES } from "../../../shared/rules/attributes.ts";
import type { Section } from "../files/layout.ts";
import { acquisitionSchema } from "./acquisition.ts";
import { configSchema } from "./config.ts";
import { itemSchema, recipeSchema } from "./items.ts";
import { lootTableSchema } from "./loot.ts";
import { mobSchema } from "./mobs.ts";
import { bonusesField, speciesSchema } from "./species.ts";
import { lootLuckBlacklistSchema, statPoolSchema } from "./stat-pool.ts";
import { worldSchema } from "./worlds.ts";

const schemas = {
  config: configSchema,
  "stat-pool": statPoolSchema,
  loot_luck_blacklist: lootLuckBlacklistSchema,
  acquisition: acquisitionSchema,
  "pet-types": speciesSchema,
  items: itemSchema,
  mobs: mobSchema,
  recipes: recipeSchema,
  "loot-tables": lootTableSchema,
  worlds: worldSchema,
};

export type FileValues = { [S in Section]: z.output<(typeof schemas)[S]> };

/** The schema of one entry in each part of the data folder. */
export const SCHEMAS: { [S in Section]: z.core.$ZodType<FileValues[S]> } = schemas;

/** The same, where a species' bonuses may name these attributes too. */
export function schemasWith(added: AddedAttributes): typeof SCHEMAS {
  const names = Object.keys(added);
  if (names.length === 0) return SCHEMAS;
  return { ...SCHEMAS, "pet-types": speciesSchema.extend({ bonuses: bonusesField([...ATTRIBUTE_NAMES, ...names]) }) };
}
