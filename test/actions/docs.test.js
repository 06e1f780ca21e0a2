import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { MAX_FILE_BYTES } from "../../server/content/files/decode.ts";
import { MAX_DEPTH } from "../../server/content/files/syntax.ts";
import { MAX_VALUES } from "../../server/content/files/yaml.ts";
import { loadContentFrom } from "../../server/content/load.ts";
import { FUNCTION_NAMES } from "../../server/content/script/arithmetic.ts";
import { PLAYER_COMMANDS } from "../../server/content/script/commands.ts";
import { LIMITS } from "../../server/content/script/limits.ts";
import { FORMS, PLACEHOLDERS } from "../../server/content/script/placeholder-names.ts";
import { usageOf } from "../../server/content/script/reward-line.ts";
import { OWN_VOCABULARY } from "../../server/content/script/vocabulary.ts";
import { EFFECTS } from "../../shared/rules/kinds.ts";
import { code, table } from "../support/markdown.js";
import { contentWith } from "../support/world.js";

const page = readFileSync(new URL("../../docs/actions.md", import.meta.url), "utf8");
const list = (names) => [...names].map(code).join(", ");
const { events, rewards } = OWN_VOCABULARY;
const named = (rules, holds) => [...rules].filter(([, rule]) => holds(rule));

/** Rows that differ only in their first cell become one. */
function merged(rows) {
  const names = new Map();
  for (const [name, ...rest] of rows)
    names.set(JSON.stringify(rest), [...(names.get(JSON.stringify(rest)) ?? []), name]);
  return [...names].map(([rest, all]) => [all.join(", "), ...JSON.parse(rest)]);
}

const GENERATED = {
  events: () =>
    table(
      ["Event", "When", "Subject", "Tells of", "Can cancel"],
      named(events, ({ foreign }) => !foreign).map(([name, { when, subject = "", topics = [], cancels = [] }]) => [
        code(name),
        when,
        subject,
        topics.join(", "),
        cancels.join(", "),
      ]),
    ),
  "foreign events": () => list(named(events, ({ foreign }) => foreign).map(([name]) => name)),
  rewards: () =>
    table(
      ["Reward", "Does"],
      [...rewards].map(([name, rule]) => [code(usageOf({ ...rule, name })) + (rule.addressed ? "†" : ""), rule.does]),
    ),
  steps: () =>
    table(
      ["Rewards", "Steps"],
      merged(named(rewards, ({ steps = 1 }) => steps > 1).map(([name, { steps }]) => [code(name), steps])),
    ),
  effects: () => `Effects: ${list(EFFECTS)}.`,
  placeholders: () => {
    const rows = merged(Object.entries(PLACEHOLDERS).map(([name, { is, needs }]) => [code(`%${name}%`), is, needs]));
    const forms = Object.entries(FORMS).map(([form, is]) => [code(form), is]);
    return [
      table(["Placeholder", "Is"], [...rows.flatMap(([name, is, needs]) => (needs ? [] : [[name, is]])), ...forms]),
      table(
        ["Placeholder", "Is", "Needs"],
        rows.filter(([, , needs]) => needs),
      ),
    ].join("\n\n");
  },
  functions: () => `Functions: ${list(FUNCTION_NAMES)}.`,
  commands: () => {
    const words = (command) => command.split(" ");
    const after = (word) => PLAYER_COMMANDS.filter((each) => words(each)[0] === word && each !== word);
    const firsts = [...new Set(PLAYER_COMMANDS.map((each) => words(each)[0]))];
    const groups = firsts.filter((word) => after(word).length > 0);
    return [
      ...groups.map(
        (word) => `- ${code(`/${word}`)}, with ${list(after(word).map((each) => each.slice(word.length + 1)))}`,
      ),
      `- ${list(firsts.filter((word) => !groups.includes(word)).map((word) => `/${word}`))}`,
    ].join("\n");
  },
  limits: () =>
    table(
      ["What", "At most", "Beyond that"],
      [
        ["Bytes in a file", MAX_FILE_BYTES, "A fault, before it is read"],
        ["Levels of nesting in a file", MAX_DEPTH, "A fault"],
        ["Values in a YAML file, with every alias expanded", MAX_VALUES, "A fault"],
        ...Object.values(LIMITS).map(({ of, most, beyond }) => [of, most, beyond]),
      ].map(([of, most, beyond]) => [of, most.toLocaleString("en"), beyond]),
    ),
  pets: () =>
    table(
      ["Pet", "Does"],
      [...contentWith().species.values()]
        .filter(({ script }) => script?.actions.size > 0)
        .map(({ id, name, description }) => [`[${name}](../server/content/defaults/pet-types/${id}.yml)`, description]),
    ),
};

test("the tables of docs/actions.md are what the code says; update them with vitest --update", async () => {
  const filled = [];
  const current = page.replace(/(<!-- generated: (.*?) -->\r?\n).*?(<!-- end -->)/gs, (_, start, name, end) => {
    filled.push(name);
    return `${start}\n${GENERATED[name]()}\n\n${end}`;
  });
  expect(filled.sort()).toEqual(Object.keys(GENERATED).sort());
  await expect(current).toMatchFileSnapshot("../../docs/actions.md");
});

test("the page's example files load with no warning", () => {
  const examples = [...page.matchAll(/```yaml\r?\n(# data\/(\S+)[\s\S]*?)```/g)];
  expect(examples.length).toBeGreaterThan(1);
  const loaded = loadContentFrom(Object.fromEntries(examples.map(([, text, path]) => [path, text])));
  expect(loaded.faults ?? loaded.warnings).toEqual([]);
});
