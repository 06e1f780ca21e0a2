// Taming, a mystery egg and a variant in Ada's page, while Bo's page watches. Both stand near 0.5 0 0.5.
import { expect } from "vitest";
import { button, carried, close, dialog, petOf, settles } from "./controls.js";
import { run, slotOf } from "./playing.js";
import { read, screenshot, waitFor } from "./support.js";

/** A fox that stands still, is always tamed, and is always shiny. */
export const FINDING_FILES = {
  "mobs/still.json": { fox: { temper: "still" } },
  "pet-types/collector/fox.json": { taming: { chance: 1 } },
  "config.json": { variants: { shiny: { chance: 1 } } },
};

async function wildFox(server, watcher) {
  const [key] = Object.values(await server.admin("/spawn mob sandbox fox 0.5 0 2.5"));
  await waitFor(watcher, ({ game }, key) => game.state.mobs.has(key), key);
  return key;
}

export async function tameAFox({ server, page, watcher }) {
  await server.admin("/give Ada Food_Wildmeat_Raw 3");
  const key = await wildFox(server, watcher);
  await button(page, "Tame Fox").waitFor();
  await screenshot(page, "a fox to tame");
  await button(page, "Tame Fox").click();
  await waitFor(watcher, ({ game }, key) => !game.state.mobs.has(key), key);
  await settles(() => petOf(page, "collector/fox")).toMatchObject({ variant: "shiny" });
  expect(await carried(server, "Ada", "Food_Wildmeat_Raw")).toBe(2);

  await run(page, "/pet summon fox");
  await waitFor(watcher, ({ view }) =>
    [...view.figures.all.values()].some(
      ({ subject, body }) => subject.state.species === "collector/fox" && body.look.colors[0] === "#ff5fd2",
    ),
  );
  await wildFox(server, watcher);
  await screenshot(watcher, "a shiny fox beside a wild one");
  await page.keyboard.press("KeyP");
  await dialog(page, "Compendium").getByRole("article", { name: "Fox" }).getByText("Shiny").waitFor();
  await screenshot(page, "a shiny fox in the compendium");
  await close(page);
}

export async function openAMysteryEgg({ server, page }) {
  await server.admin("/give Ada Mystery_Egg 2");
  const before = await read(page, ({ game }) => game.me.pets.size);
  await run(page, `/hold ${await slotOf(page, "Mystery_Egg")}`);
  await waitFor(page, ({ game }) => game.hand.stack?.itemId === "Mystery_Egg");
  await page.keyboard.press("KeyE");
  const egg = dialog(page, "Mystery Egg");
  await egg.getByText("Epic or better is certain within 20 eggs.").waitFor();
  expect(await egg.getByRole("listitem").filter({ hasText: "Yeti" }).textContent()).toBe("Baby Yeti2%");
  expect(await carried(server, "Ada", "Mystery_Egg")).toBe(2);

  await button(egg, "Open one").press("Enter");
  await waitFor(page, ({ game }, before) => game.me.pets.size === before + 1, before);
  const { misses } = await read(page, ({ game }) => game.eggOdds({ item: "Mystery_Egg" }).then(({ data }) => data));
  await egg.getByText(`within ${20 - misses} eggs`).waitFor();
  await egg.getByText("You have 1").waitFor();
  await screenshot(page, "a mystery egg");
  await close(page);
}

export async function offerTheFox({ page, watcher }) {
  await run(page, "/trade invite Bo");
  await run(watcher, "/trade accept Ada");
  await run(page, "/trade pet collector/fox");
  await dialog(watcher, "Trade with Ada").getByText("Shiny").first().waitFor();
  await screenshot(watcher, "a shiny fox on offer");
  await run(page, "/trade cancel");
}

/** The bait is also food, which the same key would eat. */
export async function tameByKey({ server, watcher }) {
  await server.admin("/tp Bo 40.5 0 0.5");
  await server.admin("/give Bo Food_Wildmeat_Raw");
  const [key] = Object.values(await server.admin("/spawn mob sandbox fox 40.5 0 2.5"));
  await run(watcher, `/hold ${await slotOf(watcher, "Food_Wildmeat_Raw")}`);
  await waitFor(watcher, ({ game }) => game.hand.stack?.itemId === "Food_Wildmeat_Raw" && game.pose().x > 40);
  await waitFor(watcher, ({ view }, key) => view.figures.all.has(key), key);
  await watcher.keyboard.press("KeyE");
  await waitFor(watcher, ({ game }, key) => !game.state.mobs.has(key), key);
}
