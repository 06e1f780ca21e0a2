// The editors on a real folder.

import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadContent } from "../../server/content/load.ts";
import { editorsOf } from "../../server/ops/editing/editors.ts";
import { POSIX } from "../support/platform.js";
import { dataFolder, succeeded, writeFiles } from "../support/server.js";
import { contentWith } from "../support/world.js";

const DUCK = "pet-types/collector/duck.json";
const TUNED = '{\n  "speed": 4, // for the race\n  "rarity": "rare"\n}\n';

function useEditors(files = {}, dataDir = dataFolder(files)) {
  const editors = editorsOf(dataDir);
  const read = (editor, id) => succeeded(editors.read(contentWith({}), editor, id)).entries[0];
  return {
    dataDir,
    read,
    edit: (editor, id, changes, revision = read(editor, id).revision) =>
      editors.save(editor, { id, revision, changes }),
    text: (file) => fs.readFileSync(join(dataDir, file), "utf8"),
    files: () => fs.readdirSync(dataDir, { recursive: true }).filter((path) => path.includes(".")),
    loaded: () => loadContent(dataDir).content,
  };
}

test("a shipped species gets a file with only what was changed", () => {
  const folder = useEditors();
  const saved = succeeded(folder.edit("species", "collector/duck", { defaultScale: 2, displayName: "Baby Duck" }));
  expect(JSON.parse(folder.text(DUCK))).toEqual({ defaultScale: 2 });
  expect(saved).toEqual(folder.read("species", "collector/duck"));
  expect(saved.values).toMatchObject({ defaultScale: 2, displayName: "Baby Duck" });
  expect(folder.files()).toEqual([DUCK]);
});

test("a new species loads, and cannot be made over one that somebody else has just made", () => {
  const folder = useEditors();
  succeeded(folder.edit("species", "combat/ember_pup", { rarity: "epic", baseDamage: 12 }, "none"));
  expect(folder.edit("species", "combat/ember_pup", { rarity: "common" }, "none").code).toBe("stale_revision");
  expect(folder.loaded().species.get("combat/ember_pup")).toMatchObject({ rarity: "epic", baseDamage: 12 });
});

const single = (ItemId) => ({ Type: "Single", Item: { ItemId } });

test.each([
  ["species", "collector/duck", { speed: -1, rarity: "mythic" }, [["speed"], ["rarity"]]],
  ["species", "collector/duck", { sped: 3 }, [["sped"]]],
  ["species", "collector/duck", { perks: ["Health", "Wealth"] }, [["perks", 1]]],
  ["species", "collector/duck", { look: { height: "tall" } }, [["look", "height"]]],
  ["acquisition", undefined, { groups: { rare: { chance: 7 } } }, [["groups", "rare", "chance"]]],
  [
    "loot",
    "zombie",
    { Container: { Containers: [single("Dirt"), single("Pet_Egg_Dodo")] } },
    [["Container", "Containers", 1, "Item", "ItemId"]],
  ],
  ["lootLuck", undefined, { patterns: ["Ore_*", ""] }, [["patterns", 1]]],
  ["switches", undefined, { roles: { player: ["*"] } }, [["roles"]]],
])("%s %s refuses %j at its fields, and writes nothing", (editor, id, changes, paths) => {
  const folder = useEditors({ [DUCK]: TUNED });
  const { code, faults } = folder.edit(editor, id, changes);
  expect([code, faults.map(({ path }) => path)]).toEqual(["invalid_content", paths]);
  expect([folder.files(), folder.text(DUCK)]).toEqual([[DUCK], TUNED]);
});

test("a fault in another file stops an edit, and is named", () => {
  const folder = useEditors({ [DUCK]: TUNED, "config.json": '{ "maxPetsPerPlayer": "many" }' });
  const { faults } = folder.edit("species", "collector/duck", { speed: 5 });
  expect(faults).toEqual([{ path: [], cause: expect.stringMatching(/^config\.json:1:\d+: /) }]);
  expect(folder.text(DUCK)).toBe(TUNED);
});

test("a file that cannot be parsed is not written over", () => {
  const folder = useEditors({ [DUCK]: '{ "speed": ' });
  expect(folder.edit("species", "collector/duck", { speed: 5 }).code).toBe("invalid_content");
  expect(folder.text(DUCK)).toBe('{ "speed": ');
});

test("of two operators who read one revision, the second is refused until they read again", () => {
  const ada = useEditors({ [DUCK]: TUNED });
  const ben = useEditors({}, ada.dataDir);
  const { revision } = ben.read("species", "collector/duck");
  succeeded(ada.edit("species", "collector/duck", { speed: 5 }));
  expect(ben.edit("species", "collector/duck", { rarity: "epic" }, revision).code).toBe("stale_revision");
  expect(ben.text(DUCK)).toBe(TUNED.replace("4", "5"));
  succeeded(ben.edit("species", "collector/duck", { rarity: "epic" }));
  expect(ben.text(DUCK)).toBe(TUNED.replace("4", "5").replace("rare", "epic"));
});

test("a change by hand is not overwritten either", () => {
  const folder = useEditors({ [DUCK]: TUNED });
  const { revision } = folder.read("species", "collector/duck");
  writeFiles(folder.dataDir, { [DUCK]: `// Mine.\n${TUNED}` });
  expect(folder.edit("species", "collector/duck", { speed: 5 }, revision).code).toBe("stale_revision");
});

