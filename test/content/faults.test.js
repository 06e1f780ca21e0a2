import fc from "fast-check";
import { expect, test } from "vitest";
import { contentOf, faultsOf } from "./loading.js";

const PET = "pet-types/combat/rex.yml";
const bomb = Array.from({ length: 9 }, (_, i) => `a${i + 1}: &a${i + 1} [${Array(9).fill(`*a${i}`)}]`).join("\n");

// Each row: a file, its text, the line and column of its one fault, and words of the cause.
test.each(
  [
    ["config.json", '{\r\n\t"maxPetsPerPlayr": 3\r\n}', "2:2", 'Did you mean "maxPetsPerPlayer"?'],
    ["config.json", '{\n"mobDrops": true\n"allowGuests": true}', "3:1", "A comma is missing"],
    ["config.json", "{'mobDrops': true}", "1:2", "plain double quotes"],
    ["config.json", '{"petTeleportDistance": 1,5}', "1:27", "cannot hold a comma"],
    ["config.json", '{"mobDrops": true,\n"MobDrops": false}', "2:1", "given twice, first on line 1"],
    ["config.json", "[]", "1:1", "not a list"],
    ["config.json", "[".repeat(100_000), "1:1", "nested too deeply"],
    ["config.json", " ".repeat(2 ** 20 + 1), "1:1", "larger than 1 MB"],
    ["config.yml", `a0: &a0 x\n${bomb}`, "1:1", "too many values"],
    ["config.yml", "a: &a [*a]", "1:1", "nested too deeply"],
    ["config.yml", "modules:\n\tmount: false", "2:1", "never tabs"],
    ["config.yml", "defaultBlacklist: [*Ore]", "1:20", "needs quotes"],
    ["config.yml", "defaultWorld: overwold", "1:15", 'Did you mean "overworld"?'],
    ["config.yml", "statCaps: {armor: 0.5, armor_bonus: 0.6}", "1:24", "given twice"],
    ["config.yml", "playerRoles: {p1: [operater]}", "1:20", 'Did you mean "operator"?'],
    ["config.yml", "starterKit: [{item: Glider, quantity: 37}]", "1:13", "needs 37 slots"],
    ["config.yml", "starterKit: [{itme: Dirt}]", "1:15", 'Did you mean "item"?'],
    ["config.yml", "roles: {__proto__: []}", "1:9", "Unknown key"],
    [PET, "rarity: legendry", "1:9", 'Did you mean "legendary"?'],
    [PET, 'speed: "1,5"', "1:8", "Use a point for decimals"],
    [PET, "bonuses: {armor: 10%}", "1:18", "Leave out the % sign"],
    [PET, "maxLevel: 2.5", "1:11", "must be a whole number"],
    [PET, 'displayName: "Rex\\0"', "1:14", "no control characters"],
    ["items/a.yml", 'Dirt: {name: "a\\nb"}', "1:14", "must be one line"],
    [PET, "speed: 99", "1:8", "at most 20, not 99"],
    [PET, "speed: .nan", "1:8", "must be a number"],
    [PET, "look:\n  particles: #ff0000", "2:3", "has no value"],
    [PET, Buffer.from("speed: 5\ndisplayName: Zoë", "latin1"), "2:16", "Save the file as UTF-8"],
    [PET, "damagePerLevelValue: 2", "1:1", "true or false beside it"],
    [PET, "perks: [Speed, speed]", "1:16", "listed twice"],
    [PET, "statPool: combt", "1:11", 'Did you mean "combat"?'],
    [PET, "entityType: constructor", "1:13", "There is no mob"],
    [PET, "itemId: Pet_Egg_Duck", "1:9", "already the item of collector/duck"],
    [PET, "xpScaleFactor: 10\nmaxLevel: 1000", "1:16", "infinite XP"],
    ["pet-types/companion/bee.yml", "binding: item", "1:10", "must be account-bound"],
    ["stat-pool.yml", "pools: {collector: {thorns: {maxBase: 0.1}}}", "1:39", "minBase (0.3) is above maxBase (0.1)"],
    ["stat-pool.yml", "rarityRules: {rare: {unlockLevels: [5, 1]}}", "1:36", "lowest to the highest"],
    ["acquisition.yml", "companions: {bee: {group: comon}}", "1:27", 'Did you mean "common"?'],
    ["acquisition.yml", "trader: {currency: Pet_Egg_Fox}", "1:20", "cannot be a currency"],
    ["acquisition.yml", "trader: {minStock: 6}", "1:20", "is above maxStock"],
    ["items/a.yml", "Pet_Egg_Fox: {food: {nutrition: 1}}", "1:21", "no food"],
    ["items/a.yml", "Weapon_Bow: {weapon: {ammo: Pet_Egg_Fox}}", "1:29", "cannot be ammunition"],
    ["items/a.yml", "Weapon_Bow: {maxStack: 2}", "1:24", "do not stack"],
    ["items/a.yml", "Lava: {}", "1:1", "cannot be an item"],
    ["items/a.yml", "Big Rock: {}", "1:1", "letters, digits or underscores"],
    ["mobs/a.yml", "imp: {attack: {range: 2}}", "1:15", "attack.damage is missing"],
    ["recipes/a.yml", "Dirt: {ingredients: {Pet_Egg_Fox: 1}}", "1:35", "cannot be an ingredient"],
    ["recipes/a.yml", "Glidr: {ingredients: {Dirt: 1}}", "1:1", 'Did you mean "Glider"?'],
    ["loot-tables/cow.yml", "Container: {Type: Single, Item: {ItemId: Ore_Irn}}", "1:42", 'Did you mean "Ore_Iron"?'],
    ["loot-tables/cow.yml", "Container: {Type: Single}", "1:12", "needs an Item"],
    ["loot-tables/cow.yml", "Container: {Type: Choice}", "1:12", "at least one container"],
    ["loot-tables/creepr.yml", "Container: {Type: Empty}", "1:1", 'Did you mean "creeper"?'],
    ["worlds/end.yml", "terrain: {rock: Glider}", "1:17", 'needs a "block" part'],
    ["worlds/end.yml", "spawns: {zombi: 1}", "1:10", 'Did you mean "zombie"?'],
    ["worlds/overworld.yml", "trader: {mob: cow}", "1:15", "not a trader"],
    ["stat_pool.json", "{}", "1:1", 'Did you mean "stat-pool.json"?'],
    ["config.json.txt", "{}", "1:1", 'Did you mean "config.json"?'],
    ["pet_types/mount/a.json", "{}", "1:1", 'Did you mean "pet-types"?'],
    ["pet-types/mounts/a.json", "{}", "1:1", 'Did you mean "mount"?'],
    ["pet-types/mount/war pig.json", "{}", "1:1", 'such as "war_pig"'],
  ].map(([file, text, place, cause]) => ({ file, text, place, cause })),
)("$file at $place: $cause", ({ file, text, place, cause }) => {
  const faults = faultsOf({ [file]: text });
  expect(faults).toEqual([expect.stringContaining(cause)]);
  expect(faults[0].split(" ")[0]).toBe(`${file}:${place}:`.split(" ")[0]);
});

