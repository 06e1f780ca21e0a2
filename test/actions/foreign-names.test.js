import { expect, test } from "vitest";
import { stringify } from "yaml";
import { contentOf, faultsOf, warningsOf } from "../content/loading.js";
import { on, petWith, said, slay, staged } from "./stage.js";

const filesOf = (pet) => ({ "pet-types/companion/a.yml": stringify({ Pets: { Newt: pet } }, { lineWidth: 0 }) });
const chat = (...rewards) => petWith({ Act: on("PLAYER_CHAT", ...rewards) });
const guarded = (requirement) => ({
  ...on("PLAYER_CHAT", "MESSAGE -> yes"),
  requirements: [requirement],
  else: ["[CHANCE] MESSAGE -> no"],
});
const given = (requirement) => petWith({ Act: guarded(requirement) });

function heard(pet, times = 1) {
  const { ana } = staged({ Newt: pet });
  ana.summon("Newt");
  for (let time = 0; time < times; time++) ana.do("hi");
  return said(ana);
}

test.each([
  ["POISON", chat("EFFECT -> POISON::4::0 && MESSAGE -> on"), ["on"]],
  ["FIRE_RESISTANCE", chat("EFFECT -> FIRE_RESISTANCE:4:0 && MESSAGE -> on"), ["on"]],
  ["BOOK", chat("GIVE_ITEM -> BOOK[2] && MESSAGE -> on"), ["on"]],
  ["FIREWORK", chat("FIREWORK -> red && MESSAGE -> on"), ["on"]],
  ["%bank_total%", chat("MESSAGE -> %math_%bank_total% * 2% && MESSAGE -> on"), ["on"]],
  ["%luck_now%", chat("[CHANCE -> %luck_now%] MESSAGE -> off", "MESSAGE -> on"), ["on"]],
  ["%guild_boss%", chat("MESSAGE:%guild_boss% -> off"), []],
  ["%itemstack_data%", given("[EVAL] %itemstack_data% == 0"), []],
  ["%bank_total%", given("[EVAL] %bank_total% < 5"), []],
  ["%zone_is:Safe Town%", given("[EVAL] %zone_is:Safe Town% !equals yes"), []],
  ["%zone_id:here%", given("[EVAL] %zone_id:here% contains zone"), []],
  ["%ping%", given("[EVAL] %ping% < 50 || %level% == 1"), ["yes"]],
  ["%ping%", given("[EVAL] %ping% < 50 || %level% == 2"), []],
  ["PLAYER_SHEAR", petWith({ A: on("PLAYER_SHEAR", "MESSAGE -> off"), B: on("PLAYER_CHAT", "MESSAGE -> on") }), ["on"]],
  ["only-in", petWith({ Act: { ...on("PLAYER_CHAT", "MESSAGE -> off"), "only-in": "mines" } }), []],
  ["MONEY", { actions: { boosters: { a: { boosted: "MONEY", boost: 1 } } } }, []],
])("%s is one warning at its place, and switches off only what needs it", (name, pet, messages) => {
  const files = filesOf(pet);
  const warnings = warningsOf(files);
  expect(warnings).toEqual([expect.stringContaining(`"${name}"`)]);
  const [, line, column] = warnings[0].split(":");
  expect(
    Object.values(files)[0]
      .split("\n")
      [line - 1].substr(column - 1, name.length),
  ).toBe(name);
  expect(heard(pet)).toEqual(messages);
});

test("a skipped choice does not make the others likelier", () => {
  const { length } = heard(chat("MESSAGE -> won || EFFECT -> POISON::1 || FIREWORK || GIVE_ITEM -> BOOK"), 80);
  expect(length).toBeGreaterThan(5);
  expect(length).toBeLessThan(40);
});

test("a guard whose variable cannot be set stays shut", () => {
  const once = on("PLAYER_CHAT", "MESSAGE -> gift && SET_VARIABLE -> given::%server_day%");
  expect(heard(petWith({ Once: { ...once, requirements: ['[EVAL] %variable_{given}% equals ""'] } }), 2)).toEqual([]);
});

test("an exp line that cannot be worked out does not fall back on ALL", () => {
  const { ana } = staged({ Newt: { exp: { PLAYER_KILLS: ["straw -> %job_level%", "ALL -> 7"] } } });
  const { pet } = ana.summon("Newt");
  slay(ana, "straw");
  slay(ana, "post");
  expect(pet.xp).toBe(7);
});

test("an item's text shows such a placeholder as it was written", () => {
  const pet = { tags: "x", "item-info": { name: "Newt [%rank_title%]", lore: ["Worth %math_%bank_total%+1%"] } };
  const { name, script } = contentOf(filesOf(pet)).species.get("companion/newt");
  expect([name, script.item.lore[0][0].text]).toEqual(["Newt", ["Worth %math_%bank_total%+1%"]]);
});

test("%player_name% is the owner's name", () => {
  expect(warningsOf(filesOf(chat("MESSAGE -> Hello %player_name%")))).toEqual([]);
  expect(heard(chat("MESSAGE -> Hello %player_name%"))).toEqual(["Hello Ana"]);
});

test.each([
  [chat("EFFECT -> REGENRATON::4"), "regeneration"],
  [chat("MESSAGE -> %player_nmae%"), "%player_name%"],
  [chat("MESSAGE -> %mth_1+1%"), "%math_"],
  [chat("GIVE_ITEM -> Bred"), "BREAD"],
  [petWith({ Act: { event: "PLAYER_CHAT", requirement: [] } }), "requirements"],
  [{ actions: { boosters: { a: { boosted: "EXPERIANCE", boost: 1 } } } }, "EXPERIENCE"],
])("a near miss of one of our names stays a fault: %#", (pet, meant) => {
  expect(faultsOf(filesOf(pet))).toEqual([expect.stringContaining(`Did you mean "${meant}"?`)]);
});

test("a stray && in a message stays a fault", () => {
  expect(faultsOf(filesOf(chat("MESSAGE -> salt && pepper")))).toEqual([expect.stringContaining('no reward "pepper"')]);
});

test("in a blank start, a subject may be any monster or item of the game's", () => {
  const pet = { exp: { PLAYER_KILLS: ["Cave_Troll -> 5"], PET_PICKUP: ["gold-coin -> 1"] } };
  const files = { ...filesOf(pet), "config.json": { shipped: false } };
  const { byEvent } = contentOf(files).species.get("companion/newt").script;
  expect([...byEvent.values()].map(({ xp }) => xp[0].subject.name)).toEqual(["cave_troll", "gold-coin"]);
  expect(warningsOf(files)).toEqual([]);
});
