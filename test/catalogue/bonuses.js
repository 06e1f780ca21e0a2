// The 17 companion bonuses. The seventeenth, the Ghast's light, is only ever drawn: clients.test.js has it.
import { expect, test } from "vitest";
import { GLIDER_SLOT } from "../../shared/rules/slots.ts";
import { attackedBy, blocksMoved, blows, fall, healthLost, mine, scene, standInLava, wield } from "./measures.js";

const HUNGRY = { "worlds/sandbox.json": { hunger: true } };
const withCompanion = (name, options) => scene(name && `companion/${name}`, options).ana;

function arrowDamage(ana) {
  wield(ana, "Weapon_Bow");
  ana.world.admin("/give Ana Ammo_Arrow");
  return blows(ana)[0];
}

function jumpHeight({ world, player, inputs }) {
  inputs.push({ moveX: 0, moveZ: 0, yaw: 0, jump: true });
  return Math.max(...Array.from({ length: 20 }, () => world.tick() ?? player.y));
}

function secondsFor40Blows(ana) {
  const { world } = ana;
  const dummy = world.mob("test_dummy", 1, 0, 0);
  const start = world.clock.now;
  while (dummy.health > 1e6 - 41 * 5) ana.try(`/attack ${dummy.key}`);
  return (world.clock.now - start) / 1000;
}

function secondsUntilHungry(ana) {
  ana.input = { moveX: 1 };
  Object.assign(ana.player.hunger, { saturation: 0 });
  return ana.world.until(() => ana.player.hunger.food < 20, 200);
}

function gliderWear(ana) {
  ana.world.admin("/give Ana Glider");
  ana.do(`/use ${ana.slotOf("Glider")}`);
  ana.world.admin("/tp Ana 0 100 0");
  ana.move({ moveX: 1, glide: true }, 10);
  return ana.owner.bag.slots[GLIDER_SLOT].wear;
}

function witherDamage(ana) {
  return healthLost(ana, () => {
    ana.world.admin("/effect Ana wither");
    ana.world.seconds(5);
  });
}

/** In Darkness nothing beyond arm's reach can be hit. */
function secondsInDarkness(ana) {
  const dummy = ana.world.mob("test_dummy", 12, 0, 0);
  wield(ana, "Weapon_Staff");
  ana.world.admin("/effect Ana darkness 10");
  const start = ana.world.clock.now;
  while (ana.try(`/attack ${dummy.key}`).code === "out_of_reach");
  return (ana.world.clock.now - start) / 1000;
}

/** Fatigue leaves 30% of the speed, so the 6 s of a diamond take 0.7 s more for each second of it. */
function secondsFatigued(ana) {
  ana.world.admin("/effect Ana mining_fatigue 10");
  return (mine(ana, "Ore_Diamond") - 6) / 0.7;
}

function healthWhenRested({ world, player }) {
  world.admin("/effect Ana regeneration");
  world.seconds(15);
  return player.health;
}

function foodFromFourLoaves(ana) {
  ana.world.admin("/give Ana Food_Bread 4");
  let gained = 0;
  for (let loaf = 0; loaf < 4; loaf++) {
    ana.player.hunger.food = 0;
    ana.do(`/use ${ana.slotOf("Food_Bread")}`);
    gained += ana.player.hunger.food;
  }
  return gained;
}

