// Finding and working the page's controls as a player does: by role and by name.
import { expect } from "vitest";
import { read } from "./support.js";

/** Markup, a message placeholder and a handler, in the 32 characters that a name may have. */
export const HOSTILE = "<img src=x onerror=alert(1)>{a}";

export const button = (within, name) => within.getByRole("button", { name, exact: typeof name === "string" });
export const dialog = (page, name) => page.getByRole("dialog", { name });
export const hud = (page) => page.getByRole("region", { name: "Active pets" });
export const hudCard = (page, name) => hud(page).getByRole("article", { name });
export const chatBox = (page) => page.getByRole("combobox", { name: "Message or command" });
export const settles = (check) => expect.poll(check, { timeout: 60_000, interval: 100 });
export const shown = (page, text) => page.getByText(text).first().waitFor();

export const petOf = (page, species) =>
  read(page, ({ game }, species) => [...game.me.pets.values()].find((pet) => pet.species === species), species);

/** By the server's count, not the page's. */
export async function carried(server, name, item) {
  const { inventory } = await server.report(name);
  return inventory.reduce((sum, { itemId, quantity }) => sum + (itemId === item ? quantity : 0), 0);
}

export async function say(page, line) {
  await page.keyboard.press("Enter");
  await chatBox(page).fill(line);
  await page.keyboard.press("Enter");
}

/** Closes every window, one Escape at a time. */
export async function close(page) {
  const windows = page.locator("[role=dialog]");
  for (let open = await windows.count(); open > 0; open--) {
    await page.keyboard.press("Escape");
    await settles(() => windows.count()).toBeLessThan(open);
  }
}
