import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { NO_ADDITIONS } from "../../server/content/additions.ts";
import { buildCatalog } from "../../server/content/catalog.ts";
import { loadContent, loadContentFrom } from "../../server/content/load.ts";
import { localeOf } from "../../server/content/locales/locale.ts";
import { scaffold } from "../../server/content/scaffold.ts";
import { editorsOf } from "../../server/ops/editing/editors.ts";
import { useServer } from "../support/server.js";
import { contentOf, faultsOf, folderOf, sound, warningsOf } from "./loading.js";

const BLANK = { "config.json": { shipped: false } };
const BY_OPTION = { ...NO_ADDITIONS, shipped: false };
const PARTS = ["species", "items", "mobs", "recipes", "lootTables", "worlds"];

describe("a blank start", () => {
  test.each([
    ["the option", () => sound(loadContentFrom({}, BY_OPTION))],
    ["the option, over config.json", () => sound(loadContentFrom({ "config.yml": "shipped: true" }, BY_OPTION))],
    ["config.json", () => contentOf(BLANK)],
    ["another spelling", () => contentOf({ "config.yml": "Shipped: off" })],
    ["nulls", () => contentOf({ "config.json": { shipped: false, starterKit: null, defaultWorld: null } })],
  ])("by %s has no shipped content, and no setting that names any", (_, load) => {
    const content = load();
    expect(PARTS.map((part) => content[part].size)).toEqual([0, 0, 0, 0, 0, 0]);
    expect(content.config).toMatchObject({
      shipped: false,
      defaultWorld: "",
      starterKit: [],
      defaultBlacklist: [],
      xpBlacklist: [],
    });
    expect(content.trader.currency).toBe("");
  });

  test("gives a species nothing of its shipped namesake, and still rolls its stats", () => {
    const content = contentOf({ ...BLANK, "pet-types/collector/duck.json": {} });
    expect([...content.items.keys()]).toEqual(["Pet_Egg_Duck"]);
    const [duck, ...others] = buildCatalog(content, "de").species;
    expect([duck, others]).toMatchObject([
      { name: "Duck", description: "", rarity: "common", statUnlockLevels: [1] },
      [],
    ]);
    const names = [...localeOf(content, "de").messages.keys()].filter((key) => /^(species|mob)\..*\.name$/.test(key));
    expect(names).toEqual(["species.collector/duck.name"]);
  });

  test("sends a join to the game's first world", () => {
    expect(contentOf({ ...BLANK, "worlds/meadow.json": {} }).config.defaultWorld).toBe("meadow");
  });

  test("serves with no world, refuses a join in plain words, and stays blank after a reload", async () => {
    const server = await useServer({ "pet-types/mount/elk.json": {} }, { shipped: false });
    await expect(server.enter("Ana")).rejects.toThrow("no world to join");
    await server.admin("/petadmin reload");
    expect((await server.http("/api/catalog")).body).toMatchObject({ species: [{ id: "mount/elk" }], worlds: [] });
  });

  test("refuses shipped ids, and a trader with no currency", () => {
    const faults = faultsOf({
      "config.json": { shipped: false, starterKit: [{ item: "Pet_Egg_Duck" }] },
      "mobs/own.json": { pedlar: { trader: true } },
      "worlds/meadow.json": { trader: { mob: "pedlar", everySeconds: 9, staySeconds: 9 } },
    });
    expect(faults).toEqual([expect.stringContaining('no item "Pet_Egg_Duck"'), expect.stringContaining("currency")]);
  });

  test("is all that init writes and the editors list", () => {
    const data = folderOf({ "pet-types/mount/elk.json": {} });
    scaffold(data, false);
    expect(readdirSync(data).filter((name) => !name.endsWith(".json"))).toEqual(["pet-types", "schemas"]);
    const content = sound(loadContent(data));
    const listed = (editor) => editorsOf(data).read(content, editor).data.entries;
    expect(listed("species")).toMatchObject([{ id: "mount/elk", shipped: null }]);
    expect(listed("loot")).toEqual([]);
    expect(listed("acquisition")[0].values.companions).toEqual({});
  });
});

describe("a game's own monsters", () => {
  const files = {
    "config.json": { shipped: false, xpBlacklist: ["Training-Post"] },
    "acquisition.json": { companions: { imp: { group: "boss" }, troll: { group: "boss", mob: "Cave Troll" } } },
    "pet-types/companion/imp.json": {},
    "pet-types/companion/troll.json": {},
  };

  test("drop fragments and give no XP without being listed", () => {
    const content = contentOf(files);
    expect(warningsOf(files)).toEqual([]);
    expect(content.config.xpBlacklist).toEqual(["training-post"]);
    expect([...content.species.values()].map(({ fragment }) => fragment.mob)).toEqual(["imp", "cave troll"]);
    expect(buildCatalog(content).species[0].howToGet).toEqual([expect.stringContaining("Dropped by Imp")]);
  });

  test("can stand beside the shipped ones, where a near miss gets a warning", () => {
    const config = { "config.yml": "xpBlacklist: [kobold, zombei]" };
    expect(faultsOf(config)).toHaveLength(2);
    const { warnings } = loadContentFrom(config, { ...NO_ADDITIONS, hasOwnIds: true });
    expect(warnings).toMatchObject([{ column: 23, cause: expect.stringContaining('Did you mean "zombie"?') }]);
  });
});

test("art ids reach the catalog", () => {
  const { species, items, mobs } = buildCatalog(
    contentOf({
      ...BLANK,
      "pet-types/collector/newt.yml": "art: { sprite: pets/newt.png, frame: 007 }",
      "items/own.json": { Coin: { art: { icon: "ui/coin" } }, Pet_Egg_Newt: { art: { icon: "ui/egg" } } },
      "mobs/own.json": { kobold: { art: { model: "Kobold.prefab" } } },
    }),
  );
  expect([...species, ...items, ...mobs].map(({ art }) => art)).toEqual([
    { sprite: "pets/newt.png", frame: "007" },
    { icon: "ui/coin" },
    { icon: "ui/egg" },
    { model: "Kobold.prefab" },
  ]);
});
