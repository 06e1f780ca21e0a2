import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { describe, expect, test, vi } from "vitest";
import { registerCheck } from "../../server/cli/check.ts";
import { registerImport } from "../../server/cli/import.ts";
import { registerInit } from "../../server/cli/init.ts";
import { loadContent } from "../../server/content/load.ts";
import { contentOf, folderOf, sound } from "./loading.js";

function menagerie(...args) {
  const lines = [];
  const spies = ["log", "error"].map((name) => vi.spyOn(console, name).mockImplementation((line) => lines.push(line)));
  const program = new Command();
  for (const register of [registerCheck, registerInit, registerImport]) register(program);
  try {
    program.parse(args, { from: "user" });
    return { status: process.exitCode ?? 0, output: lines.join("\n") };
  } finally {
    process.exitCode = undefined;
    for (const spy of spies) spy.mockRestore();
  }
}

const read = (...path) => readFileSync(join(...path), "utf8");

describe("check", () => {
  test("passes a sound folder", () => {
    expect(menagerie("check", "--data", folderOf())).toEqual({
      status: 0,
      output: expect.stringContaining("No faults"),
    });
  });

  test("warns of a loot table that nothing rolls", () => {
    const table = { Container: { Type: "Empty" } };
    const data = folderOf({
      "loot-tables/forgotten.json": table,
      "loot-tables/cow.json": table,
      "loot-tables/hoard.json": table,
      "worlds/end.json": { chestLoot: "hoard" },
    });
    const { status, output } = menagerie("check", "--data", data);
    expect([status, output.match(/\w+\.json:1:1: warning: Nothing rolls/g)]).toEqual([
      0,
      ["forgotten.json:1:1: warning: Nothing rolls"],
    ]);
  });

  test("exits with 1 and gives each fault's place", () => {
    const data = folderOf({ "config.yml": "mobDrops: maybe", "loot_tables/cow.json": "{}" });
    const { status, output } = menagerie("check", "--data", data);
    expect(status).toBe(1);
    expect(output).toContain(`${join(data, "config.yml")}:1:11: mobDrops must be true or false, not "maybe".`);
    expect(output).toContain('Did you mean "loot-tables"?');
  });
});

describe("init", () => {
  test("writes copies that change nothing, each linked to its schema", () => {
    const data = join(folderOf(), "new");
    expect(menagerie("init", "--data", data).status).toBe(0);
    expect(sound(loadContent(data))).toEqual(contentOf());
    const { $schema } = JSON.parse(read(data, "pet-types/collector/duck.json"));
    expect(JSON.parse(read(data, "pet-types/collector", $schema)).properties.rarity.enum).toContain("epic");
  });

  test("neither overwrites nor duplicates what the folder has", () => {
    const own = {
      "config.json": '{"mobDrops": false}',
      "worlds/end.yml": "name: Finis",
      "items/mine.yml": "Dirt: {maxStack: 9}",
    };
    const data = folderOf(own);
    menagerie("init", "--data", data);
    expect(read(data, "config.json")).toBe(own["config.json"]);
    expect(sound(loadContent(data))).toEqual(contentOf(own));
  });
});

