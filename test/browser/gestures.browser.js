// One gesture does one thing: double-clicks, double taps, held keys and input methods.
import { expect, test } from "vitest";
import { button, carried, chatBox, close, dialog, petOf, settles } from "./controls.js";
import { playing, run } from "./playing.js";
import { screenshot } from "./support.js";

/** Slow enough for the server to answer the first click before the second comes. */
const BETWEEN_CLICKS_MS = 200;
const SCROLL = "Pet_Reroll_Scroll";

async function middleOf(control) {
  await control.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await control.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * Input that carries its own times, so that a slow machine cannot turn one gesture into two. `afterFirst` is what the
 * first press should do, and the second waits for it.
 */
async function inputOf(page) {
  const devtools = await page.context().newCDPSession(page);
  const twice = (press) => async (control, afterFirst) => {
    const at = await middleOf(control);
    const start = Date.now();
    await press(at, 1, start / 1000);
    await afterFirst();
    await press(at, 2, (start + BETWEEN_CLICKS_MS) / 1000);
    // Requests are answered in order, so whatever the second press asked has been done by then.
    await run(page, "/pet list");
  };
  return {
    doubleClick: twice(async (at, clickCount, timestamp) => {
      for (const type of ["mousePressed", "mouseReleased"])
        await devtools.send("Input.dispatchMouseEvent", { type, ...at, button: "left", clickCount, timestamp });
    }),
    doubleTap: twice(async (at, _count, timestamp) => {
      await devtools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [at], timestamp });
      await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp });
    }),
    compose: (text) =>
      devtools.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length }),
    commit: (text) => devtools.send("Input.insertText", { text }),
    /** A key that the input method keeps for itself. */
    imeKey: (key) =>
      devtools.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key, code: key, windowsVirtualKeyCode: 229 }),
  };
}

async function hold(page, key, afterFirst) {
  await page.keyboard.down(key);
  await afterFirst();
  for (let repeats = 0; repeats < 3; repeats++) {
    await page.keyboard.down(key);
    await run(page, "/pet list");
  }
  await page.keyboard.up(key);
}

test("a double-click, a double tap and a held key each do one thing", async () => {
  const { server, page, errors } = await playing({ pets: ["collector/fox"], items: [`${SCROLL} 9`], hasTouch: true });
  const { doubleClick, doubleTap } = await inputOf(page);
  const fox = () => petOf(page, "collector/fox");
  const idle = () => settles(() => page.locator("[aria-busy=true]").count()).toBe(0);
  const scrolls = () => carried(server, "Ada", SCROLL);
  const spentDownTo = (count) => () => settles(scrolls).toBe(count).then(idle);

  await page.keyboard.press("p");
  const die = page.locator(".stats .dice").first();
  await doubleClick(die, spentDownTo(8));
  expect(await scrolls()).toBe(8);
  await doubleTap(die, spentDownTo(7));
  expect(await scrolls()).toBe(7);
  await die.focus();
  await hold(page, "Enter", spentDownTo(6));
  expect(await scrolls()).toBe(6);
  await screenshot(page, "three gestures, three scrolls");

  await doubleClick(button(page, "Summon"), () => button(page, "Dismiss").waitFor().then(idle));
  expect((await fox()).summoned).toBe(true);

  await button(page, "Pickup filter").click();
  const removeDirt = button(page, "Remove Dirt");
  await doubleClick(removeDirt, () => removeDirt.waitFor({ state: "detached" }).then(idle));
  expect((await fox()).filter.rules.map(({ value }) => value)).toEqual(["Sand", "Gravel", "Cobblestone"]);
  await close(page);

  const world = page.locator("#world");
  await world.evaluate((canvas) => canvas.addEventListener("pointerdown", () => (canvas.dataset.pressed = "yes")));
  for (const gesture of [doubleClick, doubleTap]) {
    await page.keyboard.press("l");
    await gesture(button(page, "Close"), () => dialog(page, "Language").waitFor({ state: "detached" }));
  }
  expect(await world.getAttribute("data-pressed")).toBeNull();
  await page.mouse.click(480, 20);
  expect(await world.getAttribute("data-pressed")).toBe("yes");

  await hold(page, "/", () => chatBox(page).waitFor());
  expect(await chatBox(page).inputValue()).toBe("/");
  await hold(page, "a", () => {});
  expect(await chatBox(page).inputValue()).toBe("/aaaa");
  await page.keyboard.press("Escape");

  // Enter is held on Drop, which asks, and does not go on to answer.
  await page.keyboard.press("i");
  await button(dialog(page, "Inventory"), "Fox").click();
  await button(page, "Drop one").focus();
  const question = dialog(page, "Drop Fox?");
  await hold(page, "Enter", () => question.waitFor());
  await screenshot(page, "drop asks first");
  expect(await carried(server, "Ada", "Pet_Egg_Fox")).toBe(1);
  await button(question, "Drop it").click();
  await question.waitFor({ state: "detached" });
  expect(await fox()).toBeUndefined();
  expect(errors).toEqual([]);
});

test("the keys of an input method neither send nor close, and a pet is found by the name that it typed", async () => {
  const { page, errors } = await playing({ pets: ["collector/fox", "collector/duck"] });
  const { compose, commit, imeKey } = await inputOf(page);
  async function typeThroughIme(reading, text) {
    await compose(reading);
    await imeKey("Escape");
    await imeKey("Enter");
    await screenshot(page, `composing ${reading}`);
    await commit(text);
    // Safari reports the key that ends a composition after its end.
    await imeKey("Enter");
  }

  await page.keyboard.press("Enter");
  await chatBox(page).waitFor();
  await typeThroughIme("nihao", "你好");
  expect(await chatBox(page).inputValue()).toBe("你好");
  await page.keyboard.press("Enter");
  await page.getByRole("log").getByText("Ada: 你好").waitFor();

  await page.keyboard.press("p");
  await button(page, "Fox, 1 owned").click();
  await button(page, "Rename").click();
  await dialog(page, "Rename Fox").waitFor();
  await typeThroughIme("binggan", "饼干");
  expect((await petOf(page, "collector/fox")).name).toBe("Fox");
  await page.keyboard.press("Enter");
  await page.getByRole("article", { name: "饼干" }).waitFor();

  await page.getByRole("searchbox").focus();
  await typeThroughIme("bing", "饼");
  const tiles = page.getByRole("toolbar", { name: "Species" }).getByRole("button");
  await settles(() => tiles.locator(".tile-name").allTextContents()).toEqual(["Fox"]);
  expect(errors).toEqual([]);
});
