import { describe, expect, test } from "vitest";
import { z } from "zod";
import { COMMANDS, tableFor } from "../../server/commands/table.ts";
import { buildCatalog } from "../../server/content/catalog.ts";
import { invalid } from "../../server/pets/requests/invalid.ts";
import { parseRequest } from "../../server/pets/requests/parse.ts";
import { LANGUAGES } from "../../shared/protocol/languages.ts";
import { nameField } from "../../shared/protocol/requests.ts";
import { contentWith, testWorld } from "../support/world.js";

test.each([3, 5])("a pet comes up beside an owner who stands on the rim of a block %i high", (height) => {
  const world = testWorld();
  const ana = world.join();
  const fox = ana.summon("fox");
  world.fill("Stone", [0, height - 1, 0]);
  world.admin(`/tp Ana 1.2 ${height} 0.5`);
  ana.move({}, 6);
  expect([ana.player.y, fox.y, Math.floor(fox.x), Math.floor(fox.z)]).toEqual([height, height, 0, 0]);
});

test("a pet goes home with its buffs when the role that its species needs is revoked, and others stay", () => {
  const world = testWorld({
    config: { roles: { player: ["game.*", "pets.*", "-pets.species.collector.*"], vip: ["pets.species.*"] } },
  });
  const ana = world.join();
  world.admin("/petadmin grant Ana vip");
  ana.summon("fox", { stats: [["loot_luck", 5]] });
  ana.summon("hound");
  expect(ana.owner.attributes.lootLuck).toBeGreaterThan(0);
  world.admin("/petadmin revoke Ana vip");
  expect([[...ana.owner.out].map(({ species }) => species.kind), ana.owner.attributes.lootLuck]).toEqual([
    ["combat"],
    0,
  ]);
});

test("only an invisible owner hears of their own and their pets' shots, blows and casts", () => {
  const world = testWorld({ config: { activePets: { combat: 2 } } });
  const ana = world.join();
  const keys = [ana.player, ana.summon("combat/wisp"), ana.summon("hound")].map(({ key }) => key);
  world.admin("/effect Ana invisibility");
  const [mob] = Object.values(world.admin("/spawn mob sandbox test_dummy 0.5 0 3.5"));
  world.admin("/tp Ana 0.5 0 0.5");
  ana.do(`/attack ${mob}`);
  ana.do("/pet cast bark");
  ana.move({}, 3);
  expect(new Set(ana.heard("damage").map(({ attacker }) => attacker))).toEqual(new Set(keys));
  expect(ana.heard("projectile")).not.toEqual([]);
  expect(ana.heard("cast")).toHaveLength(1);
  expect(world.announced.filter(({ type }) => ["damage", "projectile", "cast"].includes(type))).toEqual([]);
});

test("a tooltip's lines add up to no more than the cap", () => {
  const ana = testWorld({ config: { statCaps: { maxHealth: 15 } } }).join();
  const rolled = ["max_health", 10, 0];
  const { pet } = ana.summon("fox", { level: 16, stats: [rolled, rolled, rolled] });
  const { tooltip } = ana.do(`/pet info ${pet.id}`).pet;
  expect(tooltip.filter((line) => line.startsWith("Max Health"))).toEqual([
    "Max Health +10",
    "Max Health +5 (capped)",
    "Max Health +0 (capped)",
  ]);
});

test("the catalog gives a new pet's filter, so that a client can count what passes", () => {
  const world = testWorld({ config: { defaultBlacklist: ["Duck"] } });
  const { initialFilter } = buildCatalog(world.game.content);
  expect(initialFilter).toEqual({ mode: "blacklist", rules: [{ type: "name", value: "Duck" }] });
  expect(world.join().give("fox").filter).toEqual(initialFilter);
});

test("no preset skips a mystery egg", () => {
  const world = testWorld();
  const egg = [...world.game.content.items.values()].find(({ mysteryEgg }) => mysteryEgg);
  const ana = world.join();
  world.admin("/tp Ana 0.5 0 0.5");
  ana.summon("fox");
  ana.do("/pet filter preset ores_only");
  world.admin(`/spawn drop sandbox ${egg.id} 1 6.5 0 0.5`);
  ana.move({}, 5);
  expect(ana.count(egg.id)).toBe(1);
});

test("a filter rule of nothing but commas is refused", () => {
  const ana = testWorld().join();
  ana.give("fox");
  expect(ana.try('/pet filter add name " , "')).toMatchObject({
    code: "invalid_request",
    text: '"value" cannot be empty.',
  });
});

