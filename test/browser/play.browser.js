// Two players at the real page. The operator hands out items; everything else is done with the keyboard and mouse.
import { expect, test } from "vitest";
import { useServer } from "../support/server.js";
import { button, carried, close, dialog, HOSTILE, hudCard, petOf, say, settles } from "./controls.js";
import { read, useBrowser, waitFor } from "./support.js";

const VIEWPORT = { width: 800, height: 450 };

async function hatch(page, item) {
  const before = await read(page, ({ game }) => game.me.pets.size);
  await page.keyboard.press("i");
  const inventory = dialog(page, "Inventory");
  await button(inventory, item).click();
  await button(inventory, "Hatch").click();
  await waitFor(page, ({ game }, before) => game.me.pets.size > before, before);
  await close(page);
}

test("two players hatch, fetch, filter, reroll, fight, ride, unlock and trade", async () => {
  const server = await useServer();
  const { enter, errors } = await useBrowser(server);
  const ada = await enter("Ada", { viewport: VIEWPORT, fps: 1 });
  const near = async (blocks) => {
    const { x, y, z } = await read(ada, ({ game }) => ({ ...game.predicted }));
    return `${x + blocks} ${y} ${z}`;
  };

  // Hatch, summon and name the duck.
  const announced = ada.getByText("New pet discovered!").waitFor({ state: "attached" });
  await hatch(ada, "Baby Duck Egg");
  await announced;
  await say(ada, "/kspet");
  const compendium = dialog(ada, "Pet compendium");
  await button(compendium, "Summon").click();
  await button(compendium, "Rename").click();
  await ada.getByLabel("New name").fill(HOSTILE);
  await ada.keyboard.press("Enter");
  await hudCard(ada, HOSTILE).waitFor();

  // Filter: of two drops, the duck fetches the one that its whitelist names, although the other is nearer.
  await button(compendium, "Pickup filter").click();
  const filter = dialog(ada, /^Pickup filter of/);
  await button(filter, "Ores only").click();
  await button(filter, "Remove Ore_").waitFor();
  expect((await petOf(ada, "collector/duck")).filter.mode).toBe("whitelist");
  await server.admin(`/spawn drop sandbox Ingredient_Bone 2 ${await near(5)}`);
  await server.admin(`/spawn drop sandbox Ore_Iron 3 ${await near(8)}`);
  await settles(() => carried(server, "Ada", "Ore_Iron")).toBeGreaterThanOrEqual(3);
  expect(await carried(server, "Ada", "Ingredient_Bone")).toBe(0);
  await filter.getByLabel(/^Custom rule/).fill("*Bone");
  await ada.keyboard.press("Enter");
  await settles(() => carried(server, "Ada", "Ingredient_Bone")).toBeGreaterThanOrEqual(2);
  await hudCard(ada, HOSTILE)
    .getByText(/items collected/)
    .waitFor();
  await button(filter, "Back").click();

  // Reroll: the die is grey without a scroll, and spends the one that comes.
  const die = button(compendium, /^Reroll (?!all)/);
  expect(await die.isDisabled()).toBe(true);
  const rolled = (await petOf(ada, "collector/duck")).stats;
  await server.admin("/give Ada Pet_Reroll_Scroll 1");
  await die.click();
  await settles(async () => (await petOf(ada, "collector/duck")).stats).not.toEqual(rolled);
  expect(await carried(server, "Ada", "Pet_Reroll_Scroll")).toBe(0);
  await button(compendium, "History").click();
  await dialog(ada, /^History of/)
    .getByText("Stats rerolled")
    .waitFor();
  await close(ada);

  // Fight: on guard, the hound kills a zombie that comes near.
  await hatch(ada, /Hound Rune/);
  const hound = await petOf(ada, "combat/hound");
  await server.admin(`/petadmin level ${hound.id} 30`);
  await say(ada, "/cpet");
  await button(compendium, "Summon").click();
  await compendium.getByLabel("Stance").selectOption("Guard");
  await close(ada);
  await server.admin(`/spawn mob sandbox zombie ${await near(6)}`);
  await hudCard(ada, hound.name).getByText("1 kill").waitFor();

  // Unlock: the search finds a companion of another section, and its fragments unlock it.
  await server.admin("/give Ada Pet_Fragment_Shulker 37");
  const { required } = await read(
    ada,
    ({ catalog }) => catalog.species.find(({ id }) => id === "companion/shulker").fragment,
  );
  await ada.keyboard.press("c");
  const collection = dialog(ada, "Companion collection");
  await collection.getByRole("searchbox").fill("shulk");
  await button(collection, `Shulker 37 / ${required}`).click();
  expect(await button(collection, "Unlock").isDisabled()).toBe(true);
  await server.admin(`/give Ada Pet_Fragment_Shulker ${required - 37}`);
  await button(collection, "Unlock").click();
  await collection.getByText(/^1 \/ \d+ unlocked$/).waitFor();
  expect(await carried(server, "Ada", "Pet_Fragment_Shulker")).toBe(0);
  await close(ada);

  // Ride, in sight of a second page.
  await hatch(ada, /Horse Horn/);
  await say(ada, "/mount");
  await button(compendium, "Ride").click();
  await button(compendium, "Dismount").waitFor();
  await close(ada);
  const bo = await enter("Bo", { viewport: VIEWPORT, fps: 1 });
  const seen = await waitFor(bo, ({ view }) => {
    const drawn = [...view.figures.all.values()].map(({ key, subject: { kind, state } }) => ({ key, kind, state }));
    const rider = drawn.find(({ kind, state }) => kind === "player" && state.name === "Ada");
    const hers = drawn.filter(({ state }) => rider && state.owner === rider.key);
    const duck = hers.find(({ state }) => state.species === "collector/duck");
    const mount = hers.find(({ kind }) => kind === "mount");
    return duck && mount && { duck: duck.state.name, mount: mount.state.species };
  });
  expect(seen).toEqual({ duck: HOSTILE, mount: "mount/horse" });
  await say(ada, HOSTILE);
  await bo.getByRole("log").getByText(HOSTILE).waitFor();

  // Trade a fox with a hostile name for bread.
  await server.admin("/petadmin give Ada collector/fox");
  await server.admin("/give Bo Food_Bread 5");
  await say(ada, `/pet rename fox <b>fox</b>`);
  await ada.keyboard.press("t");
  await button(ada, "Invite Bo").click();
  await button(bo, "Accept").click();
  const [hers, his] = [dialog(ada, "Trade with Bo"), dialog(bo, "Trade with Ada")];
  await button(hers, "<b>fox</b>").click();
  await his.getByLabel("How many to offer").fill("2");
  await button(his, "Bread × 5").click();
  await his.getByRole("region", { name: "Ada offers" }).getByText("<b>fox</b>").waitFor();
  await hers.getByRole("region", { name: "Bo offers" }).getByText("Bread × 2").waitFor();
  for (const page of [ada, bo]) expect(await page.locator('img[src="x"], .summary strong b').count()).toBe(0);
  await button(hers, "Confirm trade").click();
  await button(his, "Confirm trade").click();
  await his.waitFor({ state: "detached" });
  await settles(async () => (await petOf(bo, "collector/fox"))?.name).toBe("<b>fox</b>");
  expect(await petOf(ada, "collector/fox")).toBeUndefined();
  expect([await carried(server, "Ada", "Food_Bread"), await carried(server, "Bo", "Food_Bread")]).toEqual([2, 3]);

  expect(errors).toEqual([]);
});
