import { describe, expect, test } from "vitest";
import { flatDistance } from "../../shared/rules/space.ts";
import { fillInventory, kill, mine, onGround, scene } from "../support/scenes.js";

const LUCKY = { stats: [["loot_luck", 1]] };

describe("fetching", () => {
  test("a drop goes to storage, earns 2 XP, is counted, and the pet comes back", () => {
    const { world, ana } = scene();
    const duck = ana.summon("duck");
    world.drop("Ore_Iron", 3, 10, 0, 0);
    world.seconds(4);
    expect(ana.owner.bag.slots[9]).toEqual({ itemId: "Ore_Iron", quantity: 3 });
    expect(duck.pet).toMatchObject({ xp: 2, itemsCollected: 3 });
    expect(flatDistance(duck, ana.player)).toBeLessThanOrEqual(2);
  });

  test.each([
    [15, 0, true],
    [15.1, 0, false],
    [8, 5, true],
    [8, 6, false],
    [8, -5, true],
    [8, -6, false],
  ])("a drop %d blocks from the owner and %d up is a candidate: %s", (x, y, wanted) => {
    const { world, ana } = scene();
    const duck = ana.summon("duck");
    world.fill(y > 0 ? "Stone" : "Air", [8, Math.min(0, y), 0], [8, Math.max(0, y) - 1, 0]);
    world.drop("Ore_Iron", 1, x, y, 0);
    world.seconds(0.25);
    expect(duck.intent === "fetch").toBe(wanted);
  });

  test.each([0, 3])("it takes the drop from its species' 1.5 blocks plus a Pickup Range of %d", (range) => {
    const { world, ana } = scene();
    const duck = ana.summon("duck", { stats: [["pickup_radius", range]] });
    world.drop("Ore_Iron", 1, 14, 0, 0);
    world.until(() => ana.count("Ore_Iron") === 1);
    expect(14 - duck.x).toBeLessThanOrEqual(1.5 + range);
    expect(14 - duck.x).toBeGreaterThan(1.1 + range);
  });

  test("a wide radius reaches up a pillar as well", () => {
    const { world, ana } = scene();
    ana.summon("duck", { stats: [["pickup_radius", 5]] });
    world.fill("Stone", [10, 0, 0], [10, 3, 0]);
    world.drop("Ore_Iron", 1, 10.5, 4, 0.5);
    world.seconds(3);
    expect(ana.count("Ore_Iron")).toBe(1);
  });

  test("a planted flower is never touched", () => {
    const { world, ana } = scene();
    ana.summon("duck");
    world.fill("Plant_Flower", [2, 0, 0]);
    world.seconds(2);
    expect([world.game.terrain.blockAt(2, 0, 0), ana.count("Plant_Flower")]).toEqual(["Plant_Flower", 0]);
  });

  test.each([
    ["someone else takes it", (world) => world.admin("/tp Bo 14 0 0")],
    ["its owner is over 15 blocks from it", (world) => world.admin("/tp Ana -2 0 0")],
    ["the filter no longer passes it", (_world, ana) => ana.do("/pet filter add name Ore")],
  ])("it turns back at once when %s", (_when, act) => {
    const { world, ana } = scene();
    world.join("Bo");
    const duck = ana.summon("duck");
    world.drop("Ore_Iron", 1, 14, 0, 0);
    world.until(() => duck.x > 6);
    act(world, ana);
    world.tick();
    expect([duck.intent, ana.count("Ore_Iron")]).toEqual(["follow", 0]);
  });

  test("the hotbar is used once storage is full, and what has no room stays on the ground", () => {
    const { world, ana } = scene();
    const { pet } = ana.summon("duck");
    world.drop("Ore_Iron", 64 * 35 + 5, 3, 0, 0);
    world.seconds(3);
    expect([ana.count("Ore_Iron"), onGround(world, "Ore_Iron"), pet.xp]).toEqual([64 * 35, 5, 2]);
  });

  test("three pets and a player reach one drop in one tick: one winner, one Loot Luck roll", () => {
    const { world, ana } = scene();
    const owners = [ana, world.join("Bo"), world.join("Cy")];
    const pets = owners.map((owner) => owner.summon("duck", LUCKY));
    const walker = world.join("Di");
    world.admin("/tp Di 2 0 0");
    const drop = world.game.drops.get(world.drop("Dirt", 5, 2, 0, 8));
    for (const owner of owners) owner.do("/pet filter clear");
    world.until(() => pets.every((pet) => pet.fetching === drop), 1);
    for (const each of [...pets, walker.player]) Object.assign(each, { x: 2, z: 8 });
    world.seconds(1);
    expect([...owners, walker].map((each) => each.count("Dirt")).sort()).toEqual([0, 0, 0, 10]);
    expect(pets.map(({ pet }) => pet.xp).sort()).toEqual([0, 0, 2]);
  });
});

