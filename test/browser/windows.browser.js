// The windows in the real page.
import { expect, test } from "vitest";
import { button, carried, chatBox, close, dialog, HOSTILE, hud, hudCard, petOf, say, settles } from "./controls.js";
import { furnish, playing, run, slotOf } from "./playing.js";
import { read, screenshot, waitFor } from "./support.js";

const WIDE = { width: 1280, height: 720 };
const PHONES = [
  { width: 360, height: 640 },
  { width: 390, height: 720 },
  { width: 720, height: 340 },
];

const hasFocus = (control) => control.evaluate((element) => element === document.activeElement);

async function tabTo(page, control) {
  for (let presses = 0; presses < 40; presses++) {
    if (await hasFocus(control)) return;
    await page.keyboard.press("Tab");
  }
  throw new Error(`Tab never reaches ${control}`);
}

async function pressByKeyboard(page, control) {
  await tabTo(page, control);
  await page.keyboard.press("Enter");
}

test("the keyboard alone summons, renames, rerolls, filters, moves items and completes commands", async () => {
  const { server, page, errors } = await playing({
    pets: ["collector/duck", "collector/fox"],
    items: ["Pet_Reroll_All_Scroll 1"],
  });
  const { keyboard } = page;

  await keyboard.press("p");
  const compendium = dialog(page, "Pet compendium");
  await tabTo(page, button(compendium, "All"));
  await keyboard.press("ArrowRight");
  await keyboard.press("Enter");
  const tiles = compendium.getByRole("toolbar", { name: "Species" }).getByRole("button");
  await settles(() => tiles.count()).toBe(2);
  await keyboard.press("Tab");
  await keyboard.press("End");
  await keyboard.press("Enter");
  await compendium.getByRole("article", { name: "Fox" }).waitFor();

  await tabTo(page, compendium.getByRole("application"));
  const picture = () => compendium.locator("canvas").evaluate((canvas) => canvas.width !== 300 && canvas.toDataURL());
  await settles(picture).toBeTruthy();
  for (const key of ["ArrowRight", "+"]) {
    const before = await picture();
    await keyboard.press(key);
    await settles(async () => (await picture()) !== before).toBe(true);
  }

  await pressByKeyboard(page, button(compendium, "Summon"));
  await hudCard(page, "Fox").waitFor();
  await pressByKeyboard(page, button(compendium, "Rename"));
  await dialog(page, "Rename Fox").waitFor();
  // Each of these letters opens a window when it is not typed into a field.
  await keyboard.type("Pitch\n");
  await hudCard(page, "Pitch").waitFor();
  await settles(() => hasFocus(button(compendium, "Rename"))).toBe(true);

  await tabTo(page, button(compendium, "Reroll all"));
  await page.getByRole("tooltip").getByText("You have 1.").waitFor();
  await keyboard.press("Enter");
  const scroll = dialog(page, "Pet Reroll All Scroll");
  await scroll.waitFor();
  expect(await carried(server, "Ada", "Pet_Reroll_All_Scroll")).toBe(1);
  await pressByKeyboard(page, button(scroll, "Reroll all"));
  await settles(() => carried(server, "Ada", "Pet_Reroll_All_Scroll")).toBe(0);
  await keyboard.press("Escape");

  // Four default rules and nine more are one too many for a page.
  await pressByKeyboard(page, button(compendium, "Pickup filter"));
  const filter = dialog(page, "Pickup filter of Pitch");
  await tabTo(page, filter.getByLabel(/^Custom rule/));
  for (let rule = 1; rule <= 9; rule++) {
    await keyboard.type(`r${rule}\n`);
    await settles(() => filter.getByLabel(/^Custom rule/).inputValue()).toBe("");
  }
  await filter.getByText("Page 1 of 2").waitFor();
  await pressByKeyboard(page, button(filter, "Next page"));
  await pressByKeyboard(page, button(filter, "Remove r9"));
  await filter.getByText("Page 1 of 1").waitFor();
  await close(page);

  await keyboard.press("i");
  await tabTo(page, button(dialog(page, "Inventory"), "Baby Duck Egg"));
  await keyboard.press("9");
  await waitFor(page, ({ game }) =>
    game.me.inventory.some(({ slot, itemId }) => slot === 8 && itemId === "Pet_Egg_Duck"),
  );
  await close(page);

  await keyboard.press("/");
  await chatBox(page).waitFor();
  await keyboard.type("pet dism");
  await page.getByRole("option", { name: /^\/pet dismiss/ }).waitFor();
  await keyboard.press("Tab");
  await keyboard.press("Enter");
  await hud(page).waitFor({ state: "detached" });
  await say(page, "/help");
  await button(page.getByRole("log"), "/pet summon <pet>").waitFor();
  expect(await button(page.getByRole("log"), /^\/give/).count()).toBe(0);
  expect(errors).toEqual([]);
});

