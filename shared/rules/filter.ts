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
  /** What its owner sees it called. */
  name?: string;
  kinds: readonly ItemKind[];
  quality: number;
  /** An egg, rune, horn or fragment. */
  isForPets?: boolean;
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

export function isForPets(
  species: Iterable<{ itemId?: string; fragment?: { itemId: string } }>,
  { id, mysteryEgg }: { id: string; mysteryEgg?: object | undefined },
): boolean {
  return (
    mysteryEgg !== undefined || [...species].some(({ itemId, fragment }) => id === itemId || id === fragment?.itemId)
  );
}

/**
 * A filter without rules passes everything, in either mode. Only a player's own rules skip what is for pets: never a
 * preset's, nor those of `initial`, a new pet's filter.
 */
export function passesFilter(filter: PickupFilter, item: FilteredItem, initial?: PickupFilter): boolean {
  if (filter.rules.length === 0) return true;
  const all: PickupFilter[] = item.isForPets ? [...Object.values(FILTER_PRESETS), ...(initial ? [initial] : [])] : [];
  const stock = all.filter(({ mode, rules }) => mode === filter.mode && rules.length > 0);
  if (filter.mode === "blacklist")
    return !filter.rules.some((rule) => matchesRule(rule, item) && !stock.some(({ rules }) => hasRule(rules, rule)));
  const holdsStock = stock.some(({ rules }) => rules.every((rule) => hasRule(filter.rules, rule)));
  return holdsStock || filter.rules.some((rule) => matchesRule(rule, item));
}

/** Why a rule could never mean anything; undefined if it is sound. */
export function ruleFault({ type, value }: FilterRule): string | undefined {
  if (type === "property" && !ITEM_PROPERTIES.some((property) => property === value.toLowerCase())) {
    return `A property is one of: ${ITEM_PROPERTIES.join(", ")}.`;
  }
  if (type === "quality" && !/^\d{1,2}$/.test(value)) return "A quality is a whole number, such as 3.";
  return undefined;
}

/**
 * The rules that a filter came with say what to skip, or what to fetch, and would mean the opposite in the other mode.
 * So `initial`, a new pet's filter, and the junk preset stay behind if they are still whole.
 */
export function withMode(filter: PickupFilter, mode: PickupFilter["mode"], initial: PickupFilter): PickupFilter {
  if (mode === filter.mode) return filter;
  const stock = [initial, FILTER_PRESETS.no_junk]
    .filter((each) => each.mode === filter.mode && each.rules.every((rule) => hasRule(filter.rules, rule)))
    .flatMap((each) => each.rules);
  return { mode, rules: filter.rules.filter((rule) => !hasRule(stock, rule)) };
}

export function isSameRule(a: FilterRule, b: FilterRule): boolean {
  return a.type === b.type && a.value.toLowerCase() === b.value.toLowerCase();
}

export function hasRule(rules: readonly FilterRule[], rule: FilterRule): boolean {
  return rules.some((each) => isSameRule(each, rule));
}

/** These are ids, and in a name they would be found by accident: a staff in Italian is "Bastone". */
const JUNK_IDS = new Set(FILTER_PRESETS.no_junk.rules.map(({ value }) => value.toLowerCase()));

/** What lies between a rule's commas, in lower case. */
export function alternativesOf({ value }: FilterRule): string[] {
  return value
    .split(/[,，、]/)
    .map((each) => each.trim().toLowerCase())
    .filter((each) => each !== "");
}

function matchesRule(rule: FilterRule, item: FilteredItem): boolean {
  return alternativesOf(rule).some((each) => matchesValue(rule.type, each, item));
}

function matchesValue(type: FilterRule["type"], value: string, item: FilteredItem): boolean {
  const id = item.id.toLowerCase();
  switch (type) {
    case "name":
      return matchesPattern(value, id) || (!JUNK_IDS.has(value) && matchesPattern(value, item.name ?? id));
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
