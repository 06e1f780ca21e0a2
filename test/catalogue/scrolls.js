import { describe, expect, test } from "vitest";
import { attackedBy, scene } from "./measures.js";

const types = (pet) => pet.stats.map(({ type }) => type);
const changed = (before, pet) => pet.stats.flatMap((stat, index) => (stat.base === before[index].base ? [] : index));

describe.each([
  ["collector", "Pet", "fox", "/pet"],
  ["combat", "Battle", "lynx", "/combatpet"],
])("scrolls for %s pets", (_kind, prefix, species, command) => {
  test.each([
    ["Reroll", "reroll", " 1", [1]],
    ["Refine", "refine", " 1", [1]],
    ["Reroll_All", "reroll", "", [0, 1, 2]],
    ["Refine_All", "refine", "", [0, 1, 2]],
  ])("each %s scroll rolls once, on a pet that is not out", (name, verb, stat, rolled) => {
    const { world, ana } = scene();
    const [pet, scroll] = [ana.give(species, { level: 16 }), `${prefix}_${name}_Scroll`];
    world.admin(`/give Ana ${scroll} 12`);
    const seen = new Set([types(pet).join()]);
    for (let left = 11; left >= 0; left--) {
      const before = pet.stats;
      ana.do(`${command} ${verb} ${species}${stat}`);
      expect([changed(before, pet), ana.count(scroll)]).toEqual([rolled, left]);
      seen.add(types(pet).join());
    }
    expect(seen.size > 1).toBe(verb === "reroll");
    const last = pet.stats;
    expect(ana.try(`${command} ${verb} ${species}${stat}`).code).toBe("missing_items");
    expect(pet.stats).toBe(last);
  });
});

test("a scroll is kept if it is for another kind, or the stat is locked", () => {
  const { world, ana } = scene();
  for (const species of ["fox", "lynx", "mount/horse", "mole"]) ana.give(species);
  world.admin("/give Ana Pet_Reroll_Scroll");
  const lines = ["lynx 0", "horse 0", "fox 1", "fox 9", "mole 0", "cat 0"];
  expect(lines.map((line) => ana.try(`/pet reroll ${line}`).code)).toEqual([
    "missing_items",
    "wrong_kind",
    "stat_locked",
    "stat_locked",
    "stat_locked",
    "not_owned",
  ]);
  expect(ana.count("Pet_Reroll_Scroll")).toBe(1);
});

test("rerolls respect maxSameType, counting stats that a lower level has locked again", () => {
  const { world, ana } = scene(undefined, { files: { "stat-pool.json": { maxSameType: 1 } } });
  const pet = ana.give("dragon", { level: 25 });
  world.admin(`/petadmin level ${pet.id} 10`);
  const locked = pet.stats.slice(3);
  for (const scroll of ["Pet_Reroll_Scroll", "Pet_Reroll_All_Scroll"]) world.admin(`/give Ana ${scroll} 20`);
  for (let round = 0; round < 40; round++) {
    ana.do(`/pet reroll dragon ${round % 2 ? "" : 0}`);
    expect(new Set(types(pet)).size).toBe(5);
  }
  expect(pet.stats.slice(3)).toEqual(locked);
});

test("a refine rolls with the pet's rarity, and can be worse", () => {
  const { world, ana } = scene();
  const pet = ana.give("duck", { stats: [["max_health", 20, 5]] });
  world.admin("/give Ana Pet_Refine_Scroll 60");
  const values = Array.from({ length: 60 }, () => ana.do("/pet refine duck 0").pet.stats[0].value);
  const qualities = values.map((value) => (value - 2) / (20 - 2));
  expect(Math.min(...qualities)).toBeCloseTo(0.04, 1);
  expect(Math.max(...qualities)).toBeCloseTo(0.66, 1);
  expect(types(pet)).toEqual(["max_health"]);
});

test("using a scroll names the pet that is out and spends nothing until it is confirmed; buffs follow the roll", () => {
  const { world, ana, body } = scene("duck", { stats: [["max_health", 20]] });
  world.admin("/give Ana Pet_Refine_Scroll");
  const use = `/use ${ana.slotOf("Pet_Refine_Scroll")}`;
  ana.do("/pet dismiss");
  expect(ana.try(use).code).toBe("not_summoned");
  ana.do("/pet summon duck");
  expect(ana.do(use)).toMatchObject({ action: "scroll", scroll: "refine", pet: { id: body.pet.id } });
  const { pet } = ana.do("/pet refine duck 0");
  expect(ana.player.attributes.maxHealth).toBe(100 + pet.stats[0].value);
});

test("a roll is shown only once it is saved, and a retry after a crash gets the same roll for the same scroll", () => {
  const { world, ana } = scene();
  ana.give("fox");
  world.admin("/give Ana Pet_Reroll_Scroll 2");
  const request = { pet: "fox", stat: 0, requestId: "once" };
  world.savingPaused = true;
  const pending = world.submit(ana, "reroll", request);
  world.seconds(1);
  expect(pending.result).toBeUndefined();
  world.savingPaused = false;
  const first = world.answer(pending);
  world.crash();
  const back = world.join("Ana");
  expect(back.request("reroll", request)).toEqual(first);
  expect(back.do("/pet info fox").pet.stats).toEqual(first.data.pet.stats);
  expect(back.count("Pet_Reroll_Scroll")).toBe(1);
});

test("stats are clamped to the current pool on joining, and stay so", () => {
  const { world, ana } = scene();
  ana.give("duck", {
    level: 10,
    stats: [
      ["max_health", 20, 5],
      ["thorns", 0.3, 0.1],
    ],
  });
  ana.do("/pet rename duck Saved");
  ana.leave();
  const collector = { max_health: { maxBase: 5, maxPerLevel: 2 }, thorns: { minBase: 1 } };
  for (const files of [{ "stat-pool.json": { pools: { collector } } }, {}]) {
    world.reload(files);
    const back = world.join("Ana");
    expect(back.do("/pet info duck").pet.stats.map(({ value }) => value)).toEqual([5 + 2 * 9, expect.closeTo(1.9)]);
    back.leave();
  }
});

test("a stat whose type has left the pool keeps its value, and can be rerolled but not refined", () => {
  const { world, ana } = scene("duck", { stats: [["thorns", 3, 0.1]] });
  world.reload({ "stat-pool.json": { pools: { collector: { thorns: null } } } });
  for (const scroll of ["Pet_Refine_Scroll", "Pet_Reroll_Scroll"]) world.admin(`/give Ana ${scroll}`);
  expect(attackedBy(ana, "zombie").mob.health).toBe(40 - 3);
  expect([ana.try("/pet refine duck 0").code, ana.count("Pet_Refine_Scroll")]).toEqual(["not_usable", 1]);
  expect(ana.do("/pet reroll duck 0").pet.stats[0].type).not.toBe("thorns");
});
