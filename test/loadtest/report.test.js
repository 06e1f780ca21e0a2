import { expect, test } from "vitest";
import { emptyTally } from "../../loadtest/bots/tally.ts";
import { figuresOf, reportOf, shortfallsOf } from "../../loadtest/report/figures.ts";
import { pageOf } from "../../loadtest/report/page.ts";
import { summaryOf } from "../../loadtest/report/summary.ts";
import { nextLoad } from "../../loadtest/search.ts";
import { homeOf, REFERENCE } from "../../loadtest/workload.ts";
import { VIEW_CELLS } from "../../shared/protocol/connection.ts";
import { cellOf, cellsAround } from "../../shared/rules/space.ts";

/** 100 owners, `second` seconds into a window. Before it, joining made for slow ticks and large counts. */
function sampleAt(second, bots = {}) {
  return {
    server: {
      transport: "ws",
      uptimeMs: 9000 + 1000 * second,
      cpuMs: 8000 + 250 * second,
      rssMb: second === 1 ? 300 : 200,
      heapMb: 50,
    },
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
      processes: 1,
      steps: 2000 * second,
      // In each second 98 inputs wait 30 ms and two wait 70. Before the window, many waited 900.
      latencies: Object.assign(emptyTally().latencies, { 30: 98 * second, 70: 2 * second, 900: 5000 }),
      ...bots,
    },
  };
}

function reportWith(botsAt = () => ({}), errors = {}) {
  const samples = (seconds) => seconds.map((second) => sampleAt(second, botsAt(second)));
  const phases = { joining: samples([0, 1]), warming: samples([1]), measured: samples([1, 2, 3]) };
  return { ...reportOf("spread", phases, errors), machine: "A machine" };
}

const figures = figuresOf([0, 1, 2].map((second) => sampleAt(second)));

test("the figures are of the window alone", () => {
  expect(figures).toMatchObject({
    ticksPerSecond: 20,
    tickP99Ms: 5,
    lostTicks: 0,
    latencyP50Ms: 30,
    latencyP99Ms: 70,
    serverCpuPercent: 25,
    rssMb: 300,
    bytesPerOwnerPerSecond: 8000,
    pickups: 40,
    pickupsPerOwnerPerMinute: 12,
    killsPerOwnerPerMinute: 3,
  });
  expect(reportWith()).toMatchObject({ shortfalls: [], errors: 0, holds: true, botsAreLimit: false });
});

test("a lighter workload is named", () => {
  const lighter = { ...figures, pickupsPerOwnerPerMinute: 9.9, ownersInView: 15, saves: 0 };
  expect(shortfallsOf(lighter)).toEqual(["ownersInView", "pickupsPerOwnerPerMinute", "saves"]);
});

test("a load with errors has not held, however fast it ran", () => {
  expect(reportWith(undefined, { lost: 2, refused: 1 })).toMatchObject({ errors: 3, holds: false });
});

test.each([
  ["always busy", (second) => ({ busyMs: 950 * second })],
  ["late with a tenth of their steps", (second) => ({ lateSteps: 200 * second })],
])("bots that are %s are named as the bottleneck", (_, botsAt) => {
  expect(summaryOf(reportWith(botsAt))).toContain("The bots were a bottleneck");
});

test("the page loads nothing, and shows a server's error as text", () => {
  const page = pageOf(reportWith(undefined, { "<b>full</b>": 1 }));
  expect(page).toContain("<polyline");
  expect(page).toContain("&#60;b&#62;full");
  expect(page).not.toMatch(/<script|src=|href=|url\(|NaN|undefined/);
});

test.each([0, 1, 37, 640, 10_000])("from 300 owners, the search finds a limit of %i to within 5%", (limit) => {
  const tried = [];
  for (let asked = 300; asked !== undefined; asked = nextLoad(tried, 5)) tried.push({ asked, holds: asked <= limit });
  const found = Math.max(0, ...tried.filter(({ holds }) => holds).map(({ asked }) => asked));
  expect(found * 1.05).toBeGreaterThanOrEqual(limit);
  expect(tried.length).toBeLessThanOrEqual(12);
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
