import { z } from "zod";
import { count, fraction, identifier, idOf, monsterType } from "./fields.ts";
import { mysteryEggSchema } from "./finding.ts";

const group = z.strictObject({
  required: count.describe("Fragments that an unlock takes"),
  chance: fraction.describe("Of one fragment, for each credited kill"),
  traderOnly: z.boolean().describe("Sold by wandering traders, and never dropped"),
});

export const acquisitionSchema = z.strictObject({
  groups: z.record(identifier, group),
  companions: z
    .record(
      idOf("companion"),
      group.partial().extend({
        group: idOf("group"),
        mob: monsterType().optional().describe("The mob that drops it. Default: the one of the same name"),
      }),
    )
    .describe("Each companion's group, and any values of its own"),
  trader: z.strictObject({
    minStock: count.describe("Fragments in total, of all species together"),
    maxStock: count,
    price: count,
    currency: idOf("item"),
  }),
  mysteryEggs: z
    .record(idOf("item"), mysteryEggSchema)
    .default({})
    .describe("Items that hatch one of a table of species"),
});

export type Acquisition = z.output<typeof acquisitionSchema>;
