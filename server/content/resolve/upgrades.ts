// The two parts of a script that become ordinary parts of a species: its XP curve and its boosters.
import { type AddedAttributes, ATTRIBUTE_NAMES, type Attribute } from "../../../shared/rules/attributes.ts";
import { namedTarget, type Power } from "../../../shared/rules/powers.ts";
import type { Progression } from "../../../shared/rules/progression.ts";
import { quote } from "../fault.ts";
import { choiceIn } from "../files/spelling.ts";
import { didYouMean, misspeltName } from "../names.ts";
import type { SpeciesFile } from "../schemas/species.ts";
import { calculate } from "../script/arithmetic.ts";
import { parseFormula } from "../script/parse.ts";
import { parseAt } from "./script-lines.ts";
import type { Entry } from "./validate.ts";

const COST = ["upgrades", "cost-per-level"];
const BOOSTED = { EXPERIENCE: "experience", PET_EXPERIENCE: "petXp", DROPS: "drops" } satisfies Record<
  string,
  Attribute
>;
const BOOSTED_NAMES = Object.keys(BOOSTED) as (keyof typeof BOOSTED)[];

/** A formula is worked out here for every level, so the rule that clients share stays a look-up. */
export function costCurve(entry: Entry<SpeciesFile>, written: string, maxLevel: number): Progression {
  let usesLevel = false;
  const formula = parseAt(entry, COST, written, parseFormula, ({ of, name }, at) => {
    if (of === "placeholder" && name === "level") usesLevel = true;
    else entry.faultWithin("A cost can depend only on %level%.", COST, at);
    return undefined;
  });
  const costAt = (level: number) => calculate(formula ?? 1, level, (each) => each);
  const costs = Array.from({ length: usesLevel ? maxLevel - 1 : 1 }, (_, index) => costAt(index + 1));
  const wrong = costs.findIndex((cost) => !(cost > 0 && cost <= 1e12));
  if (wrong >= 0) entry.fault(`Level ${wrong + 1} would cost ${costs[wrong]} XP. A cost is above 0, up to 1e12.`, COST);
  return usesLevel ? { curve: "table", maxLevel, costs } : { curve: "linear", maxLevel, costPerLevel: costAt(1) };
}

export function boostersOf(entry: Entry<SpeciesFile>, added: AddedAttributes): Power[] {
  const attributes = [...ATTRIBUTE_NAMES, ...Object.keys(added)];
  const identifier = entry.value["booster-identifier"]?.toLowerCase();
  return Object.entries(entry.value.actions.boosters).flatMap(
    ([key, { multiplier, type, boosted, boost }]): Power[] => {
      const path = ["actions", "boosters", key];
      if (type.toUpperCase() !== "PERSONAL") {
        entry.faultWithin(
          `Every booster is PERSONAL here, so ${quote(type)} is taken as that.`,
          [...path, "type"],
          0,
          true,
        );
      }
      const alias = choiceIn(boosted, BOOSTED_NAMES);
      const attribute = alias ? BOOSTED[alias] : choiceIn(boosted, attributes);
      if (!attribute) {
        const meant = didYouMean(boosted, [...BOOSTED_NAMES, ...attributes]);
        const choices = ` It is ${BOOSTED_NAMES.join(", ")} or an attribute.`;
        if (misspeltName(boosted, [...BOOSTED_NAMES, ...attributes])) {
          entry.fault(`boosted cannot be ${quote(boosted)}.${meant}`, [...path, "boosted"]);
        } else {
          entry.warn(`There is no ${quote(boosted)} to boost here, so this booster is off.${meant || choices}`, [
            ...path,
            "boosted",
          ]);
        }
        return [];
      }
      const growth = { base: boost, perLevel: multiplier === "BASE" ? 0 : boost };
      return [{ source: "booster", ...namedTarget(attribute, added), ...growth, ...(identifier && { identifier }) }];
    },
  );
}
