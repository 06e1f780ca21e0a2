import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { JoinThrottle } from "../../server/rooms/join-throttle.ts";

test("a crowd is let in a few each tick, in order, and nobody is left waiting at the end", async () => {
  const joinThrottle = new JoinThrottle(2);
  let inside = "";
  const ask = (names) => [...names].map((name) => joinThrottle.pass().then(() => (inside += name)));
  const seen = [];
  for (const step of [() => ask("abcde"), () => joinThrottle.tick(), () => ask("f"), () => joinThrottle.releaseAll()]) {
    step();
    await nextTurn();
    seen.push(inside);
  }
  expect(seen).toEqual(["ab", "abcd", "abcd", "abcdef"]);
});