// The companion, its bonus's key, the measure, what that gives with no bonus, and the rule for a bonus of n percent.
const more = (plain, n) => plain * (1 + n / 100);
const less = (plain, n) => plain * (1 - n / 100);
const faster = (plain, n) => plain / (1 + n / 100);
const BONUSES = [
  ["zombie", { maxHealth: 10 }, healthWhenRested, 100, (plain, n) => plain + n],
  ["creeper", { explosionResistance: 15 }, (ana) => attackedBy(ana, "creeper").lost, 30, less],
  ["skeleton", { projectileDamage: 5 }, arrowDamage, 12, more],
  ["enderman", { calmSpeed: 10 }, (ana) => blocksMoved(ana, 4), 18, more],
  ["spider", { fallResistance: 20 }, (ana) => fall(ana, 13), 50, less],
  ["slime", { jumpHeight: 10 }, jumpHeight, 1.25, more],
  ["blaze", { fireResistance: 15 }, (ana) => standInLava(ana, 2), 40, less],
  ["wither_skeleton", { meleeDamage: 5 }, (ana) => blows(ana)[0], 5, more],
  ["pig", { hungerSaving: 15 }, secondsUntilHungry, 100, (plain, n) => plain / (1 - n / 100), HUNGRY],
  ["cow", { nutrition: 10 }, foodFromFourLoaves, 20, more, HUNGRY],
  ["wolf", { attackSpeed: 5 }, secondsFor40Blows, 20, faster],
  ["bee", { miningSpeed: 5 }, (ana) => mine(ana, "Ore_Diamond"), 6, faster],
  ["ender_dragon", { gliderSaving: 15 }, gliderWear, 10, less],
  ["wither", { witherResistance: 20 }, witherDamage, 20, less],
  ["warden", { darknessResistance: 20 }, secondsInDarkness, 10, less],
  ["elder_guardian", { fatigueResistance: 20 }, secondsFatigued, 10, less],
];

test.each(BONUSES)(
  "the %s gives %o, and twice that if its file says so",
  (name, bonus, measure, plain, rule, files) => {
    const [[key, amount]] = Object.entries(bonus);
    const doubled = { ...files, [`pet-types/companion/${name}.json`]: { bonuses: { [key]: 2 * amount } } };
    const measured = [
      measure(withCompanion(undefined, { files })) / plain,
      measure(withCompanion(name, { files })) / rule(plain, amount),
      measure(withCompanion(name, { files: doubled })) / rule(plain, 2 * amount),
    ];
    // Time passes in whole ticks, so a measure may be a fifth of the smallest bonus off.
    for (const ratio of measured) expect(Math.abs(ratio - 1)).toBeLessThan(0.011);
  },
);

test("a bonus against one kind of damage leaves the others alone", () => {
  expect(blows(withCompanion("skeleton"))).toEqual([5]);
  expect(arrowDamage(withCompanion("wither_skeleton"))).toBe(12);
  expect(attackedBy(withCompanion("wither"), "creeper").lost).toBe(30);
  expect(attackedBy(withCompanion("wither"), "evoker").lost).toBe(7);
  expect(attackedBy(withCompanion("creeper"), "zombie").lost).toBe(4);
});

test.each([
  ["dealing", (ana) => ana.do(`/attack ${ana.world.mob("test_dummy", 1, 0, 0).key}`)],
  ["taking", (ana) => fall(ana, 4)],
])("the Enderman's speed pauses for 5 s after %s damage", (_what, fight) => {
  const ana = withCompanion("enderman");
  fight(ana);
  expect(blocksMoved(ana, 4.9) / 4.9).toBeCloseTo(4.5, 1);
  ana.world.seconds(0.1);
  expect(blocksMoved(ana, 2) / 2).toBeCloseTo(4.95, 1);
});

test("the Bee mines 21 blocks of dirt in the time of 20, though each gains less than a tick", () => {
  const ana = withCompanion("bee");
  expect(Array.from({ length: 21 }, () => mine(ana, "Dirt")).reduce((a, b) => a + b)).toBeCloseTo(20 * 0.5);
});

test("the Cow raises saturation too", () => {
  const ana = withCompanion("cow", { files: HUNGRY });
  Object.assign(ana.player.hunger, { food: 10, saturation: 0 });
  ana.world.admin("/give Ana Food_Bread");
  ana.do("/use 0");
  expect(ana.player.hunger).toMatchObject({ food: 15, saturation: expect.closeTo(6.6) });
});

test("Darkness is shortened once, as it is received, keeps its strength, and stays endless if it was", () => {
  const ana = withCompanion("warden");
  const { world, player } = ana;
  world.admin("/effect Ana darkness 10 2");
  for (let round = 0; round < 10; round++) {
    ana.do("/companion dismiss");
    ana.do("/companion summon warden");
  }
  expect(player.effects.get("darkness").amplifier).toBe(2);
  expect(world.until(() => !player.effects.has("darkness"))).toBe(8 - 1);
  world.admin("/effect Ana darkness");
  world.seconds(60);
  expect(player.effects.has("darkness")).toBe(true);
});
