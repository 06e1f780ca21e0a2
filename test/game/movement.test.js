import { describe, expect, test } from "vitest";
import { NO_INPUT } from "../../shared/rules/movement.ts";
import { positionOf } from "../../shared/rules/space.ts";
import { kill, scene } from "../support/scenes.js";

/** Each step is rounded to 1/256 of a block, so a distance is right to within 2%. */
function expectAbout(blocks, expected) {
  expect(Math.abs(blocks / expected - 1)).toBeLessThan(0.02);
}

describe("on foot", () => {
  test.each([
    [{}, 4.5],
    [{ sprint: true }, 7],
    [{ sneak: true }, 1.35],
  ])("%j covers %d blocks a second", (gait, speed) => {
    const { ana } = scene();
    ana.move({ moveX: 1, ...gait }, 2);
    expectAbout(ana.player.x, speed * 2);
  });

  test("sending ten inputs a tick gains only the reserve of four steps", () => {
    const { world, ana } = scene();
    world.seconds(30);
    for (let tick = 0; tick < 100; tick++) {
      ana.inputs.push(...Array.from({ length: 10 }, () => ({ ...NO_INPUT, moveX: 1 })));
      world.tick();
    }
    expectAbout(ana.player.x, (4.5 * 104) / 20);
  });

  test.each([false, true])("sprinting uses 10 stamina a second; jumping as well: %s", (jump) => {
    const { ana } = scene();
    ana.move({ moveX: 1, sprint: true, jump }, 5);
    expect(ana.player.stamina).toBeCloseTo(50);
  });

  test("sprinting in bursts of inputs costs the same for each step", () => {
    const { world, ana } = scene();
    const run = { ...NO_INPUT, moveX: 1, sprint: true };
    ana.player.stamina = 80;
    world.tick(4);
    const before = ana.player.stamina;
    for (let burst = 0; burst < 10; burst++) {
      ana.inputs.push(run, run, run, NO_INPUT);
      world.tick(4);
    }
    expect(ana.player.stamina).toBeCloseTo(before - 30 * 0.5 + 10 * 0.5);
  });

  test("out of stamina, a player walks until a quarter is back", () => {
    const { world, ana } = scene();
    ana.input = { moveX: 1, sprint: true };
    world.tick();
    expect(world.until(() => ana.player.gait === "walk")).toBeCloseTo(10, 0);
    expect(world.until(() => ana.player.gait === "run")).toBeCloseTo(2.5, 0);
  });

  test("one block is a step, and two are a wall", () => {
    const { world, ana } = scene();
    world.fill("Stone", [2, 0, -2], [9, 0, 2]);
    world.fill("Stone", [5, 1, -2], [5, 2, 2]);
    ana.move({ moveX: 1, jump: true }, 3);
    world.seconds(1);
    expect(ana.player.y).toBe(1);
    expect(ana.player.x).toBeLessThanOrEqual(4.7);
  });

  test.each([
    [3, 100],
    [10, 65],
  ])("a fall of %d blocks leaves %d health, even with no input", (blocks, health) => {
    const { world, ana } = scene();
    world.admin(`/tp Ana 0 ${blocks} 0`);
    world.seconds(2);
    expect([ana.player.y, ana.player.health]).toEqual([0, health]);
  });

  test("the highest jump that a pet grants does not hurt", () => {
    const { ana } = scene({ files: { "pet-types/collector/duck.json": { bonuses: { jumpHeight: 200 } } } });
    ana.summon("duck");
    ana.move({ jump: true }, 3);
    expect(ana.player.health).toBe(100);
  });
});

describe("mounts", () => {
  test.each([
    ["horse", 1.4],
    ["camel", 1.3],
    ["wolf", 1.4],
    ["moose", 1.3],
    ["bison", 1.1],
    ["polar_bear", 1],
    ["cave_rex", 1.5],
    ["sabertooth", 1.6],
    ["sky_wyvern", 1.8],
  ])("a %s carries its rider at %d times a sprint, and earns XP by the block", (name, times) => {
    const { world, ana } = scene();
    const mount = ana.summon(`mount/${name}`);
    ana.move({ moveX: 1, yaw: 1 }, 2);
    expectAbout(ana.player.x, 7 * times * 2);
    expect(mount).toMatchObject({ ...positionOf(ana.player), yaw: 1, animation: "walk" });
    world.seconds(1);
    expect(mount.pet.xp).toBeCloseTo(ana.player.x * 0.2, 2);
  });

  test("a gallop is a fifth faster", () => {
    const { ana } = scene();
    ana.summon("horse");
    ana.move({ moveX: 1, sprint: true }, 2);
    expectAbout(ana.player.x, 7 * 1.4 * 1.2 * 2);
  });

  test.each([
    ["sky_wyvern", 100],
    ["horse", 25],
  ])("gliding 20 blocks down on a %s leaves %d health", (name, health) => {
    const { world, ana } = scene();
    ana.give(name, { stats: [] });
    world.admin("/tp Ana 0 20 0");
    ana.do("/use 0");
    ana.move({ glide: true }, 12);
    expect([ana.player.y, ana.player.health]).toEqual([0, health]);
  });

  test("dismounting at a wall leaves the rider where they were, at walking speed", () => {
    const { world, ana } = scene();
    world.fill("Stone", [5, 0, -9], [5, 4, 9]);
    ana.summon("sky_wyvern");
    ana.move({ moveX: 1, sprint: true }, 2);
    const at = positionOf(ana.player);
    ana.do("/mount dismount");
    expect(at.x).toBeLessThan(5);
    expect(ana.player).toMatchObject({ ...at, walkSpeed: 4.5 });
  });

  test.each([
    ["is teleported", (ana) => ana.world.admin("/tp Ana 500 0 0")],
    ["dies", (ana) => ana.world.mob("slayer", 1, 0, 0)],
    ["falls to their death", kill],
    ["leaves the world", (ana) => ana.leave()],
  ])("a rider who %s is dismounted, and the mount earns nothing", (_what, act) => {
    const { world, ana } = scene();
    const { pet } = ana.summon("horse");
    act(ana);
    world.seconds(2);
    expect([ana.player.ride, world.game.pets.bodies.size, pet.xp]).toEqual([undefined, 0, 0]);
  });
});
