import { describe, expect, test } from "vitest";
import { hurt } from "../../server/survival/damage.ts";
import { flatDistance } from "../../shared/rules/space.ts";
import { testRegistry } from "../support/registry.js";
import { contentWith, testWorld } from "../support/world.js";

const sandbox = (settings) => testWorld({ files: { "worlds/sandbox.json": settings } });
const blockAt = ({ game }, x, y, z) => game.terrain.blockAt(x, y, z);

describe("a newcomer", () => {
  test("appears at the world's spawn point, at its height if it has one", () => {
    const world = sandbox({ spawn: { x: 40, y: 20, z: -7 } });
    expect(world.join("Ana").player.y).toBe(0);
    world.fill("Stone", [38, 19, -9], [42, 19, -5]);
    expect(world.join("Bo").player).toMatchObject({ x: 40, y: 20, z: -7 });
  });

  test.each([
    ["under a roof", "Dirt", [-6, 30, -6], [6, 30, 6]],
    ["beside a tower", "Dirt", [-9, 0, -9], [9, 30, 9]],
    ["beside a pit", "Air", [-9, -15, -9], [9, -1, 9]],
    ["beside lava", "Lava", [-9, -1, -9], [9, -1, 9]],
  ])("appears on the ground %s, and is unhurt", (_, block, from, to) => {
    const world = sandbox({ spawnRadius: 6 });
    world.fill(block, from, to);
    const players = ["Ana", "Bo", "Cy"].map((name) => world.join(name));
    for (const each of players) each.move({}, 1);
    expect(players.map(({ player }) => [player.y, player.health])).toEqual(Array(3).fill([0, 100]));
  });
});

describe("the protected radius", () => {
  test("stops building and digging at every height, except by those who may build", () => {
    const world = sandbox({ protectedRadius: 3 });
    const [ana, op] = [world.join("Ana"), world.join("Op", { roles: ["operator"] })];
    for (const { name } of [ana, op]) world.admin(`/give ${name} Dirt 5`);
    for (const line of ["/place 0 2 0 0", "/place 0 0 4 0", "/mine 1 -1 1"]) {
      expect(ana.try(line)).toMatchObject({ code: "forbidden", text: expect.stringContaining("spawn point") });
    }
    expect(ana.count("Dirt")).toBe(5);
    ana.do("/place 0 3 0 0");
    op.do("/place 0 -2 0 0");
  });

  test("covers every column in which the shipped worlds spread their players", () => {
    for (const id of ["overworld", "nether", "end"]) {
      const { spawnRadius, protectedRadius } = contentWith().worlds.get(id);
      expect(protectedRadius).toBeGreaterThan(Math.hypot(spawnRadius - 0.5, spawnRadius - 0.5));
    }
  });
});

describe("an operator's blocks", () => {
  test("are set, filled and reset for good, and lift whoever stood there", () => {
    const world = testWorld();
    const ana = world.join();
    expect(world.admin("/block set sandbox lava 9 0 9")).toEqual({ changed: 1 });
    expect(world.admin("/block fill sandbox Stone 1 2 1 -1 0 -1")).toEqual({ changed: 27 });
    expect(ana.player.y).toBe(3);
    expect(world.admin("/block fill sandbox Stone 1 2 1 -1 0 -1")).toEqual({ changed: 0 });
    expect(world.admin("/block reset sandbox -1 1 -1 5 5 5")).toEqual({ changed: 18 });
    world.crash();
    expect([blockAt(world, 9, 0, 9), blockAt(world, 1, 0, 1), blockAt(world, 1, 1, 1)]).toEqual([
      "Lava",
      "Stone",
      "Air",
    ]);
  });

  test("spill a chest that they replace", () => {
    const world = testWorld();
    const ana = world.join();
    const pet = ana.give("duck");
    world.admin("/block set sandbox Chest 3 0 0");
    ana.do(`/chest put 3 0 0 ${ana.slotOf(pet.id)}`);
    world.admin("/block reset sandbox 3 0 0 3 0 0");
    expect([...world.game.drops].map(({ stack }) => stack.petId)).toEqual([pet.id]);
  });

  test("change at most 512 in a tick, however many commands are under way", () => {
    const world = testWorld();
    const fills = [0, 20].map((x) =>
      world.submit(undefined, "command", { line: `/block fill sandbox Dirt ${x} 0 0 ${x + 9} 9 9` }),
    );
    const perTick = [];
    world.until(() => perTick.push(world.announced.splice(0).length) && fills.every(({ result }) => result));
    expect(Math.max(...perTick)).toBe(512);
    expect(fills.map(({ result }) => result.data.changed)).toEqual([1000, 1000]);
  });

  test("are refused outside the world, in too large a box, of what is no block, and to players", () => {
    const world = testWorld();
    expect(world.tryAdmin("/block set sandbox Dirt 0 64 0").code).toBe("invalid_request");
    expect(world.tryAdmin("/block fill sandbox Dirt 0 0 0 127 1 64").text).toContain("16384");
    expect(world.tryAdmin("/block set sandbox Arrow 0 0 0").code).toBe("unknown_item");
    expect(world.join().try("/block set sandbox Dirt 5 0 5").code).toBe("forbidden");
    expect(world.game.blocks.size).toBe(0);
  });

  test("can be built in a world that nobody is in", async () => {
    const rig = testRegistry();
    expect(await rig.admin("/block fill sandbox Stone 0 0 0 9 11 9")).toMatchObject({ data: { changed: 1200 } });
    expect(rig.rows("select count(*) as count from blocks")).toEqual([{ count: 1200 }]);
  });
});

