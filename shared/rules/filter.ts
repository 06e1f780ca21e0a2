import { matchesPattern } from "./pattern.ts";

export const FILTER_MODES = ["blacklist", "whitelist"] as const;
export const FILTER_RULE_TYPES = ["name", "prefix", "category", "property", "quality"] as const;
/** The properties that an item declares. `ore` and `resource` follow from its id. */
export const ITEM_KINDS = ["weapon", "armor", "tool", "consumable", "block", "glider", "utility"] as const;
export const ITEM_PROPERTIES = [...ITEM_KINDS, "ore", "resource"] as const;

export type ItemKind = (typeof ITEM_KINDS)[number];

export interface FilterRule {
  type: (typeof FILTER_RULE_TYPES)[number];
  value: string;
}

export interface PickupFilter {
  mode: (typeof FILTER_MODES)[number];
  rules: readonly FilterRule[];
}

export interface FilteredItem {
  id: string;
  kinds: readonly ItemKind[];
  quality: number;
}

export function rulesOf(type: FilterRule["type"], values: readonly string[]): FilterRule[] {
  return values.map((value) => ({ type, value }));
}

const ORES: FilterRule = { type: "prefix", value: "Ore_" };

export const FILTER_PRESETS = {
  no_junk: { mode: "blacklist", rules: rulesOf("name", ["Dirt", "Sand", "Stone", "Gravel", "Cobblestone", "Mud"]) },
  valuables: { mode: "whitelist", rules: [...rulesOf("property", ["weapon", "armor", "tool", "consumable"]), ORES] },
  ores_only: { mode: "whitelist", rules: [ORES] },
  pick_all: { mode: "blacklist", rules: [] },
} as const satisfies Record<string, PickupFilter>;

export type FilterPreset = keyof typeof FILTER_PRESETS;

/** A filter without rules passes everything, in either mode. */
export function passesFilter(filter: PickupFilter, item: FilteredItem): boolean {
  if (filter.rules.length === 0) return true;
  return filter.rules.some((rule) => matchesRule(rule, item)) === (filter.mode === "whitelist");
}

/** Why a rule could never mean anything; undefined if it is sound. */
export function ruleFault({ type, value }: FilterRule): string | undefined {
  if (type === "property" && !ITEM_PROPERTIES.some((property) => property === value.toLowerCase())) {
    return `A property is one of: ${ITEM_PROPERTIES.join(", ")}.`;
  }
  if (type === "quality" && !/^\d{1,2}$/.test(value)) return "A quality is a whole number, such as 3.";
  return undefined;
}

function matchesRule(rule: FilterRule, item: FilteredItem): boolean {
  const id = item.id.toLowerCase();
  const value = rule.value.toLowerCase();
  switch (rule.type) {
    case "name":
      return matchesPattern(value, id);
    case "prefix":
      return id.startsWith(value);
    case "category":
      return id.startsWith(value) || id.includes(`_${value}`);
    case "quality":
      return item.quality >= Number(value);
    case "property":
      if (value === "ore") return id.startsWith("ore_");
      if (value === "resource") return /^(resource|ingredient|material)_/.test(id);
      return item.kinds.some((kind) => kind === value);
  }
}