describe("a name", () => {
  test("has something to see", () => {
    const blank = [
      "\u3164",
      "\u115F\u1160",
      "\uFFA0",
      "\u2800",
      "\u200D",
      "\u0301",
      "\uFE0F",
      "\u00AD \u2060",
      "\u{E0041}",
    ];
    expect(blank.filter((name) => nameField.safeParse(name).success)).toEqual([]);
    expect(["é", "小", "👩‍🔬", "?"].filter((name) => !nameField.safeParse(name).success)).toEqual([]);
  });

  test.each(["a".repeat(32), "🐸".repeat(16)])("that is taken still fits with its number: %s", (name) => {
    const { store } = testWorld();
    const names = Array.from({ length: 12 }, (_, index) => store.register({ id: `id${index}`, name, roles: [] }).name);
    expect(new Set(names).size).toBe(12);
    expect(names.filter((each) => each.length > 32 || !nameField.safeParse(each).success)).toEqual([]);
  });

  test("of a pet's own picks it in commands and searches, and never in place of a species", () => {
    const ana = testWorld().join();
    const [duck, fox, zombie] = [ana.give("duck"), ana.give("fox"), ana.give("companion/zombie")];
    ana.do("/pet rename duck Biscuit");
    expect(ana.do("/pet summon biscuit").pet.id).toBe(duck.id);
    expect(ana.try("/mount summon Biscuit").ok).toBe(false);
    ana.do("/pet rename Biscuit Sir Quack-Quack");
    expect(ana.do("/pet info sir quack-quack").pet.id).toBe(duck.id);
    ana.do('/pet rename "Sir Quack-Quack" Fox');
    expect(ana.do("/pet summon Fox").pet.id).toBe(fox.id);
    ana.do(`/pet rename ${zombie.id} Shambles`);
    expect(ana.do("/companion search shamb").companions.map(({ species }) => species)).toEqual([zombie.species]);
  });
});

describe("a malformed request", () => {
  const refusal = (name, message, language = "en") =>
    parseRequest(tableFor, contentWith(), { name, message, actor: "a", roles: null, language }).text;

  test.each([
    ["rename", { pet: "fox", name: " " }, '"name" cannot be empty.'],
    ["rename", { pet: "fox", name: "\u3164" }, "A name needs at least one character that can be seen."],
    ["rename", { pet: "fox", name: "a".repeat(33) }, '"name" can have at most 32 characters.'],
    ["rename", { pet: 7 }, '"pet" must be text. A value for "name" is missing.'],
    ["say", { text: " " }, '"text" cannot be empty.'],
    ["say", { text: "\u3164 \u2800" }, '"text" cannot be empty.'],
    ["say", { text: "a\nb" }, '"text" must be one line, with no control characters.'],
    ["use", { slot: 1.5 }, '"slot" must be a whole number.'],
    ["use", { slot: 0, hand: 1 }, 'This request takes no "hand".'],
    ["use", "0", "That request is not in a form that the server can read."],
    ["command", { line: "/hold 9" }, '"slot" must be less than 9. Usage: /hold <slot>'],
    ["stance", { stance: "nap" }, expect.stringMatching(/^"stance" must be one of: .*guard.*\.$/)],
  ])("%s %j is refused in a plain sentence", (name, message, text) => {
    expect(refusal(name, message)).toEqual(text);
  });

  test("gets a validator's own English only if that is the reader's language", () => {
    const schema = z.object({ size: z.number().refine((size) => size % 2 === 0, "must be even") });
    const said = (language) => invalid({ content: contentWith(), language }, schema, { size: 1 }).text;
    expect(said("en")).toBe("size: must be even.");
    expect(said("de")).toMatch(/^(?!.*must).*„size“/);
  });

  test("is refused in the reader's language, whatever is wrong with whichever field", () => {
    const wrong = [undefined, "", "x".repeat(600), -1e9, 1e9, 0.5, true, [], [1], {}];
    const isWorded = (text) =>
      /[.。]$/.test(text) && !/expected|received|Invalid|Too (small|big)|undefined|[{}]/.test(text);
    for (const [index, { name, payload }] of COMMANDS.entries()) {
      const language = LANGUAGES[1 + (index % (LANGUAGES.length - 1))];
      for (const message of Object.keys(payload.shape).flatMap((field) => wrong.map((value) => ({ [field]: value })))) {
        const [english, theirs] = [refusal(name, message), refusal(name, message, language)];
        if (english === undefined) continue;
        if (!isWorded(english) || !isWorded(theirs) || theirs === english)
          expect.fail(`${name}: ${english} / ${theirs}`);
      }
    }
  });
});
