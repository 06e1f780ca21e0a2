import { describe, expect, test } from "vitest";
import { WALK_SPEED } from "../../shared/rules/movement.ts";
import { positionOf } from "../../shared/rules/space.ts";
import { TICK_MS, TICK_SECONDS } from "../../shared/rules/time.ts";
import { until } from "../support/server.js";
import { bringOut, useStage } from "./stage.js";
import { wireTo } from "./wire.js";

const stage = useStage({
  "worlds/hills.json": { terrain: { seed: 3, hillHeight: 6, hillWidth: 16, treeChance: 0.03 } },
});

/** A player whose steps the test takes, whatever the real clock does. */
async function enterByHand(options) {
  const game = await stage.enter({ autoUpdate: false, ...options });
  const input = game.room.input();
  let now = 0;
  game.update(now);
  const advance = (ms) => {
    now += ms;
    game.update(now);
  };
  /** Takes steps faster than the server can answer, and returns what was predicted and what it then decided. */
  const dash = async (controls, steps) => {
    game.move(controls);
    for (let step = 0; step < steps; step++) advance(TICK_MS);
    const predicted = positionOf(game.predicted);
    await until(() => input.pendingCount === 0);
    return { predicted, decided: positionOf(game.self) };
  };
  return { game, input, advance, dash };
}

describe("prediction", () => {
  test("moves the player before the server has heard", async () => {
    const { game, advance } = await enterByHand();
    const start = game.self.x;
    game.move({ moveX: 1 });
    advance(TICK_MS);
    expect(game.self.x).toBe(start);
    expect(game.predicted.x - start).toBeCloseTo(WALK_SPEED * TICK_SECONDS, 2);
    expect(game.gait).toBe("walk");
  });

  test("agrees exactly with the server over hills, on foot and riding", async () => {
    const { game, dash, advance } = await enterByHand({ world: "hills" });
    const heights = new Set();
    for (let leg = 0; leg < 8; leg++) {
      if (leg === 4) {
        await bringOut(game, 2);
        advance(0);
      }
      const { predicted, decided } = await dash({ moveX: Math.cos(leg / 3), moveZ: Math.sin(leg / 3) }, 6);
      // Between two dashes the server takes idle steps of its own, which only the height of one who falls shows.
      expect({ x: predicted.x, z: predicted.z }).toEqual({ x: decided.x, z: decided.z });
      await until(() => game.self.vy === 0);
      advance(0);
      expect(positionOf(game.predicted)).toEqual(positionOf(game.self));
      heights.add(game.self.y);
    }
    expect(game.self.mount).not.toBe("");
    expect(heights.size).toBeGreaterThan(1);
  });

  test("stops at a wall that was built before the player came", async () => {
    const builder = await stage.enter();
    await stage.command(`/tp ${builder.me.name} 100.5 0 2.5`);
    await stage.command(`/give ${builder.me.name} Dirt 2`);
    const { slot } = await until(() => builder.me.inventory.find(({ itemId }) => itemId === "Dirt"));
    for (const y of [0, 1]) expect(await builder.place({ slot, x: 101, y, z: 0 })).toMatchObject({ ok: true });
    expect(builder.terrain.blockAt(101, 1, 0)).toBe("Dirt");

    const { game, dash, advance } = await enterByHand();
    await stage.command(`/tp ${game.me.name} 100.5 0 0.5`);
    await until(() => game.terrain.blockAt(101, 1, 0) === "Dirt");
    advance(0);
    const { predicted, decided } = await dash({ moveX: 1 }, 5);
    expect(predicted).toEqual(decided);
    expect(predicted.x).toBeLessThan(101);
  });

  test("keeps a jump that is released between two steps", async () => {
    const { game, advance } = await enterByHand();
    game.move({ jump: true });
    game.move();
    advance(TICK_MS);
    expect(game.gait).toBe("jump");
  });

  test("sends nothing while standing, and still follows a teleport", async () => {
    const { game, input, advance } = await enterByHand();
    await stage.command(`/tp ${game.me.name} -50 0 20`);
    await until(() => game.self.x === -50);
    for (let step = 0; step < 5; step++) advance(TICK_MS);
    expect(game.pose()).toMatchObject({ x: -50, y: 0, z: 20 });
    expect(input.sentCount).toBe(0);
  });

  test("drives itself over a slow network, and comes to rest where the server says", async () => {
    const wire = await wireTo(stage, { delayMs: 40 });
    const game = await stage.enter({ url: wire.url, world: "hills" });
    game.move({ moveZ: -1, sprint: true, jump: true });
    await until(() => game.self.z < -3);
    game.move();
    await until(() => game.gait === "idle" && game.self.animation === "idle" && game.room.input().pendingCount === 0);
    const { position } = await stage.report(game);
    await expect.poll(() => positionOf(game.predicted), { timeout: 15_000 }).toEqual(position);
  });

  test("throws on a direction that is not a number", async () => {
    const game = await stage.enter();
    expect(() => game.move({ moveX: Number.NaN })).toThrow(RangeError);
  });
});

describe("interpolation", () => {
  test("draws another player behind their latest patch, and between patches", async () => {
    const [walker, watcher] = await Promise.all([stage.enter(), stage.enter({ interpolationMs: 250 })]);
    const seen = await until(() => watcher.state.players.get(walker.key));
    const patched = new Set([seen.x]);
    watcher.room.onStateChange(() => patched.add(seen.x));
    walker.move({ moveX: 1 });
    await until(() => {
      const { x } = watcher.pose(seen);
      return x > 0 && x < seen.x && !patched.has(x);
    });
    walker.move();
    await until(() => seen.animation === "idle" && watcher.pose(seen).x === seen.x);
    expect(watcher.pose(seen).yaw).toBeCloseTo(Math.PI / 2, 1);
  });

  test("draws the player's mount under them", async () => {
    const { game, advance } = await enterByHand();
    await bringOut(game, 2);
    advance(0);
    game.move({ moveX: 1 });
    advance(TICK_MS * 2.5);
    const mount = game.state.mounts.get(game.self.mount);
    expect(game.pose(mount)).toEqual(game.pose());
    expect(game.pose(mount).x).toBeGreaterThan(mount.x);
  });
});
