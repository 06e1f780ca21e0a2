import { z } from "zod";
import { ITEM_KINDS } from "../../../shared/rules/filter.ts";
import { PET_KINDS, SCROLL_ACTIONS } from "../../../shared/rules/kinds.ts";
import {
  amount,
  artField,
  color,
  count,
  displayName,
  effectSchema,
  fraction,
  idOf,
  positive,
  range,
} from "./fields.ts";
import { petFoodSchema } from "./growth.ts";
import { itemInfoSchema } from "./script.ts";

export const itemSchema = z.strictObject({
  name: displayName.optional().describe("Default: made from its id"),
  kinds: z.array(z.enum(ITEM_KINDS)).default([]).describe("For filters, beside those that its parts imply"),
  quality: z.int().min(0).max(99).default(0).describe("0 is common and 4 legendary"),
  maxStack: count.default(64),
  color: color.default("#a0a0a0"),
  art: artField,
  weapon: z
    .strictObject({
      damage: amount,
      type: z.enum(["melee", "projectile", "magic"]).default("melee"),
      range: range.default(5),
      cooldownSeconds: positive.default(0.5),
      ammo: idOf("item").optional().describe("An item that each shot uses up"),
      manaCost: amount.default(0),
    })
    .optional(),
  armor: fraction.optional().describe("The share of damage that wearing it stops"),
  miningPower: positive.optional().describe("How many times faster than a hand it mines"),
  gliderDurability: positive.optional().describe("Seconds of gliding that it lasts"),
  food: z
    .strictObject({ nutrition: amount, saturation: amount.default(0), effect: effectSchema.optional() })
    .optional(),
  block: z
    .strictObject({
      seconds: amount.describe("To break it by hand"),
      drops: idOf("item").optional().describe("What a natural one drops. Default: itself"),
      lootTable: idOf("loot table").optional().describe("Rolled as well, for a natural one"),
      ore: z.boolean().default(false).describe("An ore, crystal or shard: Fortune applies"),
      regrowSeconds: positive.optional().describe("A natural one comes back after this long"),
      experience: amount.default(0),
    })
    .optional(),
  scroll: z.strictObject({ kind: z.enum(PET_KINDS), action: z.enum(SCROLL_ACTIONS) }).optional(),
  petFood: petFoodSchema.optional().describe("Makes it something that pets eat"),
  resetsSkills: z.boolean().optional().describe("Makes it a scroll that gives a pet its skill points back"),
  "item-info": itemInfoSchema.optional(),
});

export type ItemFile = z.output<typeof itemSchema>;

export const recipeSchema = z.strictObject({
  ingredients: z.record(idOf("item"), count),
  makes: idOf("item").optional().describe("Default: the item with the recipe's id"),
  quantity: count.default(1),
});
