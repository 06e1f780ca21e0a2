import { schema, t } from "@colyseus/schema";
import { describe, expect, test, vi } from "vitest";
import { layoutOf } from "../../server/colyseus-internals/row.ts";
import { RefIds } from "../../server/replication/ref-ids.ts";
import { setBlock } from "../../server/survival/blocks.ts";
import { spawnDrop } from "../../server/survival/drops.ts";
import { removeMob, spawnMob } from "../../server/survival/spawns.ts";
import { CROWD_RULES } from "../../shared/protocol/connection.ts";
import { THINNING_STEPS } from "../../shared/protocol/thinning.ts";
import { MAP_NAMES, stage } from "./stage.js";

const HEADER_BYTES = 9;
const keyOf = (screen) => screen.player.player.key;

describe("the first state", () => {
  test("has all five maps, though only the player is in them", () => {
    const ana = stage().enter("Ana");
    expect(MAP_NAMES.map((map) => ana.state[map].size)).toEqual([1, 0, 0, 0, 0]);
  });

  test("has what is near and nothing else, before any patch", () => {
    const world = stage();
    const near = world.mob("test_dummy", 30, 0, 0);
    world.mob("test_dummy", 49, 0, 0);
    expect(world.enter("Ana").keys("mobs")).toEqual([near.key]);
  });

  test("after a reconnection empties a map, and keeps the objects that are still there", () => {
    const world = stage();
    const mob = world.mob("test_dummy", 5, 0, 0);
    const ana = world.enter("Ana");
    const self = ana.state.players.get(keyOf(ana));
    world.disconnect(ana);
    removeMob(world.game, mob);
    world.tick();
    world.connect(ana.player, ana);
    expect(ana.state.mobs.size).toBe(0);
    expect(ana.state.players.get(keyOf(ana))).toBe(self);
  });
});

describe("patches", () => {
  test("carry only the clock and the input acknowledgement while everything stands still", () => {
    const world = stage();
    world.mob("test_dummy", 5, 0, 0);
    const ana = world.enter("Ana");
    world.seconds(1);
    ana.client._inputBuffer.ackSeq = 70_000;
    world.tick();
    expect(ana.frames.map(({ length }) => length)).toEqual([HEADER_BYTES]);
    expect(ana.acknowledged).toBe(70_000);
  });

  test.for([
    { blocks: 15, updates: 20 },
    { blocks: 30, updates: 5 },
  ])("move what is $blocks blocks off $updates times a second, and end on its true place", ({ blocks, updates }) => {
    const world = stage();
    const [ana, bo] = [world.enter("Ana"), world.enter("Bo", blocks, -2)];
    const seen = ana.state.players.get(keyOf(bo));
    bo.player.input = { moveZ: 0.5 };
    world.tick(8);
    const places = new Set([seen.z]);
    for (let tick = 0; tick < 20; tick++) {
      world.tick();
      places.add(seen.z);
    }
    expect(places.size - 1).toBe(updates);
    world.tick();
    bo.player.input = undefined;
    world.tick(3);
    expect(seen.z).toBe(bo.player.player.z);
  });

  test("let a key pass to another entity within one tick", () => {
    const world = stage();
    const first = world.mob("test_dummy", 5, 0, 0);
    const ana = world.enter("Ana");
    removeMob(world.game, first);
    spawnMob(world.game, world.content.mobs.get("cow"), { x: 3, y: 0, z: 3 }, first.key);
    world.tick();
    expect(ana.state.mobs.toJSON()).toMatchObject({ [first.key]: { type: "cow" } });
  });

  test.for([
    ["a".repeat(31), "a".repeat(31)],
    ["🐺".repeat(32), "🐺".repeat(32)],
    ["é".repeat(40_000), "é".repeat(40_000)],
    ["half \ud83d", "half \ufffd"],
  ])("carry any text (%#)", ([name, read]) => {
    const world = stage();
    const ana = world.enter("Ana");
    const body = ana.player.summon("collector/fox");
    body.pet.name = name;
    world.tick();
    expect(ana.state.pets.get(body.key)).toMatchObject({ name: read, level: 1 });
  });
});

