import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { CELL_LIMITS } from "../../server/replication/cell-feed.ts";
import { blockKey, loadBlock, setBlock } from "../../server/survival/blocks.ts";
import { VIEW_CELLS } from "../../shared/protocol/connection.ts";
import { Landscape } from "../../shared/rules/landscape.ts";
import { cellOf, cellOrigin, cellsAround } from "../../shared/rules/space.ts";
import { Terrain } from "../../shared/rules/terrain.ts";
import { stage } from "./stage.js";

const AROUND_ORIGIN = cellsAround(cellOf(0, 0), VIEW_CELLS);
const bytesOf = (screen) => screen.frames.reduce((sum, { length }) => sum + length, 0);
const cellsHeard = (screen) => screen.heard("cell").map(({ cell }) => cell);

/** High up, where nobody walks. */
function build(game, cells, blocksEach) {
  for (const { x, z } of cells.map(cellOrigin)) {
    for (let index = 0; index < blocksEach; index++) {
      const at = { x: x + (index & 15), y: 30 + (index >> 8), z: z + ((index >> 4) & 15) };
      loadBlock(game, { ...at, key: blockKey(at), block: "Dirt", placed: true, regrowsAtTick: null });
    }
  }
}

test.each(["direct", "stock"])("built-up cells come nearest first and at a pace, in the %s encoding", (encoding) => {
  const world = stage({ encoding });
  build(world.game, AROUND_ORIGIN, 1000);
  const ana = world.enter("Ana", 8, 8);
  const cellBytes = 30 * 1000;
  let sent = 0;
  for (let ticks = 1; ana.heard("cell").length < AROUND_ORIGIN.length; ticks++) {
    world.tick();
    sent += bytesOf(ana);
    expect(sent).toBeLessThan(CELL_LIMITS.burstBytes + ticks * CELL_LIMITS.bytesPerTick + cellBytes);
    expect(ticks).toBeLessThan((AROUND_ORIGIN.length * cellBytes) / CELL_LIMITS.bytesPerTick);
  }
  expect(cellsHeard(ana)[0]).toBe(cellOf(8, 8));
  expect(ana.heard("cell").every(({ changes }) => changes.length === 1000)).toBe(true);
});

test("a socket that is behind is sent no cell until it catches up", () => {
  const world = stage();
  build(world.game, [cellOf(0, 0)], 1);
  const ana = world.enter("Ana");
  ana.client.ref.bufferedAmount = CELL_LIMITS.backlogBytes + 1;
  world.tick(3);
  expect(cellsHeard(ana)).toEqual([]);
  ana.client.ref.bufferedAmount = 0;
  world.tick();
  expect(cellsHeard(ana)).toEqual([cellOf(0, 0)]);
});

test("a client on a slow link has little on its way, whatever buffers lie between", () => {
  const world = stage();
  const ana = world.enter("Ana", 500, 500);
  build(world.game, AROUND_ORIGIN, 1000);
  const { ref } = ana.client;
  const bytesPerTick = 2000;
  let [sent, arrived, most] = [0, 0, 0];
  /** Each is answered once all that was sent before it has arrived. */
  const pings = [];
  ref.ping = (data) => pings.push({ data, after: sent });
  world.game.players.moved(Object.assign(ana.player.player, { x: 8, z: 8 }));
  world.until(() => {
    sent += bytesOf(ana);
    arrived = Math.min(sent, arrived + bytesPerTick);
    most = Math.max(most, sent - arrived);
    while (pings[0]?.after <= arrived) ref.emit("pong", Buffer.from(pings.shift().data));
    // The answer to a ping of the transport's own.
    ref.emit("pong", Buffer.alloc(0));
    return cellsHeard(ana).length === AROUND_ORIGIN.length;
  });
  const cellBytes = 30 * 1000;
  expect(most).toBeLessThan(CELL_LIMITS.backlogBytes + CELL_LIMITS.burstBytes + cellBytes);
});

test("a crowd that joins at once shares one allowance", () => {
  const world = stage();
  build(world.game, [cellOf(0, 0)], 5000);
  const players = Array.from({ length: 8 }, (_, index) => world.join(`Player${index}`));
  const screens = players.map((player) => world.connect(player));
  world.tick();
  const sent = screens.map(bytesOf);
  expect(sent.reduce((sum, bytes) => sum + bytes)).toBeLessThan(CELL_LIMITS.worldBytesPerTick + Math.max(...sent));
  world.tick(2);
  expect(screens.map((screen) => cellsHeard(screen).length)).toEqual(screens.map(() => 1));
});

test("stepping to and fro over a border sends a cell again only if it changed meanwhile", () => {
  const world = stage();
  const far = cellOf(48, 0);
  build(world.game, [far], 10);
  const ana = world.enter("Ana", 15, 0);
  const cross = () => {
    for (const x of [17, 15]) world.admin(`/tp Ana ${x} 0 0`);
  };
  for (let times = 0; times < 5; times++) cross();
  expect(cellsHeard(ana)).toEqual([far]);
  setBlock(world.game, { x: 48, y: 40, z: 0 }, "Dirt");
  cross();
  expect(ana.heard("cell").map(({ changes }) => changes.length)).toEqual([10, 11]);
});

test("wherever a client roams while others build, it ends up with the right blocks in view", () => {
  const world = stage();
  const { game } = world;
  const strip = [-3, -2, -1, 0, 1, 2, 3].map((index) => cellOf(16 * index, 0));
  build(game, strip, 1500);
  const ana = world.enter("Ana");
  const known = new Terrain(game.terrain.settings);
  const x = fc.integer({ min: -48, max: 63 });
  const move = fc.record({ to: x, buildAt: x, block: fc.constantFrom("Air", "Stone", "Dirt") });
  fc.assert(
    fc.property(fc.array(move, { minLength: 1 }), (moves) => {
      for (const { to, buildAt, block } of moves) {
        setBlock(game, { x: buildAt, y: 30, z: 0 }, block);
        world.admin(`/tp Ana ${to} 0 0`);
      }
      world.tick(35);
      for (const event of ana.events.splice(0)) {
        if (event.type === "cell") known.forgetChanges(event.cell);
        for (const change of event.changes ?? (event.type === "block" ? [event] : [])) known.change(change);
      }
      const first = cellOrigin(cellOf(moves.at(-1).to, 0)).x - 16 * VIEW_CELLS;
      const row = (terrain) => Array.from({ length: 80 }, (_, index) => terrain.blockAt(first + index, 30, 0));
      expect(row(known)).toEqual(row(game.terrain));
    }),
    { seed: 1, numRuns: 25 },
  );
});

test("terrain keeps a bounded number of cells, and an evicted one comes back with its changes", () => {
  const terrain = new Terrain(stage().game.terrain.settings, 3);
  const generate = vi.spyOn(Landscape.prototype, "generate");
  terrain.change({ x: 0, y: 20, z: 0, block: "Dirt" });
  const visit = (...xs) => xs.map((x) => terrain.solidAt(x, 20, 0));
  expect(visit(0, 16, 32, 0)).toEqual([true, false, false, true]);
  expect(generate).toHaveBeenCalledTimes(3);
  expect(visit(48, 0)).toEqual([false, true]);
  expect(generate).toHaveBeenCalledTimes(5);
  generate.mockRestore();
});
