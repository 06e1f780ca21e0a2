// Two players at one chest, and at one trade: each window shows what is so.
import { expect, test } from "vitest";
import { button, carried, chatBox, dialog, hudCard, petOf, settles } from "./controls.js";
import { furnish, playing, run } from "./playing.js";
import { screenshot } from "./support.js";

const UPRIGHT = { width: 390, height: 720 };
const SIDEWAYS = { width: 720, height: 340 };

const slotHolding = (player, item) =>
  player
    .heard("inventory")
    .at(-1)
    .slots.find(({ itemId }) => itemId === item)?.slot;

async function visitor(server, items) {
  const bo = await server.enter("Bo");
  await server.admin("/tp Bo 0.5 0 0.5");
  for (const item of items) await server.admin(`/give Bo ${item}`);
  await settles(() => slotHolding(bo, items.at(-1).split(" ")[0])).toBeDefined();
  return bo;
}

test("an open chest follows another player, and closes when it is out of reach", async () => {
  const { server, page, errors } = await playing({ items: ["Chest 1"], viewport: UPRIGHT, hasTouch: true });
  const bo = await visitor(server, ["Gem_Diamond 5", "Dirt 9"]);
  await (await furnish(server, page)).chest();
  const chest = dialog(page, "Chest");
  const contents = chest.getByRole("toolbar", { name: "Chest" });
  await contents.waitFor();

  await bo.do(`/chest put 2 0 0 ${slotHolding(bo, "Gem_Diamond")}`);
  await button(contents, "Diamond × 5").waitFor();
  await bo.do("/chest take 2 0 0 0");
  await bo.do(`/chest put 2 0 0 ${slotHolding(bo, "Dirt")}`);
  await button(contents, "Dirt × 9").waitFor();
  expect(await button(contents, /^Diamond/).count()).toBe(0);

  await chest.getByLabel("How many to move").fill("4");
  await button(contents, "Dirt × 9").tap();
  await button(contents, "Dirt × 5").waitFor();
  expect(await carried(server, "Ada", "Dirt")).toBe(4);
  await screenshot(page, "two at a chest");

  await server.admin("/tp Ada 20.5 0 0.5");
  await chest.waitFor({ state: "detached" });
  expect(errors).toEqual([]);
});

test("a trade waits for whoever is typing, shows every lot, and marks a cut", async () => {
  const { server, page, errors } = await playing({ items: ["Food_Bread 5"], viewport: SIDEWAYS, hasTouch: true });
  const ores = ["Coal", "Copper", "Iron", "Gold", "Emerald"].map((ore) => `Ore_${ore}`);
  const goods = [...ores, "Dirt", "Sand", "Gravel", "Mud", "Stone", "Cobblestone", "Gem_Diamond"];
  const bo = await visitor(
    server,
    goods.map((item) => `${item} 60`),
  );
  const trade = dialog(page, "Trade with Bo");

  await run(page, "/trade invite Bo");
  await button(page, "Chat").tap();
  await chatBox(page).waitFor();
  await page.keyboard.type("just a");
  await bo.do("/trade accept Ada");
  await page.getByText("Your trade with Bo is ready.").waitFor();
  await page.keyboard.type(" tick");
  await screenshot(page, "trade waits");
  await button(page, "Send").tap();
  await settles(() => bo.heard("chat").map(({ text }) => text)).toEqual(["just a tick"]);

  for (const item of goods) await bo.do(`/trade offer ${slotHolding(bo, item)}`);
  const lots = trade.getByRole("region", { name: "Bo offers" }).getByRole("listitem");
  await lots.getByText("Diamond × 60").waitFor();
  for (const quantity of [1, 2]) await bo.do(`/trade offer ${slotHolding(bo, "Gem_Diamond")} ${quantity}`);
  await trade.getByRole("alert").getByText("Diamond went from 60 to 2.").waitFor();
  expect(await lots.last().locator("mark").textContent()).toBe("Was 60");
  for (const viewport of [SIDEWAYS, UPRIGHT, { width: 1280, height: 720 }]) {
    await page.setViewportSize(viewport);
    const fold = (await trade.locator("footer").boundingBox()).y;
    const { y, height } = await lots.last().boundingBox();
    expect(y + height).toBeLessThanOrEqual(fold);
    await screenshot(page, `trade cut ${viewport.width}`);
  }

  const quantity = trade.getByLabel("How many to offer");
  const offered = () =>
    bo
      .heard("trade")
      .at(-1)
      .trade.theirs.lots.map(({ stack }) => stack.quantity);
  for (const typed of ["0", "-3", "1.5"]) {
    await quantity.fill(typed);
    await button(trade, "Bread × 5").click();
    await page.getByText("Enter a whole number from 1 up.").waitFor();
  }
  await quantity.fill("２");
  await button(trade, "Bread × 5").click();
  await settles(offered).toEqual([2]);
  expect(bo.heard("trade").filter((event) => event.trade.theirs.lots[0]?.stack.quantity === 5)).toEqual([]);
  expect(errors).toEqual([]);
});

test("the HUD stops at a cap, and the collection's tabs hold every companion that it counts", async () => {
  const files = {
    "config.json": { statCaps: { maxHealth: 5 } },
    "pet-types/collector/duck.json": { perks: ["Health"] },
  };
  const { server, page } = await playing({ pets: ["collector/duck"], files });
  await server.admin(`/petadmin max ${(await petOf(page, "collector/duck")).id}`);
  await run(page, "/pet summon duck");
  await hudCard(page, "Baby Duck").getByText("Health +5 (capped)").waitFor();

  await page.keyboard.press("c");
  const total = Number((await page.getByText(/ unlocked$/).textContent()).match(/\/ (\d+)/)[1]);
  let listed = 0;
  for (const tab of await page.getByRole("tab").all()) {
    await tab.click();
    await settles(() => tab.getAttribute("aria-selected")).toBe("true");
    listed += await page.locator(".tile").count();
  }
  expect(listed).toBe(total);
});