test("an id that two files define names both", () => {
  expect(
    faultsOf({ "items/a.yml": "Gem: {}", "items/b.yml": "\nGEM: {}", "config.json": "", "config.yml": "" }),
  ).toEqual([
    'config.yml:1:1: "config" is already defined at config.json:1.',
    'items/b.yml:2:1: "GEM" is already defined at items/a.yml:1.',
  ]);
});

test("all faults are reported at once, in reading order", () => {
  const faults = faultsOf({
    [PET]: "speed: fast\nrarty: epic\nentityType: nobody",
    "config.json": '{"maxPetsPerPlayer": 0}',
    "items/broken.json": "{",
    "stat-pool.yml": "rarityRules: {epic: {minQuality: 2}}",
  });
  const places = ["config.json:1", "items/broken.json:1", `${PET}:1`, `${PET}:2`, `${PET}:3`, "stat-pool.yml:1"];
  expect(faults.map((fault) => fault.split(":", 2).join(":"))).toEqual(places);
});

test("a faulty file does not make every mention of its ids a fault too", () => {
  const faults = faultsOf({
    [PET]: "speed: [",
    "pet-types/collector/duck.yml": "speed: fast",
    "items/broken.json": '{"Ruby": {',
    "config.yml": "starterKit: [{item: Ruby}, {item: Battle_Rune_Rex}]",
  });
  expect(faults).toHaveLength(3);
});

test("whatever is put in place of a value, loading answers and does not throw", () => {
  const { look, ...duck } = contentOf().species.get("collector/duck");
  const keys = [...Object.keys(duck), "Container", "Type", "groups", "companions", "pools", "roles", "zombie", "Dirt"];
  const values = fc.dictionary(fc.constantFrom(...keys), fc.jsonValue({ maxDepth: 2 }), { maxKeys: 8 });
  const paths = [
    PET,
    "config.json",
    "acquisition.json",
    "stat-pool.json",
    "mobs/a.json",
    "items/a.json",
    "recipes/a.json",
    "loot-tables/cow.json",
  ];
  fc.assert(
    fc.property(fc.record(Object.fromEntries(paths.map((path) => [path, values]))), (files) => {
      for (const fault of faultsOf(files)) expect(fault).toMatch(/^[^\n]+:\d+:\d+: [^\n]+$/);
    }),
    { numRuns: 25 },
  );
});
