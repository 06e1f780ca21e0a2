// The ways to get and use a pet, one after another, with a second page watching.
import { expect, test } from "vitest";
import { breed, fillBackpack, tradeCarrier } from "./carrying-steps.js";
import { FINDING_FILES, offerTheFox, openAMysteryEgg, tameAFox, tameByKey } from "./finding-steps.js";
import { fly, openRankings } from "./flying-steps.js";
import { playing } from "./playing.js";

test("a player tames, breeds, fills a backpack, trades that pet, opens a mystery egg and flies", async () => {
  const { server, page, errors, enter } = await playing({ files: FINDING_FILES });
  const watcher = await enter("Bo", { viewport: { width: 390, height: 720 }, hasTouch: true, fps: 1 });
  await server.admin("/tp Bo 2.5 0 -0.5");
  for (const step of [tameAFox, offerTheFox, breed, fillBackpack, tradeCarrier, openAMysteryEgg, tameByKey]) {
    await step({ server, page, watcher });
  }
  // Far enough back to have her in view.
  await server.admin("/tp Bo 1.5 0 -7.5");
  for (const step of [fly, openRankings]) await step({ server, page, watcher });
  expect(errors).toEqual([]);
});
