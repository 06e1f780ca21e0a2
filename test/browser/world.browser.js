// The world in the real page. Every step waits for its outcome and none for a time, so a slow machine only takes longer.
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { join } from "../../client-sdk/index.ts";
import { wireTo } from "../sdk/wire.js";
import { useServer } from "../support/server.js";
import { settles, shown } from "./controls.js";
import { read, useBrowser, waitFor } from "./support.js";

const VIEW = { viewport: { width: 800, height: 450 }, fps: 2 };
const SCARECROW = { "mobs/scarecrow.json": { scarecrow: { temper: "still", health: 20 } } };

const framesPass = async (page) =>
  waitFor(page, ({ view }, from) => view.stats.frame > from + 1, await read(page, ({ view }) => view.stats.frame));

/** Keeps the keys down until `look` holds in the page. */
async function holdUntil(page, keys, look, argument) {
  for (const key of keys) await page.keyboard.down(key);
  await waitFor(page, look, argument);
  for (const key of keys) await page.keyboard.up(key);
}

async function pointAt(page, place) {
  await framesPass(page);
  const { x, y } = await read(page, ({ view }, place) => view.labels.onScreen(place), place);
  await page.mouse.move(x, y);
}

async function click(page, place, button = "left") {
  await pointAt(page, place);
  await page.mouse.down({ button });
  await page.mouse.up({ button });
}

async function hold(page, key, itemId) {
  await page.keyboard.press(key);
  await waitFor(page, ({ game }, itemId) => game.self.holding === itemId, itemId);
}

async function teleport(server, page, x, y, z) {
  await server.admin(`/tp Ada ${x} ${y} ${z}`);
  await waitFor(page, ({ game }, [x, z]) => Math.hypot(game.pose().x - x, game.pose().z - z) < 0.01, [x, z]);
}

/** From now on, notes in `window.trail` a player's z on every frame: as drawn, and as the server last told it. */
function recordTrail(page, name) {
  return read(
    page,
    ({ game }, name) => {
      const player = [...game.state.players.values()].find((each) => each.name === name);
      const trail = { drawn: [], told: [], patches: [player.z] };
      window.trail = trail;
      game.room.onStateChange(() => trail.patches.push(player.z));
      requestAnimationFrame(function note() {
        trail.drawn.push(game.pose(player).z);
        trail.told.push(player.z);
        if (window.trail === trail) requestAnimationFrame(note);
      });
    },
    name,
  );
}

const longestStepBack = (places) => Math.max(...places.slice(1).map((place, frame) => places[frame] - place));

test("a newcomer follows the hints with keyboard and mouse: hatch, mine, fetch, fight, ride, drop, charge, glide", async () => {
  const server = await useServer(SCARECROW);
  const { visit, errors } = await useBrowser(server);
  const page = await visit(VIEW);
  const summon = (pet) => page.getByRole("button", { name: `Summon ${pet}`, exact: true }).click();
  const carried = async (item) => (await server.report("Ada")).inventory.find(({ itemId }) => itemId === item);
  async function receive(item, quantity = 1) {
    await server.admin(`/give Ada ${item} ${quantity}`);
    await hold(page, String((await carried(item)).slot + 1), item);
  }
  await page.getByLabel("What should we call you?").fill("Ada");
  await page.keyboard.press("Enter");

  await shown(page, "Press 1 to hold the Baby Duck Egg");
  await teleport(server, page, 0.5, 0, 0.5);
  await page.keyboard.press("e");
  await summon("Baby Duck");
  await shown(page, "Baby Duck will fetch what drops");
  await click(page, { x: 3.5, y: 0, z: 0.5 });
  await shown(page, "Press 2 to hold the Hound Rune");
  expect(await read(page, ({ game }) => game.terrain.solidAt(3, -1, 0))).toBe(false);
  expect(await carried("Grass")).toMatchObject({ quantity: 1 });
  await click(page, { x: 6.5, y: 0, z: 6.5 });
  await shown(page, "That block is out of reach.");

  await hold(page, "2", "Battle_Rune_Hound");
  await click(page, { x: 2.5, y: 0, z: 2.5 }, "right");
  await summon("Hound");
  await server.admin("/spawn mob sandbox scarecrow 2.5 0 3.5");
  await waitFor(page, ({ game }) => game.state.mobs.size === 1);
  await pointAt(page, { x: 2.5, y: 0.4, z: 3.5 });
  await page.mouse.down();
  await shown(page, "Press 3 to hold the Horse Horn");
  await page.mouse.up();
  expect(await read(page, ({ game }) => game.state.mobs.size)).toBe(0);
  await waitFor(page, ({ view }) => view.labels.plates.some(({ text, tag }) => text === "Hound" && tag === "Lv. 1"));

  await hold(page, "3", "Mount_Horn_Horse");
  await page.keyboard.press("e");
  await summon("Horse");
  await shown(page, "You are riding Horse!");
  await holdUntil(page, ["Shift", "KeyW"], ({ game }) => game.self.animation === "run" && game.self.z > 6);
  await page.keyboard.press("f");
  await shown(page, "That is the basics.");
  expect(await read(page, ({ game }) => game.self.mount)).toBe("");

  await receive("Dirt", 5);
  await page.keyboard.press("q");
  await settles(() => carried("Dirt")).toMatchObject({ quantity: 4 });
  await page.keyboard.press("Shift+KeyQ");
  await settles(() => carried("Dirt")).toBeUndefined();

  const { itemId: egg } = await read(page, ({ catalog }) => catalog.species.find(({ id }) => id === "companion/fox"));
  await receive(egg);
  await holdUntil(page, ["e"], ({ game }) => game.me.pets.size === 4);

  await receive("Glider");
  await page.keyboard.press("e");
  await waitFor(page, ({ game }) => game.self.canGlide);
  await holdUntil(page, ["Space"], ({ game }) => game.self.y > 0.5);
  await page.keyboard.down("Space");
  await server.admin("/tp Ada 0 30 0");
  await waitFor(page, ({ game }) => game.self.animation === "glide" && game.self.y > 3);
  await page.keyboard.up("Space");

  // A drag turns the camera, here to the right.
  await page.mouse.move(200, 250);
  await page.mouse.down();
  await page.mouse.move(300, 250);
  await page.mouse.move(400, 250);
  await page.mouse.up();
  await waitFor(page, ({ view }) => view.orbit.yaw < -0.5);
  expect(errors).toEqual([]);
});

