// A player in the real page, for tests of the windows. The world behind them is drawn as seldom as can be.
import { expect } from "vitest";
import { useServer } from "../support/server.js";
import { read, useBrowser, waitFor } from "./support.js";

const FPS = 0.1;

/** Ada's page, once it knows of her pets. */
export async function playing({ pets = [], items = [], files, viewport = { width: 960, height: 540 }, hasTouch }) {
  const server = await useServer(files);
  const { enter, errors } = await useBrowser(server);
  const page = await enter("Ada", { viewport, fps: FPS, hasTouch });
  await server.admin("/tp Ada 0.5 0 0.5");
  for (const item of items) await server.admin(`/give Ada ${item}`);
  for (const species of pets) await server.admin(`/petadmin give Ada ${species}`);
  await waitFor(page, ({ game }, count) => game.me.pets.size === count, pets.length);
  return { server, page, errors, enter };
}

export async function run(page, line) {
  expect(await read(page, ({ game }, line) => game.command({ line }), line)).toMatchObject({ ok: true });
}

export const slotOf = (page, item) =>
  waitFor(page, ({ game }, item) => game.me.inventory.find(({ itemId }) => itemId === item), item).then(
    ({ slot }) => slot,
  );

/** Places a chest and calls a trader, and returns what opens each. */
export async function furnish(server, page) {
  await run(page, `/place ${await slotOf(page, "Chest")} 2 0 0`);
  return {
    chest: () => read(page, ({ ui }) => ui.openChest({ x: 2, y: 0, z: 0 })),
    async trader() {
      const [trader] = Object.values(await server.admin("/spawn mob sandbox wandering_trader 0.5 0 1.5"));
      await read(page, ({ ui }, trader) => ui.openTrader(trader), trader);
    },
  };
}
