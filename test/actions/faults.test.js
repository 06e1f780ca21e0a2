import { expect, test } from "vitest";
import { formatFault, loadContentFrom } from "../../server/content/load.ts";

/** "^" marks where the fault is, and is no part of the file. */
function check(marked) {
  const before = marked.slice(0, marked.indexOf("^")).split("\n");
  const loaded = loadContentFrom({ "pet-types/companion/a.yml": marked.replace("^", "") });
  const found = (loaded.faults ?? loaded.warnings).map((fault) => formatFault(fault).replace(/^.*?a\.yml:/, ""));
  return { ok: loaded.ok, found, place: `${before.length}:${before.at(-1).length + 1}` };
}

const action = (body) =>
  `Imp:\n  variables: [kills -> 0]\n  actions:\n    default:\n      Act:\n        ${body.replaceAll("\n", "\n        ")}\n`;
const reward = (line) => action(`event: PLAYER_KILLS\nrewards:\n  - '${line}'`);
const requirement = (line) => action(`event: PLAYER_KILLS\nrequirements:\n  - "${line}"`);

test.each([
  [action("event: ^PLAYER_KILS"), 'There is no event "PLAYER_KILS". Did you mean "PLAYER_KILLS"?'],
  [action("event: TIMER\n^rewads: []"), 'Unknown key "rewads". Did you mean "rewards"?'],
  ["Imp:\n  ^varables: [a -> 1]", 'Did you mean "variables"?'],
  ["Imp:\n  exp:\n    ^BLOCK_BRAKE: [ALL -> 1]", 'Did you mean "BLOCK_BREAK"?'],
  [reward("[CHANCE] SOUND -> it''s && ^MESAGE -> hi"), 'There is no reward "MESAGE". Did you mean "MESSAGE"?'],
  [reward("[CHANCE] MESSAGE -> hi ^%playr%"), 'Did you mean "%player%"?'],
  [reward("[CHANCE] MESSAGE -> %variable_{^kils}%"), 'Did you mean "kills"?'],
  [reward("[CHANCE] MESSAGE -> %text_{^crow.kils}%"), 'Did you mean "script.crow.kills"?'],
  [reward("[CHANCE] EFFECT -> ^SPEDE::5"), 'Did you mean "speed"?'],
  [reward("[CHANCE] GIVE_ITEM -> ^Ore_Irn[2]"), 'Did you mean "Ore_Iron"?'],
  [reward("[CHANCE -> ^150] CANCEL_DROPS"), "from 0 to 100"],
  [reward("^MESSAGE -> hi"), "must start with [CHANCE] or [CHANCE_PER_LEVEL]"],
  [reward("[CHANCE] MESSAGE -> %math_1 + ^%"), "A number or a placeholder is expected"],
  [reward("[CHANCE] EXECUTE_ACTION -> ^Akt"), 'There is no action "Akt". Did you mean "Act"?'],
  [reward("[CHANCE] EXECUTE_ACTION -> ^act"), "without end: Act -> Act"],
  [action("event: TIMER\nrewards: >-\n  [CHANCE] MESSAGE -> a &&\n  ^TITEL -> b"), 'Did you mean "TITLE"?'],
  [requirement("[EVAL] %level% ^=> 3"), 'Did you mean ">="?'],
  [requirement("[EVAL] %player% ^equls Ana"), 'Did you mean "equals"?'],
  [action("event: TIMER\nrequirements:\n  - [EVENT] ^ALL"), "needs quotes"],
  ["Imp:\n  item-info:\n    name: ^&6Magic Apple", "needs quotes"],
  ["Imp:\n  upgrades:\n    cost-per-level: 5 * ^%exp%", "only on %level%"],
  [reward(`[CHANCE] MESSAGE -> %math_${"(".repeat(16)}^(1${")".repeat(17)}%`), "nested more than 16"],
  [reward(`[CHANCE] MESSAGE -> ${"x".repeat(980)}^x`), "at most 1000 characters"],
])("fault %#", (file, cause) => {
  const { ok, found, place } = check(file);
  expect([ok, found]).toEqual([false, [expect.stringContaining(cause)]]);
  expect(found[0].split(": ")[0]).toBe(place);
});

test.each([
  [
    "^Wolf:\n  tags: Wild",
    'This adds to the companion companion/wolf, which has no item. Choose another code for a pet of your own, or say "binding: account".',
  ],
  [action("event: ^PLAYER_FISH"), "The host game never emits PLAYER_FISH."],
  [
    requirement("[EVENT] ZOMBIE || ^SKELETN"),
    'There is no mob "SKELETN", so this never matches. Did you mean "skeleton"?',
  ],
  [reward("[CHANCE] ^CANCEL_EVENT"), "CANCEL_EVENT does nothing on PLAYER_KILLS."],
  [
    reward("[CHANCE] CONSOLE_COMMAND -> ^give %player% Dirt"),
    `This command will be skipped: "give" is not in config.json's scriptCommands.`,
  ],
])("warning %#", (file, cause) => {
  const { ok, found, place } = check(file);
  expect([ok, found]).toEqual([true, [`${place}: warning: ${cause}`]]);
});

test("a cycle is named in full", () => {
  const call = (from, to) => `  ${from}: { event: TIMER, rewards: '[CHANCE] EXECUTE_ACTION -> ${to}' }\n`;
  expect(check(`Imp:\n${call("A", "B")}${call("B", "C")}${call("C", "A")}`).found).toEqual([
    expect.stringContaining("A -> B -> C -> A"),
  ]);
});

test.each([
  ["over 1 MB", `Imp:\n  tags: ${"x".repeat(2 ** 20)}`, "larger than 1 MB"],
  ["nested 5,000 deep", `Imp:\n  tags: ${"[".repeat(5000)}${"]".repeat(5000)}`, /nested too deeply|stack/],
  [
    "of a billion aliases",
    `_0: &n0 [x]\n${Array.from({ length: 9 }, (_, at) => `_${at + 1}: &n${at + 1} [${Array(10).fill(`*n${at}`)}]`).join("\n")}\nImp:\n  tags: *n9`,
    "too many values",
  ],
])("a file %s is refused", (_, file, cause) => {
  expect(check(file).found).toEqual([expect.stringMatching(cause)]);
});

test("the shipped pets load with no warning", () => {
  expect(loadContentFrom({}).warnings).toEqual([]);
});
