// Playing with fingers, over a slow or broken line, and in more than one tab.
import { expect, test } from "vitest";
import { wireTo } from "../sdk/wire.js";
import { useServer } from "../support/server.js";
import { button, carried, dialog, settles, shown } from "./controls.js";
import { fingersOn } from "./fingers.js";
import { read, useBrowser, waitFor } from "./support.js";

const [UPRIGHT, SIDEWAYS] = [
  { width: 390, height: 720 },
  { width: 720, height: 340 },
];
const SCARECROW = { "mobs/scarecrow.json": { scarecrow: { temper: "still", health: 20 } } };
const SLAYER = {
  "mobs/slayer.json": {
    slayer: { temper: "hostile", health: 100, speed: 0.001, sightRange: 4, attack: { damage: 5000, range: 4 } },
  },
};
const PARTS = ".joystick, #pad button, .hotbar, .menu, .hud-card, .hint, .toggle, .key-list";

const photograph = (page, name) =>
  process.env.SCREENSHOTS && page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });

async function onScreen(page, place) {
  const frame = await read(page, ({ view }) => view.stats.frame);
  await waitFor(page, ({ view }, from) => view.stats.frame > from + 1, frame);
  return read(page, ({ view }, place) => view.labels.onScreen(place), place);
}

async function standAtOrigin(server, page) {
  await server.admin("/tp Ada 0.5 0 0.5");
  await waitFor(page, ({ game }) => Math.hypot(game.pose().x - 0.5, game.pose().z - 0.5) < 0.01);
}

/** Held both ways, no part is off the screen, over another, or over the player in the middle. Ends upright. */
async function expectToFit(page, name) {
  for (const viewport of [SIDEWAYS, UPRIGHT]) {
    await page.setViewportSize(viewport);
    await onScreen(page, { x: 0, y: 0, z: 0 });
    await photograph(page, `${name}-${viewport.width}`);
    const faults = await page.locator(PARTS).evaluateAll((elements) => {
      const player = { name: "the player", box: new DOMRect(innerWidth / 2 - 20, innerHeight / 2 - 10, 40, 50) };
      const parts = elements.map((each) => ({ name: each.className, box: each.getBoundingClientRect() }));
      const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      return parts.flatMap(({ name, box }, index) => [
        ...(box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight
          ? [`${name} is cut`]
          : []),
        ...[player, ...parts.slice(0, index)]
          .filter((other) => meet(box, other.box))
          .map((other) => `${name} is over ${other.name}`),
      ]);
    });
    expect.soft(faults, `${name} at ${viewport.width}`).toEqual([]);
  }
}

test("a newcomer follows the whole guide by touch, and it fits a phone held either way", async () => {
  const server = await useServer(SCARECROW);
  const { visit, errors } = await useBrowser(server);
  const page = await visit({ viewport: UPRIGHT, hasTouch: true, fps: 2 });
  const press = await fingersOn(page);
  const joystick = page.getByRole("application", { name: "Move" });
  const slot = (name) => button(page.locator(".hotbar"), name);
  async function hatchAndSummon(pet) {
    await button(page, "Use").tap();
    await button(page, `Summon ${pet}`).waitFor();
    await expectToFit(page, `summon-${pet}`);
    await button(page, `Summon ${pet}`).tap();
  }
  await page.getByLabel("What should we call you?").fill("Ada");
  await button(page, "Play").tap();

  await shown(page, "Choose the Baby Duck Egg");
  await standAtOrigin(server, page);
  await hatchAndSummon("Baby Duck");
  await shown(page, "Tap the grass");
  const grass = await onScreen(page, { x: 2.5, y: 0, z: 3.5 });
  await page.touchscreen.tap(grass.x, grass.y);
  await shown(page, "Choose the Hound Rune");
  expect(await carried(server, "Ada", "Grass")).toBeGreaterThanOrEqual(1);

  await slot(/Hound Rune/).tap();
  await hatchAndSummon("Hound");
  await server.admin("/spawn mob sandbox scarecrow 0.5 0 9.5");
  // One thumb walks while the other jumps and then attacks.
  const thumb = await press(joystick);
  await thumb.slide(0, -25);
  const jump = await press(button(page, "Jump"));
  await waitFor(page, ({ game }) => game.self.y > 0.5);
  await jump.lift();
  const attack = await press(button(page, "Attack"));
  await shown(page, "Choose the Horse Horn");
  await attack.lift();
  await (await press(slot(/Horse Horn/))).lift();
  await thumb.lift();
  await waitFor(page, ({ game }) => game.self.holding === "Mount_Horn_Horse" && game.self.animation === "idle");

  await hatchAndSummon("Horse");
  await shown(page, "You are riding Horse!");
  await expectToFit(page, "riding");
  const gallop = await press(joystick);
  await gallop.slide(80, 0);
  await waitFor(page, ({ game }) => game.self.animation === "run" && game.self.x < -3);
  await gallop.lift();
  await button(page, "Dismount").tap();
  await shown(page, "That is the basics.");
  await waitFor(page, ({ game }) => game.self.mount === "");

  const finger = await press({ x: 100, y: 330 });
  await finger.slide(60, 0);
  await finger.slide(120, 0);
  await finger.lift();
  await waitFor(page, ({ view }) => view.orbit.yaw < -0.5);
  await button(page, "Controls").tap();
  await shown(page, "Drag, pinch");
  await expectToFit(page, "controls");
  await button(page, "Worlds").tap();
  await expectToFit(page, "worlds");
  await button(page, /Overworld/).tap();
  await waitFor(page, ({ game }) => game.world === "overworld");
  expect(errors).toEqual([]);
});

