import { expect, test } from "vitest";
import { Interpolation } from "../../client-sdk/interpolation.ts";
import { CROWD_RULES } from "../../shared/protocol/connection.ts";
import { THINNING_STEPS } from "../../shared/protocol/thinning.ts";
import { TICK_MS } from "../../shared/rules/time.ts";

const FRAME_MS = 10;
const LAST = THINNING_STEPS.length - 1;
/** Blocks a second. */
const SPEED = 4;
const walking = (ms) => ({ x: (ms / 1000) * SPEED });

/**
 * Draws a mob that is `away` blocks from the player, while a server patches as `stepAt` says. Returns each frame's
 * pose, with its speed as a share of a walk and how far behind a walker it is.
 */
function watch({
  seconds,
  away = () => 5,
  stepAt = () => 0,
  path = walking,
  slowTicks,
  isSlow = (ms) => away(ms) > 16,
}) {
  let [now, patchedAt] = [0, 0];
  const clock = { now: () => now, serverNow: () => now, smoothedRtt: () => 0, lastServerTime: () => patchedAt };
  const interpolation = new Interpolation(clock, 100);
  const [self, mob] = [0, 1].map(() => ({ x: 0, y: 0, z: 0, yaw: 0 }));
  const none = new Map();
  const state = {
    players: new Map([["me", self]]),
    mobs: new Map([["mob", mob]]),
    pets: none,
    mounts: none,
    drops: none,
  };
  const frames = [];
  for (; now < seconds * 1000; now += FRAME_MS) {
    const [tick, thinning] = [now / TICK_MS, THINNING_STEPS[stepAt(now)]];
    if (tick % thinning.patchEveryTicks === 0) {
      if (!isSlow(now) || tick % (slowTicks ?? thinning.farEveryTicks) === 0) Object.assign(mob, path(now));
      Object.assign(self, { x: mob.x, z: away(now) });
      patchedAt = now;
      interpolation.record(state, "me");
      interpolation.thinning = thinning;
    }
    const pose = interpolation.pose(mob);
    const pace = (pose.x - (frames.at(-1)?.x ?? 0)) / walking(FRAME_MS).x;
    frames.push({ ...pose, pace: Math.round(pace * 100) / 100, behindMs: Math.round(now - (pose.x / SPEED) * 1000) });
  }
  return frames;
}
const between = (frames, from, to) => frames.slice((from * 1000) / FRAME_MS, (to * 1000) / FRAME_MS);
const valuesOf = (frames, key) => [...new Set(frames.map((frame) => frame[key]))].sort((a, b) => a - b);

test.for([...THINNING_STEPS.keys()])("at step %i a walk is even, and later by the ticks that are skipped", (step) => {
  const { patchEveryTicks, farEveryTicks } = THINNING_STEPS[step];
  const cases = [
    [patchEveryTicks, {}],
    [farEveryTicks, { away: () => 30 }],
    // Near, but in a crowd.
    [farEveryTicks, { isSlow: () => true }],
    [CROWD_RULES.farEveryTicks, { isSlow: () => true, slowTicks: CROWD_RULES.farEveryTicks }],
  ];
  for (const [everyTicks, options] of cases) {
    const frames = between(watch({ seconds: 5, stepAt: () => step, ...options }), 3, 5);
    expect(valuesOf(frames, "pace")).toEqual([1]);
    expect(valuesOf(frames, "behindMs")).toEqual([100 + (everyTicks - 1) * TICK_MS]);
  }
});

test("what is near neither stops nor jumps as thinning comes and goes", () => {
  const frames = watch({ seconds: 6, stepAt: (ms) => (ms >= 2000 && ms < 4000 ? LAST : 0) });
  expect(valuesOf(between(frames, 1, 6), "pace")).toEqual([0.5, 1, 1.25]);
  expect(frames.at(-1).behindMs).toBe(100);
});

test.for([
  ["thinning comes and goes", { away: () => 30, stepAt: (ms) => (ms >= 2000 && ms < 5000 ? LAST : 0) }, 250],
  ["it leaves and comes back", { away: (ms) => (ms >= 2000 && ms < 5000 ? 30 : 5), stepAt: () => 1 }, 100],
])("what is far never jumps or goes back as %s", ([, options, behindMs]) => {
  const frames = watch({ seconds: 9, ...options });
  const paces = valuesOf(between(frames, 1, 9), "pace");
  expect(paces[0]).toBeGreaterThanOrEqual(0);
  expect(paces.at(-1)).toBeLessThan(2);
  expect(frames.at(-1).behindMs).toBe(behindMs);
});

test("a pause is not drawn as slow movement", () => {
  const frames = watch({ seconds: 3, path: (ms) => walking(Math.max(0, ms - 2000)) });
  expect(valuesOf(between(frames, 0, 2.1), "x")).toEqual([0]);
  expect(valuesOf(between(frames, 2.11, 3), "pace")).toEqual([1]);
});

test("a teleport is not smoothed, but a fast flight far away is", () => {
  expect(valuesOf(watch({ seconds: 2, path: (ms) => ({ x: ms < 1000 ? 0 : 9 }) }), "x")).toEqual([0, 9]);
  const flight = watch({ seconds: 5, away: () => 30, stepAt: () => LAST, path: (ms) => walking(ms * 6) });
  expect(valuesOf(between(flight, 3, 5), "pace")).toEqual([6]);
});

test("a turn goes the short way round", () => {
  const yaws = valuesOf(watch({ seconds: 2, path: (ms) => ({ yaw: ms < 1000 ? 3 : -3 }) }), "yaw");
  expect(yaws.length).toBeGreaterThan(2);
  expect(yaws.filter((yaw) => Math.abs(yaw) < 3)).toEqual([]);
});