describe("what came from a player is fetched, and earns nothing", () => {
  const nothingEarned = { xp: 0, itemsCollected: 0 };

  test("two players drop a stack back and forth with 100% Loot Luck", () => {
    const { world, ana } = scene();
    const pair = [ana, world.join("Bo")];
    const pets = pair.map((each) => each.give("duck", LUCKY));
    world.admin("/give Ana Ore_Iron 10");
    for (let round = 0; round < 6; round++) {
      const [from, to] = [pair[round % 2], pair[(round + 1) % 2]];
      from.do(`/drop ${from.slotOf("Ore_Iron")}`);
      to.do("/pet summon duck");
      world.until(() => to.count("Ore_Iron") > 0);
      to.do("/pet dismiss");
      expect([from.count("Ore_Iron"), to.count("Ore_Iron"), onGround(world, "Ore_Iron")]).toEqual([0, 10, 0]);
    }
    expect(pets).toMatchObject([nothingEarned, nothingEarned]);
  });

  test("death drops", () => {
    const { world, ana } = scene();
    const pet = ana.give("duck", LUCKY);
    world.admin("/give Ana Ore_Iron 10");
    world.admin("/tp Ana 10 0 0");
    kill(ana);
    world.seconds(3);
    ana.do("/pet summon duck");
    world.seconds(3);
    expect([ana.count("Ore_Iron"), pet]).toMatchObject([10, nothingEarned]);
  });

  test("a broken chest and its contents", () => {
    const { world, ana } = scene();
    const { pet } = ana.summon("duck", LUCKY);
    world.fill("Chest", [0, 0, 3]);
    world.admin("/give Ana Ore_Iron 10");
    ana.do("/chest put 0 0 3 1");
    mine(ana, 0, 0, 3);
    world.seconds(3);
    expect([ana.count("Ore_Iron"), ana.count("Chest"), pet]).toMatchObject([10, 1, nothingEarned]);
  });

  test("a drop that lay through a restart", () => {
    const { world, ana } = scene();
    ana.give("duck");
    world.admin("/give Ana Ore_Iron 10");
    ana.do("/drop 1");
    world.restart();
    const back = world.join("Ana");
    const { id } = back.do("/pet summon duck").pet;
    world.seconds(2);
    expect([back.count("Ore_Iron"), back.owner.pets.get(id)]).toMatchObject([10, nothingEarned]);
  });
});

describe("Loot Luck", () => {
  function fetchWith(luck, item, quantity, options) {
    const { world, ana } = scene(options);
    const { pet } = ana.summon("duck", { stats: [["loot_luck", luck]] });
    world.drop(item, quantity, 3, 0, 0);
    world.seconds(1);
    return { ...ana.heard("pickup")[0], xp: pet.xp };
  }

  test("12% doubles about 12% of 1,000 pickups", () => {
    const { world, ana } = scene();
    ana.summon("duck", { level: 50, stats: [["loot_luck", 0.12]] });
    for (let drop = 0; drop < 1000; drop++) {
      world.submit(undefined, "command", { line: "/spawn drop sandbox Ore_Iron 1 3 0 0" });
      world.tick(5);
    }
    world.seconds(1);
    // Three standard deviations are 31.
    expect(Math.abs(ana.count("Ore_Iron") - 1120)).toBeLessThan(31);
  });

  test("200% gives one extra copy, never two", () => {
    expect(fetchWith(2, "Ore_Iron", 7)).toMatchObject({ quantity: 7, extra: 7 });
  });

  test("a blacklisted item is fetched and earns XP, but is not doubled", () => {
    const files = { "loot_luck_blacklist.json": { patterns: ["ore_*"] } };
    expect(fetchWith(1, "Ore_Iron", 7, { files })).toMatchObject({ quantity: 7, extra: 0, xp: 2 });
    expect(fetchWith(1, "Gem_Emerald", 7, { files })).toMatchObject({ extra: 7 });
  });

  test.each(["Pet_Egg_Fox", "Battle_Rune_Hound", "Mount_Horn_Horse"])("a blank %s is never doubled", (item) => {
    expect(fetchWith(1, item, 1)).toMatchObject({ quantity: 1, extra: 0 });
  });

  test("a copy that does not fit lands on the ground, and is not doubled again", () => {
    const { world, ana } = scene();
    ana.summon("duck", LUCKY);
    world.admin("/give Ana Ore_Iron 54");
    fillInventory(ana);
    world.drop("Ore_Iron", 10, 3, 0, 0);
    world.seconds(1);
    expect(onGround(world, "Ore_Iron")).toBe(10);
    ana.do("/drop 2");
    world.seconds(1);
    expect([ana.count("Ore_Iron"), onGround(world, "Ore_Iron")]).toEqual([74, 0]);
  });
});

describe("the filter", () => {
  test("a new pet leaves Dirt, Sand, Gravel and Cobblestone", () => {
    const { world, ana } = scene();
    ana.summon("duck");
    for (const item of ["Dirt", "Sand", "Gravel", "Cobblestone", "Stone", "Mud"]) world.drop(item, 1, 3, 0, 0);
    world.seconds(3);
    expect(ana.heard("pickup").map(({ itemId }) => itemId)).toEqual(["Stone", "Mud"]);
  });

  test("commands edit the first collector's, counting rules from 0, and refuse senseless ones", () => {
    const { ana } = scene();
    const [first, second] = [ana.give("duck"), ana.give("fox")];
    for (const line of ["preset ores_only", "add quality 3", "add category Wood", "remove 0", "mode blacklist"]) {
      ana.do(`/kspet filter ${line}`);
    }
    for (const line of ["remove 2", "add property shiny", "add quality high", "preset best"]) {
      expect(ana.try(`/kspet filter ${line}`).code).toBe("invalid_request");
    }
    expect(first.filter).toEqual({
      mode: "blacklist",
      rules: [
        { type: "quality", value: "3" },
        { type: "category", value: "Wood" },
      ],
    });
    expect(second.filter.rules).toHaveLength(4);
  });
});
