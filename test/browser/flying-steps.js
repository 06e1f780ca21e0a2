// Flying and the rankings, as a player does them.
import { expect } from "vitest";
import { button, close, dialog } from "./controls.js";
import { run } from "./playing.js";
import { read, screenshot, waitFor } from "./support.js";

/** Ada takes off on a pegasus and hovers, and Bo, at the `watcher` page, sees her there. */
export async function fly({ server, page, watcher }) {
  await server.admin("/petadmin give Ada pegasus 20");
  await run(page, "/pet summon pegasus");
  await waitFor(page, ({ game }) => game.self.climbSpeed > 0);
  await page.keyboard.down("Space");
  await waitFor(page, ({ game }) => game.self.y >= 1.5);
  await page.keyboard.up("Space");
  await waitFor(page, ({ game }) => game.self.vy === 0 && game.self.y === game.predicted.y);
  const mount = await read(page, ({ game }) => game.self.mount);
  const isSeenAloft = ({ game }, key) =>
    game.state.mounts.get(key)?.animation === "fly" && game.state.mounts.get(key).y > 1;
  await waitFor(watcher, isSeenAloft, mount);
  await screenshot(page, "flying");
  await screenshot(watcher, "watching a flight");
  await page.keyboard.down("z");
  await waitFor(page, ({ game }) => !game.self.flying);
  await page.keyboard.up("z");
  expect(await read(page, ({ game }) => game.self.health === game.self.maxHealth)).toBe(true);
}

/** Bo finds Ada's pegasus in the rankings. */
export async function openRankings({ watcher }) {
  await button(watcher, "Rankings").click();
  const window = dialog(watcher, "Rankings");
  await window.getByRole("listitem").filter({ hasText: "Pegasus" }).waitFor();
  await screenshot(watcher, "rankings");
  await window.getByLabel("Species").selectOption("mount/pegasus");
  await expect.poll(() => window.getByRole("listitem").allTextContents()).toEqual(["1Pegasus Ada20"]);
  await close(watcher);
}