test("every window labels its controls, shows names as text, and fits a desktop and a phone", async () => {
  const { server, page, errors } = await playing({
    pets: ["collector/dragon", "companion/bee"],
    items: ["Chest 1", "Pet_Refine_Scroll 1"],
    viewport: WIDE,
    hasTouch: true,
  });
  const stranger = await server.enter(HOSTILE);
  await server.admin(`/petadmin max ${(await petOf(page, "collector/dragon")).id}`);
  await run(page, `/pet rename dragon ${HOSTILE}`);
  await run(page, "/pet summon dragon");
  await run(page, `/pet filter add name "${HOSTILE}"`);
  await stranger.do(`/say ${HOSTILE}`);
  await page.getByRole("log").getByText(`${HOSTILE}: ${HOSTILE}`).waitFor();

  const key = (letter) => () => page.keyboard.press(letter);
  const fromCard = (name) => async () => {
    await page.keyboard.press("p");
    await button(page, name).tap();
  };
  const { chest, trader } = await furnish(server, page);
  const scroll = await slotOf(page, "Pet_Refine_Scroll");
  const egg = await read(page, ({ game }) => game.me.inventory.find(({ petId }) => petId).slot);
  const windows = [
    ["Pet compendium", key("p")],
    [HOSTILE, key("k")],
    [`Pickup filter of ${HOSTILE}`, fromCard("Pickup filter")],
    [`Rename ${HOSTILE}`, fromCard("Rename")],
    [`Transfer ${HOSTILE}`, fromCard("Transfer")],
    [`History of ${HOSTILE}`, fromCard("History")],
    [`Delete ${HOSTILE}?`, fromCard("Delete")],
    ["Pet Stat Refine Scroll", () => read(page, ({ ui }, slot) => ui.useSlot(slot), scroll)],
    [`Drop ${HOSTILE}?`, () => read(page, ({ ui }, slot) => ui.drop(slot, true), egg)],
    ["Companion collection", key("c")],
    ["Inventory", key("i")],
    ["Crafting", key("r")],
    ["HUD settings", key("h")],
    ["Language", key("l")],
    ["Chest", chest],
    ["Wandering trader", trader],
    ["Trade", key("t")],
    [
      `Trade with ${HOSTILE}`,
      async () => {
        await stranger.do("/trade invite Ada");
        await button(page, "Accept").click();
        await button(page, "Offer Bee").click();
      },
    ],
  ];

  const faults = [];
  for (const [title, open] of windows) {
    await open();
    const frame = dialog(page, title);
    const outline = await frame.ariaSnapshot();
    const unnamed = /- (button|textbox|searchbox|combobox|slider|spinbutton|checkbox|tab|progressbar)( \[|:|$).*/gm;
    for (const [line] of outline.matchAll(unnamed)) faults.push(`${title}: no label on ${line}`);
    for (const [key] of outline.matchAll(/\bui\.\w+\S*/g)) faults.push(`${title}: no message for ${key}`);
    if ((await page.locator('img[src="x"]').count()) > 0) faults.push(`${title}: a name became markup`);
    for (const viewport of [...PHONES, WIDE]) {
      await page.setViewportSize(viewport);
      for (const part of await frame.evaluate(overflowing)) faults.push(`${title} at ${viewport.width}: ${part}`);
      await screenshot(page, `${viewport.width} ${title}`);
    }
    await close(page);
  }
  expect(faults).toEqual([]);
  expect(errors).toEqual([]);
});

/** In the page: the frame if it leaves the screen, and whatever leaves the frame sideways. A row of tabs may scroll. */
function overflowing(frame) {
  const { left, right, top, bottom } = frame.getBoundingClientRect();
  if (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight) return ["the frame"];
  return [...frame.querySelectorAll("*")]
    .filter((part) => part.getBoundingClientRect().right > right && !part.closest("[role=tab]"))
    .map((part) => `${part.tagName}.${part.getAttribute("class")}`);
}

test("the HUD follows the server's default until it is changed, and is then remembered", async () => {
  const files = { "config.json": { hudPosition: "bottom_right" } };
  const { page, errors } = await playing({ pets: ["collector/duck"], files, viewport: WIDE });
  const settings = dialog(page, "HUD settings");
  async function reload() {
    await page.reload();
    await waitFor(page, ({ game }) => game.me.pets.size > 0);
    if (!(await petOf(page, "collector/duck")).summoned) await run(page, "/pet summon duck");
    await page.keyboard.press("h");
    await settings.waitFor();
  }

  await run(page, "/pet summon duck");
  const first = await hud(page).boundingBox();
  expect([first.x > WIDE.width / 2, first.y > WIDE.height / 2]).toEqual([true, true]);
  await say(page, "/sppethud");
  await settings.getByLabel("HUD position").selectOption("Top left");
  await settings.getByLabel("Layout").selectOption("Horizontal");
  await settings.getByLabel("Left to right").fill("20");
  await settings.getByLabel("Scale").fill("150");
  await settings.getByLabel("Opacity").fill("40");
  const changed = await hud(page).boundingBox();
  expect(changed.width).toBeCloseTo(1.5 * first.width, 0);
  expect([changed.x < WIDE.width / 4, changed.y < 20]).toEqual([true, true]);

  await reload();
  expect(await hud(page).boundingBox()).toEqual(changed);
  expect(await hud(page).evaluate((cards) => getComputedStyle(cards).opacity)).toBe("0.4");
  expect(await settings.getByLabel("Layout").inputValue()).toBe("horizontal");
  await settings.getByLabel("Show the pet HUD").uncheck();
  await reload();
  expect(await hud(page).count()).toBe(0);
  await button(settings, "Reset").click();
  expect(await hud(page).boundingBox()).toEqual(first);
  expect(errors).toEqual([]);
});

test("a player stores, crafts, buys, revives, transfers and deletes through the windows", async () => {
  // It sees too little to go for Ada, and fells whatever strikes it.
  const ogre = { temper: "hostile", health: 100_000, speed: 0.001, sightRange: 1, attack: { damage: 5000, range: 4 } };
  const { server, page, errors } = await playing({
    pets: ["combat/bear", "collector/fox", "collector/cat"],
    items: ["Chest 1", "Wood_Log 3", "Gem_Emerald 1"],
    files: { "config.json": { combatBalance: { mortality: true } }, "mobs/ogre.json": { ogre } },
  });
  const has = (item) => settles(() => carried(server, "Ada", item));
  const open = await furnish(server, page);

  await open.chest();
  const chest = dialog(page, "Chest");
  await button(chest, "Log × 3").click({ modifiers: ["Shift"] });
  await button(chest.getByRole("toolbar", { name: "Chest" }), "Log").waitFor();
  await has("Wood_Log").toBe(2);
  await button(chest, "Take all").click();
  await has("Wood_Log").toBe(3);

  await page.keyboard.press("r");
  await button(page, "3 times").click();
  await has("Wood_Planks").toBe(12);
  await open.trader();
  await button(page, /^Buy /).first().click();
  await has("Gem_Emerald").toBe(0);
  await close(page);

  await run(page, "/combatpet summon bear");
  await hudCard(page, "Bear").getByRole("progressbar", { name: "Health" }).waitFor();
  await run(page, "/combatpet stance guard");
  await server.admin("/spawn mob sandbox ogre -7 0 0");
  await hudCard(page, "Bear")
    .getByText(/^Recovering: 1[45]:\d\d$/)
    .waitFor();
  await say(page, "/cpet");
  expect(await button(page, "Revive").isDisabled()).toBe(true);
  await server.admin("/give Ada Battle_Revival_Scroll 1");
  await button(page, "Revive").click();
  await settles(async () => (await petOf(page, "combat/bear")).recoversAt).toBeUndefined();
  await has("Battle_Revival_Scroll").toBe(0);

  const bo = await server.enter("Bo");
  await page.getByRole("tab", { name: /^Collector pets/ }).click();
  await button(page, "Fox, 1 owned").click();
  await button(page, "Transfer").click();
  await page.getByLabel("Player's name").fill("Bo");
  await page.keyboard.press("Enter");
  await settles(() => bo.heard("pet").map(({ pet }) => pet.species)).toContain("collector/fox");
  await button(page, "Cat, 1 owned").click();
  await button(page, "Delete").click();
  await button(page, "Delete for good").click();
  await button(page, "Cat, missing").waitFor();
  await has("Pet_Egg_Cat").toBe(0);
  expect(errors).toEqual([]);
});
