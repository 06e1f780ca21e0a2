// A species' variants: config.json's for its kind, and its own.
import type { Look } from "../../../shared/protocol/catalog.ts";
import type { AddedAttributes } from "../../../shared/rules/attributes.ts";
import type { PetKind } from "../../../shared/rules/kinds.ts";
import { bonusPower } from "../../../shared/rules/powers.ts";
import type { Species, Variant } from "../content.ts";
import { nameFromId } from "../names.ts";
import type { Config } from "../schemas/config.ts";
import type { SpeciesFile } from "../schemas/species.ts";
import type { VariantFile } from "../schemas/variants.ts";
import type { Entry } from "./validate.ts";

const chanceOf = (variants: { chance: number }[]) => variants.reduce((sum, { chance }) => sum + chance, 0);
const exceedsOne = (variants: { chance: number }[]) => chanceOf(variants) > 1 + 1e-9;

export function variantsOf(
  entry: Entry<SpeciesFile>,
  kind: PetKind,
  usual: Look,
  { config, attributes }: { config: Config; attributes: AddedAttributes },
): Variant[] {
  const resolve = (id: string, { displayName, chance, look, art, bonuses }: VariantFile, nameKey: string) => ({
    id,
    name: displayName ?? nameFromId(id),
    nameKey,
    chance,
    look: { ...usual, ...look } as Look,
    art,
    powers: Object.entries(bonuses).map(([attribute, amount = 0]) => bonusPower(attribute, amount, attributes)),
  });
  const files = entry.value.variants;
  const own = Object.entries(files).map(([id, file]) => resolve(id, file, `species.${entry.id}.variant.${id}.name`));
  if (exceedsOne(own)) entry.fault("The chances of its variants add up to more than 1.", ["variants"]);
  const common = Object.entries(config.variants)
    .filter(([id, { kinds }]) => kinds.includes(kind) && !Object.hasOwn(files, id))
    .map(([id, file]) => resolve(id, file, `variant.${id}.name`));
  // A species' own chances stand as written. Where too little is left, config.json's share it.
  const left = Math.max(0, 1 - chanceOf(own));
  const share = chanceOf(common) > left ? left / chanceOf(common) : 1;
  return [...common.map((variant) => ({ ...variant, chance: variant.chance * share })), ...own];
}

/**
 * A pet keeps its variant when it evolves. A later form that does not have it gets it with no chance of being rolled,
 * and with the same changes to its own look. The variant's art shows the earlier form, so it is left behind.
 */
export function inheritVariants(all: ReadonlyMap<string, Species>): void {
  const changed = new Set(all.values());
  for (const from of changed) {
    changed.delete(from);
    for (const into of from.evolutions.flatMap((each) => all.get(each.into) ?? [])) {
      for (const variant of from.variants) {
        if (into.variants.some(({ id }) => id === variant.id)) continue;
        const changes = Object.entries(variant.look).filter(([key, value]) => value !== from.look[key as keyof Look]);
        into.variants.push({
          ...variant,
          chance: 0,
          look: { ...into.look, ...Object.fromEntries(changes) },
          art: undefined,
        });
        changed.add(into);
      }
    }
  }
}

export function checkCommonVariants({ value, fault }: Entry<Config>): void {
  const all = Object.values(value.variants);
  const kind = all
    .flatMap(({ kinds }) => kinds)
    .find((one) => exceedsOne(all.filter(({ kinds }) => kinds.includes(one))));
  if (kind) fault(`The chances of the variants of ${kind} pets add up to more than 1.`, ["variants"]);
}
