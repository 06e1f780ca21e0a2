import { z } from "zod";
import { MAX_BACKPACK_SLOTS } from "../../../shared/rules/backpack.ts";
import { amount } from "./fields.ts";

const slots = z.int().min(0).max(MAX_BACKPACK_SLOTS);

export const backpackSchema = z.strictObject({
  slots: slots.default(0).describe("At level 1"),
  slotsPerLevel: amount.max(MAX_BACKPACK_SLOTS).default(0).describe("0.2 is one more slot every five levels"),
  maxSlots: slots.default(MAX_BACKPACK_SLOTS).describe("The most that levels can bring it to. Skills add to this"),
});
