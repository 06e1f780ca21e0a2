// Inputs in pairs, on a world at the last step of thinning.
import { expect, test, vi } from "vitest";
import { THINNING_STEPS } from "../../shared/protocol/thinning.ts";
import { positionOf } from "../../shared/rules/space.ts";
import { TICK_MS } from "../../shared/rules/time.ts";
import { outside, until } from "../support/server.js";
import { useStage } from "./stage.js";
import { wireTo } from "./wire.js";

const LAST = THINNING_STEPS.length - 1;
const [INPUT, REQUEST] = [19, 21];
const stage = useStage({ "config.json": { thinning: LAST } });

/** `walk` takes steps at once, and returns the codes of the frames that have left since the last call. */
function byHand(game) {
  const send = vi.spyOn(game.room.connection.transport, "send");
  const codes = [];
  send.mockImplementation(function (frame) {
    codes.push(frame[0]);
    this.ws.send(frame);
  });
  let now = 0;
  game.update(now);
  return (steps, controls = { moveX: 1 }) => {
    game.move(controls);
    for (let step = 0; step < steps; step++) {
      now += TICK_MS;
      game.update(now);
    }
    return codes.splice(0);
  };
}
const answered = (game) => until(() => game.room.input().pendingCount === 0);

test("six inputs travel in three frames, and end where they were predicted to", async () => {
  const game = await stage.enter({ autoUpdate: false });
  const walk = byHand(game);
  const start = game.self.x;
  expect(walk(6)).toEqual([INPUT, INPUT, INPUT]);
  const predicted = positionOf(game.predicted);
  await answered(game);
  expect(positionOf(game.self)).toEqual(predicted);
  expect(predicted.x).toBeGreaterThan(start + 1);
  walk(0);
  expect(positionOf(game.predicted)).toEqual(predicted);
});

test("an input without a partner leaves before a request, on stopping, and when steps no longer come", async () => {
  const game = await stage.enter({ autoUpdate: false });
  const walk = byHand(game);
  expect(walk(1)).toEqual([]);
  const answer = game.room.request("pets", {});
  expect(walk(0)).toEqual([INPUT, REQUEST]);
  await answer;
  expect(walk(2, {})).toEqual([INPUT]);
  expect(walk(1)).toEqual([]);
  await answered(game);
  expect(game.room.input().lastProcessed).toBe(3);
});

test("`pairInputs: false` sends each at once", async () => {
  const game = await stage.enter({ autoUpdate: false, pairInputs: false });
  expect(byHand(game)(3)).toEqual([INPUT, INPUT, INPUT]);
});

test("pairs go on after a reconnection", async () => {
  const wire = await wireTo(stage);
  const game = await stage.enter({ url: wire.url, autoUpdate: false });
  const back = game.next("connected");
  wire.cut();
  wire.mend();
  expect((await back).how).toBe("reconnected");
  expect(byHand(game)(4)).toEqual([INPUT, INPUT]);
  await answered(game);
});

test("an answer follows its events, and a kick its reason, whoever's turn it is", async () => {
  const games = await Promise.all([stage.enter(), stage.enter()]);
  for (const slot of [1, 2, 3]) {
    const held = games.map(async (game) => {
      await game.hold({ slot });
      return game.me.held;
    });
    expect(await Promise.all(held)).toEqual([slot, slot]);
  }
  const reasons = games.map((game) => game.next("notice"));
  await Promise.all(games.map((game) => stage.command(`/petadmin kick ${game.me.name} too loud`)));
  for (const { text } of await Promise.all(reasons)) expect(text).toContain("too loud");
});

test("the operator sees the step that config.json pins", async () => {
  await stage.enter();
  const { worlds, warnings } = (await outside(stage.url).http("/api/admin/status")).body;
  expect(worlds.find(({ id }) => id === "sandbox")).toMatchObject({ thinningStep: LAST, overloaded: false });
  expect(warnings).toContainEqual(expect.objectContaining({ code: "thinning", world: "sandbox" }));
});
