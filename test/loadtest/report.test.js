import { expect, test } from "vitest";
import { figuresOf, reportOf } from "../../loadtest/report.ts";
import { emptyTally } from "../../loadtest/tally.ts";
import { homeOf, REFERENCE } from "../../loadtest/workload.ts";
import { VIEW_CELLS } from "../../shared/protocol/connection.ts";
import { cellOf, cellsAround } from "../../shared/rules/space.ts";

/** 100 owners, `second` seconds into a window. Before it, joining made for slow ticks and large counts. */
function sampleAt(second) {
  return {
    server: { uptimeMs: 9000 + 1000 * second, cpuMs: 8000 + 250 * second, rssMb: second === 1 ? 300 : 200 },
    world: {
      ticks: 100 + 20 * second,
      lostTicks: 7,
      recentTickMs: [...Array(100).fill(400), ...Array(20 * second).fill(5)],
      mobs: 100,
      pickups: 500 + 20 * second,
      kills: 500 + 5 * second,
      saves: second,
    },
    bots: {
      ...emptyTally(),
      joined: 100,
      bytes: 1e6 + 800_000 * second,
      othersInView: 2000,
      riding: 25,
      moving: 100,
      withPets: 100,
    },
  };
}

const figures = figuresOf([0, 1, 2].map(sampleAt));

test("the figures are of the window alone", () => {
  expect(figures).toMatchObject({
    ticksPerSecond: 20,
    tickP99Ms: 5,
    lostTicks: 0,
    serverCpuPercent: 25,
    rssMb: 300,
    bytesPerOwnerPerSecond: 8000,
    pickups: 40,
    pickupsPerOwnerPerMinute: 12,
    killsPerOwnerPerMinute: 3,
  });
  expect(reportOf(figures, {})).toMatchObject({ shortfalls: [], errors: 0 });
});

test("a lighter workload is named, and errors are summed", () => {
  const lighter = { ...figures, pickupsPerOwnerPerMinute: 9.9, ownersInView: 15, saves: 0 };
  expect(reportOf(lighter, { lost: 2, refused: 1 })).toMatchObject({
    shortfalls: ["ownersInView", "pickupsPerOwnerPerMinute", "saves"],
    errors: 3,
  });
});

test.each([50, 300, 1000])("of %i owners at home, each sees about 20 others", (owners) => {
  const cells = Array.from({ length: owners }, (_, owner) => homeOf(owner, owners)).map(({ x, z }) => cellOf(x, z));
  const seen = cells.map((cell) => {
    const view = new Set(cellsAround(cell, VIEW_CELLS));
    return cells.filter((other) => view.has(other)).length - 1;
  });
  const mean = seen.reduce((sum, count) => sum + count) / owners;
  expect(Math.abs(mean - REFERENCE.ownersInView)).toBeLessThan(2);
});