describe("a crowd", () => {
  const caps = { owners: 2, mobs: 2, drops: 2 };

  test("shows the nearest owners, each with their pets, and one's own", () => {
    const world = stage({ caps });
    const ana = world.enter("Ana");
    const screens = [ana, ...[30, 25, 20, 6, 4].map((x) => world.enter(`At${x}`, x))];
    for (const { player } of screens) player.summon("collector/fox");
    world.seconds(1);
    const nearest = [ana, ...screens.slice(-2)].map(keyOf).sort();
    expect(ana.keys("players")).toEqual(nearest);
    expect([...ana.state.pets.values()].map(({ owner }) => owner).sort()).toEqual(nearest);
  });

  test("shows one's partner in a trade with their pets, however many are nearer, until it ends", () => {
    const world = stage({ caps });
    const [ana, far, ...near] = [0, 30, 4, 6].map((x) => world.enter(`At${x}`, x));
    far.player.summon("collector/fox");
    const shown = () => world.seconds(3) ?? [ana.keys("players"), ana.state.pets.size];
    const without = [[ana, ...near].map(keyOf).sort(), 0];
    expect(shown()).toEqual(without);
    ana.player.do("/trade invite At30");
    far.player.do("/trade accept At0");
    expect(shown()).toEqual([[ana, far, ...near].map(keyOf).sort(), 1]);
    ana.player.do("/trade cancel");
    expect(shown()).toEqual(without);
  });

  test("shows the mob that one attacks, however many are nearer", () => {
    const world = stage({ caps });
    const ana = world.enter("Ana");
    const mobs = [0.5, 1, 1.5, 3.5].map((x) => world.mob("test_dummy", x, 0, 0));
    ana.player.do(`/attack ${mobs[3].key}`);
    world.seconds(1);
    expect(ana.keys("mobs")).toEqual([0, 1, 3].map((index) => mobs[index].key).sort());
    expect(ana.heard("damage")).toMatchObject([{ target: mobs[3].key }]);
  });

  test("of one kind hides nothing of another, and what it left out shows once there is room", () => {
    const world = stage({ caps });
    const ana = world.enter("Ana");
    const mobs = [5, 6, 20].map((x) => world.mob("test_dummy", x, 0, 0));
    const drop = spawnDrop(world.game, { itemId: "Dirt", quantity: 1 }, { x: 9, y: 0, z: 9 });
    world.tick();
    expect(ana.keys("drops")).toEqual([drop.key]);
    removeMob(world.game, mobs[0]);
    world.seconds(1);
    expect(ana.keys("mobs")).toEqual([mobs[1].key, mobs[2].key].sort());
  });
});

describe("a crowd that is over its caps", () => {
  /** How many of the next 20 ticks change each mob's place in that client's state. They all pace to and fro. */
  function updatesOf(world, screen, mobs) {
    const counts = mobs.map(() => 0);
    for (let tick = 0; tick < 20; tick++) {
      const before = mobs.map(({ key }) => screen.state.mobs.get(key)?.z);
      for (const mob of mobs) mob.z += 0.01;
      world.tick();
      for (const [index, { key }] of mobs.entries())
        if (screen.state.mobs.get(key)?.z !== before[index]) counts[index]++;
    }
    return counts;
  }

  test.for([
    { viewers: 1, far: 5 },
    { viewers: 0, far: 2 },
  ])("updates the nearest few on every tick, and the rest $far times a second", ({ viewers, far }) => {
    const crowds = { ...CROWD_RULES, nearCreatures: 2, viewers };
    const world = stage({ caps: { owners: 2, mobs: 4, drops: 2 }, crowds });
    const ana = world.enter("Ana");
    const mobs = [2, 3, 4, 5, 6].map((x) => world.mob("test_dummy", x, 0, 0));
    updatesOf(world, ana, mobs);
    expect(updatesOf(world, ana, mobs)).toEqual([20, 20, far, far, 0]);
  });

  test("swaps only a few of the furthest for nearer ones in each second, the nearest first", () => {
    const world = stage({ caps: { owners: 2, mobs: 3, drops: 2 }, crowds: { ...CROWD_RULES, swapsPerSecond: 1 } });
    const ana = world.enter("Ana");
    for (const x of [20, 21, 22, 23]) world.mob("test_dummy", x, 0, 0);
    world.seconds(1);
    const nearer = [2, 3, 4].map((x) => world.mob("test_dummy", x, 0, 0));
    const shownAfterASecond = () => {
      world.tick(20);
      return nearer.filter(({ key }) => ana.state.mobs.has(key));
    };
    expect([1, 2, 3].map(shownAfterASecond)).toEqual([1, 2, 3].map((count) => nearer.slice(0, count)));
  });
});

