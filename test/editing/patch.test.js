// An edit changes its own values in a file's text, and nothing else.
import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { decodeText, encodeLike } from "../../server/content/files/decode.ts";
import { parseFile } from "../../server/content/files/parse.ts";
import { plainValue } from "../../server/content/files/tree.ts";
import { patchBetween } from "../../server/ops/console/editors/values.ts";
import { patchText } from "../../server/ops/editing/patch.ts";

const patched = (file, text, changes, shipped) =>
  patchText({ file, text, root: [], shipped: shipped && parseFile("a.json", JSON.stringify(shipped), []) }, changes);
const valuesIn = (file, text) => plainValue(parseFile(file, text, []));

test("JSON keeps its comments, order and spacing", () => {
  const text = `// Tuned for the fair.
{
    "rarity": "rare", // was common
    /* Too slow? */
    "speed":   4,
    "perks": [
        "Health", // the healer's
        "Mana",
        "Speed" // for the race
    ],
    "maxLevel": 20 // for now
}
`;
  const changes = { rarity: "epic", perks: ["Health", "Speed", "Fortune"], defaultScale: 2 };
  expect(patched("a.json", text, changes)).toBe(`// Tuned for the fair.
{
    "rarity": "epic", // was common
    /* Too slow? */
    "speed":   4,
    "perks": [
        "Health", // the healer's
        "Speed", // for the race
        "Fortune"
    ],
    "maxLevel": 20, // for now
    "defaultScale": 2
}
`);
});

test("YAML keeps its comments, quotes and spacing", () => {
  const text = `# Tuned for the fair.
rarity: 'rare' # was common


speed:   4.0   # too slow?
perks:
- Health # the healer's
- Mana
`;
  expect(patched("a.yml", text, { rarity: "epic", perks: ["Health"], defaultScale: 2 })).toBe(`# Tuned for the fair.
rarity: 'epic' # was common


speed:   4.0   # too slow?
perks:
- Health # the healer's
defaultScale: 2
`);
});

test.each([
  ["a.json", "// Nothing yet.\n"],
  ["a.yml", "# Nothing yet.\n"],
])("%s with only a comment keeps it", (file, text) => {
  const after = patched(file, text, { speed: 3 });
  expect([after.startsWith(text), valuesIn(file, after)]).toEqual([true, { speed: 3 }]);
});

test("only what differs from the shipped entry is written, and a shipped value is taken away with null", () => {
  const shipped = { rarity: "rare", speed: 4, look: { body: "bird", height: 1 } };
  const changes = { rarity: "rare", speed: null, description: null, look: { body: "bird", height: 2 } };
  expect(JSON.parse(patched("a.json", "{}\n", changes, shipped))).toEqual({ speed: null, look: { height: 2 } });
});

test("a key is edited as the file spells it", () => {
  const after = patched("a.json", '{ "Rarity": "rare", "damage": 3 }', { rarity: "epic", baseDamage: 5 });
  expect(after).toBe('{ "Rarity": "epic", "damage": 5 }');
});

test("a value that a YAML anchor shares is not changed", () => {
  const text = "a: &look { height: 1 }\nb: *look\n";
  expect([patched("a.yml", text, { a: { height: 2 } }), patched("a.yml", text, { b: { height: 2 } })]).toEqual([
    undefined,
    undefined,
  ]);
});

const { map } = fc.letrec((tie) => ({
  map: fc.dictionary(fc.constantFrom("a", "b", "c", "d"), tie("value"), { maxKeys: 4, noNullPrototype: true }),
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(
      fc.integer({ min: -2, max: 2 }),
      fc.boolean(),
      fc.constantFrom("plain", "", "true", "12", "null", "[CHANCE] A -> b: #c", "\"}, // it's", "&a%level%\nß"),
    ),
    fc.array(tie("value"), { maxLength: 4 }),
    tie("map"),
  ),
}));

test.each([
  ["a.json", "on one line", (values) => JSON.stringify(values)],
  ["a.json", "with a comment on each line", (values) => JSON.stringify(values, null, "\t").replace(/$/gm, " // a, }")],
  ["a.yml", "in blocks", (values) => stringify(values)],
  ["a.yml", "in brackets", (values) => stringify(values, { collectionStyle: "flow" })],
])("the console's patch between any two entries makes one into the other in %s %s", (file, _, write) => {
  fc.assert(
    fc.property(map, map, (before, after) => {
      expect(valuesIn(file, patched(file, write(before), patchBetween(before, after)))).toEqual(after);
    }),
    { seed: 8, numRuns: 120 },
  );
});

test.each([
  ["UTF-8", (text) => Buffer.from(text)],
  ["UTF-8 with a byte order mark and CRLF", (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`)],
  ["UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
  ["big-endian UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
])("a file in %s stays so", (_, save) => {
  const saved = save("# Größe\nspeed: 4\n");
  const after = encodeLike(saved, patched("a.yml", decodeText("a.yml", saved), { speed: 5 }));
  expect(after).toEqual(save("# Größe\nspeed: 5\n"));
});