test.each([
  ["one account", () => "Bo"],
  ["a new account each time", (visit) => `Guest${visit}`],
])("the mob cap holds while %s joins again and again, and its mobs are kept fighting", (_, nameAt) => {
  const world = sandbox({ mobsPerPlayer: 3, mobRespawnSeconds: 0.5, spawns: { enderman: 1 } });
  const ana = world.join("Ana");
  world.admin("/effect Ana regeneration");
  let most = 0;
  for (let visit = 0; visit < 6; visit++) {
    const visitor = world.join(nameAt(visit));
    for (let tick = 0; tick < 60; tick++) {
      for (const mob of world.game.mobs) Object.assign(mob, { target: ana.player, provokedAtTick: world.game.tick });
      ana.player.health = 100;
      world.tick();
      most = Math.max(most, world.game.mobs.size);
    }
    visitor.leave();
  }
  expect(most).toBe(6);
});

test("no mob appears inside the protected radius", () => {
  const world = sandbox({ mobsPerPlayer: 20, mobRespawnSeconds: 0.1, spawns: { test_dummy: 1 }, protectedRadius: 16 });
  world.join();
  world.until(() => world.game.mobs.size === 5);
  for (const mob of world.game.mobs) expect(flatDistance(mob, { x: 0, z: 0 })).toBeGreaterThanOrEqual(16);
});

test("the mob cap holds after others have left their mobs fighting, and those that are idle or least hurt go first", () => {
  const world = sandbox({ mobsPerPlayer: 2, mobRespawnSeconds: 0.5, spawns: { enderman: 1 } });
  const [ana, ...others] = ["Ana", "Bo", "Cy", "Di"].map((name) => world.join(name));
  world.until(() => world.game.mobs.size === 8);
  const left = [...world.game.mobs].filter(({ spawnedFor }) => spawnedFor !== ana.player);
  const wounded = Object.assign(left[0], { health: 1 });
  for (const mob of left) Object.assign(mob, { target: ana.player, provokedAtTick: world.game.tick });
  ana.player.health = 10_000;
  for (const other of others) other.leave();
  world.seconds(2);
  expect([world.game.mobs.size, wounded.removed, left.filter(({ removed }) => !removed).length]).toEqual([2, false, 2]);
});

describe("a mob that is led to the spawn point", () => {
  function besieged(type = "zombie") {
    const world = sandbox({ protectedRadius: 8 });
    const [lurer, ana] = [world.join("Lurer"), world.join("Ana")];
    const mob = Object.assign(world.mob(type, 0, 0, 2), { spawnedFor: lurer.player });
    world.admin("/tp Lurer 0 0 30");
    world.admin("/effect Lurer invisibility");
    const isSafe = () => {
      const { health } = ana.player;
      world.seconds(5);
      return ana.player.health >= health && mob.target === undefined;
    };
    return { world, lurer, ana, mob, isSafe };
  }

  test("leaves a newcomer alone, and again after they respawn", () => {
    const { world, ana, isSafe } = besieged();
    expect(isSafe()).toBe(true);
    world.admin("/tp Ana 9 0 0");
    world.tick();
    hurt(world.game, ana.player, { amount: 1000, type: "magic" });
    world.until(() => ana.player.health > 0);
    expect(isSafe()).toBe(true);
  });

  test.each([
    ["0 0 0", true],
    ["9 0 0", false],
  ])("after a visit to %s and joining again, they are sheltered: %s", (visited, sheltered) => {
    const { world, ana } = besieged();
    for (const to of [visited, "0 0 0"]) world.admin(`/tp Ana ${to}`);
    ana.leave();
    const back = world.join("Ana");
    world.seconds(3);
    expect(back.player.health === 100).toBe(sheltered);
  });

  test("does not hurt them by exploding at someone else", () => {
    const { world, lurer, ana, mob } = besieged("creeper");
    world.admin("/effect Lurer clear");
    world.admin("/tp Lurer 0 0 1");
    world.until(() => mob.removed);
    expect([ana.player.health, lurer.player.health < 100]).toEqual([100, true]);
  });

  test.each([
    [
      "they have been outside the radius",
      ({ world }) => ["9 0 0", "0 0 0"].map((to) => [world.admin(`/tp Ana ${to}`), world.tick()]),
    ],
    ["they strike something", ({ world, ana }) => ana.request("attack", { mob: world.mob("test_dummy", 2, 0, 0).key })],
    ["their pet does", ({ ana }) => [ana.summon("hound"), ana.do("/combatpet stance guard")]],
    ["an operator spawned it", ({ mob }) => Object.assign(mob, { spawnedFor: undefined })],
  ])("turns on them if %s", (_, act) => {
    const siege = besieged();
    siege.mob.health = 10_000;
    act(siege);
    siege.world.seconds(2);
    expect(siege.mob.target?.owner).toBe(siege.ana.owner);
    expect(siege.ana.player.sheltered).toBe(siege.mob.spawnedFor === undefined);
  });
});
