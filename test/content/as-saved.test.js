import { expect, test } from "vitest";
import { contentOf } from "./loading.js";

const JSON_TEXT =
  '{\n  "displayName": "Zoë",\n  "rarity": "epic",\n  "speed": 7.5,\n  "showNameplate": false,\n  "perks": ["HealthRegen"]\n}\n';
const YAML_TEXT = "displayName: Zoë\nrarity: epic\nspeed: 7.5\nshowNameplate: false\nperks:\n  - HealthRegen\n";

const SAVED = {
  "as it is": (text) => text,
  "with a BOM": (text) => Buffer.from(`\uFEFF${text}`),
  "as UTF-16": (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  "as big-endian UTF-16": (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
  "as UTF-16 without a BOM": (text) => Buffer.from(text, "utf16le"),
  "with CRLF": (text) => text.replaceAll("\n", "\r\n"),
  "with no-break spaces": (text) => text.replaceAll(" ", "\u00A0"),
  "in a Markdown fence": (text) => `\`\`\`text\n${text}\`\`\`\n`,
  "with CR": (text) => text.replaceAll("\n", "\r"),
  "with other letter case": (text) =>
    text.replace("epic", "EPIC").replace("HealthRegen", "health_regen").replace("speed", "Speed"),
  "with quoted numbers and switches": (text) => text.replace("7.5", '" 7.50"').replace("false", '"No"'),
};

test.each([
  ...Object.entries(SAVED).flatMap(([how, save]) => [
    ["json", how, save(JSON_TEXT)],
    ["yml", how, save(YAML_TEXT)],
  ]),
  ["json", "with tabs", JSON_TEXT.replaceAll("  ", "\t")],
  ["json", "with comments", `// Mine\n${JSON_TEXT.replace("{", '{ /* a */ "_comment": "b", "$schema": "c",')}`],
  ["json", "with trailing commas", JSON_TEXT.replace('"]', '",],')],
  [
    "yml",
    "with a merged anchor",
    `_comment: &base {speed: 7.5, rarity: rare}\n<<: *base\n${YAML_TEXT.replace("speed: 7.5\n", "")}`,
  ],
])("a .%s file loads the same %s", (extension, _, file) => {
  expect(contentOf({ [`pet-types/combat/zoe.${extension}`]: file }).species.get("combat/zoe")).toMatchObject({
    name: "Zoë",
    rarity: "epic",
    speed: 7.5,
    showNameplate: false,
    powers: [{ name: "HealthRegen" }],
  });
});

test("a name that looks like a number keeps its digits", () => {
  expect(contentOf({ "pet-types/mount/bond.yml": "displayName: 007" }).species.get("mount/bond").name).toBe("007");
});

test("an empty file changes nothing", () => {
  expect(contentOf({ "config.json": "// later", "stat-pool.yml": "---\n# later\n" })).toEqual(contentOf());
});

test("ids are found in any letter case, and stored in their own", () => {
  const content = contentOf({
    "config.json": { xpBlacklist: ["Test_Dummy"], rarityMaxLevels: { Common: "12" } },
    "recipes/mine.json": { mud: { ingredients: { DIRT: 3, resource_gel: null, sand: 1 } } },
  });
  expect(content.config).toMatchObject({ xpBlacklist: ["test_dummy"], rarityMaxLevels: { common: 12 } });
  expect(content.recipes.get("Mud").ingredients).toEqual({ Dirt: 3, Sand: 1 });
});
