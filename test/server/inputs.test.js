import { expect, test } from "vitest";
import { checkedInputs, MAX_WAITING_INPUTS } from "../../server/rooms/inputs.ts";
import { NO_INPUT } from "../../shared/rules/movement.ts";

/** One step a tick, while `arriving(tick)` gives the inputs that have come since the last. */
function play(ticks, arriving) {
  const waiting = [];
  const queue = {
    get size() {
      return waiting.length;
    },
    next: () => waiting.shift(),
  };
  const inputs = checkedInputs({ outbox: [] }, queue, { tick: 0 });
  const taken = Array.from({ length: ticks }, (_, tick) => {
    waiting.push(...arriving(tick).map((input) => ({ ...NO_INPUT, ...input })));
    return inputs.next();
  });
  return { taken, waiting };
}
const some = (count, input = {}) => Array(count).fill(input);

test("the inputs that a stall left waiting are shed within two seconds, though never a jump", () => {
  const { taken, waiting } = play(40, (tick) => some(tick === 0 ? 8 : 1, { jump: tick % 3 === 1 && tick < 30 }));
  expect(waiting.length).toBeLessThanOrEqual(1);
  expect(taken.filter(({ jump }) => jump)).toHaveLength(10);
});

test("inputs that come in bunches all count", () => {
  const { taken } = play(100, (tick) => some(tick % 5 === 0 ? 5 : 0));
  expect(taken.filter(Boolean)).toHaveLength(100);
});

/**
 * Numbered inputs arrive in pairs on the ticks in `arrivals`, for a player who has stood still and so has four steps
 * saved up. Returns what ran in each tick, where "idle" is a step that the game took for want of an input.
 */
function playPairs(arrivals) {
  const waiting = [];
  const queue = {
    get size() {
      return waiting.length;
    },
    next: () => waiting.shift(),
    hadPair: true,
  };
  const clock = { tick: 0 };
  let [sent, steps] = [0, 4];
  const inputs = checkedInputs({}, queue, clock);
  return Array.from({ length: arrivals.at(-1) + 2 }, (_, now) => {
    clock.tick = now;
    for (const _ of arrivals.filter((at) => at === now))
      waiting.push(...[1, 2].map(() => ({ ...NO_INPUT, n: sent++ })));
    expect(waiting.length).toBeLessThanOrEqual(MAX_WAITING_INPUTS);
    const ran = [];
    for (steps++; steps > 0; steps--) {
      const input = inputs.next();
      if (!input && steps <= 4) break;
      ran.push(input?.n ?? "idle");
    }
    return ran;
  });
}
const upTo = (count) => [...Array(count).keys()];

test("pairs run one input a tick", () => {
  expect(playPairs(upTo(50).map((pair) => 2 * pair))).toEqual(upTo(100).map((n) => [n]));
});

test("pairs that come late are never shed, and cost idle steps only the first time", () => {
  const ran = playPairs(
    upTo(100)
      .map((pair) => 2 * pair + [0, 1, 0, 2, 1][pair % 5])
      .concat(200),
  );
  expect(ran.flat().filter((n) => n !== "idle")).toEqual(upTo(202));
  expect(ran.slice(10).flat()).not.toContain("idle");
});
