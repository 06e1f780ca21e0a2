import { expect, test } from "vitest";
import { checkedInputs } from "../../server/rooms/inputs.ts";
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
  const inputs = checkedInputs({ outbox: [] }, () => queue);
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
