// The console says what is so: of a save, of a pet, and of an address.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { useServer } from "../support/server.js";
import { button, confirm, field, goTo, openSpecies, save, settles, signIn } from "./console-support.js";
import { screenshot, useBrowser } from "./support.js";

const visit = (page, hash) => page.evaluate((hash) => location.assign(hash), hash);

/** The next request for this operation gets no answer, whether or not it has reached the server. */
function loseAnswer(page, operation, { arrives }) {
  const lose = async (route) => {
    if (arrives) await route.fetch({ headers: await route.request().allHeaders() });
    await route.abort();
  };
  return page.route(`**/operations/${operation}`, lose, { times: 1 });
}

test("the editors say what a save did and would do", async () => {
  const server = await useServer();
  const page = await signIn(await useBrowser(server), "Ida");
  const species = async (id) => (await server.http("/api/catalog")).body.species.find((each) => each.id === id);

  await visit(page, "#/species/collector/dukc");
  await page.getByText('There is no species "collector/dukc"').waitFor();
  await openSpecies(page, /^Tally Crow/);
  await field(page, "Max level").fill("7");
  await loseAnswer(page, "editSpecies", { arrives: false });
  await button(page, "Save and apply").click();
  await page.getByText(/was not saved\. The file is as it was/).waitFor();
  await loseAnswer(page, "editSpecies", { arrives: true });
  await page.route("**/operations/readContent", (route) => route.abort());
  await button(page, "Save and apply").click();
  await page.getByText("may or may not be saved").waitFor();
  await page.unroute("**/operations/readContent");
  await page.getByText(/The answer was lost, but .* was saved\.$/).waitFor();
  expect((await species("companion/tally_crow")).maxLevel).toBe(7);
  await page.getByText("Levels", { exact: true }).click();
  await field(page, "Base XP per level").fill("5");
  await page.getByText("No effect: upgrades.cost-per-level gives the cost.").scrollIntoViewIfNeeded();
  await screenshot(page, "console species");
  await button(page, "Discard").click();

  await goTo(page, "Egg drops");
  await button(page, "Give a mob its own table…").click();
  await field(page, "Mob").selectOption("chicken");
  await confirm(page, "Start editing");
  await button(page, "Add an item").first().click();
  await field(page, "New item: item").fill("Pet_Egg_Fox");
  await save(page);
  await page.getByText("Rolled by: Chicken", { exact: true }).waitFor();
  expect(readFileSync(join(server.dataDir, "loot-tables/chicken.json"), "utf8")).toMatch(/Feather.*Pet_Egg_Fox/s);
  await screenshot(page, "console drops");
  for (const table of await page.locator(".picker a").all()) {
    await table.click();
    await table.and(page.locator('[aria-current="true"]')).waitFor();
    expect(await page.locator("section.card").evaluate((card) => card.scrollWidth - card.clientWidth)).toBe(0);
  }

  await goTo(page, "Roles");
  await field(page, "player").fill("game.*\npets.admin.veiw");
  await page.getByRole("row").last().scrollIntoViewIfNeeded();
  const heading = await page.getByRole("columnheader", { name: "Node" }).boundingBox();
  expect(heading.y).toBeGreaterThanOrEqual(0);
  await screenshot(page, "console roles");
  await button(page, "Save and apply").click();
  await page.getByRole("dialog").getByText('Did you mean "pets.admin.view"?').waitFor();
  await screenshot(page, "console warning");
  await confirm(page, "Save anyway");
  await page.getByRole("status").getByText("has no effect").waitFor();
});

test("a player's page keeps the stats that were left alone, gives once, and shows what is void or gone", async () => {
  const server = await useServer();
  const page = await signIn(await useBrowser(server), "Ida");
  await server.enter("Ana");
  const { pet } = await server.admin("/petadmin give Ana dragon 50");
  const { pet: gone } = await server.admin("/petadmin give Ana fox 4");
  await server.admin(`/petadmin remove ${gone.id}`);
  await server.admin(`/petadmin restore Ana ${pet.id}`);
  await settles(async () => (await server.report("Ana")).pets.length).toBe(1);

  await goTo(page, "Players and pets");
  await field(page, "Find a player").fill(gone.id);
  await page.getByRole("link", { name: /deleted, was Ana's/ }).click();
  await button(page, "Stats…").click();
  await field(page, "Stat 2: at level 1").fill(await field(page, "Stat 2: at level 1").getAttribute("min"));
  await screenshot(page, "console stats");
  await confirm(page, "Set stats");
  const { stats } = (await server.report("Ana")).pets[0];
  expect(stats.toSpliced(1, 1)).toEqual(pet.stats.toSpliced(1, 1));
  expect(stats[1].value).toBeLessThan(pet.stats[1].value);

  await button(page, "Give an item…").click();
  await field(page, "Item").fill("Dirt");
  await loseAnswer(page, "give", { arrives: true });
  await confirm(page, "Give");
  expect((await server.report("Ana")).inventory.filter(({ itemId }) => itemId === "Dirt")).toMatchObject([
    { quantity: 1 },
  ]);
  await page.getByText("void", { exact: true }).scrollIntoViewIfNeeded();
  await screenshot(page, "console player");
  await button(page.getByRole("region", { name: "Past pets" }), "History").click();
  await page.getByRole("row", { name: /Removed/ }).waitFor();
  await confirm(page, "Close");

  await goTo(page, "Audit log");
  await field(page, "Filter the log").fill("remove p");
  await button(page, "Filter").click();
  await settles(() => page.locator("tbody tr").count()).toBe(1);
});
