// What the rules and the catalog both derive from config.json.
import { ruleOf } from "../../shared/rules/attributes.ts";
import { type PickupFilter, rulesOf } from "../../shared/rules/filter.ts";
import type { Content } from "./content.ts";

export function initialFilter({ content: { config } }: { content: Content }): PickupFilter {
  return { mode: config.defaultFilterMode, rules: rulesOf("name", config.defaultBlacklist) };
}

export function capOf({ config, additions }: Content, attribute: string): number | undefined {
  const changed: Partial<Record<string, number>> = config.statCaps;
  return changed[attribute] ?? (ruleOf(attribute) ?? additions.attributes?.[attribute])?.cap;
}