test("at 150 ms of latency a key acts on the slot just chosen, a held key acts once, and a slow drag digs nothing", async () => {
  const server = await useServer();
  const wire = await wireTo(server, { delayMs: 75 });
  const { enter, errors } = await useBrowser({ ...server, url: wire.url });
  const page = await enter("Ada", { fps: 2 });
  await standAtOrigin(server, page);
  await server.admin("/give Ada Dirt 5");
  const dirt = await waitFor(page, ({ game }) => game.me.inventory.find(({ itemId }) => itemId === "Dirt"));
  /** All in one turn of the page, so that no answer can come between them however slow the machine is. */
  const type = (...keys) =>
    page.evaluate((keys) => {
      for (const init of keys) {
        document.body.dispatchEvent(new KeyboardEvent("keydown", { bubbles: true, ...init }));
        document.body.dispatchEvent(new KeyboardEvent("keyup", { bubbles: true, ...init }));
      }
    }, keys);

  await type({ code: "Digit2" }, { code: "KeyE" }, { code: `Digit${dirt.slot + 1}` }, { code: "KeyQ" });
  await settles(() => carried(server, "Ada", "Dirt")).toBe(4);
  await waitFor(page, ({ game }) => game.me.pets.size > 0);
  expect(await read(page, ({ game }) => [...game.me.pets.values()].map(({ species }) => species))).toEqual([
    "combat/hound",
  ]);
  await type({ code: "KeyQ", repeat: true }, { code: "KeyQ", isComposing: true }, { code: "Digit2" }, { code: "KeyQ" });
  await dialog(page, /Hound/).waitFor();
  await photograph(page, "latency");
  await page.keyboard.press("Escape");

  // It creeps for longer than a hold takes to begin and grass takes to break, and gets a pixel further each time.
  const grass = await onScreen(page, { x: 3.5, y: 0, z: 0.5 });
  await page.mouse.move(grass.x, grass.y);
  await page.mouse.down();
  await page.evaluate(async ({ x, y }) => {
    for (let pixels = 1; pixels <= 12; pixels++) {
      const move = { pointerId: 1, pointerType: "mouse", clientX: x + pixels, clientY: y };
      document.getElementById("world").dispatchEvent(new PointerEvent("pointermove", move));
      await new Promise((resolve) => setTimeout(resolve, 130));
    }
  }, grass);
  await page.mouse.up();
  expect(await read(page, ({ view }) => view.orbit.yaw)).toBeLessThan(0);
  await read(page, ({ game }) => game.inventory());
  expect(await read(page, ({ game }) => game.terrain.solidAt(3, -1, 0))).toBe(true);
  expect(await carried(server, "Ada", "Dirt")).toBe(4);
  expect(errors).toEqual([]);
});

test("a death says where the items fell, at once or on the return from a silent cut", async () => {
  const server = await useServer(SLAYER);
  const wire = await wireTo(server);
  const { enter } = await useBrowser({ ...server, url: wire.url });
  const page = await enter("Ada", { viewport: UPRIGHT, hasTouch: true, fps: 2 });
  await server.admin("/give Ada Dirt 5");
  await server.admin("/tp Ada 30 0 40");
  wire.silence();
  await server.admin("/spawn mob sandbox slayer 30 0 42");
  await shown(page, "Connection lost. Reconnecting…");
  await photograph(page, "cut");
  wire.cut();
  wire.mend();
  await page.getByRole("alert").getByText("Your items fell at 30, 0, 40.").waitFor();
  await photograph(page, "missed-death");
  await button(page, "OK").tap();
  await server.admin("/tp Ada 0 0 0");
  await button(page, "Your items: 50 blocks").waitFor();
  await expectToFit(page, "way-back");

  await server.admin("/give Ada Dirt 5");
  const told = page.getByRole("alert").getByText("Your items lie where you died, at 31, 0, 44.").waitFor();
  await server.admin("/tp Ada 31 0 44");
  await told;
  await photograph(page, "death");
});

test("a browser keeps its guest and their world through a second tab, a link, and a server that is away", async () => {
  const server = await useServer();
  const wire = await wireTo(server);
  const { open } = await useBrowser({ ...server, url: wire.url });
  const first = await open("/?world=sandbox&fps=1", { viewport: SIDEWAYS });
  const second = await first.context().newPage();
  second.setDefaultTimeout(60_000);
  const playsAs = (name) => waitFor(second, ({ game }, name) => game.me.name === name && game.world, name);
  async function follow(link) {
    await second.goto("about:blank");
    await second.goto(wire.url + link);
  }
  await follow("/?fps=1");
  for (const [page, name] of [
    [second, "Bo"],
    [first, "Ada"],
  ])
    await page.getByLabel("What should we call you?").fill(name);
  await first.keyboard.press("Enter");
  await waitFor(first, () => true);
  await second.keyboard.press("Enter");
  await button(second, "Play as Ada").click();
  expect(await playsAs("Ada")).toBe("sandbox");

  await button(first, "Play here").waitFor();
  wire.cut();
  await button(first, "Play here").click();
  await shown(first, "The server does not answer.");
  wire.mend();
  await first.close();

  await follow("/?fps=1#token=nonsense");
  await button(second, "Play as Ada").waitFor();
  await photograph(second, "bad-link");
  await follow(`/?fps=1&world=sandbox#token=${(await server.guest("Cy")).token}`);
  await playsAs("Cy");
  await button(second, "Worlds").click();
  await button(second, "Play as Ada").click();
  await playsAs("Ada");
  await read(second, ({ game }) => game.changeWorld("end"));
  await second.reload();
  expect(await playsAs("Ada")).toBe("end");
});
