// Breeding, filling a backpack and trading its pet, as a player does them in the windows.
import { expect } from "vitest";
import { button, carried, close, dialog } from "./controls.js";
import { run } from "./playing.js";
import { screenshot, waitFor } from "./support.js";

async function openCard(page, species) {
  await page.keyboard.press("p");
  await page.locator(".tile", { hasText: species }).first().click();
}

/** Ada breeds a squirrel with a fox. */
export async function breed({ server, page }) {
  for (const species of ["squirrel", "fox"]) await server.admin(`/petadmin give Ada collector/${species} 30`);
  await openCard(page, "Squirrel");
  await button(page, "Breed").first().click();
  const window = dialog(page, "Breed Squirrel");
  await window.getByText("You need 4").waitFor();
  await server.admin("/give Ada Food_Honey 5");
  await window.getByText("You need 4").waitFor({ state: "detached" });
  expect(await window.getByText("Chance: 50%").count()).toBe(2);
  await screenshot(page, "breeding");
  await button(window, "Breed").press("Enter");
  await window.waitFor({ state: "detached" });
  await waitFor(page, ({ game }) => [...game.me.pets.values()].filter((pet) => pet.breeding?.timesBred).length === 2);
  expect(await carried(server, "Ada", "Food_Honey")).toBe(1);
  await close(page);
}

/** Ada puts gems into the backpack of the squirrel that has bred. */
export async function fillBackpack({ server, page }) {
  await server.admin("/give Ada Gem_Diamond 9");
  await openCard(page, "Squirrel");
  await button(page, "Backpack 0/17").click();
  const window = dialog(page, "Squirrel's backpack");
  const contents = window.getByRole("toolbar", { name: "Squirrel's backpack" });
  await button(window, "Diamond × 9").click();
  await window.getByLabel("How many to move").fill("2");
  await button(contents, "Diamond × 9").press("Enter");
  await button(contents, "Diamond × 7").waitFor();
  await screenshot(page, "backpack");
  await close(page);
}

/** Bo sees what the squirrel carries before confirming, and gets just that. */
export async function tradeCarrier({ server, page, watcher }) {
  await run(page, "/trade invite Bo");
  await run(watcher, "/trade accept Ada");
  await run(page, "/trade pet squirrel");
  const trade = dialog(watcher, "Trade with Ada");
  await trade.getByRole("img", { name: "Backpack 1/17" }).waitFor();
  await screenshot(watcher, "laden pet on offer");
  await trade.getByText("Backpack: Diamond × 7").scrollIntoViewIfNeeded();
  await screenshot(watcher, "backpack in a trade");
  const revision = await waitFor(watcher, ({ game }) => game.me.trade.revision);
  for (const side of [page, watcher]) await run(side, `/trade confirm ${revision}`);
  await trade.waitFor({ state: "detached" });
  await run(watcher, "/pet unpack squirrel");
  expect([await carried(server, "Ada", "Gem_Diamond"), await carried(server, "Bo", "Gem_Diamond")]).toEqual([2, 7]);
}
