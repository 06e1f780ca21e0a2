import { expect, test } from "vitest";
import { attackedBy, blows, deviations, fall, scene } from "./measures.js";

const duckWith = (type, base, options) => scene("duck", { stats: [[type, base]], ...options });

test("the best Damage roll makes a blow 81.5% harder at level 50, until the pet goes home", () => {
  const { ana } = scene("duck", { level: 50, stats: [["damage_bonus", 0.08, 0.015]] });
  expect(blows(ana)).toEqual([9.075]);
  ana.do("/pet dismiss");
  expect(blows(ana)).toEqual([5]);
});

test("Crit Chance doubles that share of blows", () => {
  const dealt = blows(duckWith("crit_chance", 0.3).ana, 200);
  expect(new Set(dealt)).toEqual(new Set([5, 10]));
  expect(deviations(dealt.filter((each) => each === 10).length, 200, 0.3)).toBeLessThan(3);
});

test("Armor takes its share off a zombie's 4", () => {
  expect(attackedBy(duckWith("armor_bonus", 0.25).ana, "zombie").lost).toBeCloseTo(3);
});

test("two pets' Armor adds up, and stops at 80%", () => {
  const { ana } = duckWith("armor_bonus", 0.5);
  ana.summon("combat/hound", { stats: [["armor_bonus", 0.5]] });
  expect(attackedBy(ana, "zombie").lost).toBeCloseTo(0.8);
});

test("Life Steal heals its share of the damage dealt", () => {
  const { ana } = duckWith("life_steal", 0.2);
  fall(ana, 13);
  blows(ana, 3);
  expect(ana.player.health).toBeCloseTo(50 + 3 * 5 * 0.2);
});

test("Thorns costs an attacker that much health", () => {
  expect(attackedBy(duckWith("thorns", 3).ana, "zombie").mob.health).toBe(40 - 3);
});

test("Max Health does not heal, but once filled it outlasts a fall that would kill", () => {
  const { world, ana } = duckWith("max_health", 20);
  expect(ana.player.health).toBe(100);
  world.admin("/effect Ana regeneration 15");
  world.seconds(16);
  fall(ana, 23);
  expect(ana.player.health).toBe(20);
});

test.each([
  ["stamina_regen", "stamina", 10],
  ["mana_regen", "mana", 1],
])("%s is granted once in 30 s, however often the pet is summoned", (type, pool, perSecond) => {
  const { world, ana } = duckWith(type, 3);
  let granted = 0;
  for (let second = 0; second < 45; second++) {
    const from = world.clock.now;
    ana.player[pool] = 0;
    ana.do("/pet dismiss");
    ana.do("/pet summon duck");
    world.tick(18);
    granted += ana.player[pool] - (perSecond * (world.clock.now - from)) / 1000;
  }
  expect(granted).toBeCloseTo(3);
});

test("Pickup Range lets the pet take an item from that much further off", () => {
  const gap = (range) => {
    const { world, ana, body } = duckWith("pickup_radius", range);
    world.drop("Ore_Iron", 1, 14, 0, 0);
    world.until(() => ana.count("Ore_Iron") === 1);
    return Math.hypot(14 - body.x, body.z);
  };
  // A pet's step is 0.3 blocks.
  expect(Math.abs(gap(3) - gap(0) - 3)).toBeLessThan(0.31);
});

test("Pet XP raises what that pet earns, and no other's", () => {
  const { world, ana, body } = duckWith("xp_bonus", 0.1);
  const moth = ana.summon("moon_moth");
  const chicken = world.mob("chicken", 1, 0, 0);
  chicken.health = 1;
  ana.do(`/attack ${chicken.key}`);
  expect([body.pet.xp, moth.pet.xp]).toEqual([27.5, 25]);
});

test("Loot Luck gives that share of stacks twice", () => {
  const { world, ana } = duckWith("loot_luck", 0.4);
  for (let drop = 0; drop < 150; drop++) world.drop("Ore_Iron", 2, 3, 0, 0);
  world.until(() => world.game.drops.size === 0, 60);
  expect(deviations((ana.count("Ore_Iron") - 300) / 2, 150, 0.4)).toBeLessThan(3);
});
