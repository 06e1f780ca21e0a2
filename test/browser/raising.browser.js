// One pet's whole life in the page while another player watches, and a party of eight on every screen.
import { expect, test } from "vitest";
import { button, carried, close, dialog, hud, hudCard, petOf, settles } from "./controls.js";
import { playing, run, slotOf } from "./playing.js";
import { read, screenshot, waitFor } from "./support.js";

const WIDE = { width: 1280, height: 720 };
const SCREENS = [{ width: 390, height: 720 }, { width: 720, height: 340 }, WIDE];
const FILES = {
  "config.json": { bond: { perMinute: 0, hungerPerMinute: 0 } },
  "mobs/scarecrow.json": { scarecrow: { temper: "hostile", health: 50_000, speed: 0.001, attack: { damage: 0.001 } } },
};

/** Nothing leaves the window sideways, and no message is missing. Ends on the widest screen. */
async function expectToFit(page, name) {
  const frame = page.getByRole("dialog").last();
  expect.soft(await frame.ariaSnapshot(), name).not.toMatch(/\b(ui|mood|bondTier|listing)\.\w/);
  for (const viewport of SCREENS) {
    await page.setViewportSize(viewport);
    const overflow = await frame.locator(".window-body").evaluate((body) => body.scrollWidth - body.clientWidth);
    expect.soft(overflow, `${name} at ${viewport.width}`).toBe(0);
    await screenshot(page, `${name} ${viewport.width}`);
  }
}

test("a hound is raised from its rune to a skill, a cast and an evolution, while another player watches", async () => {
  const items = ["Pet_Food_Biscuit 2", "Ingredient_Bone 1", "Pet_Skill_Scroll 1"];
  const { server, page, errors, enter } = await playing({ items, files: FILES, viewport: WIDE, hasTouch: true });
  const { keyboard } = page;
  const log = page.getByRole("log");
  const hound = () => petOf(page, "combat/hound");

  await keyboard.press(String((await slotOf(page, "Battle_Rune_Hound")) + 1));
  await keyboard.press("e");
  await keyboard.press("p");
  await page.getByRole("tab", { name: /^Combat pets/ }).click();
  await button(page, "Summon").click();
  await button(page, /^War Hound Lv\. 5 · Bond 275 · Bone × 3/).click();
  await page.getByText("Evolves from Hound at level 5").waitFor();
  await expectToFit(page, "compendium");
  await close(page);
  await log.getByText("Hound knows Thunder Bark. Press G to cast it.").waitFor();
  const { id, body } = await hound();

  await server.admin(`/petadmin bond ${id} 260 50`);
  await hudCard(page, "Hound").getByRole("img", { name: "Hungry" }).waitFor();
  await server.admin(`/petadmin level ${id} 8`);
  await log.getByText("Hound can learn a skill. Press K.").waitFor();
  await screenshot(page, "hud");

  await keyboard.press("k");
  const frame = dialog(page, "Hound");
  await button(frame, "Thick Hide, rank 0 of 5").tap();
  await button(frame, "Learn for 1 point").tap();
  await button(frame, "Thick Hide, rank 1 of 5").waitFor();
  await button(frame, "Reset skills").tap();
  await button(dialog(page, "Reset the skills of Hound?"), "Reset skills").click();
  await frame.getByText("4 skill points").waitFor();
  expect(await carried(server, "Ada", "Pet_Skill_Scroll")).toBe(0);
  await button(frame, "Thick Hide, rank 0 of 5").focus();
  for (const key of ["ArrowLeft", "Tab", "Enter"]) await keyboard.press(key);
  await button(frame, "Ferocity, rank 1 of 5").waitFor();
  for (const key of ["Shift+Tab", "ArrowDown", "ArrowDown", "Tab", "Enter"]) await keyboard.press(key);
  await button(frame, "Whirlwind, rank 1 of 1").waitFor();
  await button(frame, "Challenge, rank 0 of 1").tap();
  await frame.getByText("Cannot be had with Whirlwind").waitFor();
  expect(await button(frame, /^Learn/).isDisabled()).toBe(true);
  expect((await hound()).skills).toEqual({ points: 1, ranks: { ferocity: 1, whirlwind: 1 } });
  await expectToFit(page, "skills");

  await frame.getByRole("tab", { name: "Evolution" }).click();
  await frame.getByText("15 to go").waitFor();
  await frame.getByText("2 to go", { exact: true }).waitFor();
  // At level 8 a hound strikes for 8 + 7 × 0.5, and a war hound for 11 + 7 × 0.65.
  await frame.getByText(/^Damage of a blow11\.515\.[56]$/).waitFor();
  await frame.getByText("Lunge").waitFor();
  expect(await button(frame, "Evolve into War Hound").isDisabled()).toBe(true);
  await expectToFit(page, "evolution");
  await frame.getByRole("tab", { name: "Care" }).click();
  await button(frame, /^Feed: /).dblclick();
  await waitFor(page, ({ game }, id) => game.me.pets.get(id).bond >= 275, id);
  expect(await carried(server, "Ada", "Pet_Food_Biscuit")).toBe(1);
  await expectToFit(page, "care");
  await close(page);

  const bo = await enter("Bo", { fps: 4 });
  await bo.addStyleTag({ content: ".guide { display: none !important }" });
  await server.admin("/tp Bo 2.5 0 -2");
  await waitFor(bo, ({ view }, body) => view.figures.all.has(body), body);
  await read(bo, ({ view: { labels } }) => {
    const float = labels.float.bind(labels);
    labels.shown = [];
    labels.float = (...args) => labels.shown.push(args[1]) && float(...args);
  });
  const boSees = (text) => waitFor(bo, ({ view }, text) => view.labels.shown.includes(text), text);

  await server.admin("/spawn mob sandbox scarecrow 0.5 0 2.5");
  await waitFor(page, ({ game }) => [...game.state.mobs.values()].some(({ type }) => type === "scarecrow"));
  const bar = page.getByRole("toolbar", { name: "Abilities" });
  await keyboard.press("g");
  await Promise.all([
    button(bar, "Thunder Bark").getByRole("timer").waitFor(),
    boSees("Thunder Bark").then(() => screenshot(bo, "cast seen")),
  ]);
  await button(bar, "Let the pets cast by themselves").tap();
  await boSees("Whirlwind");
  await screenshot(page, "cast");

  await server.admin("/give Ada Ingredient_Bone 2");
  await button(hudCard(page, "Hound"), "Evolve").click();
  await button(page, "Evolve into War Hound").click();
  await screenshot(page, "evolve asks");
  await button(dialog(page, "Evolve Hound?"), "Evolve").click();
  await page.getByText("Hound has evolved!").waitFor({ state: "attached" });
  await boSees("Evolved: War Hound!");
  await screenshot(page, "evolved");
  await screenshot(bo, "evolved seen");
  expect(await page.getByRole("dialog").count()).toBe(0);
  expect(await read(bo, ({ view }, body) => view.figures.all.get(body).body.look.features, body)).toContain("spikes");
  expect(await petOf(page, "combat/war_hound")).toMatchObject({ id, body, level: 8, summoned: true });
  expect(await carried(server, "Ada", "Ingredient_Bone")).toBe(0);
  await button(bar, "Lunge").waitFor();
  expect(errors).toEqual([]);
});

