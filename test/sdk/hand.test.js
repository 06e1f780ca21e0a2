import { expect, test } from "vitest";
import { HandPrediction } from "../../client-sdk/hand.ts";

function setUp() {
  const owner = { held: 0, inventory: [{ slot: 2, itemId: "Dirt", quantity: 5 }] };
  const prediction = new HandPrediction(
    () => owner,
    () => {},
  );
  /** Returns what answers it. */
  function hold(slot) {
    let resolve;
    const promise = new Promise((done) => (resolve = done));
    const followed = prediction.follow(slot, promise);
    return (ok) => {
      resolve({ ok });
      return followed;
    };
  }
  function tell(held) {
    owner.held = held;
    prediction.inventoryCame();
    return prediction.hand.slot;
  }
  return { prediction, hold, tell };
}

test("the hand follows the last hold at once, whatever the server says of earlier ones", async () => {
  const { prediction, hold, tell } = setUp();
  const [first, second] = [hold(1), hold(2)];
  expect(prediction.hand).toMatchObject({ slot: 2, stack: { itemId: "Dirt" } });
  expect(tell(1)).toBe(2);
  await first(true);
  expect(prediction.hand.slot).toBe(2);
  tell(2);
  await second(true);
  expect(tell(7)).toBe(7);
});

test("a hold that fails is taken back", async () => {
  const { prediction, hold } = setUp();
  await hold(2)(false);
  expect(prediction.hand).toEqual({ slot: 0, stack: undefined });
});

test("a hold that is answered before the inventory comes stands until then", async () => {
  const { prediction, hold, tell } = setUp();
  await hold(2)(true);
  expect(prediction.hand.slot).toBe(2);
  expect(tell(4)).toBe(4);
});
