import { expect, test } from "vitest";
import { emptyTally } from "../../loadtest/bots/tally.ts";
import { comparisonOf, summaryOfComparison } from "../../loadtest/report/comparison.ts";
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

test("thinned figures are labelled, and say how many patches a bot got", () => {
  const measured = [0, 1, 2].map((second) => sampleAt(second, { patches: 1000 * second }));
  measured[2].world.thinningStep = 2;
  const report = { ...reportOf("spread", { joining: measured, warming: [], measured }, {}), machine: "A machine" };
  expect(report).toMatchObject({ patchesPerSecond: 10, thinningStep: 2 });
  expect(report.timeline.thinningStep.slice(-2)).toEqual([0, 2]);
  for (const show of [summaryOf, pageOf]) {
    expect(show(report)).toContain("Held, THINNED to step 2");
    expect(show(reportWith())).not.toContain("THINNED");
  }
});

test.each([
  [249, true],
  [250, false],
])("with latency p99 at %i ms, holdsOnLatency is %s and holds is unmoved", (ms, holdsOnLatency) => {
  const botsAt = (second) => ({ latencies: Object.assign(emptyTally().latencies, { [ms]: second }) });
  expect(reportWith(botsAt)).toMatchObject({ holds: true, holdsOnLatency });
});

test("a machine that slows down between the two windows is not taken for abuse", () => {
  const window = (tickMs) =>
    [0, 1].map((second) => {
      const sample = sampleAt(second);
      sample.world.recentTickMs.fill(tickMs);
      return sample;
    });
  const abuse = { calm: window(5), twinCalm: window(4), twin: window(8), counts: {} };
  const report = reportOf("abuse", { joining: window(5), warming: [], measured: window(12), abuse }, {});
  expect(report.abuse).toMatchObject({ rawTickRatio: 2.4, twinTickRatio: 2, tickRatio: 1.2 });
});

test("two checkouts are compared round by round, and only at the same load", () => {
  const run = (serverCpuPercent, owners = 100) => ({ ...reportWith(), serverCpuPercent, owners });
  const rounds = [30, 80, 27].map((cpu, index) => ({ ours: run(cpu), theirs: run([40, 100, 30][index]) }));
  const comparison = comparisonOf("../other", rounds);
  expect(comparison.ratios.serverCpuPercent).toEqual({ ours: 30, theirs: 40, ratio: 0.8, byRound: [0.75, 0.8, 0.9] });
  expect(summaryOfComparison(comparison)).not.toMatch(/NaN|undefined/);
  expect(comparisonOf("../other", [{ ours: run(30, 200), theirs: run(40) }]).ratios).toEqual({});
});

test("a search that starts from the right answer confirms it in two trials", () => {
  const tried = [];
  for (let asked = 637; asked !== undefined; asked = nextLoad(tried, 10, 1.1))
    tried.push({ asked, holds: asked <= 640 });
  expect(tried.map(({ asked }) => asked)).toEqual([637, 700]);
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
