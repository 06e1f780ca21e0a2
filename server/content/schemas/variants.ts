import { z } from "zod";
import { PET_KINDS } from "../../../shared/rules/kinds.ts";
import { artField, bonusesField, displayName, fraction, identifier, lookSchema } from "./fields.ts";

const MOST_VARIANTS = 16;
const SHINY = {
  chance: 0.002,
  kinds: ["collector", "combat", "mount"],
  look: { colors: ["#ff5fd2", "#7df9ff", "#fff3a0"], particles: "spark" },
};
const { body, colors, features, height, hovers, particles } = lookSchema.shape;

const variantFields = (attributes: readonly string[]) => ({
  displayName: displayName.optional().describe("Default: made from its name"),
  chance: fraction.describe("That a new pet is of this variant. At 0, only the pets that have it keep it"),
  look: z
    .strictObject({
      body: body.unwrap(),
      colors: colors.unwrap().describe("The main colour, then up to two accents"),
      features: features.unwrap(),
      height: height.unwrap(),
      hovers: hovers.unwrap(),
      particles,
    })
    .partial()
    .default({})
    .describe("What differs from the species' look"),
  art: artField,
  bonuses: bonusesField(attributes),
});

function byName<T extends z.ZodType>(variant: T) {
  return z
    .record(identifier, variant)
    .refine((all) => Object.keys(all).length <= MOST_VARIANTS, `must have at most ${MOST_VARIANTS} variants`);
}

export function variantsField(attributes: readonly string[]) {
  return byName(z.strictObject(variantFields(attributes)))
    .default({})
    .describe(
      "Rare forms, of which one may be rolled when a pet is made. Each replaces config.json's of the same name",
    );
}

export function commonVariantsField(attributes: readonly string[]) {
  const kinds = z
    .array(z.enum(PET_KINDS))
    .default([...PET_KINDS])
    .describe("Every species of these kinds has it");
  const variant = z.strictObject({ ...variantFields(attributes), kinds });
  return byName(variant)
    .default({ shiny: variant.parse(SHINY) })
    .describe("Variants that many species share");
}

export type VariantFile = z.output<ReturnType<typeof variantsField>>[string];
