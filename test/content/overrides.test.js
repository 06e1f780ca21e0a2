import { join } from "node:path";
import { expect, test } from "vitest";
import { buildCatalog } from "../../server/content/catalog.ts";
import { loadContent } from "../../server/content/load.ts";
import { dropChances } from "../../server/content/sources.ts";
import { itemIdsOf } from "../../shared/protocol/catalog.ts";
import { contentOf, folderOf, sound } from "./loading.js";

const drops = (ItemId) => ({ Container: { Type: "Single", Item: { ItemId } } });

test("a partial file changes only what it names, and only for its own load", () => {
  const files = { "pet-types/collector/duck.yml": "pickupRadius: 4\nlook:\n  colors: ['#000000']" };
  expect(contentOf(files).species.get("collector/duck")).toMatchObject({
    name: "Baby Duck",
    pickupRadius: 4,
    look: { body: "bird", colors: ["#000000"] },
  });
  expect(contentOf().species.get("collector/duck").pickupRadius).toBe(1.5);
});

test("null takes a shipped value away", () => {
  const content = contentOf({
    "mobs/calm.json": { zombie: { attack: null } },
    "worlds/end.json": { spawns: { Shulker: null } },
  });
  expect(content.mobs.get("zombie").attack).toBeUndefined();
  expect(content.worlds.get("end").spawns).not.toHaveProperty("shulker");
});

test("one line makes a mob a species, with its name, look and item", () => {
  const content = contentOf({ "pet-types/mount/War_Pig.json": { entityType: "Hoglin" } });
  expect(content.species.get("mount/war_pig")).toMatchObject({
    name: "Hoglin",
    look: content.mobs.get("hoglin").look,
    permission: "pets.species.mount.war_pig",
    progression: { curve: "exponential", maxLevel: 10 },
    xpSources: { blockRidden: 0.2, mobKill: 0 },
  });
  expect(content.items.get("Mount_Horn_War_Pig").species).toBe("mount/war_pig");
});

test("perks follow perkScaling, caps take stat names, and a world inherits the balance that it does not set", () => {
  const config = { perkScaling: { defense: 2 }, statCaps: { armor_bonus: 0.5 }, combatBalance: { afkSeconds: 30 } };
  const content = contentOf({ "config.json": config });
  expect(content.species.get("combat/bear_polar").powers[1]).toMatchObject({ attribute: "armor", perLevel: 0.02 });
  expect(content.config.statCaps).toEqual({ armor: 0.5 });
  expect(content.worlds.get("nether").combatBalance).toMatchObject({ mortality: true, afkSeconds: 30 });
  expect(content.worlds.get("overworld").combatBalance.mortality).toBe(false);
});

test("an item's parts give its kinds, and gear does not stack", () => {
  const { items } = contentOf({ "items/mine.json": { War_Pick: { weapon: { damage: 9 }, miningPower: 3 } } });
  expect(items.get("War_Pick")).toMatchObject({ name: "War Pick", kinds: ["weapon", "tool"], maxStack: 1 });
});

test("a generated item can be renamed", () => {
  const { items } = contentOf({ "items/mine.json": { pet_egg_duck: { name: "Quacker" } } });
  expect(items.get("Pet_Egg_Duck")).toMatchObject({ name: "Quacker", species: "collector/duck", maxStack: 1 });
});

test("the starter kit and loot follow a species to its new item", () => {
  const content = contentOf({ "pet-types/collector/duck.json": { itemId: "Duck_Egg" } });
  expect(content.config.starterKit[0].item).toBe("Duck_Egg");
  expect(dropChances(content.lootTables.get("fowl")).has("Duck_Egg")).toBe(true);
  expect(contentOf({ "items/mine.json": { Duck_Egg: {} } }).config.starterKit[0].item).toBe("Pet_Egg_Duck");
});

test("a table named after a mob is that mob's, unless the data folder names another", () => {
  const tables = {
    "loot-tables/Wolf.json": drops("Dirt"),
    "loot-tables/zombie.json": drops("Mud"),
    "loot-tables/pig.json": drops("Sand"),
  };
  const { mobs, lootTables } = contentOf({ ...tables, "mobs/mine.json": { pig: { lootTable: "fish" } } });
  const loot = (mob) => [...dropChances(lootTables.get(mobs.get(mob).lootTable)).keys()];
  expect([loot("wolf"), loot("zombie"), loot("pig")[0]]).toEqual([["Dirt"], ["Mud"], "Food_Fish_Raw"]);
});

test.each([
  [
    { damage: 12, damagePerLevel: true, damagePerLevelValue: 2 },
    { baseDamage: 12, damagePerLevel: 2 },
  ],
  [
    { damagePerLevel: false, damagePerLevelValue: 2, pvpEnabled: "false" },
    { damagePerLevel: 0, attacksMobs: false },
  ],
  [
    { damagePerLevel: true, scalePerLevel: "true" },
    { damagePerLevel: 0.5, scalePerLevel: 0.01 },
  ],
  [{ damagePerLevel: 1 }, { damagePerLevel: 1 }],
])("the Pets+ keys %j are understood", (file, expected) => {
  expect(contentOf({ "pet-types/combat/bear.json": file }).species.get("combat/bear")).toMatchObject(expected);
});

test("templates, backups, the database and strangers' folders are left alone", () => {
  const paths = [
    "pet-types/mount/_template.json",
    "config.json.bak",
    "config.old.json",
    "pets.db",
    "admin-token",
    "logs/today.json",
    "items/README.md",
    "items/_old/a.json",
    "backup/config.json",
  ];
  const folder = folderOf({
    ...Object.fromEntries(paths.map((path) => [path, "{{"])),
    "Config.YML": "maxPetsPerPlayer: 7",
  });
  expect(sound(loadContent(folder)).config.maxPetsPerPlayer).toBe(7);
});

test("a folder that does not exist means the shipped content, and a file in its place is a fault", () => {
  const folder = folderOf({ file: "" });
  expect(loadContent(join(folder, "none")).ok).toBe(true);
  expect(loadContent(join(folder, "file")).faults[0].cause).toContain("not a folder");
});

test("the catalog names the old ids of a species' item, except one that another item has taken", () => {
  const { species } = buildCatalog(
    contentOf({
      "pet-types/collector/fox.json": { binding: "account", formerItemIds: ["Pet_Egg_Fox", "Pebble"] },
      "items/mine.json": { Pebble: {} },
    }),
  );
  const idsOf = (id) => itemIdsOf(species.find((each) => each.id === id));
  expect(idsOf("collector/fox")).toEqual(["Egg_PetsPlus_Fox", "Pet_Egg_Fox"]);
  expect(idsOf("collector/duck")).toEqual(["Pet_Egg_Duck"]);
});
