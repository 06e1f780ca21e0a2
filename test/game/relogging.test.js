// Leaving and coming back gets nobody out of anything.
import { expect, test } from "vitest";
import { blowsBy, kill, scene } from "../support/scenes.js";

function relog(who) {
  who.leave();
  return who.world.join(who.name);
}

const WAYS_BACK = {
  "a relog": relog,
  "a restart": ({ world }) => world.restart() ?? world.join("Ana"),
  "a visit to another world": (ana) => {
    ana.leave();
    ana.world.neighbour("end").join("Ana").leave();
    return ana.world.join("Ana");
  },
};

test.each(Object.keys(WAYS_BACK))("a fall of 13 blocks costs 50 health, with %s near its end", (way) => {
  const { world, ana } = scene();
  world.admin("/tp Ana 0 13 0");
  world.until(() => ana.player.y < 3);
  const { player } = WAYS_BACK[way](ana);
  expect(player.vy).toBeLessThan(-20);
  world.until(() => player.y === 0);
  expect(player.health).toBe(50);
});

test("a player's next attack comes no sooner", () => {
  const { world, ana } = scene();
  const line = `/attack ${world.mob("post", 0, 0, 3).key}`;
  const start = world.game.tick;
  ana.do(line);
  const back = relog(ana);
  while (!back.try(line).ok);
  expect(world.game.tick - start).toBe(10);
});

test("nor does their pet's", () => {
  const { world, ana } = scene();
  const line = `/attack ${world.mob("post", 0, 0, 1).key}`;
  const hound = ana.summon("hound");
  ana.do(line);
  world.until(() => blowsBy(world, hound).length > 0);
  const start = world.game.tick;
  const back = relog(ana);
  const again = { key: back.do("/combatpet summon hound").pet.body };
  while (!back.try(line).ok);
  world.until(() => blowsBy(world, again).length > 0);
  expect(world.game.tick - start).toBe(30);
});

test("the Enderman's speed still waits for 5 s of calm", () => {
  const { world, ana } = scene();
  ana.summon("companion/enderman");
  ana.do(`/attack ${world.mob("post", 0, 0, 3).key}`);
  const start = world.game.tick;
  const { player } = relog(ana);
  world.until(() => player.walkSpeed > 4.5);
  expect(world.game.tick - start).toBe(100);
});

test("the dead respawn after 3 s, and the time away counts", () => {
  const { world, ana } = scene();
  kill(ana);
  const start = world.game.tick;
  const back = relog(ana);
  expect(back.try("/drop 0").code).toBe("incapacitated");
  world.until(() => back.player.health === 100);
  expect(world.game.tick - start).toBe(60);

  kill(back);
  back.leave();
  world.seconds(3);
  expect(world.join("Ana").player.health).toBe(100);
});

test("a clock that was ahead when they were saved makes no wait longer", () => {
  const { world, ana } = scene();
  kill(ana);
  ana.leave();
  world.clock.now -= 3_600_000;
  const { player } = world.join("Ana");
  expect(world.until(() => player.health === 100)).toBeLessThanOrEqual(3);
});
