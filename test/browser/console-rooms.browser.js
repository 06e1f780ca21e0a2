import { expect, test } from "vitest";
import { startGame } from "../support/game-process.js";
import { dataFolder } from "../support/server.js";
import { button, confirm, field, goTo, settles, signIn } from "./console-support.js";
import { screenshot, useBrowser } from "./support.js";

test("with openPets the console shows the game's rooms by name, and nothing of the survival game", async () => {
  const game = await startGame({ dataDir: dataFolder() });
  const [ana] = [await game.enter("Ana"), await game.enter("Ben")];
  for (const line of ["/use 0", "/pet summon duck"]) await ana.do(line);
  const page = await signIn(await useBrowser(game), "Ida");
  const card = page.getByRole("link", { name: /^dungeon/ });
  await settles(() => card.textContent()).toMatch(/Players2.*Rooms2.*Collectors1/);

  await button(page, "Broadcast…").click();
  await field(page, "Notice").fill("Hello");
  await field(page, "To").selectOption("dungeon");
  await confirm(page, "Send");
  await settles(() => ana.heard("notice").at(-1)?.text).toBe("Hello");
  await screenshot(page, "console rooms");
  expect(await page.locator("body").textContent()).not.toMatch(/World|Overworld|Mobs|Egg drops|Traffic/);
  await goTo(page, "Switches");
  await page.getByText("Trading", { exact: true }).waitFor();
  expect(await page.locator("main").textContent()).not.toContain("Guests");
});
