import type { z } from "zod";
import { type AddedAttributes, ATTRIBUTE_NAMES } from "../../../shared/rules/attributes.ts";
import type { Section } from "../files/layout.ts";
import { acquisitionSchema } from "./acquisition.ts";
import { BLANK_CONFIG, configSchema } from "./config.ts";
import { bonusesField } from "./fields.ts";
import { growthFields, skillTreeSchema, skillTreeSchemaOf } from "./growth.ts";
import { itemSchema, recipeSchema } from "./items.ts";
import { lootTableSchema } from "./loot.ts";
import { mobSchema } from "./mobs.ts";
import { speciesSchema } from "./species.ts";
import { lootLuckBlacklistSchema, statPoolSchema } from "./stat-pool.ts";
import { variantsField } from "./variants.ts";
import { worldSchema } from "./worlds.ts";

const schemas = {
  config: configSchema,
  "stat-pool": statPoolSchema,
  loot_luck_blacklist: lootLuckBlacklistSchema,
  acquisition: acquisitionSchema,
  "pet-types": speciesSchema,
  "skill-trees": skillTreeSchema,
  items: itemSchema,
  mobs: mobSchema,
  recipes: recipeSchema,
  "loot-tables": lootTableSchema,
  worlds: worldSchema,
};

export type FileValues = { [S in Section]: z.output<(typeof schemas)[S]> };

/** The schema of one entry in each part of the data folder. */
export const SCHEMAS: { [S in Section]: z.core.$ZodType<FileValues[S]> } = schemas;

const { shipped, defaultWorld, starterKit, defaultBlacklist, xpBlacklist, variants } = configSchema.shape;
const { trader } = acquisitionSchema.shape;

/** With no default that names shipped content, so that `null` in a file cannot bring one back. */
const BLANK_SCHEMAS: typeof SCHEMAS = {
  ...SCHEMAS,
  config: configSchema.extend({
    shipped: withDefault(shipped, BLANK_CONFIG.shipped),
    defaultWorld: withDefault(defaultWorld, BLANK_CONFIG.defaultWorld),
    starterKit: withDefault(starterKit, BLANK_CONFIG.starterKit),
    defaultBlacklist: withDefault(defaultBlacklist, BLANK_CONFIG.defaultBlacklist),
    xpBlacklist: withDefault(xpBlacklist, BLANK_CONFIG.xpBlacklist),
    variants: withDefault(variants, BLANK_CONFIG.variants),
  }),
  acquisition: acquisitionSchema.extend({ trader: trader.extend({ currency: trader.shape.currency.default("") }) }),
};

function withDefault<T extends z.ZodType>(field: z.ZodDefault<T>, value: z.core.util.NoUndefined<z.output<T>>) {
  return field
    .unwrap()
    .default(value)
    .describe(field.description ?? "");
}

/** The same, where a species' bonuses may name these attributes too. */
export function schemasWith(added: AddedAttributes, blank: boolean): typeof SCHEMAS {
  const usual = blank ? BLANK_SCHEMAS : SCHEMAS;
  const names = Object.keys(added);
  if (names.length === 0) return usual;
  const all = [...ATTRIBUTE_NAMES, ...names];
  return {
    ...usual,
    "skill-trees": skillTreeSchemaOf([...ATTRIBUTE_NAMES, ...names]),
    "pet-types": speciesSchema.extend({
      ...growthFields([...ATTRIBUTE_NAMES, ...names]),
      bonuses: bonusesField(all),
      variants: variantsField(all),
    }),
  };
}
