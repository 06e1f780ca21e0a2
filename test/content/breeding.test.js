import { expect, test } from "vitest";
import { buildCatalog } from "../../server/content/catalog.ts";
import { contentOf, faultsOf, warningsOf } from "./loading.js";

const vole = (file) => ({ "pet-types/collector/vole.json": file });

test.each([
  [{ breeding: { group: "a", young: "duk" } }, /vole.json:4:.*no species "collector\/duk".*duck/],
  [{ breeding: { group: "a", young: "mount/horse" } }, /vole.json:4:.*of another kind/],
  [{ breeding: { group: "Horses" } }, /vole.json:3:.*a group is of one kind/],
  [{ breeding: { group: "a", items: { Pet_Egg_Fox: 1 } } }, /vole.json:5:.*holds a pet/],
  [{ breeding: { group: "a", items: { Dirtt: 1 } } }, /vole.json:5:.*Dirt/],
  [{ breeding: { group: "a", freshChance: 10 } }, /vole.json:4:/],
  [{ backpack: { slots: 9, maxSlots: 3 } }, /vole.json:3:.*above maxSlots/],
  [{ backpack: { slots: 55 } }, /vole.json:3:/],
])("%j is one fault, at its line", (file, fault) => {
  expect(faultsOf(vole(file))).toEqual([expect.stringMatching(fault)]);
});

test("a companion that a player has only once cannot be bred", () => {
  const files = { "pet-types/companion/bee.json": { breeding: { group: "hive" } } };
  expect(faultsOf(files)).toEqual([expect.stringContaining("only one companion/bee")]);
});

test("what can never take effect is warned of", () => {
  const warnings = warningsOf(vole({ maxLevel: 5, backpack: {}, breeding: { group: "a", level: 6 } }));
  expect(warnings).toEqual([expect.stringContaining("no slot"), expect.stringContaining("never breed")]);
});

test("breeding is a way to get a species, unless it takes that species and there is no other", () => {
  const waysOf = (files) => buildCatalog(contentOf(files)).species.find(({ id }) => id === "collector/vole").howToGet;
  expect(waysOf(vole({ breeding: { group: "a" } }))).toEqual([]);
  const parent = { "pet-types/collector/shrew.json": { breeding: { group: "a", young: "vole", level: 3 } } };
  expect(waysOf({ ...vole({}), ...parent })).toEqual(["Bred from Shrew of level 3, with one of: Shrew"]);
});

test("a folder that changes only older keys of a shipped species is told nothing of its breeding", () => {
  const files = { "pet-types/collector/bunny.json": { maxLevel: 2 } };
  expect(warningsOf(files)).toEqual([]);
});
