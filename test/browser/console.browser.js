// An operator at the real console, with bots and players in the worlds behind it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Swarm } from "../../dist/loadtest/bots/swarm.js";
import { dataFiles, WORLD_ID } from "../../loadtest/workload.ts";
import { useServer } from "../support/server.js";
import { button, confirm, faultOf, field, goTo, openSpecies, save, settles, signIn } from "./console-support.js";
import { useBrowser } from "./support.js";

const HOSTILE = "<img src=x onerror=alert(1)>";
const BOTS = 6;
const DUCK = "pet-types/collector/duck.json";

/** The figure that a chart's or the map's legend gives for `label`. */
async function legend(page, figure, label) {
  const entry = page.getByRole("figure", { name: figure }).getByRole("listitem").filter({ hasText: label });
  return Number((await entry.locator("b").textContent()).replaceAll(",", ""));
}

/** Where the canvas has, near enough, the colour that its legend gives for `label`. */
function pixelsOf(page, figure, label) {
  return page.getByRole("figure", { name: figure }).evaluate((element, label) => {
    const entry = [...element.querySelectorAll("li")].find(({ textContent }) => textContent.includes(label));
    const color = entry.querySelector(".swatch").style.backgroundColor.match(/\d+/g).map(Number);
    const { width, height } = element.querySelector("canvas");
    const copy = new OffscreenCanvas(width, height).getContext("2d");
    copy.drawImage(element.querySelector("canvas"), 0, 0);
    const { data } = copy.getImageData(0, 0, width, height);
    const matches = (pixel) => color.every((part, index) => Math.abs(data[pixel * 4 + index] - part) < 8);
    return Array.from({ length: width * height }, (_, pixel) => pixel).filter(matches);
  }, label);
}

test("an operator watches bots on the charts and the map, and runs the server", async () => {
  const server = await useServer(dataFiles(BOTS));
  const { url, adminToken } = server;
  const swarm = new Swarm({ url, adminToken, world: WORLD_ID, owners: BOTS, scenario: "spread", ramp: 0 }, 1);
  onTestFinished(() => swarm.stop());
  swarm.play();
  const browser = await useBrowser(server);
  const page = await signIn(browser, "Ida");

  for (const figure of ["Population", "Map"]) {
    await settles(() => legend(page, figure, "Players")).toBe(BOTS);
    await settles(() => legend(page, figure, "Pets")).toBeGreaterThanOrEqual(2 * BOTS);
  }
  await settles(() => legend(page, "Traffic", "Sent")).toBeGreaterThan(0);
  for (const drawn of [
    ["Tick time by phase", "Replication"],
    ["Population", "Pets"],
    ["Map", "Pets"],
  ]) {
    await settles(async () => (await pixelsOf(page, ...drawn)).length).toBeGreaterThan(10);
  }
  // Once it is zoomed the map keeps still, so whatever moves on it is the bots' pets.
  await button(page, "Zoom out").click();
  for (let look = 0; look < 2; look++) {
    const before = await pixelsOf(page, "Map", "Pets");
    await settles(() => pixelsOf(page, "Map", "Pets")).not.toEqual(before);
  }

  const ana = await server.enter("Ana");
  await server.http("/api/admin/operations/teleport", { body: { player: "Ana", x: 0, y: ana.me.y, z: 0 } });
  await page.getByRole("link", { name: /^Sandbox/ }).click();
  await page.getByRole("img", { name: "1 player, seen from above" }).click();
  await page.getByRole("heading", { name: "Ana" }).waitFor();
  await goTo(page, "Worlds");
  await button(page, "Broadcast…").click();
  await field(page, "Notice").fill("Back in five");
  await confirm(page, "Send");
  await settles(() => ana.heard("notice")).toContainEqual({ type: "notice", text: "Back in five" });

  await button(page, "Drain…").click();
  await confirm(page, "Drain");
  await page.getByText("The server is draining").waitFor();
  expect((await server.http("/readyz")).status).toBe(503);
  await button(page, "Stop draining").click();
  await settles(async () => (await server.http("/readyz")).status).toBe(200);

  await goTo(page, "Switches");
  await field(page, "Mounts").uncheck();
  await save(page);
  await goTo(page, "Worlds");
  await page.getByText("Modules that are off: mount").waitFor();

  // Polls are held back: one that crossed the sign-out would rightly be refused, which the browser logs as an error.
  await page.route(/\/api\/admin\/(?!session)/, () => {});
  await page.reload();
  await button(page, "Sign out").click();
  await field(page, "Operator token").waitFor();
  expect(await page.context().cookies()).toEqual([]);
  expect(browser.errors).toEqual([]);
});

