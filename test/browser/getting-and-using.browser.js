// The ways to get and use a pet, one after another, with a second page watching.
import { expect, test } from "vitest";
import { breed, fillBackpack, tradeCarrier } from "./carrying-steps.js";
import { FPS, playing } from "./playing.js";

test("a player breeds, fills a backpack and trades that pet", async () => {
  const { server, page, errors, enter } = await playing({ viewport: { width: 900, height: 640 } });
  const other = await enter("Bo", { viewport: { width: 390, height: 720 }, hasTouch: true, fps: FPS });
  await server.admin("/tp Bo 2.5 0 0.5");
  await breed(server, page);
  await fillBackpack(server, page);
  await tradeCarrier(server, page, other);
  expect(errors).toEqual([]);
});
