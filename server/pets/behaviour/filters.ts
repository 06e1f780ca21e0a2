// Editing a collector's pickup filter.
import { isRefusal, type Refusal, type Result, refuse } from "../../../shared/protocol/results.ts";
import {
  alternativesOf,
  type FilterRule,
  hasRule,
  ITEM_PROPERTIES,
  isSameRule,
  type PickupFilter,
  ruleFault,
} from "../../../shared/rules/filter.ts";
import { t } from "../../content/text.ts";
import { updatePet } from "../growth/progress.ts";
import type { Owner } from "../owner.ts";
import { type PetAnswer, petAnswer } from "../ownership/details.ts";
import { selectOfKind } from "../ownership/select.ts";
import type { PetSystem } from "../system.ts";

const MAX_FILTER_RULES = 48;

export type FilterEdit = (filter: PickupFilter) => PickupFilter | Refusal;

export function editFilter(
  system: PetSystem,
  owner: Owner,
  name: string | undefined,
  edit: FilterEdit,
): Result<PetAnswer> {
  const pet = selectOfKind(owner, "collector", name);
  if (isRefusal(pet)) return pet;
  const filter = edit(pet.filter);
  if (isRefusal(filter)) return filter;
  if (filter !== pet.filter) updatePet(system, owner, pet, { filter });
  const rules = filter.rules.map(({ type, value }, index) => `\n${index}: ${type} ${value}`).join("");
  const heading = t(owner, `listing.${filter.mode}`, { pet: pet.name });
  return petAnswer(system, owner, pet, heading + (rules || ` ${t(owner, "listing.noRules")}`));
}

/** Adding a rule that is already there changes nothing. */
export function addRule(owner: Owner, rule: FilterRule): FilterEdit {
  return (filter) => {
    if (ruleFault(rule)) {
      const key = rule.type === "property" ? "refused.ruleProperty" : "refused.ruleQuality";
      return refuse("invalid_request", t(owner, key, { choices: ITEM_PROPERTIES.join(", ") }));
    }
    if (alternativesOf(rule).length === 0)
      return refuse("invalid_request", t(owner, "invalid.empty", { field: "value" }));
    if (hasRule(filter.rules, rule)) return filter;
    if (filter.rules.length >= MAX_FILTER_RULES)
      return refuse("no_room", t(owner, "refused.filterFull", { count: MAX_FILTER_RULES }));
    return { ...filter, rules: [...filter.rules, rule] };
  };
}

export function removeRule(owner: Owner, index: number, expected: FilterRule | undefined): FilterEdit {
  return (filter) => {
    const { rules } = filter;
    const at = expected ? rules.findIndex((rule) => isSameRule(rule, expected)) : index;
    if (at < 0) return refuse("invalid_request", t(owner, "refused.ruleGone"));
    if (at >= rules.length)
      return refuse("invalid_request", t(owner, "refused.noRule", { index, count: rules.length }));
    return { ...filter, rules: rules.toSpliced(at, 1) };
  };
}
