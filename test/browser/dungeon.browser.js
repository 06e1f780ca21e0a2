// The example, played by two newcomers with nothing but its buttons and keys.
import { expect, test } from "vitest";
import { useDungeon } from "../support/dungeon.js";
import { screenshot, useBrowser } from "./support.js";

const press = (page, row, button) =>
  page.locator(".row", { hasText: row }).getByRole("button", { name: button, exact: true }).click();
const shows = (page, text) => page.locator("main").getByText(text).first().waitFor();
/** `look` is given the page's `window.dungeon`, and its own hero. */
const until = (page, look) =>
  page.waitForFunction(`(${look})(dungeon, dungeon.room.state.heroes.get(dungeon.room.sessionId))`, undefined, {
    polling: 30,
  });

test("two players hatch, see pets fetch and fight, ride, buy an egg and trade it", async () => {
  const dungeon = await useDungeon();
  const { open, errors } = await useBrowser(dungeon);
  async function enter(name) {
    const page = await open("/", { viewport: { width: 1000, height: 600 } });
    await page.getByLabel("Your name").fill(name);
    await page.keyboard.press("Enter");
    await shows(page, "Hatch what is in your bag");
    return page;
  }
  const [ada, ben] = [await enter("Ada"), await enter("Ben")];
  await screenshot(ada, "dungeon-start");

  for (const pet of ["Duck", "Hound", "Horse"]) await press(ada, pet, "Hatch");
  await press(ada, "Duck", "Summon");
  await shows(ada, /Coins [1-9]/);
  await press(ada, "Hound", "Summon");
  await press(ada, "Horse", "Ride");
  await until(
    ben,
    ({ room }) => room.state.pets.size === 3 && [...room.state.heroes.values()].some((hero) => hero.mount),
  );

  await ada.keyboard.down("KeyD");
  await until(ada, (_, hero) => hero.x > 300);
  await ada.keyboard.up("KeyD");
  await until(ada, ({ room }) => [...room.state.monsters.values()].some((each) => each.health < each.maxHealth));
  await screenshot(ada, "dungeon-fight");
  await until(ada, ({ pets }) => [...pets.me.pets.values()].some((pet) => pet.kills > 0));
  await ada.keyboard.down("KeyA");
  await until(ada, (_, hero) => hero.x < 200);
  await ada.keyboard.up("KeyA");

  await press(ada, "Coins", "Egg for 10");
  await shows(ada, "There is a new egg");
  await press(ada, "Ben", "Invite");
  await press(ben, "Ada", "Accept");
  await press(ada, /Fox|Cat|Bunny|Penguin/, "Offer");
  await shows(ben, /Ada gives 1 ×/);
  await screenshot(ben, "dungeon-trade");
  await press(ben, "A deal?", "Confirm");
  await shows(ada, "Ben gives nothing ✓");
  await press(ada, "A deal?", "Confirm");
  await shows(ben, "The trade is done.");
  await press(ben, /Fox|Cat|Bunny|Penguin/, "Hatch");
  await shows(ben, /(Fox|Cat|Bunny|Penguin) · level 1/);
  expect(await ada.evaluate("dungeon.pets.me.inventory.length")).toBe(3);
  expect(errors).toEqual([]);
  expect(dungeon.output()).not.toMatch(/error/i);
});