test("at 150 ms of latency movement is smooth, and a lost connection and a refusal are told in plain words", async () => {
  const server = await useServer();
  const wire = await wireTo(server, { delayMs: 75 });
  const { enter, errors } = await useBrowser({ ...server, url: wire.url });
  const page = await enter("Ada", { ...VIEW, fps: 0.5 });
  const bo = await join(server.url, (await server.guest("Bo")).token, { world: "sandbox" });
  await server.admin("/tp Bo 2 0 0");
  await teleport(server, page, 0, 0, 0);

  // The player is drawn ahead of what the server has confirmed, is never pulled back, and ends where the server says.
  await recordTrail(page, "Ada");
  await holdUntil(page, ["w"], ({ game }) => game.self.z > 8);
  await waitFor(page, ({ game }) => game.self.animation === "idle" && Math.abs(game.pose().z - game.self.z) < 0.01);
  const own = await page.evaluate("trail");
  expect(own.drawn.some((z, frame) => z > own.told[frame] + 0.3)).toBe(true);
  expect(longestStepBack(own.drawn)).toBeLessThan(0.01);

  // Another player is drawn between the places that the server sent, and only ever forwards.
  await recordTrail(page, "Bo");
  bo.move({ moveZ: 0.3 });
  await waitFor(page, () => new Set(window.trail.drawn).size > 20);
  const other = await page.evaluate("trail");
  await bo.leave();
  const moving = other.drawn.filter((z) => z > 0);
  const between = moving.filter((z) => other.patches.every((sent) => Math.abs(sent - z) > 1e-4));
  expect(between.length).toBeGreaterThan(moving.length / 4);
  expect(longestStepBack(other.drawn)).toBeLessThan(0.01);
  expect(errors).toEqual([]);

  wire.cut();
  await shown(page, "Connection lost. Reconnecting…");
  wire.mend();
  await shown(page, /You are (connected again|back)/);
  await holdUntil(page, ["d"], ({ game }) => game.self.x < -1);

  await server.admin("/petadmin ban Ada <b>digging</b>");
  const refusal = page.getByRole("alert").getByText("You are banned from this server. Reason: <b>digging</b>");
  await refusal.waitFor();
  await page.getByRole("button", { name: "Try again" }).click();
  await page.getByRole("heading", { name: "Menagerie" }).waitFor();
  await refusal.waitFor();
  // The browser itself logs each try that the network or the server turns down.
  expect(errors.filter((error) => !/^(WebSocket connection to|Failed to load resource)/.test(error))).toEqual([]);
});

test("the scripts are under 500 KB gzipped, and a crowd of 50 adds no more draw calls than there are solids", async () => {
  const server = await useServer();
  const { enter, errors } = await useBrowser(server);
  const page = await enter("Ada", { ...VIEW, fps: 1 });
  const resources = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  const scripts = resources.filter((url) => url.endsWith(".js"));
  const sizes = await Promise.all(scripts.map(async (url) => gzipSync(await (await fetch(url)).arrayBuffer()).length));
  expect(scripts).not.toEqual([]);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(500_000);

  await teleport(server, page, 0, 0, 0);
  await waitFor(page, ({ view }) => view.isSettled());
  await framesPass(page);
  const alone = await read(page, ({ view }) => ({ ...view.stats }));
  const species = await read(page, ({ catalog }) => catalog.species.map(({ id }) => id));
  const [collectors, mounts] = ["collector/", "mount/"].map((kind) => species.filter((id) => id.startsWith(kind)));
  await Promise.all(
    Array.from({ length: 50 }, async (_, number) => {
      const bot = await server.enter(`Bot${number}`);
      await server.admin(`/tp ${bot.name} ${(number % 10) * 2 - 9} 0 ${4 + Math.floor(number / 10) * 2}`);
      for (const [command, ids] of Object.entries({ pet: collectors, mount: mounts })) {
        await server.admin(`/petadmin give ${bot.name} ${ids[number % ids.length]}`);
        await bot.do(`/${command} summon ${ids[number % ids.length]}`);
      }
    }),
  );
  await waitFor(page, ({ view }) => view.figures.all.size > 140);
  await framesPass(page);
  const crowded = await read(page, ({ view }) => ({ ...view.stats }));
  expect(crowded.triangles).toBeGreaterThan(alone.triangles + 50_000);
  expect(crowded.calls).toBeLessThanOrEqual(alone.calls + 9);
  expect(crowded.calls).toBeLessThan(40);
  expect(errors).toEqual([]);
});
