import { expect, test } from "vitest";
import { blowsBy, kill, onGround, scene } from "../support/scenes.js";

test.each(["biter", "brawler"])("a %s leaves alone one who is cut off, and is back at them on their return", (type) => {
  const { world, ana } = scene();
  const mob = world.mob(type, 0, 0, 2);
  ana.do(`/attack ${mob.key}`);
  world.until(() => blowsBy(world, mob).length > 0);
  ana.connect(false);
  const [health, blows] = [ana.player.health, blowsBy(world, mob).length];
  world.seconds(12);
  expect([ana.player.health, blowsBy(world, mob).length, mob.target]).toEqual([health, blows, undefined]);
  ana.connect(true);
  world.until(() => blowsBy(world, mob).length > blows, 2);
});

test("a cut neither heals, nor hurts, nor outlasts a harmful effect", () => {
  const { world, ana } = scene();
  world.fill("Lava", [0, 0, 0]);
  world.until(() => ana.player.effects.has("burning"));
  ana.connect(false);
  ana.player.stamina = 10;
  const { health } = ana.player;
  world.seconds(12);
  expect(ana.player).toMatchObject({ health, stamina: 10 });
  world.fill("Air", [0, 0, 0]);
  ana.connect(true);
  world.seconds(2);
  expect(ana.player.health).toBe(health - 2 * 3);
});

test("the pets of one who is cut off neither fight, fetch nor get hurt", () => {
  const { world, ana } = scene();
  const [hound, duck] = [ana.summon("hound"), ana.summon("duck")];
  const mob = world.mob("brawler", 0, 0, 3);
  ana.do(`/attack ${mob.key}`);
  world.until(() => blowsBy(world, hound).length > 0);
  ana.connect(false);
  world.drop("Ingredient_Bone", 2, 4, 0, 0);
  world.drop("Ingredient_Bone", 3, 0, 0, 0);
  const stock = () => [mob.health, hound.health, hound.pet.xp, duck.pet.xp, onGround(world, "Ingredient_Bone")];
  const before = stock();
  world.seconds(12);
  expect(stock()).toEqual(before);
  expect(before.at(-1)).toBe(5);
  ana.connect(true);
  world.until(() => onGround(world, "Ingredient_Bone") === 0);
});

test("a cut ends mining", () => {
  const { world, ana } = scene();
  world.fill("Stone", [2, 0, 0]);
  ana.do("/mine 2 0 0");
  ana.connect(false);
  world.seconds(5);
  expect(world.game.terrain.solidAt(2, 0, 0)).toBe(true);
});

test("a death is remembered, in any world, until the player has played on after it", () => {
  const { world, ana } = scene();
  world.admin("/give Ana Dirt 5");
  world.admin("/tp Ana 30 0 40");
  kill(ana);
  ana.move({ moveX: 1 }, 5);
  world.seconds(20);
  ana.leave();
  const back = world.neighbour("end").join("Ana");
  const death = { cause: "fall", world: "sandbox", dropped: { x: 30, y: 0, z: 40, stacks: 1 } };
  expect(back.player.unseenDeath).toMatchObject(death);
  back.move({ moveX: 1 }, 2);
  expect(back.player.unseenDeath).toBeUndefined();
});