test("an operator makes a pet and restores its egg, and hostile names stay text", async () => {
  const server = await useServer();
  const browser = await useBrowser(server);
  const player = await server.enter(HOSTILE);
  const page = await signIn(browser, HOSTILE);
  await goTo(page, "Players and pets");
  await field(page, "Find a player").fill("onerror");
  await page.getByRole("link", { name: HOSTILE }).click();

  await button(page, "Create a pet…").click();
  await field(page, "Species").selectOption("collector/fox");
  await field(page, "Level").fill("12");
  await confirm(page, "Create");
  const fox = async () => (await server.report(HOSTILE)).pets.find(({ species }) => species === "collector/fox");
  const { id, stats } = await fox();
  await player.do(`/pet rename ${id} ${HOSTILE}`);
  const { slot } = (await server.report(HOSTILE)).inventory.find(({ itemId }) => itemId === "Pet_Egg_Fox");
  await player.do(`/drop ${slot}`);
  expect(await fox()).toBeUndefined();

  await button(page, "Refresh").click();
  const card = page.getByRole("article", { name: HOSTILE });
  await button(card, "Restore…").click();
  await confirm(page, "Replace the item");
  await button(card, "Restore…").waitFor({ state: "detached" });
  expect(await fox()).toMatchObject({ id, stats, level: 12, name: HOSTILE });

  const injected = () => page.locator('img[src="x"]').count();
  await button(card, "History").click();
  await page
    .getByRole("row", { name: /Restored/ })
    .getByText(`operator:${HOSTILE}`)
    .waitFor();
  expect(await injected()).toBe(0);
  await confirm(page, "Close");
  await goTo(page, "Audit log");
  await page
    .getByRole("row", { name: /Restore pet/ })
    .getByRole("link", { name: HOSTILE })
    .waitFor();
  expect(await injected()).toBe(0);
  expect(browser.errors).toEqual([]);
});

test("two operators edit a species, and the running world changes", async () => {
  const written = '{\n  "defaultScale": 1 // as hatched\n}\n';
  const server = await useServer({ [DUCK]: written });
  const onDisk = () => readFileSync(join(server.dataDir, DUCK), "utf8");
  const browser = await useBrowser(server);
  const ana = await server.enter("Ana");
  await ana.do("/use 0");
  await ana.do("/pet summon duck");
  const duck = () => [...ana.room.state.pets.values()][0];
  await settles(() => duck()?.scale).toBe(1);
  const [ida, joe] = [await signIn(browser, "Ida"), await signIn(browser, "Joe")];
  for (const page of [ida, joe]) await openSpecies(page, /^Baby Duck/);

  await field(ida, "Fortune").check();
  await button(ida, "Discard").waitFor();
  await field(ida, "Fortune").uncheck();
  await button(ida, "Discard").waitFor({ state: "detached" });

  await field(ida, "Default scale").fill("-3");
  await button(ida, "Save and apply").click();
  expect(await faultOf(field(ida, "Default scale"))).toContain("defaultScale");
  expect(onDisk()).toBe(written);
  await field(ida, "Default scale").fill("2");
  await save(ida);
  await settles(() => duck().scale).toBe(2);
  expect(onDisk()).toBe(written.replace("1", "2"));

  await field(joe, "Display name").fill(HOSTILE);
  await button(joe, "Save and apply").click();
  await joe.getByText(/someone changed .* \(defaultScale\)/).waitFor();
  expect(onDisk()).toBe(written.replace("1", "2"));
  await button(joe, "Put mine on top").click();
  await save(joe);
  await joe.getByRole("heading", { name: HOSTILE }).waitFor();
  expect(onDisk()).toBe(`{\n  "defaultScale": 2, // as hatched\n  "displayName": "${HOSTILE}"\n}\n`);
  expect(browser.errors).toEqual([]);
});