test("an edit is refused while another process is saving, but not for one that died doing so", () => {
  const folder = useEditors({ ".editing": "" });
  expect(folder.edit("lootLuck", undefined, { patterns: ["Ore_*"] }).code).toBe("busy");
  fs.utimesSync(join(folder.dataDir, ".editing"), 0, 0);
  succeeded(folder.edit("lootLuck", undefined, { patterns: ["Ore_*"] }));
  expect(folder.files()).toEqual(["loot_luck_blacklist.json"]);
});

test.runIf(POSIX)(
  "the file is replaced in one step, so whoever has it open reads all of the old one; its mode is kept",
  () => {
    const folder = useEditors({ [DUCK]: TUNED });
    const path = join(folder.dataDir, DUCK);
    fs.chmodSync(path, 0o640);
    const reader = fs.openSync(path);
    succeeded(folder.edit("species", "collector/duck", { speed: 5 }));
    expect([fs.readFileSync(reader, "utf8"), folder.text(DUCK)]).toEqual([TUNED, TUNED.replace("4", "5")]);
    expect(fs.statSync(path).mode & 0o777).toBe(0o640);
    fs.closeSync(reader);
  },
);

test("a write that fails is a refusal, and leaves the file as it was", () => {
  const folder = useEditors({ [DUCK]: TUNED, "pet-types/collector/.duck.json.draft/in-the-way": "" });
  expect(folder.edit("species", "collector/duck", { speed: 5 }).code).toBe("unavailable");
  expect([folder.text(DUCK), fs.existsSync(join(folder.dataDir, ".editing"))]).toEqual([TUNED, false]);
});

test("a link that leads out of the data folder is not written through", () => {
  const [folder, outside] = [useEditors(), useEditors({ "collector/duck.json": TUNED })];
  fs.symlinkSync(outside.dataDir, join(folder.dataDir, "pet-types"), "junction");
  expect(folder.edit("species", "collector/duck", { speed: 5 }).code).toBe("forbidden");
  expect(outside.text("collector/duck.json")).toBe(TUNED);
});

test("the editors of the config file show nothing of its secrets", () => {
  const folder = useEditors({ "config.json": { discordWebhookUrl: "https://hooks.example/secret" } });
  const shown = [
    folder.read("roles"),
    folder.read("switches"),
    succeeded(folder.edit("switches", undefined, { mobDrops: false })),
  ];
  expect(JSON.stringify(shown)).not.toContain("secret");
  expect(folder.loaded().config).toMatchObject({ mobDrops: false, discordWebhookUrl: "https://hooks.example/secret" });
});

const PACK = `# The pack.
Pets:
  wolf_pup:
    tags: Pack # for the compendium
    actions:
      default:
        Howl:
          event: PLAYER_KILLS
          rewards:
            - '[CHANCE] MESSAGE -> Awoo' # every time
  fox_kit:
    tags: Pack
`;
const howl = (changes) => ({ actions: { default: { Howl: changes } } });

test("one pet's actions are edited in a file of several", () => {
  const folder = useEditors({ "pet-types/companion/pack.yml": PACK });
  succeeded(folder.edit("species", "companion/wolf_pup", howl({ rewards: ["[CHANCE -> 5] MESSAGE -> Awoo"] })));
  succeeded(folder.edit("species", "companion/fox_kit", { rarity: "rare" }));
  expect(folder.text("pet-types/companion/pack.yml")).toBe(
    `${PACK.replace("CHANCE", "CHANCE -> 5")}    rarity: rare\n`,
  );
});

test.each(["companion/wolf_pup", "companion/tally_crow"])("a fault in a script of %s is put at its line", (id) => {
  const folder = useEditors({ "pet-types/companion/pack.yml": PACK });
  const rewards = ["[CHANCE] MESSAGE -> Awoo", "[CHANCE] MESSAGE -> a\n && MESAGE -> b"];
  const { faults } = folder.edit("species", id, howl({ event: "PLAYER_KILS", rewards }));
  expect(faults).toEqual([
    { path: ["actions", "default", "Howl", "event"], cause: expect.stringContaining("PLAYER_KILLS") },
    { path: ["actions", "default", "Howl", "rewards", 1], cause: expect.stringContaining("MESAGE") },
  ]);
});

test("a shipped pet's action can be changed or taken away, and the rest of the pet stays", () => {
  const folder = useEditors();
  const { values } = folder.read("species", "companion/tally_crow");
  const changes = { actions: { default: { Feast: null, Count: { cooldown: 5 } } } };
  const { Count, Tenth } = values.actions.default;
  expect(succeeded(folder.edit("species", "companion/tally_crow", changes)).values).toEqual({
    ...values,
    actions: { default: { Count: { ...Count, cooldown: 5 }, Tenth } },
  });
});

test("a script that loads with a warning is saved, and the answer has the warning", () => {
  const changes = howl({ event: "PLAYER_FISH", rewards: ["[CHANCE] MESSAGE -> Awoo"] });
  const { ok, text } = useEditors().edit("species", "collector/duck", changes);
  expect([ok, text]).toEqual([true, expect.stringContaining("PLAYER_FISH")]);
});
