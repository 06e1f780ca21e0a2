import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { NO_ADDITIONS } from "../../server/content/additions.ts";
import { loadContent, loadContentFrom } from "../../server/content/load.ts";
import { scaffold } from "../../server/content/scaffold.ts";
import { itemSources } from "../../server/content/sources.ts";
import { readExtensions } from "../../server/embedding/extensions.ts";
import { planEdit } from "../../server/ops/editing/plan.ts";
import { NO_FILE } from "../../shared/protocol/editing.ts";
import { contentOf, folderOf, sound, warningsOf } from "./loading.js";

const PEGASUS = "pet-types/mount/pegasus.json";
const evolutionsOf = ({ species }, id) => species.get(id).evolutions.map(({ into }) => into);

test("nothing shipped has to give way to an empty folder", () => {
  expect(warningsOf({})).toEqual([]);
});

test("a folder's own species with a later shipped id inherits nothing, and nothing evolves into it", () => {
  const files = { [PEGASUS]: { rideSpeed: 2 }, "pet-types/mount/other.json": { rideSpeed: 2 } };
  const content = contentOf(files);
  const { id, shortName, name, itemId, permission, ...plain } = content.species.get("mount/other");
  expect(content.species.get("mount/pegasus")).toMatchObject({ ...plain, variants: expect.anything() });
  expect(evolutionsOf(content, "mount/charger")).toEqual([]);
  expect(evolutionsOf(content, "mount/horse")).toEqual(["mount/charger"]);
  expect(warningsOf(files)).toEqual([expect.stringMatching(/pegasus.json:1:1: warning: .*shipped: true/)]);
  expect(warningsOf({ [PEGASUS]: { shipped: false } })).toEqual([]);
});

test("an extension's species of such an id is its own too", () => {
  const content = sound(loadContentFrom({}, { ...NO_ADDITIONS, files: { [PEGASUS]: "{}" } }));
  expect(content.species.get("mount/pegasus").glides).toBe(false);
});

test("a folder's own items with later shipped ids get no shipped use, recipe or loot", () => {
  const ids = ["Pet_Skill_Scroll", "Pet_Food_Oats", "Mystery_Egg", "Pet_Egg_Swan"];
  const content = contentOf({ "items/mine.json": Object.fromEntries(ids.map((id) => [id, { maxStack: 7 }])) });
  const sources = itemSources(content);
  for (const id of ids) {
    const { maxStack, petFood, resetsSkills, mysteryEgg, species } = content.items.get(id);
    expect([maxStack, petFood ?? resetsSkills ?? mysteryEgg ?? species, sources.get(id)]).toEqual([
      7,
      undefined,
      undefined,
    ]);
  }
  expect(evolutionsOf(content, "collector/mallard")).toEqual(["collector/golden_goose"]);
  expect(content.lootTables.get("arcane").Containers).toEqual(
    contentOf().lootTables.get("arcane").Containers.slice(0, -1),
  );
});

test.each(["Mount_Horn_Pegasus", "Pet_Food_Oats"])("a species keeps its item %s", (itemId) => {
  const { items } = contentOf({ "pet-types/mount/winged.json": { itemId } });
  expect(items.get(itemId).species).toBe("mount/winged");
});

test("a later part of a shipped file that does not fit the folder is left out, with a warning", () => {
  const files = {
    "mobs/mine.json": { cat: { trader: true } },
    "worlds/overworld.json": { spawns: { cat: null } },
  };
  const { taming, breeding } = contentOf(files).species.get("collector/cat");
  expect([taming, breeding.group]).toEqual([undefined, "furry"]);
  expect(warningsOf(files)).toEqual([expect.stringMatching(/cat.json:.*left out. cat is a trader/)]);
});

test("shipped: true changes the shipped entry, and the console and init write it", () => {
  const dataDir = folderOf();
  const edit = { id: "mount/pegasus", revision: NO_FILE, changes: { rideSpeed: 2 } };
  const { content } = planEdit({ dataDir, additions: NO_ADDITIONS }, { section: "pet-types" }, edit);
  expect(content.species.get("mount/pegasus")).toMatchObject({ rideSpeed: 2, rarity: "epic" });
  expect(evolutionsOf(content, "mount/charger")).toContain("mount/pegasus");

  scaffold(dataDir);
  expect(JSON.parse(readFileSync(join(dataDir, PEGASUS), "utf8")).shipped).toBe(true);
  expect(loadContent(dataDir).warnings).toEqual([]);
});

test("an extension's reward of a later name is its own in files, and leaves shipped abilities as they are", () => {
  const { additions } = readExtensions([{ name: "arena", rewards: { DAMAGE: { grant() {} } } }]);
  const files = { "pet-types/combat/imp.yml": "abilities: { jab: { rewards: ['[CHANCE] DAMAGE'] } }" };
  const { species } = sound(loadContentFrom(files, additions));
  const firstReward = (id) => species.get(id).script.abilities[0].rewards[0].groups[0][0].type;
  expect(["combat/imp", "combat/hound"].map(firstReward)).toEqual(["ADDED", "DAMAGE"]);
});

test("a mystery egg loses its guarantee when the folder has made all its prizes common", () => {
  const prizes = ["yeti", "fen_stalker", "dragon", "dragon_frost"];
  const { items } = contentOf(
    Object.fromEntries(prizes.map((id) => [`pet-types/collector/${id}.yml`, "rarity: common"])),
  );
  expect(items.get("Mystery_Egg").mysteryEgg).toMatchObject({ odds: { length: 11 }, guarantee: undefined });
});
