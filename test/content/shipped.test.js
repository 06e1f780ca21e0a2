import { describe, expect, test } from "vitest";
import { buildCatalog } from "../../server/content/catalog.ts";
import { configSchema } from "../../server/content/schemas/config.ts";
import { dropChances, itemSources } from "../../server/content/sources.ts";
import { PERK_NAMES, valueAtLevel } from "../../shared/rules/powers.ts";
import { xpToLeave } from "../../shared/rules/progression.ts";
import { contentOf } from "./loading.js";

const content = contentOf();
const all = [...content.species.values()];
const ofKind = (kind) => all.filter((species) => species.kind === kind);
const tally = (values) =>
  Object.fromEntries(values.map((value) => [value, values.filter((each) => each === value).length]));

describe("the shipped species", () => {
  test("29 collectors reach level 50 and pick up within 1.5 to 2.5 blocks", () => {
    const collectors = ofKind("collector");
    expect(tally(collectors.map(({ rarity }) => rarity))).toEqual({ uncommon: 13, rare: 10, epic: 4, legendary: 2 });
    for (const { progression, pickupRadius } of collectors) {
      expect(progression.maxLevel).toBe(50);
      expect(Math.abs(pickupRadius - 2)).toBeLessThanOrEqual(0.5);
    }
  });

  test("the duck costs 100, 352 and 81,940 XP, and the best Damage roll reaches 81.5%", () => {
    const { progression, stats } = content.species.get("collector/duck");
    expect([1, 10, 49].map((level) => xpToLeave(progression, level))).toEqual([100, 352, 81_940]);
    expect(Object.keys(stats.pool)).toHaveLength(11);
    const { maxBase, maxPerLevel } = stats.pool.damage_bonus;
    expect(valueAtLevel({ base: maxBase, perLevel: maxPerLevel }, 50)).toBeCloseTo(0.815);
  });

  test.each([
    ["combat/rat", [1], 0.55],
    ["collector/duck", [1, 10], 0.7],
    ["collector/fox", [1, 8, 16], 0.85],
    ["collector/yeti", [1, 6, 12, 20], 1],
    ["collector/dragon", [1, 5, 10, 15, 25], 1.2],
  ])("%s rolls by its rarity", (id, unlockLevels, maxQuality) => {
    expect(content.species.get(id).stats).toMatchObject({ unlockLevels, minQuality: 0, maxQuality, maxSameType: 3 });
  });

  test("15 combat pets live in runes, across every rarity, and some shoot", () => {
    const fighters = ofKind("combat").filter(({ binding }) => binding === "item");
    expect(fighters).toHaveLength(15);
    expect(new Set(fighters.map(({ rarity }) => rarity)).size).toBe(5);
    expect(fighters.some(({ attackType }) => attackType === "projectile")).toBe(true);
  });

  test("the perk pets use all 16 perks, and roll no stats", () => {
    const pets = ofKind("combat").filter(({ binding }) => binding === "account");
    expect(new Set(pets.flatMap(({ powers }) => powers.map(({ name }) => name)))).toEqual(new Set(PERK_NAMES));
    expect(pets.flatMap(({ stats }) => stats.unlockLevels)).toEqual([]);
    expect(pets.some(({ attacksMobs }) => !attacksMobs)).toBe(true);
  });

  test("each of 11 mounts has its speed", () => {
    const speeds = {
      horse: 1.4,
      charger: 1.5,
      pegasus: 1.6,
      camel: 1.3,
      wolf: 1.4,
      moose: 1.3,
      bison: 1.1,
      polar_bear: 1,
      cave_rex: 1.5,
      sabertooth: 1.6,
      sky_wyvern: 1.8,
    };
    expect(Object.fromEntries(ofKind("mount").map((mount) => [mount.shortName, mount.rideSpeed]))).toEqual(speeds);
  });

  test("90 companions fill three sections, and 17 have a bonus", () => {
    const companions = ofKind("companion").filter(({ script }) => !script);
    expect(tally(companions.map(({ section }) => section))).toEqual({ overworld: 74, nether: 12, end: 4 });
    const bonuses = companions.flatMap(({ shortName, powers }) =>
      powers.map((p) => [shortName, [p.attribute, p.base]]),
    );
    expect(Object.fromEntries(bonuses)).toEqual({
      zombie: ["maxHealth", 10],
      creeper: ["explosionResistance", 0.15],
      skeleton: ["projectileDamage", 0.05],
      enderman: ["calmSpeed", 0.1],
      spider: ["fallResistance", 0.2],
      slime: ["jumpHeight", 0.1],
      blaze: ["fireResistance", 0.15],
      ghast: ["light", 15],
      wither_skeleton: ["meleeDamage", 0.05],
      pig: ["hungerSaving", 0.15],
      cow: ["nutrition", 0.1],
      wolf: ["attackSpeed", 0.05],
      bee: ["miningSpeed", 0.05],
      ender_dragon: ["gliderSaving", 0.15],
      wither: ["witherResistance", 0.2],
      warden: ["darknessResistance", 0.2],
      elder_guardian: ["fatigueResistance", 0.2],
    });
  });

  test.each([
    ["zombie", 100, 0.1, "zombie"],
    ["witch", 50, 0.15, "witch"],
    ["ender_dragon", 5, 1, "ender_dragon"],
    ["warden", 10, 0.25, "warden"],
    ["giant", 50, 0, undefined],
  ])("the %s takes %i fragments", (name, required, chance, mob) => {
    const { itemId, ...rule } = content.species.get(`companion/${name}`).fragment;
    expect(rule).toEqual({ required, chance, mob });
    expect(content.items.get(itemId).maxStack).toBe(200);
  });

  test.each([
    ["collector/owl_snow", "Pet_Egg_Owl_Snow", 2],
    ["collector/dragon", "Pet_Egg_Legendary", 4],
    ["combat/hound", "Battle_Rune_Hound", 1],
    ["combat/wolf", "Egg_PetsPlus_Wolf", 0],
    ["mount/polar_bear", "Mount_Horn_Polar_Bear", 2],
    ["companion/zombie", "Companion_Egg_Zombie", 0],
  ])("%s has the item %s", (species, itemId, quality) => {
    expect(content.items.get(itemId)).toMatchObject({ species, quality, maxStack: 1, kinds: ["utility"] });
  });
});