test("while clients take turns, half are sent each tick, and each hears every event", () => {
  const world = stage();
  const screens = ["Ana", "Bo", "Cy", "Dee"].map((name) => world.enter(name));
  world.serializer.thinningStep = THINNING_STEPS.findIndex(({ patchEveryTicks }) => patchEveryTicks === 2);
  const served = [10, 11, 12, 13].map((y) => {
    setBlock(world.game, { x: 9, y, z: 9 }, "Dirt");
    world.tick();
    return screens.filter(({ frames }) => frames.length > 0).length;
  });
  world.tick();
  expect(served).toEqual([2, 2, 2, 2]);
  expect(screens.map((screen) => screen.heard("block").map(({ y }) => y))).toEqual(screens.map(() => [10, 11, 12, 13]));
});

test("an entity's slot is used again once no client has it, and not before", () => {
  const world = stage();
  const ana = world.enter("Ana");
  const slotOf = (mob) => world.serializer.replicator.scene.replicated.get(mob).slot;
  const replace = (mob) => {
    removeMob(world.game, mob);
    world.tick(3);
    return world.mob("test_dummy", 5, 0, 0);
  };
  const first = world.mob("test_dummy", 5, 0, 0);
  world.tick();
  const slot = slotOf(first);
  const heldBack = vi.spyOn(world.serializer.replicator, "isTurnOf").mockReturnValue(false);
  const second = replace(first);
  world.tick();
  expect(slotOf(second)).not.toBe(slot);
  heldBack.mockRestore();
  world.tick();
  const third = world.mob("cow", 6, 0, 0);
  world.tick();
  expect(slotOf(third)).toBe(slot);
  expect(ana.keys("mobs")).toEqual([second.key, third.key].sort());
});

test("all of an invisible owner's pets hide with them", () => {
  const world = stage();
  const [ana, bo] = [world.enter("Ana"), world.enter("Bo", 5)];
  for (const species of ["fox", "hound", "mount/horse", "companion/zombie"]) bo.player.summon(species);
  const seenBy = (screen) => screen.keys("pets").length + screen.keys("mounts").length;
  expect([seenBy(ana), seenBy(bo)]).toEqual([4, 4]);
  world.admin("/effect Bo invisibility");
  expect([seenBy(ana), seenBy(bo)]).toEqual([0, 4]);
});

test("damage to an invisible player does not tell others where they are", () => {
  const world = stage();
  const [ana, bo] = [world.enter("Ana"), world.enter("Bo", 5)];
  world.admin("/effect Bo invisibility 30");
  world.admin("/effect Bo wither 3");
  world.seconds(2);
  expect(bo.heard("damage")).not.toEqual([]);
  expect(ana.heard("damage")).toEqual([]);
});

test("an id is not used again while a client that dropped could still come back holding it", () => {
  const ids = new RefIds();
  const first = ids.short(0);
  ids.release(first, 0);
  const longestSeatTicks = 600 * 20;
  const taken = Array.from({ length: 70_000 }, () => ids.short(longestSeatTicks));
  expect(new Set([first, ...taken]).size).toBe(70_001);
  expect(ids.short(2 * longestSeatTicks)).toBe(first);
});

test("a decoder that knows nothing of flight reads the rest rightly, whatever the count of steps", () => {
  const world = stage();
  const [ana, bo] = [world.enter("Ana"), world.enter("Bo", 5)];
  const mob = world.mob("test_dummy", 6, 0, 0);
  const fields = ana.state.players.get(keyOf(bo)).constructor[Symbol.metadata];
  for (const index of [16, 17, 18, 19]) delete fields[index];
  for (const level of ["warn", "error"]) console[level].mockImplementation(() => {});
  for (const flightSteps of [0x00ff, 0x01ff, 0x02ff, 0x04ff]) {
    Object.assign(bo.player.player, { flightSteps, climbSpeed: flightSteps / 64, ceiling: flightSteps / 32 });
    mob.z += 0.25;
    world.serializer.applyPatches([], undefined, { sNow: 0 });
    expect([ana.keys("players").length, ana.keys("pets"), ana.keys("mobs")]).toEqual([2, [], [mob.key]]);
    expect(ana.state.mobs.get(mob.key).z).toBe(mob.z);
  }
});

test("a state field that the direct encoder cannot write is refused by name", () => {
  expect(() => layoutOf(schema({ weight: t.float64() }, "Heavy"))).toThrow(/Heavy\.weight must be one of/);
});
