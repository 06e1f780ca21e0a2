// The built page in a real Chromium, for the length of one test.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { onTestFinished } from "vitest";

const PATIENCE_MS = 60_000;
/** WebGL without a graphics card, and none of Chromium's own traffic. */
const FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", "--mute-audio"];

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!found) throw new Error("No Chromium is on PATH. Install it, or set CHROMIUM to its executable.");
  return found;
}

/**
 * `server` is what `useServer` returns. `errors` gathers every page's console errors and uncaught exceptions,
 * and whatever it asks of any other host.
 */
export async function useBrowser(server) {
  const browser = await chromium.launch({ executablePath: findChromium(), args: FLAGS });
  onTestFinished(() => browser.close());
  const errors = [];
  function noteIfOutside(request) {
    const { host } = new URL(request.url());
    if (host && host !== new URL(server.url).host) errors.push(`A request to another host: ${request.url()}`);
  }

  /** In a browser profile of its own. */
  async function open(path, { viewport, locale = "en", token, hasTouch = false }) {
    const page = await (await browser.newContext({ viewport, locale, hasTouch, ignoreHTTPSErrors: true })).newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.stack));
    page.on("request", noteIfOutside);
    page.on("websocket", noteIfOutside);
    if (token) await page.addInitScript((token) => localStorage.setItem("menagerie.token", token), token);
    await page.goto(server.url + path);
    return page;
  }

  /** The game's page. `fps` caps the world's drawing, which is slow in software. */
  function visit({ world = "sandbox", viewport = { width: 640, height: 360 }, fps = 5, ...profile }) {
    return open(`/?${new URLSearchParams({ world, fps })}`, { viewport, ...profile });
  }

  /** A page on which a new guest is already playing. */
  async function enter(name, options = {}) {
    const page = await visit({ ...options, token: (await server.guest(name)).token });
    await waitFor(page, () => true);
    return page;
  }

  return { errors, open, visit, enter };
}

/** Runs `look` in the page, on its `window.menagerie`: `{game, catalog, ui, view}`. It cannot see the test's scope. */
export function read(page, look, argument) {
  return page.evaluate(`(${look})(window.menagerie, ${JSON.stringify(argument)})`);
}

/** Like `read`, but waits until the result is truthy. */
export async function waitFor(page, look, argument) {
  const check = `window.menagerie && (${look})(window.menagerie, ${JSON.stringify(argument)})`;
  return (await page.waitForFunction(check, undefined, { polling: 100 })).jsonValue();
}

/** With `SCREENSHOTS` set to a folder, saves the page there for a person to look at. */
export async function screenshot(page, name) {
  const folder = process.env.SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name.replace(/\W+/g, "-")}.png`) });
}