test("the shipped config.json spells out the schema's defaults", () => {
  expect(content.config).toEqual(configSchema.parse({}));
});

describe("playing", () => {
  test("leads to every species", () => {
    expect(buildCatalog(content).species.filter(({ howToGet }) => howToGet.length === 0)).toEqual([]);
  });

  test("leads to every item, scrolls and currency included, but for companions' eggs and ores that drop gems", () => {
    const sources = itemSources(content);
    const missing = [...content.items.keys()].filter(
      (id) => !sources.has(id) && !id.startsWith("Companion_Egg_") && !content.items.get(id).block?.drops,
    );
    expect(missing).toEqual([]);
  });

  test("cannot craft a scroll, or craft anything back into its ingredients", () => {
    const recipes = [...content.recipes.values()];
    const madeFrom = (id) => recipes.filter(({ ingredients }) => id in ingredients).map(({ makes }) => makes);
    for (const { makes } of recipes) {
      expect(content.items.get(makes).scroll).toBeUndefined();
      const reached = new Set(madeFrom(makes));
      for (const id of reached) for (const next of madeFrom(id)) reached.add(next);
      expect(reached).not.toContain(makes);
    }
  });
});

describe("a hint on how to get a pet", () => {
  const hints = (files, id) => buildCatalog(contentOf(files)).species.find((each) => each.id === id).howToGet;

  test("names the mob, the world and the chance", () => {
    expect(hints({}, "companion/blaze")).toEqual(["100 fragments: Dropped by Blaze in Nether (10%)"]);
  });

  test("goes when the mob no longer spawns or drops, or the trader no longer comes", () => {
    expect(hints({ "worlds/nether.json": { spawns: { blaze: 0 } } }, "companion/blaze")).toEqual([]);
    expect(hints({ "config.json": { mobDrops: false } }, "companion/blaze")).toEqual([]);
    expect(hints({ "worlds/overworld.json": { trader: null } }, "companion/giant")).toEqual([]);
  });

  test("reads a Weight as a percent inside Multiple, and as a share inside Choice", () => {
    const single = (ItemId, Weight) => ({ Type: "Single", Weight, Item: { ItemId, QuantityMin: 1 } });
    const choice = { Type: "Choice", Weight: 50, Containers: [single("a", 1), single("b", 3)] };
    const chances = dropChances({ Type: "Multiple", Containers: [choice, single("c", 20), single("d", 0)] });
    expect(Object.fromEntries(chances)).toEqual({ a: 0.125, b: 0.375, c: 0.2 });
  });
});
