import { expect, test } from "vitest";
import { useServer } from "../support/server.js";
import { read, useBrowser, waitFor } from "./support.js";

test("the page joins a world and hatches the starter egg", async () => {
  const { enter, errors } = await useBrowser(await useServer());
  const page = await enter("Ada");
  await read(page, ({ ui }) => ui.useSlot(0));
  expect(await waitFor(page, ({ game }) => [...game.me.pets.values()][0]?.species)).toBe("collector/duck");
  expect(errors).toEqual([]);
});
