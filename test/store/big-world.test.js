import { expect, test, vi } from "vitest";
import { builtIn } from "../../server/replay/built.ts";
import { decodeFrames, encodeFrame } from "../../server/replay/frames.ts";
import { replay } from "../../server/replay/replay.ts";
import { SCENERY_PAGE_ROWS } from "../../server/store/store.ts";
import { worldOf } from "../../server/survival/pet-host.ts";
import { testRegistry } from "../support/registry.js";

const BLOCKS = 2 * SCENERY_PAGE_ROWS.blocks + 1;
const CHESTS = 2 * SCENERY_PAGE_ROWS.chests;

function builtUp(options) {
  const rig = testRegistry({}, options);
  rig.sqlite.closeWorld({ world: "sandbox", epoch: rig.sqlite.openWorld("sandbox").epoch });
  const rows = (count) => `with recursive n(i) as (select 0 union all select i + 1 from n where i + 1 < ${count})`;
  const place = "'sandbox', (i % 100) || ',30,' || (i / 100), i % 100, 30, i / 100";
  rig.sqlite.db.$client.exec(`
    ${rows(BLOCKS)} insert into blocks (world, key, x, y, z, block, placed, regrowsAtTick)
      select ${place}, 'Dirt', 1, case when i % 1000 = 0 then 1000000 end from n;
    ${rows(CHESTS)} insert into chests (world, key, x, y, z, slots) select ${place}, '[]' from n`);
  return rig;
}

const sizesOf = (part, kind) => part[kind]?.length ?? 0;

test("a large world is taken from the store a page at a time, and opens whole", async () => {
  const rig = builtUp();
  const calls = [vi.spyOn(rig.sqlite, "openWorld"), vi.spyOn(rig.sqlite, "sceneryPage")];
  const world = worldOf((await rig.join("Ana")).host.pets);
  const answers = calls.flatMap(({ mock }) => mock.results.map(({ value }) => value));
  for (const [kind, most] of Object.entries(SCENERY_PAGE_ROWS)) {
    expect(Math.max(...answers.map((answer) => sizesOf(answer, kind)))).toBe(most);
  }
  expect([builtIn(world).blocks.length, world.chests.size]).toEqual([BLOCKS, CHESTS]);
  expect(world.terrain.blockAt(99, 30, 9)).toBe("Dirt");
});

test("its recording makes no page until it is asked to, and replays the blocks as they were at the start", async () => {
  const frames = [];
  let opening;
  const record = (_, parts) => {
    opening = parts;
    return { fullness: 0, write: (bytes) => frames.push(bytes), close() {} };
  };
  const rig = builtUp({ record });
  const { host } = await rig.join("Ana");
  const atStart = builtIn(worldOf(host.pets));
  expect(Math.max(...frames.map(({ length }) => length))).toBeLessThan(10 * BLOCKS);
  expect(await rig.admin("/block set sandbox Stone 5 30 5")).toMatchObject({ ok: true });
  await rig.finish(host.close());

  const pages = [...decodeFrames(Buffer.concat([...opening]))];
  expect(Math.max(...pages.map((page) => sizesOf(page, "blocks")))).toBe(SCENERY_PAGE_ROWS.blocks);
  const bytesWith = (built) => Buffer.concat([...built.map(encodeFrame), ...frames]);
  let replayed;
  const watcher = { started: (game) => (replayed = builtIn(game)), answered() {}, ticked() {}, committed() {} };
  expect(replay(bytesWith(pages), { watcher })).toMatchObject({ complete: true, diverged: false });
  expect(JSON.stringify(replayed)).toBe(JSON.stringify(atStart));

  const changed = pages.flatMap(({ blocks = [] }) => blocks).find(({ key }) => key === "5,30,5");
  changed.extra = "A replay that builds something else is noticed";
  expect(replay(bytesWith(pages)).diverged).toBe(true);
});
