import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { Turnstile } from "../../server/rooms/turnstile.ts";

test("a crowd is let in a few each tick, in order, and nobody is left waiting at the end", async () => {
  const turnstile = new Turnstile(2);
  let inside = "";
  const ask = (names) => [...names].map((name) => turnstile.pass().then(() => (inside += name)));
  const seen = [];
  for (const step of [() => ask("abcde"), () => turnstile.tick(), () => ask("f"), () => turnstile.releaseAll()]) {
    step();
    await nextTurn();
    seen.push(inside);
  }
  expect(seen).toEqual(["ab", "abcd", "abcd", "abcdef"]);
});
