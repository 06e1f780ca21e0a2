import { describe, expect, test } from "vitest";
import { blowsBy, kill, mine, scene } from "../support/scenes.js";

describe("a collector's XP", () => {
  test("is 25 for a kill, 2 for a block and 10 for each craft, and only while it is out", () => {
    const { world, ana } = scene({ config: { mobDrops: false } });
    const idle = ana.give("fox");
    const { pet } = ana.summon("duck");
    ana.do(`/attack ${world.mob("straw", 0, 0, 3).key}`);
    expect(pet.xp).toBe(25);
    world.fill("Dirt", [0, 0, 3]);
    mine(ana, 0, 0, 3);
    expect(pet.xp).toBe(27);
    world.admin("/give Ana Wood_Log 3");
    ana.do("/craft Wood_Planks 3");
    expect([pet.xp, idle.xp]).toEqual([57, 0]);
  });

  test("does not come from time, whatever passivePerMinute says", () => {
    const { world, ana } = scene({ config: { xpSources: { passivePerMinute: 5 } } });
    const { pet } = ana.summon("duck");
    world.seconds(61);
    expect(pet.xp).toBe(0);
  });

  test("is 1.1 times as much with +10% Pet XP, for that pet alone", () => {
    const { world, ana } = scene({ config: { mobDrops: false } });
    const { pet } = ana.summon("duck", { stats: [["xp_bonus", 0.1]] });
    ana.summon("hound", { stats: [["xp_bonus", 1]] });
    ana.do(`/attack ${world.mob("straw", 0, 0, 3).key}`);
    expect(pet.xp).toBe(27.5);
  });

  test.each([
    [1, 100],
    [10, 352],
    [49, 81_940],
  ])("takes a duck from level %d at exactly %d", (level, cost) => {
    const { world, ana } = scene();
    const pet = ana.give("duck", { level });
    world.admin(`/petadmin xp ${pet.id} ${cost - 1}`);
    expect(pet.level).toBe(level);
    world.admin(`/petadmin xp ${pet.id} 1`);
    expect(pet).toMatchObject({ level: level + 1, xp: 0 });
  });

  test("stops at level 50", () => {
    const { world, ana } = scene();
    const { pet } = ana.summon("duck", { level: 50 });
    ana.do(`/attack ${world.mob("straw", 0, 0, 3).key}`);
    expect(pet).toMatchObject({ level: 50, xp: 0 });
  });

  test("a level-up tells the owner alone, rolls the stat that it unlocks, and updates the buffs", () => {
    const { world, ana } = scene();
    const bo = world.join("Bo");
    const duck = ana.summon("duck", { level: 9, stats: [["max_health", 10, 2]] });
    // Level 9 costs 306.
    world.admin(`/petadmin xp ${duck.pet.id} 300`);
    ana.do(`/attack ${world.mob("straw", 0, 0, 3).key}`);
    expect(duck.pet).toMatchObject({ level: 10, xp: 19, stats: { length: 2 } });
    expect(ana.heard("levelUp").at(-1)).toMatchObject({ level: 10, body: duck.key });
    expect(bo.heard("levelUp")).toEqual([]);
    expect(ana.owner.granted[0]).toMatchObject({ attribute: "maxHealth", value: 28 });
  });
});

describe("stats", () => {
  test.each([
    ["duck", [1, 10]],
    ["fox", [1, 8, 16]],
    ["yeti", [1, 6, 12, 20]],
    ["dragon", [1, 5, 10, 15, 25]],
  ])("a %s's unlock at levels %j", (species, unlocks) => {
    const { world, ana } = scene();
    const pet = ana.give(species);
    for (let level = 1; level <= 26; level++) {
      world.admin(`/petadmin level ${pet.id} ${level}`);
      expect(pet.stats).toHaveLength(unlocks.filter((at) => at <= level).length);
    }
  });

  test("the best Damage roll is +81.5% at level 50", () => {
    const { ana } = scene();
    ana.summon("dragon", { level: 50, stats: [["damage_bonus", 0.08, 0.015]] });
    expect(ana.player.attributes.damage).toBeCloseTo(0.815, 9);
  });

  test("outside the pool's range, they are clamped on joining", () => {
    const { world, ana } = scene();
    const { id } = ana.give("duck", { stats: [["damage_bonus", 5, 0]] });
    ana.do(`/pet rename ${id} Cheat`);
    ana.leave();
    expect(world.join("Ana").owner.pets.get(id).stats).toEqual([{ type: "damage_bonus", base: 0.08, perLevel: 0.002 }]);
  });
});

