import { describe, expect, test } from "vitest";
import { buildCatalog } from "../../server/content/catalog.ts";
import { rollEgg } from "../../server/pets/ownership/mystery-eggs.ts";
import { rollVariant } from "../../server/pets/ownership/variants.ts";
import { seededRandom } from "../../shared/rules/random.ts";
import { contentOf, faultsOf, warningsOf } from "./loading.js";

const HATCHES = 100_000;
const content = contentOf();
const catalog = buildCatalog(content);
const eggIn = ({ items }) => items.find(({ id }) => id === "Mystery_Egg").mysteryEgg;

/** Within four standard deviations. */
function expectShare(rolls, wanted, chance) {
  const found = rolls.filter((each) => each === wanted).length;
  const leeway = 4 * Math.sqrt(rolls.length * chance * (1 - chance));
  expect(Math.abs(found - rolls.length * chance), wanted).toBeLessThanOrEqual(leeway);
}

describe("a mystery egg", () => {
  test("agrees with its published odds over 100,000 hatches, and never passes its guarantee", () => {
    const { odds, guarantee } = eggIn(catalog);
    const random = seededRandom(17);
    const [ordinary, guaranteed] = [[], []];
    let [misses, run, longest] = [0, 0, 0];
    for (let hatch = 0; hatch < HATCHES; hatch++) {
      const rolled = rollEgg(random, content.items.get("Mystery_Egg").mysteryEgg, misses);
      (run === guarantee.after ? guaranteed : ordinary).push(rolled.species);
      misses = rolled.misses;
      run = ["epic", "legendary"].includes(content.species.get(rolled.species).rarity) ? 0 : run + 1;
      longest = Math.max(longest, run);
    }
    expect([guarantee, longest]).toEqual([{ rarity: "epic", after: 19 }, 19]);
    for (const { species, chance, guaranteedChance, overallChance } of odds) {
      expectShare(ordinary, species, chance);
      expectShare(guaranteed, species, guaranteedChance);
      expectShare([...ordinary, ...guaranteed], species, overallChance);
    }
  });

  test("leaves out of its odds the kinds that are switched off", () => {
    const files = {
      "config.json": { modules: { collector: false } },
      "acquisition.json": { mysteryEggs: { Mystery_Egg: { species: { "Mount/Horse": 1, "combat/rat": 3 } } } },
    };
    const { odds, guarantee } = eggIn(buildCatalog(contentOf(files)));
    expect(Object.fromEntries(odds.map(({ species, chance }) => [species, chance]))).toEqual({
      "mount/horse": 0.25,
      "combat/rat": 0.75,
    });
    expect(guarantee).toBeUndefined();
  });
});

test("each variant comes with its own chance", () => {
  const variants = { red: { chance: 0.3 }, blue: { chance: 0.1 } };
  const fox = contentOf({ "pet-types/collector/fox.json": { variants } }).species.get("collector/fox");
  const random = seededRandom(3);
  const rolls = Array.from({ length: HATCHES }, () => rollVariant(random, fox));
  for (const [id, chance] of Object.entries({ red: 0.3, blue: 0.1, shiny: 0.002, "": 0.598 })) {
    expectShare(rolls, id, chance);
  }
});

test("every collector, combat pet and mount has a rare variant of other colours", () => {
  const hasOne = ({ variants, look }) => variants.some((each) => each.look.colors[0] !== look.colors[0]);
  expect(catalog.species.filter((each) => hasOne(each) !== (each.kind !== "companion"))).toEqual([]);
});

test("the hints tell of taming and of mystery eggs, wherever playing leads to the mob and the item", () => {
  const hintsOf = (id) => catalog.species.find((each) => each.id === id).howToGet;
  const tameable = catalog.species.filter(({ taming }) => taming);
  expect(tameable.length).toBeGreaterThanOrEqual(6);
  expect(tameable.filter(({ howToGet }) => !howToGet.some((hint) => hint.startsWith("Tame ")))).toEqual([]);
  expect(hintsOf("collector/wolf")).toContain("Tame Wolf with Bone, under 50% of its health (20%)");
  expect(hintsOf("collector/yeti")).toContain("Hatches from Mystery Egg (2%)");
});

const fox = (file) => ({ "pet-types/collector/fox.json": file });
const egg = (file, id = "Gem_Diamond") => ({ "acquisition.json": { mysteryEggs: { [id]: file } } });
test.each([
  [0.5, 0.002],
  [0.999, 0.001],
  [1, 0],
])("a species' own variant keeps its chance of %d, which leaves %d for the common one", (chance, left) => {
  const { variants } = contentOf(fox({ variants: { red: { chance } } })).species.get("collector/fox");
  expect(variants).toMatchObject([
    { id: "shiny", chance: expect.closeTo(left, 9) },
    { id: "red", chance },
  ]);
});

const tamesCats = (item) => ({ taming: { mob: "cat", item, chance: 1 } });

test.each(["fox", "zed"])("a shipped rule of taming gives way to the same mob and bait in one's own %s", (name) => {
  const files = { [`pet-types/collector/${name}.json`]: tamesCats("Food_Fish_Raw") };
  const tamers = [...contentOf(files).species.values()].filter(({ taming }) => taming?.mob === "cat");
  expect(tamers.map(({ id }) => id)).toEqual([`collector/${name}`]);
  expect(warningsOf(files)).toEqual([expect.stringMatching(/cat.json.*left out.*already tames cat/)]);
});

test.each([
  [fox({ variants: { red: { chance: 0.6 }, blue: { chance: 0.6 } } }), /fox.json:2:\d+: .*add up to more than 1/],
  [{ "config.json": { variants: { red: { chance: 1 } } } }, /config.json:2:\d+: .*of collector pets add up/],
  [fox({ taming: { mob: "fxo" } }), /fox.json:3:\d+: There is no mob "fxo"/],
  [fox({ taming: { mob: "wandering_trader" } }), /fox.json:3:\d+: .*is a trader/],
  [fox({ taming: { item: "Pet_Egg_Cat" } }), /fox.json:3:\d+: .*cannot be bait/],
  [
    { ...fox(tamesCats("Dirt")), "pet-types/collector/zed.json": tamesCats("Dirt") },
    /zed.json:4:\d+: .*already tames cat/,
  ],
  [egg({ species: { "collector/fxo": 1 } }), /acquisition.json:5:\d+: There is no species .*collector\/fox/],
  [egg({ species: { "companion/cow": 1 } }), /acquisition.json:5:\d+: .*only one companion\/cow/],
  [egg({ species: {} }), /at least one species/],
  [egg({ species: { "collector/fox": 1 } }, "Pet_Egg_Cat"), /has another use/],
  [egg({ species: { "combat/rat": 1 }, guarantee: { rarity: "epic", after: 3 } }), /json:8:\d+: .*nothing can be guar/],
])("a fault is located and explained: %j", (files, fault) => {
  expect(faultsOf(files)).toEqual([expect.stringMatching(fault)]);
});
