// Both pages on a server with `shipped: false`.
import { expect, test } from "vitest";
import { ADMIN_TOKEN, useServer } from "../support/server.js";
import { button, dialog } from "./controls.js";
import { useBrowser } from "./support.js";

const STRAY = /duck|hound|zombie|emerald|overworld|nether|sandbox|undefined|NaN\b/i;
/** Each page of content, and something that it shows once that has loaded. */
const PAGES = {
  Species: "New species…",
  Acquisition: "Wandering trader",
  "Egg drops": "Nothing matches.",
  "Loot Luck blacklist": "Quick picks",
};

test("with no content, the console's editors open, and a player is told that there is no world", async () => {
  const server = await useServer({}, { shipped: false });
  const browser = await useBrowser(server);
  const page = await browser.open("/console", { viewport: { width: 1000, height: 600 } });
  await page.getByLabel("Operator token", { exact: true }).fill(ADMIN_TOKEN);
  await button(page, "Sign in").click();
  for (const [name, shown] of Object.entries(PAGES)) {
    await page.getByRole("navigation").getByRole("link", { name, exact: true }).click();
    await page.getByText(shown, { exact: true }).waitFor();
    expect(await page.locator("body").innerText()).not.toMatch(STRAY);
  }
  expect(browser.errors).toEqual([]);

  const visitor = await browser.visit({ token: (await server.guest("Ana")).token });
  expect(await visitor.getByRole("alert").innerText()).toContain("no world to join");
});

test("the compendium and the collection show only the game's own pets", async () => {
  const server = await useServer({
    "config.json": { shipped: false },
    "pet-types/collector/newt.json": {},
    "worlds/meadow.json": {},
  });
  const browser = await useBrowser(server);
  const page = await browser.enter("Ana", { world: "meadow", fps: 2 });
  await page.keyboard.press("p");
  const tiles = dialog(page, "Pet compendium").getByRole("toolbar", { name: "Species" }).getByRole("button");
  expect(await tiles.innerText()).toContain("Newt");
  await page.keyboard.press("Escape");
  await page.keyboard.press("c");
  await dialog(page, "Companion collection").getByText("0 / 0 unlocked").waitFor();
  expect(browser.errors).toEqual([]);
});