test("an operator gives a species an action, is shown its fault, and a pet that is out then runs it", async () => {
  const server = await useServer();
  const browser = await useBrowser(server);
  const ana = await server.enter("Ana");
  await ana.do("/use 0");
  await ana.do("/pet summon duck");
  const page = await signIn(browser, "Ida");
  await openSpecies(page, /^Baby Duck/);
  await page.getByText("Scripted actions").click();
  await field(page, "Add to Actions").fill("Quack");
  await page.keyboard.press("Enter");
  const quack = page.getByRole("group", { name: "Quack" });
  await field(quack, "Event").fill("TIMER");
  await field(quack, "Rewards").fill("[CHANCE] MESSAGE -> Quack\n[CHANCE] MESAGE -> Quack, %player%");
  await button(page, "Save and apply").click();
  expect(await faultOf(field(quack, "Rewards"))).toMatch(/^Line 2: .*MESAGE/);

  await field(quack, "Rewards").fill("[CHANCE] MESSAGE -> Quack, %player%");
  await save(page);
  await settles(() => JSON.stringify(ana.events)).toContain("Quack, Ana");
  expect(browser.errors).toEqual([]);
});

test("every other editor saves what it shows", async () => {
  const server = await useServer();
  const browser = await useBrowser(server);
  const page = await signIn(browser, "Ida");
  const saved = async (file) => {
    await save(page);
    return JSON.parse(readFileSync(join(server.dataDir, file), "utf8"));
  };

  await goTo(page, "Companion bonuses");
  await field(page, "Bee: Mining Speed").fill("8");
  expect(await saved("pet-types/companion/bee.json")).toEqual({ bonuses: { miningSpeed: 8 } });

  await goTo(page, "Acquisition");
  await field(page, "Allay: drop chance").fill("12.5");
  expect(await saved("acquisition.json")).toEqual({ companions: { allay: { chance: 0.125 } } });

  await goTo(page, "Egg drops");
  await page.getByRole("link", { name: /^Zombie/ }).click();
  await page.getByRole("heading", { name: "Zombie" }).waitFor();
  await button(page, "Add an item").first().click();
  await field(page, "New item: item").fill("Pet_Egg_Fox");
  const { Container } = await saved("loot-tables/zombie.json");
  expect(Container.Containers.at(-1)).toEqual({ Type: "Single", Weight: 1, Item: { ItemId: "Pet_Egg_Fox" } });

  await goTo(page, "Loot Luck blacklist");
  const { items } = (await server.http("/api/catalog")).body;
  await page.getByRole("checkbox", { name: "Ores" }).check();
  const ores = items.filter(({ id }) => id.startsWith("Ore_")).length;
  await page.getByRole("heading", { name: `${ores} of ${items.length} items blacklisted` }).waitFor();
  expect(await saved("loot_luck_blacklist.json")).toEqual({ patterns: ["Ore_*"] });

  await goTo(page, "Roles");
  await field(page, "Name a new role").fill("warden");
  await button(page, "Add").click();
  await field(page, "warden has admin.kick").check();
  expect(await saved("config.json")).toEqual({ roles: { warden: ["admin.kick"] } });

  await goTo(page, "Species");
  await button(page, "New species…").click();
  await field(page, "Short name").fill("ember_pup");
  await confirm(page, "Start editing");
  await page.getByText("Not saved yet").waitFor();
  await field(page, "Rarity").selectOption("epic");
  expect(await saved("pet-types/collector/ember_pup.json")).toEqual({ rarity: "epic" });
  expect(browser.errors).toEqual([]);
});
