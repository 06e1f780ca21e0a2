import { expect, test } from "vitest";
import { succeeded, useServer } from "../support/server.js";
import { button, confirm, field, settles, signIn } from "./console-support.js";
import { read, screenshot, useBrowser, waitFor } from "./support.js";

const FILES = { "worlds/sandbox.json": { maxCopies: 3 } };
const openInstance = async (server, players) =>
  succeeded((await server.http("/api/admin/operations/openInstance", { body: { world: "end", players } })).body)
    .instance.id;

test("the page shows which copy it is in, and goes to a copy, a friend or an instance", async () => {
  const server = await useServer(FILES);
  const browser = await useBrowser(server);
  await server.joinWith(await server.guest("Wes"), { world: "sandbox", copy: 3 });
  const { token } = await server.guest("Ada");
  const page = await browser.open("/?friend=Wes&fps=0.1", { token, viewport: { width: 800, height: 540 } });
  await button(page, /^Worlds ?Copy 3$/).click();
  await screenshot(page, "copies");
  expect(page.url()).not.toContain("friend");
  await field(page, "Copy of this world (1 to 3)").last().fill("2");
  await page.keyboard.press("Enter");
  await button(page, /^Worlds ?Copy 2$/).click();

  // Its letters are also keys that walk, drop and use.
  const before = await read(page, ({ game }) => [game.predicted.z, game.me.inventory.length]);
  await field(page, "Join a friend, by name").last().pressSequentially("wqe d");
  await page.keyboard.press("Enter");
  await page.getByText("wqe d is not in a world that you can join.").waitFor();
  expect(await read(page, ({ game }) => [game.predicted.z, game.me.inventory.length])).toEqual(before);

  const instance = await openInstance(server, ["Ada"]);
  await page.goto(`${server.url}/?${new URLSearchParams({ instance, fps: 0.1 })}`);
  await button(page, /^Worlds ?Private instance$/).waitFor();
  await server.admin(`/petadmin endinstance ${instance}`);
  await page.getByText("The private instance has ended.", { exact: true }).waitFor();
  await waitFor(page, ({ game }) => game.copy === 1);
  expect(page.url()).not.toContain("instance");
  expect(browser.errors.filter((error) => !error.includes("404"))).toEqual([]);
});

test("the console has a card for each copy and one for a world's instances, which it can end", async () => {
  const server = await useServer(FILES);
  const ana = await server.joinWith(await server.guest("Ana"), { world: "sandbox", copy: 2 });
  await server.joinWith(await server.guest("Ben"), { world: "sandbox", copy: 2 });
  const ids = [await openInstance(server, ["Ana", "Ben"]), await openInstance(server, ["Ben"])];
  await server.joinWith(ana, { instance: ids[0] });
  const browser = await useBrowser(server);
  const page = await signIn(browser, "Ida");
  await page.getByRole("link", { name: /^Sandbox \(copy 2\)/ }).click();
  await page.getByRole("link", { name: /\(instances\)/ }).click();
  const rows = page.getByRole("region", { name: "Private instances" }).getByRole("row");
  await settles(() => rows.allTextContents()).toEqual([
    expect.stringContaining("Ana, Ben (away)"),
    expect.stringContaining(ids[1]),
  ]);
  await screenshot(page, "console instances");
  await button(rows.first(), "End…").click();
  await confirm(page, "End");
  await settles(() => rows.allTextContents()).toEqual([expect.stringContaining(ids[1])]);
  expect(browser.errors.filter((error) => !error.includes("401"))).toEqual([]);
});
