import { expect, onTestFinished, test, vi } from "vitest";
import { Rows } from "../../server/colyseus-internals/row.ts";
import { CANDIDATES_PER_PLACE, DropPiles } from "../../server/replication/drop-piles.ts";
import { collect, spawnDrop } from "../../server/survival/drops.ts";
import { CROWD_CAPS } from "../../shared/protocol/connection.ts";
import { seededRandom } from "../../shared/rules/random.ts";
import { flatDistance } from "../../shared/rules/space.ts";
import { stage } from "./stage.js";

/** Nothing merges with it, and nobody may take it. */
const WORN = { itemId: "Dirt", quantity: 1, wear: 1 };
const KEPT = { reservedFor: "nobody", reservedUntilTick: null };

function spy(object, method) {
  const spied = vi.spyOn(object, method);
  onTestFinished(() => spied.mockRestore());
  return spied;
}

function littered(count, blocks) {
  const world = stage();
  const random = seededRandom(1);
  const along = () => (random() - 0.5) * blocks;
  for (let made = 0; made < count; made++) spawnDrop(world.game, WORN, { x: along(), y: 0, z: along() }, KEPT);
  return world;
}

test("5,000 drops that lie still are not copied again, and a view considers a few hundred of them", () => {
  const world = littered(5000, 32);
  const ana = world.enter("Ana");
  world.seconds(1);
  const [copied, considered] = [spy(Rows.prototype, "text"), spy(DropPiles.prototype, "nearest")];
  world.seconds(2);
  expect(copied.mock.calls.filter(([, text]) => text === "Dirt")).toEqual([]);
  const most = CANDIDATES_PER_PLACE * CROWD_CAPS.drops;
  expect(considered.mock.results.map(({ value }) => value.length < most)).toEqual([true, true]);
  expect(ana.state.drops.size).toBe(CROWD_CAPS.drops);
});

test("wherever a player goes among them, they are shown those at their feet, each as it is", () => {
  const world = littered(3000, 32);
  const ana = world.enter("Ana");
  for (const [x, z] of [
    [0, 0],
    [-12.1, 7.9],
    [9, -10],
    [15.9, 15.9],
  ]) {
    world.admin(`/tp Ana ${x} 0 ${z}`);
    world.seconds(1);
    const near = [...world.game.drops].filter((drop) => flatDistance(drop, { x, z }) < 2);
    expect(near.length).toBeGreaterThan(3);
    expect(near.map(({ key }) => ana.state.drops.get(key)?.x)).toEqual(near.map((drop) => Math.fround(drop.x)));
  }
});

test("one heap does not hide a nearer drop, and a drop that changes after a long rest is shown so", () => {
  const world = stage();
  const ana = world.enter("Ana");
  for (let made = 0; made < 1000; made++) spawnDrop(world.game, WORN, { x: 3.9, y: 0, z: 3.9 }, KEPT);
  const dirt = (at) => spawnDrop(world.game, { itemId: "Dirt", quantity: 1 }, at, { handled: true });
  const drop = dirt({ x: -2, y: 0, z: -2 });
  world.seconds(2);
  expect(dirt(drop)).toBe(drop);
  world.tick();
  expect(ana.state.drops.get(drop.key).quantity).toBe(2);
  collect(world.game, ana.player.player, drop);
  world.tick();
  expect(ana.state.drops.has(drop.key)).toBe(false);
});

test("a drop that a pet sets out for is shown at once, and until then a view among drops looks for nothing to pin", () => {
  const world = littered(1000, 4);
  const ana = world.enter("Ana");
  const duck = ana.player.summon("duck");
  world.seconds(2);
  const [{ viewer }] = world.serializer.audiences.values();
  const pinning = spy(viewer, "findPinned");
  world.seconds(2);
  expect(pinning).toHaveBeenCalledTimes(2);

  for (const x of [10, -10, 12]) {
    const drop = spawnDrop(world.game, { itemId: "Ingredient_Bone", quantity: 1 }, { x, y: 0, z: 0 });
    world.until(() => duck.fetching === drop);
    expect(ana.state.drops.has(drop.key)).toBe(true);
    world.until(() => !duck.fetching);
  }
});