describe("import", () => {
  const PETS_PLUS = {
    xpBlacklist: ["Test_Dummy", "Kweebec"],
    xpOnlyOnKill: true,
    discordWebhookUrl: "https://example.invalid/secret",
    perkScaling: { Health: 3 },
    rarityMaxLevels: { Rare: 35 },
    petTypes: {
      Bear_Polar1: {
        entityType: "Bear_Polar",
        rarity: "Rare",
        perks: ["Health", "Flight"],
        damagePerLevel: true,
        damagePerLevelValue: 2,
      },
      Wolf: { entityType: "Wolf", damagePerLevelValue: 2, pvpEnabled: false },
      Bear: { entityType: "Bear_Grizzly", damage: 30, sound: "roar" },
    },
  };
  const SP_PETS = { format: 1, zombieHealth: 20, bonuses: { creeper: "30", ghast: 7, axolotl: 5, bee: -1 } };
  const run = (source, data, ...flags) =>
    menagerie("import", join(folderOf({ "in.json": source }), "in.json"), "--data", data, ...flags);

  test("turns Pets+ pet types into perk pets, with the defaults of Pets+", () => {
    const data = folderOf();
    expect(run(PETS_PLUS, data).status).toBe(0);
    const { config, species } = sound(loadContent(data));
    expect(config).toMatchObject({ xpBlacklist: ["test_dummy"], xpOnlyOnKill: true });
    expect(species.get("combat/bear_polar1")).toMatchObject({
      binding: "account",
      itemId: "Egg_PetsPlus_Bear_Polar1",
      entityType: "polar_bear",
      progression: { maxLevel: 35 },
      powers: [{ name: "Health", perLevel: 3 }],
      baseDamage: 10,
      damagePerLevel: 2,
    });
    expect(species.get("combat/wolf")).toMatchObject({ powers: [], damagePerLevel: 0, attacksMobs: false });
    expect(species.get("combat/bear_plus")).toMatchObject({ itemId: "Egg_PetsPlus_Bear", baseDamage: 30 });
    expect(species.get("combat/bear").binding).toBe("item");
  });

  test("lists what it leaves behind, without printing a secret", () => {
    const { output } = run(PETS_PLUS, folderOf());
    for (const left of ["Kweebec", "discordWebhookUrl", "Flight", "Bear_Grizzly", "sound"]) {
      expect(output).toMatch(new RegExp(`in.json:\\d+:\\d+: .*${left}`));
    }
    expect(output).not.toContain("secret");
  });

  test("turns SP Pets settings into companions' bonuses", () => {
    const data = folderOf();
    const { output } = run(SP_PETS, data);
    const { species } = sound(loadContent(data));
    const bonuses = ["zombie", "creeper", "ghast", "bee"].map(
      (name) => species.get(`companion/${name}`).powers[0].base,
    );
    expect(bonuses).toEqual([20, 0.3, 7, 0.05]);
    expect(output).toMatch(/axolotl[\s\S]*bee must be at least 0/);
  });

  test.each([
    ["config.json", '{\n  // Mine\n  "XpOnlyOnKill": "no", "mobDrops": false\n}'],
    ["config.yml", "# Mine\nxpOnlyOnKill: no\nmobDrops: false\n"],
  ])("replaces a value in %s only with --force, and keeps the rest", (file, text) => {
    const data = folderOf({ [file]: text });
    expect(run(PETS_PLUS, data)).toEqual({ status: 1, output: expect.stringContaining("--force") });
    expect([readdirSync(data), read(data, file)]).toEqual([[file], text]);
    expect(run(PETS_PLUS, data, "--force").output).toContain("Replaced:");
    expect(sound(loadContent(data)).config).toMatchObject({ xpOnlyOnKill: true, mobDrops: false });
    expect(read(data, file)).toContain("Mine");
  });

  test("goes over unedited copies, and a second time changes nothing", () => {
    const data = folderOf();
    menagerie("init", "--data", data);
    expect(run(PETS_PLUS, data).status).toBe(0);
    expect(run(PETS_PLUS, data).output).toContain("No file needed changing.");
  });

  test("copies MoPets' pets to where they load, and over another file only with --force", () => {
    const text = (level) =>
      `# Mine\nPets:\n  Fig:\n    item-info: { material: APPLE }\n  Eft:\n    upgrades: { max-level: ${level} }\n    exp: { PLAYER_SHEAR: [] }\n`;
    const data = folderOf();
    const bring = (level, ...flags) =>
      menagerie("import", join(folderOf({ "my pets.yml": text(level) }), "my pets.yml"), "--data", data, ...flags);
    expect(bring(9)).toEqual({ status: 0, output: expect.stringMatching(/as MoPets[\s\S]*my pets.yml:7:12: warning/) });
    expect(read(data, "pet-types/companion/my_pets.yml")).toBe(text(9));
    const { species, items } = sound(loadContent(data));
    expect([species.get("companion/eft").progression.maxLevel, items.has("Fig")]).toEqual([9, true]);
    expect(bring(9).output).toContain("No file needed changing.");
    expect([bring(4).status, bring(-1, "--force").status, bring(4, "--force").status]).toEqual([1, 1, 0]);
    expect(read(data, "pet-types/companion/my_pets.yml")).toBe(text(4));
  });

  test("brings KyuubiSoft's settings into config.json, and its species into their kinds' folders", () => {
    const data = folderOf({ "config.yml": "mobDrops: false" });
    const { output } = run({ enabled: true, maxPetsPerPlayer: 8, autoSaveIntervalSeconds: 9 }, data);
    expect(output).toMatch(/as KyuubiSoft[\s\S]*autoSaveIntervalSeconds/);
    expect(run({ id: "yak", mountConfig: { speed: 2 } }, data).status).toBe(0);
    expect(run({ maxSameType: 1, rarityRules: { common: { qualityMax: 0.1 } } }, data).output).toMatch("Pets settings");
    const { config, species } = sound(loadContent(data));
    expect(species.get("mount/yak").stats).toMatchObject({ maxSameType: 1, maxQuality: 0.1 });
    expect([config.mobDrops, config.maxPetsPerPlayer, species.get("mount/yak").rideSpeed]).toEqual([false, 8, 2]);
  });

  test.each([
    [{ name: "something else" }, "neither a Pets+"],
    [{ Pets: { Rex: { displayName: "Rex", rarity: "Rare", sound: "roar" } } }, "neither a Pets+"],
    [{ bonuses: { daily: 5 } }, "neither a Pets+"],
    [{ name: "Rex", "xp-gain-methods": [], "spawn-egg": {} }, "EcoPets, which Menagerie does not read"],
    [{ pets: [{ id: "rex", "xp-gain-methods": [], "level-xp-requirements": [5] }] }, "EcoPets, which"],
    [{ MyPet: { Pets: { Pig: { HP: 9 } } } }, "MyPet, which"],
    [{ Config: { "multiple-pets": true, conflicts: [] }, Pets: null }, "MoPets' config.yml, which"],
    [{ ...SP_PETS, format: 2 }, "Only format 1"],
    ['{"bonuses": ', "in.json:1:"],
  ])("refuses %j and writes nothing", (source, cause) => {
    const data = join(folderOf(), "new");
    expect(run(source, data)).toEqual({ status: 1, output: expect.stringContaining(cause) });
    expect(existsSync(data)).toBe(false);
  });
});