test("a party of eight fits every screen, and goes home singly or together", async () => {
  const fighters = ["hound", "phoenix", "golem", "wisp", "archer"].map((name) => `combat/${name}`);
  const pets = ["collector/mallard", "collector/fox", "mount/horse", "companion/bee", ...fighters];
  const files = { "config.json": { activePets: { combat: 4, collector: 2, companion: 1 } } };
  const { server, page, errors } = await playing({ pets, files, viewport: WIDE, hasTouch: true });
  const owned = await Promise.all(pets.map((species) => petOf(page, species)));
  for (const { id, kind } of owned) if (kind !== "companion") await server.admin(`/petadmin level ${id} 10`);
  for (const { id } of owned) await read(page, ({ game }, pet) => game.summon({ pet }), id);
  await page.getByText("Hound was out longest, and went home to make room.").waitFor();
  const cards = hud(page).getByRole("article");
  await settles(() => cards.count()).toBe(8);

  for (const viewport of SCREENS) {
    await page.setViewportSize(viewport);
    const parts = page.locator(
      ".hud-card, .abilities button, .hotbar .badge, .vitals, .menu, .joystick, #pad button, .hint, .toggle",
    );
    expect.soft(await parts.evaluateAll(clashes), `at ${viewport.width}`).toEqual([]);
    await screenshot(page, `party ${viewport.width}`);
  }

  await button(page, "Raise Fox").tap();
  await button(page.getByRole("toolbar", { name: "Party" }), "Mallard").tap();
  // German and Russian have the longest words.
  for (const [tab, language] of ["ru", "de", "ru"].entries()) {
    await run(page, `/kslang ${language}`);
    await page.locator(`html[lang=${language}]`).waitFor();
    await page.getByRole("tab").nth(tab).click();
    await expectToFit(page, `party window ${tab}`);
  }
  await run(page, "/kslang en");
  await page.getByRole("tab", { name: "Care" }).tap();
  await button(dialog(page, "Mallard"), "Dismiss").tap();
  await settles(() => cards.count()).toBe(7);
  expect((await petOf(page, "collector/fox")).summoned).toBe(true);
  await button(page, "Dismiss the whole party").tap();
  await hud(page).waitFor({ state: "detached" });
  expect(errors).toEqual([]);
});

/** In the page: the parts that leave the screen, or lie over one another. */
function clashes(elements) {
  const parts = elements.map((each) => ({ name: each.className, box: each.getBoundingClientRect() }));
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return parts.flatMap(({ name, box }, index) => [
    ...(box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight ? [`${name} is cut`] : []),
    ...parts.slice(0, index).flatMap((other) => (meet(box, other.box) ? `${name} is over ${other.name}` : [])),
  ]);
}
