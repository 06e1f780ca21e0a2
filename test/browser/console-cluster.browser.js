// Two operators at the console of a game of two processes, behind the shipped TLS proxy.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { player } from "../cluster/game.js";
import { gameBehindProxy } from "../cluster/proxy.js";
import { startPostgres } from "../cluster/services.js";
import { succeeded } from "../support/server.js";
import { button, confirm, field, goTo, save, settles, signIn, signInOn } from "./console-support.js";
import { screenshot, useBrowser } from "./support.js";

test("the console runs a game of two processes through the TLS proxy, and a sign-out holds in both", async () => {
  const postgres = await startPostgres();
  onTestFinished(() => postgres.remove());
  const { one, two, front, dataDir } = await gameBehindProxy(postgres);
  const browser = await useBrowser(front);
  const ana = await player(front, "Ana", "overworld");
  await player(front, "Ben", "sandbox");
  const [ida, joe] = [await signIn(browser, "Ida"), await signIn(browser, "Joe")];
  await ida.getByRole("link", { name: /^Sandbox.*process\/one/ }).waitFor();
  await ida.getByRole("link", { name: /^Overworld.*process\/two/ }).waitFor();
  await screenshot(ida, "console cluster");

  for (const [page, pick] of [
    [ida, "Ores"],
    [joe, "Gems"],
  ]) {
    await goTo(page, "Loot Luck blacklist");
    await page.getByRole("checkbox", { name: pick }).check();
  }
  await save(ida);
  await button(joe, "Save and apply").click();
  await button(joe, "Put mine on top").click();
  await save(joe);
  const patterns = ["Ore_*", "Gem_*"];
  expect(JSON.parse(readFileSync(join(dataDir, "loot_luck_blacklist.json"), "utf8"))).toEqual({ patterns });
  for (const each of [one, two]) {
    expect((await each.admin("/petadmin lootluck")).patterns.map(({ pattern }) => pattern)).toEqual(patterns);
  }

  for (const [page, weight, item] of [
    [ida, "71", "Dirt"],
    [joe, "72", "Sand"],
  ]) {
    await goTo(page, "Egg drops");
    await page.getByRole("link", { name: /^Bee/ }).click();
    await page.getByRole("heading", { name: "Bee" }).waitFor();
    await field(page, "Food_Honey: weight").fill(weight);
    await button(page, "Add an item").first().click();
    await field(page, "New item: item").fill(item);
  }
  await save(ida);
  await button(joe, "Save and apply").click();
  await joe.getByText(/Food_Honey.*their 71 becomes 72/).waitFor();
  await screenshot(joe, "console clash");
  await button(joe, "Put mine on top").click();
  await save(joe);
  expect(readFileSync(join(dataDir, "loot-tables/bee.json"), "utf8")).toMatch(/72.*Dirt.*Sand/s);

  const { pet } = await front.admin("/petadmin give Ana fox 9");
  succeeded(await ana.rename({ pet: pet.id, name: "Rusty" }));
  succeeded(await ana.transfer({ pet: pet.id, to: "Ben" }));
  await goTo(ida, "Players and pets");
  await field(ida, "Find a player").fill("rust");
  await ida.getByRole("link", { name: /Rusty.*Ben's/ }).click();
  await ida.getByRole("article", { name: "Rusty" }).waitFor();
  await ida.getByRole("link", { name: "collector/fox" }).click();
  await field(ida, "Max level").fill("5");
  await button(ida, "Save and apply").click();
  await ida.getByText(/1 player \(Ben\): above the new maximum of 5/).waitFor();
  await confirm(ida, "Cancel");
  expect(browser.errors).toEqual([]);

  const [{ name, value, secure }] = await ida.context().cookies();
  const statuses = () =>
    Promise.all(
      [one, two].map(async ({ url }) => {
        const headers = { cookie: `${name}=${value}`, origin: url };
        return (await fetch(`${url}/api/admin/operations/undrain`, { method: "POST", headers })).status;
      }),
    );
  expect([secure, await statuses()]).toEqual([true, [200, 200]]);
  const tab = await ida.context().newPage();
  await tab.goto(`${front.url}/console/`);
  await button(tab, "Broadcast…").click();
  await button(ida, "Sign out").click();
  await signInOn(ida, "Kim");
  expect(await statuses()).toEqual([401, 401]);
  await settles(() => field(ida, "Max level").inputValue()).not.toBe("5");
  await tab.getByText("Kim", { exact: true }).waitFor();
  expect([await button(ida, "Discard").count(), await tab.getByRole("dialog").count()]).toEqual([0, 0]);
});
