// A client that was built on the release's SDK plays on today's server.
import { CloseCode } from "@colyseus/sdk";
import { expect, onTestFinished, test } from "vitest";
import { join } from "../../client-sdk/index.ts";
import { THINNING_STEPS } from "../../shared/protocol/thinning.ts";
import { serve } from "../support/cli.js";
import { dataFolder, succeeded } from "../support/server.js";
import { enter, sdk } from "./release.js";

const FILES = {
  "config.json": { starterKit: [] },
  "mobs/targets.json": { scarecrow: { temper: "still", health: 24 } },
};

const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
const bodiesOf = (viewer, game, map = "pets") =>
  [...viewer.state[map].values()].filter(({ owner }) => owner === game.key);
const amountOf = ({ me }, item) =>
  me.inventory.reduce((sum, each) => sum + (each.itemId === item ? each.quantity : 0), 0);

/** They run ahead of the server, and in the end both they and a bystander have them where the server does. */
async function travel(server, game, bystander, moveX, blocks) {
  const start = game.self.x;
  game.move({ moveX });
  await expect.poll(() => (game.predicted.x - game.self.x) * moveX, { interval: 3 }).toBeGreaterThan(0.1);
  await expect.poll(() => (game.self.x - start) * moveX).toBeGreaterThan(blocks);
  game.move();
  await expect
    .poll(async () => {
      const { position } = await server.report(game.me.name);
      const views = [game.predicted, game.self, game.pose(), bystander.pose(bystander.state.players.get(game.key))];
      return Math.max(...views.map((view) => gap(view, position)));
    })
    .toBeLessThan(0.02);
}

async function hatch(server, game, item) {
  await server.admin(`/give ${game.me.name} ${item}`);
  const { action, pet } = succeeded(await game.use({ slot: await game.slotOf(item) }));
  expect(action).toBe("hatched");
  await expect.poll(() => game.me.pets.has(pet.id)).toBe(true);
  return pet.id;
}

test.each([...THINNING_STEPS.keys()])("the release's SDK plays at thinning step %i", async (step) => {
  const server = await serve(dataFolder(FILES), "--thinning", `${step}`);
  const ana = await enter(server, await sdk.signInAsGuest(server.url, "Ana"));
  const ben = await enter(server, await sdk.signInAsGuest(server.url, "Ben"));
  expect(JSON.stringify(await sdk.fetchCatalog(server.url))).toContain("collector/duck");
  const { worlds } = (await server.http("/api/admin/status")).body;
  expect(worlds.find(({ id }) => id === "sandbox")).toMatchObject({ thinningStep: step });
  await expect.poll(() => ben.state.players.get(ana.key)?.name).toBe("Ana");
  await travel(server, ana, ben, 1, 2);

  const items = ["Pet_Egg_Duck", "Battle_Rune_Hound", "Mount_Horn_Horse"];
  const pets = [];
  for (const item of items) pets.push(await hatch(server, ana, item));
  const [duck, hound, horse] = pets;
  for (const pet of [duck, hound]) succeeded(await ana.summon({ pet }));
  const out = ["collector/duck", "combat/hound"];
  const seenBy = (viewer) =>
    bodiesOf(viewer, ana)
      .map(({ species }) => species)
      .sort();
  await expect.poll(() => [seenBy(ana), seenBy(ben)]).toEqual([out, out]);

  const pickup = ana.next("pickup");
  await server.admin(`/spawn drop sandbox Ore_Iron 5 ${ana.self.x + 5} 0 3`);
  const { petId, extra } = await pickup;
  expect(petId).toBe(duck);
  await expect.poll(() => [amountOf(ana, "Ore_Iron"), ana.me.pets.get(duck).itemsCollected]).toEqual([5 + extra, 5]);
  await expect.poll(() => ben.state.drops.size).toBe(0);

  const { key: mob } = await server.admin(`/spawn mob sandbox scarecrow ${ana.self.x + 2} 0 0`);
  succeeded(await ana.attack({ mob }));
  await expect.poll(() => ben.state.mobs.get(mob)?.health).toBeLessThan(24);
  await expect.poll(() => [ana.me.pets.get(hound).kills, ben.state.mobs.size]).toEqual([1, 0]);

  // Far enough for Ben's updates of her to be the thinned ones.
  await server.admin("/tp Ana 20 0 0");
  succeeded(await ana.summon({ pet: horse }));
  await expect.poll(() => [ana.self.mount !== "", ana.self.x]).toEqual([true, 20]);
  await travel(server, ana, ben, 1, 4);
  await expect.poll(() => bodiesOf(ben, ana, "mounts").map((mount) => gap(mount, ana.self) < 0.1)).toEqual([true]);
  succeeded(await ana.dismiss({ kind: "mount" }));
  await server.admin("/tp Ana 1 0 0");

  const back = ana.next("connected");
  ana.room.connection.close(CloseCode.MAY_TRY_RECONNECT);
  expect(await back).toEqual({ how: "reconnected", world: "sandbox" });
  await expect.poll(() => seenBy(ana)).toEqual(out);
  await travel(server, ana, ben, -1, 1);

  succeeded(await ana.tradeInvite({ player: "Ben" }));
  succeeded(await ben.tradeInvite({ player: "Ana" }));
  succeeded(await ana.tradeOfferPet({ pet: horse }));
  succeeded(await ana.tradeOffer({ slot: await ana.slotOf("Ore_Iron"), quantity: 2 }));
  await expect.poll(() => ben.me.trade?.theirs.lots.length).toBe(2);
  for (const game of [ana, ben]) succeeded(await game.tradeConfirm({ revision: ben.me.trade.revision }));
  await expect.poll(() => [[...ben.me.pets.keys()], amountOf(ben, "Ore_Iron")]).toEqual([[horse], 2]);

  expect(await ana.changeWorld("overworld")).toMatchObject({ ok: true });
  await expect.poll(() => ben.state.players.size).toBe(1);
  for (const { me } of [ana, ben]) {
    const { inventory, pets } = await server.report(me.name);
    expect([me.inventory, [...me.pets.keys()].sort()]).toEqual([inventory, pets.map(({ id }) => id).sort()]);
  }
});

test("the release's SDK follows a player who flies, and a pet of a rare variant", async () => {
  const server = await serve(dataFolder(FILES));
  const ben = await enter(server, await sdk.signInAsGuest(server.url, "Ben"));
  const ana = await join(server.url, (await sdk.signInAsGuest(server.url, "Ana")).token, { world: "sandbox" });
  onTestFinished(() => ana.leave());
  for (const what of ["give Ana mount/pegasus", "givevariant Ana collector/duck shiny"]) {
    succeeded(await ana.summon({ pet: (await server.admin(`/petadmin ${what}`)).pet.id }));
  }
  await expect.poll(() => bodiesOf(ben, ana)).toMatchObject([{ species: "collector/duck", level: 1 }]);
  ana.move({ jump: true });
  await expect.poll(() => ben.state.players.get(ana.key).y).toBeGreaterThan(4);
  expect(ben.state.players.get(ana.key).animation).toBe("fly");
  ana.move({ sneak: true });
  await expect.poll(() => ben.state.players.get(ana.key).y).toBe(0);
});
