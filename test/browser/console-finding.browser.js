import { expect, test } from "vitest";
import { useServer } from "../support/server.js";
import { goTo, openSpecies, save, signIn } from "./console-support.js";
import { screenshot, useBrowser } from "./support.js";

test("the console edits a mystery egg's weights, and shows the common variants and a species' taming", async () => {
  const server = await useServer();
  const browser = await useBrowser(server);
  const page = await signIn(browser, "Ops");
  await goTo(page, "Acquisition");
  await page
    .getByRole("textbox", { name: /yeti/i })
    .or(page.getByRole("spinbutton", { name: /yeti/i }))
    .fill("102");
  await screenshot(page, "a mystery egg in the console");
  await save(page);
  const { items } = await (await fetch(`${server.url}/api/catalog`)).json();
  const { odds } = items.find(({ id }) => id === "Mystery_Egg").mysteryEgg;
  expect(odds.find(({ species }) => species === "collector/yeti").chance).toBe(0.51);

  await goTo(page, "Switches");
  await page.getByText("Variants that many species share").scrollIntoViewIfNeeded();
  await screenshot(page, "variants in the console");
  await openSpecies(page, "Lynx");
  await page.getByText("Taming").first().click();
  await screenshot(page, "taming in the console");
  expect(browser.errors).toEqual([]);
});
