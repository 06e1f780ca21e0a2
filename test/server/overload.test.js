import { expect, test } from "vitest";
import { LoadSampler } from "../../server/hosting/load-sampler.ts";
import { OverloadGovernor } from "../../server/hosting/overload.ts";
import { THINNING_STEPS } from "../../shared/protocol/thinning.ts";

const LAST = THINNING_STEPS.length - 1;

/** Half a second of a world that has the thread to itself. */
function sample({ busy, elapsedMs = 500, tickMs = busy * 30, clients = 600, joins = 0, ...rest }) {
  const world = { tickMs, clients, joins };
  return { elapsedMs, busy, world, allWorlds: world, heaviestTickMs: tickMs, ...rest };
}
const IDLE = { busy: 0.3 };
const FULL = { busy: 1 };
const FAILING = { busy: 1, elapsedMs: 560 };

/** Returns the second of each change. `load` may depend on the step in force and on the sample's number. */
function run(governor, seconds, load) {
  const changes = [];
  const level = () => (governor.isOverloaded ? "overloaded" : governor.step);
  for (let n = 1; n <= seconds * 2; n++) {
    const before = level();
    governor.observe(sample(typeof load === "function" ? load(governor.step, n) : load));
    if (level() !== before) changes.push([n / 2, level()]);
  }
  return changes;
}

function atLastStep() {
  const governor = new OverloadGovernor();
  run(governor, LAST, FULL);
  return governor;
}

test("a busy thread thins by a step a second, and takes joins for as long as it keeps the rate", () => {
  const governor = new OverloadGovernor();
  expect(run(governor, 60, { busy: 0.8 })).toEqual([]);
  const jittery = (_, n) => ({ busy: 1, elapsedMs: n % 2 ? 550 : 450 });
  expect(run(governor, 60, jittery)).toEqual(THINNING_STEPS.slice(1).map((_, n) => [n + 1, n + 1]));
});

test("it stops at the first step that is enough", () => {
  expect(run(new OverloadGovernor(), 600, (step) => ({ busy: step ? 0.78 : 0.9 }))).toEqual([[1, 1]]);
});

test("clients take turns only while the thread is nearly full", () => {
  expect(run(new OverloadGovernor(), 600, { busy: 0.93 })).toEqual([[1, 1]]);
  expect(run(atLastStep(), 600, { busy: 0.8 })).toEqual([[5, LAST - 1]]);
});

test("three seconds of late ticks at the last step shut joins out, and it recovers by itself", () => {
  const governor = atLastStep();
  expect(run(governor, 30, FAILING)).toEqual([[3, "overloaded"]]);
  expect(governor.step).toBe(LAST);
  expect(run(governor, 30, { busy: 0.9 })).toEqual([[5, LAST]]);
  expect(run(governor, 60, IDLE)).toEqual(THINNING_STEPS.slice(1).map((_, n) => [5 * (n + 1), LAST - n - 1]));
});

test("a stall neither thins, nor shuts joins out, nor keeps a world from recovering", () => {
  const stalling = (usual) => (_, n) => (n % 8 ? usual : { busy: 1, elapsedMs: 4000 });
  expect(run(new OverloadGovernor(), 60, stalling(IDLE))).toEqual([]);
  expect(run(atLastStep(), 60, stalling(FULL))).toEqual([]);
  expect(run(atLastStep(), 60, stalling(IDLE)).at(-1)[1]).toBe(0);
});

test("a storm of joins is shut out only once the ticks alone are too much", () => {
  const governor = atLastStep();
  expect(run(governor, 30, { ...FAILING, joins: 60, tickMs: 28 })).toEqual([]);
  expect(run(governor, 30, { ...FAILING, joins: 60, tickMs: 40 })).toEqual([[3, "overloaded"]]);
  expect(run(atLastStep(), 30, { ...FAILING, joins: 2, tickMs: 28 })).toEqual([[3, "overloaded"]]);
});

test("a step down that had to be undone is tried later each time, until the crowd has shrunk", () => {
  const governor = atLastStep();
  const changes = run(governor, 1400, (step) => ({ busy: step === LAST ? 0.65 : 0.95 }));
  const waits = changes.flatMap(([at, step], n) => (step < LAST ? at - (changes[n - 1]?.[0] ?? 0) : []));
  expect(waits).toEqual([5, 10, 20, 40, 80, 160, 320, 320, 320]);
  expect(run(governor, 1, { ...IDLE, clients: 400 })).toEqual([[0.5, LAST - 1]]);
});

test("a step down that held is not counted against the next", () => {
  const governor = new OverloadGovernor();
  for (let round = 0; round < 3; round++) {
    run(governor, 1, FULL);
    expect(run(governor, 90, IDLE)).toEqual([[5, 0]]);
  }
});

test("a world thins only if that can help", () => {
  const beside = (tickMs, heaviestTickMs) => ({
    ...FAILING,
    tickMs,
    clients: 30,
    heaviestTickMs,
    allWorlds: { tickMs: 36, clients: 900, joins: 0 },
  });
  expect(run(new OverloadGovernor(), 30, beside(1, 35))).toEqual([]);
  expect(run(new OverloadGovernor(), 30, { ...FAILING, clients: 10 })).toEqual([]);
  expect(run(new OverloadGovernor(), 30, { ...FAILING, tickMs: 2 })).toEqual([]);
  // One of many that are all as small.
  expect(run(new OverloadGovernor(), 30, beside(1, 1.5)).at(-1)[1]).toBe("overloaded");
});

test("a pinned step ends an overload, and `auto` goes on from it", () => {
  const governor = atLastStep();
  run(governor, 3, FAILING);
  governor.pin(1);
  expect([governor.step, governor.isOverloaded]).toEqual([1, false]);
  expect(run(governor, 10, IDLE)).toEqual([[5, 0]]);
});

test("a sample has the quickest of ten ticks, and counts the other worlds until they close", () => {
  const [small, big] = [new LoadSampler(), new LoadSampler()];
  const tenTicks = (sampler, ms, clients) =>
    Array.from({ length: 10 }, (_, n) => sampler.afterTick(n === 4 ? ms : 9000, clients)).filter(Boolean);
  big.countJoin();
  expect(tenTicks(big, 5000, 7000)).toMatchObject([{ world: { tickMs: 5000, clients: 7000, joins: 1 } }]);
  const [beside] = tenTicks(small, 1, 3);
  expect(beside).toMatchObject({ world: { tickMs: 1, clients: 3, joins: 0 }, heaviestTickMs: 5000 });
  expect(beside.allWorlds.clients).toBeGreaterThanOrEqual(7003);
  big.close();
  expect(tenTicks(big, 5000, 7000)).toEqual([]);
  expect(tenTicks(small, 1, 3)[0].allWorlds.clients).toBeLessThan(7000);
  small.close();
});
