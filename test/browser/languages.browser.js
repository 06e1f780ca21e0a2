import { expect, test } from "vitest";
import { useServer } from "../support/server.js";
import { button, close, dialog } from "./controls.js";
import { useBrowser, waitFor } from "./support.js";

test("the page follows the browser's language, then /kslang, with the data folder's messages", async () => {
  const server = await useServer({ "locales/pl/mine.yml": "ui.window.inventory: Tobołek" });
  const { visit, errors } = await useBrowser(server);
  const page = await visit({ locale: "de-AT", viewport: { width: 800, height: 450 }, fps: 1 });
  await page.getByLabel("Wie sollen wir dich nennen?").fill("Ada");
  await button(page, "Spielen").click();
  await waitFor(page, () => true);
  await page.keyboard.press("i");
  await button(dialog(page, "Inventar"), "Ei: Entenküken").waitFor();
  await close(page);

  await page.keyboard.press("Enter");
  await page.getByRole("combobox", { name: "Nachricht oder Befehl" }).fill("/kslang pl");
  await page.keyboard.press("Enter");
  await page.getByText("Twój język to teraz Polski.").waitFor();

  // The choice outlasts the page, whose browser still asks for German.
  await page.reload();
  await waitFor(page, () => document.documentElement.lang === "pl");
  await page.keyboard.press("i");
  await button(dialog(page, "Tobołek"), "Jajo: Kaczątko").waitFor();

  await server.admin("/petadmin kick Ada");
  await page.getByRole("alert").getByText("Administrator wyrzucił cię ze świata.").waitFor();
  expect(errors).toEqual([]);
});
