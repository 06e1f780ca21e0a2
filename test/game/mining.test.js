import { describe, expect, test } from "vitest";
import { mine, onGround, scene } from "../support/scenes.js";

describe("mining", () => {
  test("iron ore takes 3 s by hand, and a quarter of that with an iron pickaxe", () => {
    const { world, ana } = scene();
    world.fill("Ore_Iron", [0, 0, 3], [1, 0, 3]);
    // The tick that takes the request already counts.
    expect(mine(ana, 0, 0, 3)).toBe(2.95);
    world.admin("/give Ana Tool_Pickaxe_Iron");
    expect(mine(ana, 1, 0, 3)).toBe(0.7);
    expect([onGround(world, "Ore_Iron"), ana.player.experience]).toEqual([2, 4]);
  });

  test("needs the player within reach throughout", () => {
    const { world, ana } = scene();
    world.fill("Stone", [0, 0, 3]);
    expect(ana.try("/mine 0 -1 6").code).toBe("out_of_reach");
    ana.do("/mine 0 0 3");
    ana.move({ moveZ: -1 }, 3);
    expect(world.game.terrain.blockAt(0, 0, 3)).toBe("Stone");
  });

  test("two players who finish one block together get one drop", () => {
    const { world, ana } = scene();
    world.fill("Stone", [0, 0, 3]);
    world.submit(world.join("Bo"), "mine", { x: 0, y: 0, z: 3 });
    mine(ana, 0, 0, 3);
    expect(onGround(world, "Stone")).toBe(1);
  });

  test("an ore regrows after 60 s, across a restart, and waits for its place to be free", () => {
    const { world, ana } = scene({ files: { "worlds/sandbox.json": { terrain: { ores: { Ore_Coal: 1 } } } } });
    // Nothing grows within 8 blocks of the origin.
    world.admin("/tp Ana 20 1 20");
    const [x, y, z] = [22, 0, 22];
    const block = () => world.game.terrain.blockAt(x, y, z);
    expect(block()).toBe("Ore_Coal");
    mine(ana, x, y, z);
    world.seconds(30);
    world.restart();
    const back = world.join("Ana");
    expect(Math.abs(world.until(() => block() === "Ore_Coal", 40) - 30)).toBeLessThanOrEqual(1);

    mine(back, x, y, z);
    world.admin("/give Ana Dirt");
    back.do(`/place ${back.slotOf("Dirt")} ${x} ${y} ${z}`);
    world.seconds(62);
    expect(block()).toBe("Dirt");
    mine(back, x, y, z);
    world.until(() => block() === "Ore_Coal", 1);
  });

  test("placing and breaking, alone, in turns or across a restart, earns no XP, Fortune or Loot Luck", () => {
    const files = { "pet-types/collector/duck.json": { bonuses: { fortune: 300, lootLuck: 100 } } };
    let { world, ana } = scene({ files });
    let bo = world.join("Bo");
    for (const player of [ana, bo]) player.give("duck");
    world.admin("/give Ana Ore_Iron");
    const place = (player) => player.do(`/place ${player.slotOf("Ore_Iron")} 0 0 3`);
    const harvest = (player) => {
      player.do("/pet summon duck");
      mine(player, 0, 0, 3);
      world.seconds(2);
      expect([player.count("Ore_Iron"), player.do("/pet dismiss").pet.xp, player.player.experience]).toEqual([1, 0, 0]);
    };
    place(ana);
    harvest(ana);
    place(ana);
    harvest(bo);
    place(bo);
    world.restart();
    [ana, bo] = [world.join("Ana"), world.join("Bo")];
    harvest(ana);
  });
});

describe("a wall", () => {
  test.each([
    ["Stone", "/mine 0 0 3"],
    ["Door", "/door 0 0 3"],
    ["Chest", "/chest open 0 0 3"],
    ["Chest", "/chest put 0 0 3 0"],
    ["Air", "/place 0 0 0 3"],
    ["Stone", "/touch 0 0 3"],
  ])("keeps a player from the %s behind it, until it has a window: %s", (block, line) => {
    const { world, ana } = scene();
    world.admin("/tp Ana 0.5 0 0.5");
    world.admin("/give Ana Dirt");
    world.fill(block, [0, 0, 3]);
    world.fill("Stone", [-3, 0, 1], [3, 3, 1]);
    expect(ana.try(line)).toEqual({ ok: false, code: "out_of_reach", text: expect.stringContaining("between") });
    world.fill("Air", [0, 1, 1]);
    ana.do(line);
  });

  test("keeps a player from a trader", () => {
    const { world, ana } = scene();
    world.fill("Stone", [-3, 0, 1], [3, 3, 1]);
    expect(ana.try(`/trader offers ${world.mob("wandering_trader", 0, 0, 3).key}`).code).toBe("out_of_reach");
  });

  test("is not what open ground is: all of its surface in reach can be mined, and nothing under that", () => {
    const { ana } = scene();
    for (let x = -3; x < 3; x++) {
      for (let z = -3; z < 3; z++) {
        expect(
          [-1, -2].map((y) => ana.try(`/mine ${x} ${y} ${z}`).ok),
          `${x} ${z}`,
        ).toEqual([true, false]);
      }
    }
  });
});

describe("building", () => {
  test("a block cannot go into a player or another block, and is then not used up", () => {
    const { world, ana } = scene();
    world.admin("/give Ana Stone");
    for (const at of ["0 1 0", "2 -1 0"]) expect(ana.try(`/place 0 ${at}`).code).toBe("blocked");
    expect(ana.count("Stone")).toBe(1);
  });

  test("a door stops a player until it is opened, and does not shut on them", () => {
    const { world, ana } = scene();
    world.admin("/tp Ana 0.5 0 0.5");
    world.admin("/give Ana Door 2");
    for (const y of [0, 1]) ana.do(`/place 0 0 ${y} 2`);
    ana.move({ moveZ: 1 }, 1);
    expect(ana.player.z).toBeLessThan(2);
    ana.do("/door 0 0 2");
    ana.move({ moveZ: 1 }, 0.2);
    expect(ana.player.z).toBeGreaterThan(2);
    expect(ana.try("/door 0 0 2").code).toBe("blocked");
  });

  test("swinging a placed door does not make it natural", () => {
    const { world, ana } = scene();
    const { pet } = ana.summon("duck");
    world.admin("/give Ana Door");
    ana.do("/place 1 0 0 3");
    ana.do("/door 0 0 3");
    mine(ana, 0, 0, 3);
    world.seconds(2);
    expect([ana.count("Door"), pet.xp]).toEqual([1, 0]);
  });
});
