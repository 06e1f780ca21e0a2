import { expect, test } from "vitest";
import { FINDING_FILES, offerTheFox, openAMysteryEgg, tameAFox } from "./finding-steps.js";
import { playing } from "./playing.js";

test("a player tames a shiny fox, opens a mystery egg and offers the fox, while another watches", async () => {
  const { server, page, errors, enter } = await playing({ files: FINDING_FILES });
  const watcher = await enter("Bo", { viewport: { width: 640, height: 400 }, fps: 1 });
  await server.admin("/tp Bo 2.5 0 -0.5");
  for (const step of [tameAFox, openAMysteryEgg, offerTheFox]) await step({ server, page, watcher });
  expect(errors).toEqual([]);
});
