import { expect, test } from "vitest";
import { fly, openRankings } from "./flying-steps.js";
import { playing } from "./playing.js";

test("a player flies with a second page watching, which then opens the rankings", async () => {
  const { server, page, errors, enter } = await playing({ pets: ["fox 9"], viewport: { width: 640, height: 420 } });
  const watcher = await enter("Bo", { viewport: { width: 390, height: 720 }, hasTouch: true, fps: 1 });
  await server.admin("/tp Bo 1.5 0 -7.5");
  await fly({ server, page, watcher });
  await openRankings({ watcher });
  expect(errors).toEqual([]);
});
