import { describe, expect, test, vi } from "vitest";
import { SEARCH_BUDGET } from "../../server/pets/behaviour/pickup.ts";
import { blockKey } from "../../server/survival/blocks.ts";
import { hurt } from "../../server/survival/damage.ts";
import { CROWD, DROPS_PER_PLAYER, dropFromSlot, GATHER_BUDGET, spawnDrop } from "../../server/survival/drops.ts";
import { seededRandom } from "../../shared/rules/random.ts";
import { fillInventory, onGround, scene } from "../support/scenes.js";

const DIRT = { itemId: "Dirt", quantity: 1 };
/** Nothing merges with it. */
const WORN = { ...DIRT, wear: 1 };

function litter({ game }, count, stack, at, options) {
  for (let made = 0; made < count; made++) spawnDrop(game, stack, { x: 5, y: 0, z: 5, ...at }, options);
}

describe("merging", () => {
  test("1,280 items that are thrown one by one make 20 stacks, which earn nothing", () => {
    const { world, ana } = scene();
    world.admin("/give Ana Dirt 1280");
    while (ana.count("Dirt") > 0) expect(dropFromSlot(world.game, ana.player, ana.slotOf("Dirt"), 1).ok).toBe(true);
    expect([...world.game.drops]).toMatchObject(Array(20).fill({ stack: { quantity: 64 }, handled: true }));
  });

  test("5,000 Dirt over 32 by 32 blocks are a few hundred drops at most, and none is lost", () => {
    const { world } = scene();
    const random = seededRandom(1);
    for (let made = 0; made < 5000; made++) litter(world, 1, DIRT, { x: 8 + random() * 32, z: 8 + random() * 32 });
    expect(world.game.drops.size).toBeLessThan(300);
    world.restart();
    expect(onGround(world, "Dirt")).toBe(5000);
  });

  test("drops with other marks, and pets' items, stay apart even in a crowd", () => {
    const { world } = scene();
    litter(world, CROWD.drops + 6, DIRT);
    for (const droppedBy of ["one", "two"]) litter(world, 3, DIRT, {}, { handled: true, droppedBy });
    litter(world, 2, { itemId: "Pet_Egg_Fox", quantity: 1 });
    const sizes = (wanted) => [...world.game.drops].filter(wanted).map(({ stack }) => stack.quantity);
    expect(sizes((drop) => drop.handled)).toEqual([3, 3]);
    expect(sizes((drop) => drop.stack.itemId === "Pet_Egg_Fox")).toEqual([1, 1]);
    expect(sizes((drop) => !drop.handled && drop.stack.itemId === "Dirt")).toHaveLength(CROWD.drops);
  });
});

test("a player at their share cannot throw, even after a restart, and pushes out only their own drops", () => {
  const { world, ana } = scene();
  const others = world.drop("Ore_Iron", 1, 20, 0, 20);
  litter(world, DROPS_PER_PLAYER + 50, WORN, {}, { handled: true, droppedBy: ana.owner.id });
  world.restart();
  expect([world.game.drops.size, world.game.drops.get(others)?.key]).toEqual([DROPS_PER_PLAYER + 1, others]);
  const players = [world.join("Ana"), world.join("Bo")];
  for (const { name } of players) world.admin(`/give ${name} Stone 1`);
  expect(players.map((each) => each.try(`/drop ${each.slotOf("Stone")}`).code)).toEqual(["no_room", undefined]);
});

test("a filter judges an item once, and a collector considers no more than its budget", () => {
  const { world, ana } = scene();
  const duck = ana.summon("duck");
  const rules = Array.from({ length: 48 }, (_, index) => ({ type: "name", value: `****zq${index}` }));
  duck.pet.filter = { mode: "whitelist", rules };
  litter(world, 1280, WORN);
  const { loot } = world.game.pets.host;
  const { nearest } = loot;
  let considered = 0;
  loot.nearest = (center, radius, accept, from) => nearest(center, radius, (it) => ++considered && accept(it), from);
  const judged = vi.spyOn(rules, "some");
  world.tick(300);
  expect(judged).toHaveBeenCalledTimes(1);
  expect(considered).toBeLessThanOrEqual(300 * SEARCH_BUDGET + 1280);

  ana.do("/pet filter clear");
  world.until(() => ana.heard("pickup").length > 0, 5);
});

test("a magnet among more drops than its budget still draws them all in", () => {
  const { world, ana } = scene();
  ana.summon("magpie");
  const { x, z } = ana.player;
  for (let miner = 0; miner < 100; miner++) litter(world, 10, DIRT, { x: x + 2.5, z }, { droppedBy: `miner${miner}` });
  expect(world.game.drops.size).toBeGreaterThan(GATHER_BUDGET.inReach);
  world.seconds(1);
  expect(ana.count("Dirt")).toBe(1000);
});

test("a player who stands in a heap that they cannot take looks at no more than their budget", () => {
  const { world, ana } = scene();
  fillInventory(ana);
  litter(world, 1000, WORN, { x: ana.player.x, z: ana.player.z });
  const scan = vi.spyOn(world.game.drops, "scan");
  world.tick(300);
  expect(scan.mock.calls.length * 1000).toBeLessThanOrEqual(300 * GATHER_BUDGET.inReach + 1000);
  ana.do("/drop 1");
  world.until(() => ana.heard("pickup").length > 0, 2);
});

test.each(["Weapon_Sword_Wood", "Pet_Egg_Fox"])(
  "breaking chests of %s neither fills the ground nor evicts another's drop",
  (itemId) => {
    const { world, ana } = scene({ files: { "worlds/sandbox.json": { maxDrops: 100 } } });
    const others = spawnDrop(world.game, DIRT, { x: -50, y: 0, z: 0 });
    const codes = [0, 1, 2, 3, 4].map((chest) => {
      const at = { x: 20 * chest + 3, y: 0, z: 0 };
      world.admin(`/tp Ana ${20 * chest} 0 0`);
      world.fill("Chest", [at.x, 0, 0]);
      const key = blockKey(at);
      world.game.chests.set(key, { key, ...at, slots: Array(27).fill({ itemId, quantity: 1 }) });
      const { code = "ok" } = ana.request("mine", at);
      world.until(() => !ana.player.mining);
      return code;
    });
    expect(codes).toEqual(["ok", "ok", "no_room", "no_room", "no_room"]);
    expect([world.game.drops.get(others.key), world.game.chests.size]).toEqual([others, 3]);
  },
);

test("all that a death leaves is kept, even where it is more than a player's share", () => {
  const { world, ana } = scene({ files: { "worlds/sandbox.json": { maxDrops: 50 } } });
  fillInventory(ana);
  hurt(world.game, ana.player, { amount: 1000, type: "magic" });
  expect(onGround(world, "Mud")).toBe(36 * 64);
});
