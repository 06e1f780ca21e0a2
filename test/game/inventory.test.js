import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fillInventory, mine, onGround, scene } from "../support/scenes.js";

describe("drops", () => {
  test("one dropped from a stack of 20 leaves 19, and 21 cannot be dropped", () => {
    const { world, ana } = scene();
    world.admin("/give Ana Dirt 20");
    expect(ana.try("/drop 0 21").code).toBe("missing_items");
    ana.do("/drop 0 1");
    expect([onGround(world, "Dirt"), ana.count("Dirt")]).toEqual([1, 19]);
  });

  test("a player picks up what they walk over, but not within 2 s of its being dropped", () => {
    const { world, ana } = scene();
    world.admin("/give Ana Dirt");
    ana.do("/drop 0");
    ana.move({ moveZ: 1 }, 0.5);
    expect(world.until(() => ana.count("Dirt") === 1)).toBe(1.5);
  });

  test("one despawns after 300 s of the world's time", () => {
    const { world } = scene();
    world.drop("Dirt", 1, 9, 0, 0);
    world.seconds(290);
    world.restart();
    expect(Math.abs(world.until(() => world.game.drops.size === 0) - 10)).toBeLessThanOrEqual(1);
  });

  test("at the limit the oldest goes, never a pet item, and players can drop no more", () => {
    const { world, ana } = scene({ files: { "worlds/sandbox.json": { maxDrops: 3 } } });
    for (const item of ["Pet_Egg_Fox", "Dirt", "Sand", "Mud"]) world.drop(item, 1, 9, 0, 0);
    expect([...world.game.drops].map(({ stack }) => stack.itemId)).toEqual(["Pet_Egg_Fox", "Sand", "Mud"]);
    world.admin("/give Ana Stone");
    expect([ana.try("/drop 0").code, ana.count("Stone")]).toEqual(["no_room", 1]);
  });
});

describe("crafting", () => {
  test("takes all of the ingredients or none", () => {
    const { world, ana } = scene();
    world.admin("/give Ana Ore_Iron 3");
    world.admin("/give Ana Ore_Coal 2");
    const counts = () => ["Ore_Iron", "Ore_Coal", "Ingredient_Bar_Iron"].map((item) => ana.count(item));
    expect([ana.try("/craft Ingredient_Bar_Iron 3").code, counts()]).toEqual(["missing_items", [3, 2, 0]]);
    ana.do("/craft Ingredient_Bar_Iron 2");
    expect(counts()).toEqual([1, 0, 2]);
  });

  test("with no room for the result, it costs nothing and earns nothing", () => {
    const { world, ana } = scene();
    const { pet } = ana.summon("duck");
    world.admin("/give Ana Wood_Log 2");
    fillInventory(ana);
    expect([ana.try("/craft Wood_Planks").code, ana.count("Wood_Log"), pet.xp]).toEqual(["no_room", 2, 0]);
  });
});

describe("chests", () => {
  test("keep their contents through a restart, for anyone in reach, and one of two takers gets them", () => {
    const { world, ana } = scene();
    world.admin("/give Ana Chest");
    world.admin("/give Ana Ore_Iron 10");
    ana.do("/place 0 0 0 3");
    ana.do("/chest put 0 0 3 1");
    world.restart();
    const [bo, cy] = [world.join("Bo"), world.join("Cy")];
    world.submit(bo, "takeFromChest", { x: 0, y: 0, z: 3, slot: 0 });
    expect([cy.try("/chest take 0 0 3 0").code, bo.count("Ore_Iron")]).toEqual(["empty_slot", 10]);
    world.admin("/tp Bo 20 0 0");
    expect(bo.try("/chest put 0 0 3 0").code).toBe("out_of_reach");
  });

  test("a natural one is filled once, and placing it again does not refill it", () => {
    const { world, ana } = scene({ files: { "worlds/sandbox.json": { chestLoot: "one_bone" } } });
    world.fill("Chest", [0, 0, 3]);
    ana.do("/chest take 0 0 3 0");
    expect(ana.do("/chest open 0 0 3").slots).toEqual([]);
    mine(ana, 0, 0, 3);
    world.admin("/give Ana Chest");
    ana.do(`/place ${ana.slotOf("Chest")} 0 0 3`);
    expect(ana.do("/chest open 0 0 3").slots).toEqual([]);
    expect([ana.count("Ingredient_Bone"), onGround(world, "Ingredient_Bone")]).toEqual([1, 0]);
  });
});

test("no series of moves between slots, a chest and the ground makes or loses an item", () => {
  const { world, ana } = scene();
  const stock = { Dirt: 150, Ore_Iron: 70, Armor_Iron: 2, Glider: 2, Potion_Speed: 20, Pet_Egg_Fox: 1 };
  for (const [item, quantity] of Object.entries(stock)) world.admin(`/give Ana ${item} ${quantity}`);
  ana.give("duck");
  world.fill("Chest", [3, 0, 0]);
  // Facing a wall, what is dropped lands at her feet, and comes back.
  world.fill("Stone", [-1, 0, 1], [1, 2, 1]);

  const chest = { x: fc.constant(3), y: fc.constant(0), z: fc.constant(0) };
  const slot = fc.oneof({ arbitrary: fc.nat(16), weight: 5 }, { arbitrary: fc.constantFrom(36, 37), weight: 1 });
  const quantity = fc.option(fc.integer({ min: 1, max: 40 }), { nil: undefined, freq: 2 });
  const request = (name, fields) => fc.tuple(fc.constant(name), fc.record(fields));
  const requests = fc.oneof(
    request("moveItem", { from: slot, to: slot }),
    request("drop", { slot, quantity }),
    request("putInChest", { ...chest, slot, quantity }),
    request("takeFromChest", { ...chest, slot: fc.nat(6), quantity }),
  );
  const worked = new Set();
  const conserved = fc.property(requests, ([name, payload]) => {
    if (ana.request(name, payload).ok) worked.add(name);
    const stored = [...ana.owner.bag.slots, ...[...world.game.chests.values()].flatMap(({ slots }) => slots)];
    const totals = {};
    for (const stack of [...stored, ...[...world.game.drops].map((drop) => drop.stack)].filter(Boolean)) {
      totals[stack.itemId] = (totals[stack.itemId] ?? 0) + stack.quantity;
      expect(stack.quantity > 0 && stack.quantity <= world.content.items.get(stack.itemId).maxStack).toBe(true);
    }
    expect(totals).toEqual({ ...stock, Pet_Egg_Duck: 1 });
  });
  // The world carries over from one request to the next, so there is nothing to shrink.
  fc.assert(conserved, { seed: 1, numRuns: 800, endOnFailure: true });
  expect(worked.size).toBe(4);
});