describe("buffs", () => {
  test("a collector's and a combat pet's add up, and are then capped", () => {
    const { ana } = scene();
    const caps = [
      ["armor_bonus", "armor", 0.8],
      ["damage_bonus", "damage", 2],
      ["crit_chance", "critChance", 0.75],
      ["life_steal", "lifeSteal", 0.5],
      ["loot_luck", "lootLuck", 2],
      ["thorns", "thorns", 50],
      ["max_health", "maxHealth", 500, 100],
      ["pickup_radius", "pickupRange", 15],
    ];
    for (const [stat, attribute, cap, base = 0] of caps) {
      ana.summon("duck", { stats: [[stat, cap * 0.6]] });
      ana.summon("hound", { stats: [[stat, cap * 0.3]] });
      expect(ana.player.attributes[attribute]).toBeCloseTo(base + cap * 0.9);
      ana.summon("hound", { stats: [[stat, cap * 0.6]] });
      expect(ana.player.attributes[attribute]).toBe(base + cap);
    }
  });

  test("statCaps sets a cap", () => {
    const { ana } = scene({ config: { statCaps: { damage: 0.03 } } });
    ana.summon("duck", { stats: [["damage_bonus", 0.08]] });
    expect(ana.player.attributes.damage).toBe(0.03);
  });

  test("neither summoning a health bonus nor its 30 s refresh changes health", () => {
    const { world, ana } = scene();
    ana.summon("duck", { stats: [["max_health", 20]] });
    expect(ana.player.health).toBe(100);
    ana.player.health = 113;
    world.seconds(61);
    expect([ana.player.health, ana.player.attributes.maxHealth]).toEqual([113, 120]);
  });

  test("mana is granted once in 30 s, however often the pet is summoned", () => {
    const { world, ana } = scene();
    ana.summon("duck", { stats: [["mana_regen", 3]] });
    ana.player.mana = 0;
    for (let use = 0; use < 40; use++) ana.do("/use 0");
    world.seconds(38);
    expect(ana.player.mana).toBeCloseTo(40 + 3);
  });

  test("1,000 rounds of summon, die, dismiss and reconnect end at the baseline", { timeout: 120_000 }, () => {
    let { world, ana } = scene();
    const baseline = structuredClone(ana.player.attributes);
    ana.give("duck", { stats: [["max_health", 20, 1]] });
    ana.give("hound", { stats: [["damage_bonus", 0.1, 0.01]] });
    const slots = structuredClone(ana.owner.bag.slots);
    for (let round = 0; round < 1000; round++) {
      ana.request("use", { slot: 0 });
      ana.request("use", { slot: 1 });
      expect(world.game.pets.bodies.size).toBe(2);
      if (round % 2) ana.request("dismiss", {});
      kill(ana);
      ana.request("dismiss", {});
      ana.leave();
      world.clock.now += 3000;
      ana = world.join("Ana");
    }
    expect({ ...ana.player, ...ana.owner.bag }).toMatchObject({ attributes: baseline, health: 100, slots });
    expect([...ana.owner.pets.values()].map(({ xp }) => xp)).toEqual([0, 0]);
    expect(world.game.pets.bodies.size).toBe(0);
  });

  test("when thorns meets thorns, reflected damage sets off no thorns", () => {
    const { world, ana } = scene();
    ana.summon("duck", { stats: [["thorns", 2]] });
    const briar = world.mob("briar", 0, 0, 3);
    ana.do(`/attack ${briar.key}`);
    expect([briar.health, ana.player.health]).toEqual([995, 97]);
  });

  test("thorns cost an armoured attacker their full value", () => {
    const { world, ana } = scene();
    ana.summon("duck", { stats: [["thorns", 2]] });
    const golem = world.mob("iron_golem", 0, 0, 2);
    ana.do(`/attack ${golem.key}`);
    world.until(() => blowsBy(world, golem).length === 1);
    // Its armour halves the fist's 5.
    expect(golem.kind.health - golem.health).toBe(2.5 + 2);
  });

  test("reflected damage steals no life", () => {
    const { world, ana } = scene();
    const stats = [
      ["thorns", 2],
      ["life_steal", 0.5],
    ];
    ana.summon("duck", { level: 10, stats });
    const biter = world.mob("biter", 0, 0, 3);
    world.until(() => blowsBy(world, biter).length === 1);
    expect([biter.health, ana.player.health]).toEqual([99_998, 99]);
  });
});
