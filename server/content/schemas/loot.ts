import { z } from "zod";
import { amount, idOf } from "./fields.ts";

const quantity = z.int().min(0).max(10_000);

export const lootContainerSchema = z.strictObject({
  Type: z.enum(["Multiple", "Choice", "Single", "Empty"]),
  Weight: amount.default(100).describe("Inside Multiple, a percent chance; inside Choice, a share of the total"),
  Item: z
    .strictObject({ ItemId: idOf("item"), QuantityMin: quantity.default(1), QuantityMax: quantity.optional() })
    .optional(),
  get Containers(): z.ZodOptional<z.ZodArray<typeof lootContainerSchema>> {
    return z.array(lootContainerSchema).optional();
  },
});

export const lootTableSchema = z.strictObject({ Container: lootContainerSchema });

export type LootContainer = z.output<typeof lootContainerSchema>;
