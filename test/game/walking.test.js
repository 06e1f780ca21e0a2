import { describe, expect, test } from "vitest";
import { flatDistance, positionOf } from "../../shared/rules/space.ts";
import { scene } from "../support/scenes.js";

/** Ticks until `done`, and fails if the walker is ever inside a block or lava, or covers a block in one tick. */
function walkUntil(world, walker, done) {
  let last = positionOf(walker);
  world.until(() => {
    expect(world.game.terrain.blockAt(Math.floor(walker.x), walker.y, Math.floor(walker.z))).toBe("Air");
    expect(flatDistance(walker, last)).toBeLessThan(1);
    last = positionOf(walker);
    return done();
  });
}

describe("following", () => {
  test("a pet keeps up with a sprinting owner, and comes to heel", () => {
    const { world, ana } = scene();
    const duck = ana.summon("duck");
    ana.input = { moveZ: 1, sprint: true };
    walkUntil(world, duck, () => ana.player.z > 50);
    expect(flatDistance(duck, ana.player)).toBeLessThan(7);
    ana.input = undefined;
    world.seconds(2);
    expect(flatDistance(duck, ana.player)).toBeLessThanOrEqual(2);
  });

  test("more than 30 blocks behind, it is teleported, on a check every 2 seconds", () => {
    const { world, ana } = scene();
    const duck = ana.summon("duck");
    const ticks = [200, 0, 200].map((z) => {
      world.admin(`/tp Ana 0 0 ${z}`);
      world.until(() => flatDistance(duck, ana.player) < 3, 2);
      return world.game.tick;
    });
    expect([ticks[1] - ticks[0], ticks[2] - ticks[1]]).toEqual([40, 40]);
  });

  test("29 blocks behind, it walks", () => {
    const { world, ana } = scene();
    const duck = ana.summon("duck");
    world.admin("/tp Ana 2 0 29");
    walkUntil(world, duck, () => flatDistance(duck, ana.player) <= 2);
  });

  test("walled in, it is brought to its owner", () => {
    const { world, ana } = scene();
    const duck = ana.summon("duck");
    world.fill("Stone", [1, 0, -2], [4, 2, 2]);
    world.fill("Air", [2, 0, -1], [3, 1, 1]);
    duck.x = 2.5;
    world.admin("/tp Ana 0 0 12");
    world.until(() => flatDistance(duck, ana.player) < 3, 5);
  });
});

describe("obstacles", () => {
  test.each([
    ["a wall", "Stone", 2],
    ["lava", "Lava", 0],
  ])("a collector goes around %s", (_what, block, top) => {
    const { world, ana } = scene();
    const duck = ana.summon("duck");
    world.fill(block, [-4, 0, 4], [6, top, 4]);
    world.drop("Ore_Iron", 1, 1, 0, 9);
    walkUntil(world, duck, () => ana.count("Ore_Iron") === 1);
  });

  test("a mob goes around a wall, and cannot strike through it", () => {
    const { world, ana } = scene();
    world.fill("Stone", [-4, 0, 1], [4, 2, 1]);
    const zombie = world.mob("zombie", 0, 0, 6);
    walkUntil(world, zombie, () => ana.player.health < 100);
    expect(zombie.z).toBeLessThan(1);
  });

  test("a collector gives up on a sealed item, fetches the next, and tries again after 30 s", () => {
    const { world, ana } = scene();
    const duck = ana.summon("duck");
    world.fill("Stone", [-3, 0, 4], [3, 3, 10]);
    world.fill("Air", [0, 0, 7]);
    world.drop("Ore_Gold", 1, 0.5, 0, 7.5);
    world.drop("Ore_Iron", 1, 0, 0, -12);
    world.seconds(10);
    expect([ana.count("Ore_Gold"), ana.count("Ore_Iron"), duck.intent]).toEqual([0, 1, "idle"]);
    world.fill("Air", [-3, 0, 4], [3, 3, 10]);
    expect(world.until(() => ana.count("Ore_Gold") === 1)).toBeGreaterThan(19);
  });

  test("a combat pet gives up on a mob that it cannot reach", () => {
    const { world, ana } = scene();
    const hound = ana.summon("hound");
    world.fill("Stone", [0, 0, 8], [0, 5, 8]);
    world.mob("biter", 0.5, 6, 8.5);
    ana.do("/combatpet stance guard");
    world.until(() => hound.intent === "fight");
    world.until(() => hound.intent === "idle", 8);
    expect(flatDistance(hound, ana.player)).toBeLessThanOrEqual(4);
  });
});
