import fc from "fast-check";
import { expect, test } from "vitest";
import { FILTER_PRESETS, passesFilter, rulesOf, withMode } from "../../shared/rules/filter.ts";
import { matchesPattern } from "../../shared/rules/pattern.ts";

const ITEMS = Object.entries({
  Dirt: ["block"],
  Stone: ["block"],
  Cobblestone: ["block"],
  Ore_Iron: ["block"],
  Gem_Core: [],
  Wood_Log: ["block"],
  Driftwood: [],
  Weapon_Sword_Wood: ["weapon"],
  Armor_Iron: ["armor"],
  Tool_Pickaxe: ["tool"],
  Food_Bread: ["consumable"],
  Resource_Gel: [],
  Ingredient_Bone: [],
  Material_Silk: [],
}).map(([id, kinds]) => ({
  id,
  name: { Ore_Iron: "Iron Ore" }[id],
  kinds,
  quality: { Gem_Core: 4, Armor_Iron: 3, Tool_Pickaxe: 2 }[id] ?? 0,
}));
const ALL = ITEMS.map(({ id }) => id);
const passing = (filter) => ITEMS.filter((item) => passesFilter(filter, item)).map(({ id }) => id);
const allBut = (ids) => ALL.filter((id) => !ids.includes(id));

test.each([
  ["name", "stone", ["Stone", "Cobblestone"]],
  ["name", "Stone*", ["Stone"]],
  ["name", "*Ore*", ["Ore_Iron", "Gem_Core"]],
  ["name", "Stone*, *Ore*", ["Stone", "Ore_Iron", "Gem_Core"]],
  ["name", "dirt，bread, ,", ["Dirt", "Food_Bread"]],
  ["name", ",", []],
  ["name", "iron ore", ["Ore_Iron"]],
  ["name", "Iron*", ["Ore_Iron"]],
  ["prefix", "Ore_, Gem_", ["Ore_Iron", "Gem_Core"]],
  ["prefix", "Ore_", ["Ore_Iron"]],
  ["category", "Wood", ["Wood_Log", "Weapon_Sword_Wood"]],
  ["property", "weapon", ["Weapon_Sword_Wood"]],
  ["property", "ore", ["Ore_Iron"]],
  ["property", "resource", ["Resource_Gel", "Ingredient_Bone", "Material_Silk"]],
  ["quality", "3", ["Gem_Core", "Armor_Iron"]],
])("the rule %s %s matches %j", (type, value, matched) => {
  expect(passing({ mode: "whitelist", rules: [{ type, value }] })).toEqual(matched);
  expect(passing({ mode: "blacklist", rules: [{ type, value }] })).toEqual(allBut(matched));
});

test.each(["whitelist", "blacklist"])("an empty %s passes everything", (mode) => {
  expect(passing({ mode, rules: [] })).toEqual(ALL);
});

test.each([
  ["no_junk", allBut(["Dirt", "Stone", "Cobblestone"])],
  ["valuables", ["Ore_Iron", "Weapon_Sword_Wood", "Armor_Iron", "Tool_Pickaxe", "Food_Bread"]],
  ["ores_only", ["Ore_Iron"]],
  ["pick_all", ALL],
])("the preset %s passes what it says", (preset, expected) => {
  expect(passing(FILTER_PRESETS[preset])).toEqual(expected);
});

test.each([
  ["a new filter", ["Dirt", "Sand"], []],
  ["a new filter with a rule of the player's", ["dirt", "Sand", "Gem"], ["Gem"]],
  ["the junk preset", FILTER_PRESETS.no_junk.rules.map(({ value }) => value), []],
  ["a list that the player chose", ["Dirt", "Gem"], ["Dirt", "Gem"]],
])("switching %s to a whitelist keeps only what the player put there", (_, before, after) => {
  const initial = { mode: "blacklist", rules: rulesOf("name", ["Dirt", "Sand"]) };
  const filter = { mode: "blacklist", rules: rulesOf("name", before) };
  expect(withMode(filter, "whitelist", initial)).toEqual({ mode: "whitelist", rules: rulesOf("name", after) });
  expect(withMode(filter, "blacklist", initial)).toBe(filter);
});

test("a pattern agrees with the regular expression that it stands for", () => {
  const text = (letters, maxLength) => fc.string({ unit: fc.constantFrom(...letters), maxLength });
  const agrees = fc.property(text("aAb.**", 5), text("aBb.", 6), (pattern, id) => {
    const source = pattern.replaceAll(".", "\\.").replaceAll("*", ".*");
    return matchesPattern(pattern, id) === new RegExp(pattern.includes("*") ? `^${source}$` : source, "i").test(id);
  });
  fc.assert(agrees, { seed: 1, numRuns: 5000 });
});

test("a pattern never backtracks: this one would keep a regular expression busy for ever", () => {
  const pattern = `${"*a".repeat(30)}*b*`;
  const id = "a".repeat(1_000_000);
  expect([matchesPattern(pattern, id), matchesPattern(pattern, `${id}b`)]).toEqual([false, true]);
});
