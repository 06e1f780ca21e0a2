// What a player has been shown stays true, and a request that was meant for something else does nothing.
import { describe, expect, test } from "vitest";
import { nameOf } from "../../server/content/text.ts";
import { hurt } from "../../server/survival/damage.ts";
import { LANGUAGES } from "../../shared/protocol/languages.ts";
import { FILTER_PRESETS, passesFilter } from "../../shared/rules/filter.ts";
import { positionOf } from "../../shared/rules/space.ts";
import { contentWith, testWorld } from "../support/world.js";

function twoPlayers(options) {
  const world = testWorld(options);
  const [ana, bo] = [world.join("Ana"), world.join("Bo")];
  for (const { name } of [ana, bo]) world.admin(`/tp ${name} 0.5 0 0.5`);
  return { world, ana, bo };
}

const notices = (player) => player.heard("notice").map(({ text }) => text);

describe("a chest", () => {
  const at = { x: 2, y: 0, z: 0 };
  function atAChest() {
    const { world, ana, bo } = twoPlayers();
    world.admin("/give Bo Chest 1");
    bo.do(`/place ${bo.slotOf("Chest")} 2 0 0`);
    const put = (id) => bo.do(`/chest put 2 0 0 ${bo.slotOf(id)}`);
    return { world, ana, bo, put };
  }

  test("tells of a change only those who have looked into it and are still beside it", () => {
    const { world, ana, put } = atAChest();
    for (const item of ["Dirt", "Sand", "Mud"]) world.admin(`/give Bo ${item} 2`);
    put("Dirt");
    ana.do("/chest open 2 0 0");
    put("Sand");
    world.admin("/tp Ana 20 0 0");
    put("Mud");
    const slots = ["Dirt", "Sand"].map((itemId, slot) => ({ slot, itemId, quantity: 2 }));
    expect(ana.heard("chest")).toEqual([{ type: "chest", ...at, slots }]);
  });

  test("gives nothing to a take that expects another item, or another pet of the same species", () => {
    const { ana, bo, put } = atAChest();
    const [stored, other] = [bo.give("collector/fox"), bo.give("collector/fox")];
    put(stored.id);
    const take = (expected) => ana.request("takeFromChest", { ...at, slot: 0, expect: expected });
    for (const expected of [{ itemId: "Dirt" }, { itemId: "Pet_Egg_Fox" }, { itemId: "Pet_Egg_Fox", petId: other.id }])
      expect(take(expected).code).toBe("slot_changed");
    expect(ana.count("Pet_Egg_Fox")).toBe(0);
    expect(take({ itemId: "Pet_Egg_Fox", petId: stored.id }).ok).toBe(true);
  });
});

describe("a trader", () => {
  function atAStall() {
    const players = twoPlayers();
    const trader = players.world.mob("wandering_trader", 0.5, 0, 2.5);
    const { offers } = players.ana.do(`/trader offers ${trader.key}`);
    return { ...players, trader, offers };
  }

  test("stands still for a customer, tells them of a sale, and strolls on when they go", () => {
    const { world, ana, bo, trader, offers } = atAStall();
    const stall = positionOf(trader);
    world.admin("/give Bo Gem_Emerald 1");
    const after = bo.do(`/trader buy ${trader.key} ${offers[0].itemId}`).offers;
    expect(after[0].remaining).toBe(offers[0].remaining - 1);
    expect(ana.heard("offers")).toEqual([{ type: "offers", trader: trader.key, offers: after }]);
    world.seconds(40);
    expect(positionOf(trader)).toEqual(stall);
    for (const name of ["Ana", "Bo"]) world.admin(`/tp ${name} 15 0 0`);
    world.until(() => trader.x !== stall.x, 60);
  });

  test("stays past its time for a customer, by five minutes at most", () => {
    const { world, trader } = atAStall();
    trader.trade.leavesAtTick = world.game.tick;
    expect(world.until(() => !world.game.mobs.get(trader.key), 302)).toBeGreaterThanOrEqual(300);
  });
});

describe("a trade", () => {
  function trading() {
    const players = twoPlayers();
    players.ana.do("/trade invite Bo");
    players.bo.do("/trade accept Ana");
    return players;
  }

  test("a repeated invitation says that it stands, and is not sent again", () => {
    const { ana, bo } = twoPlayers();
    expect(ana.try("/trade invite Bo").text).toBe("You have invited Bo to trade.");
    expect(ana.try("/trade invite Bo").text).toMatch(/^You have already invited Bo/);
    expect(bo.heard("tradeInvitation")).toHaveLength(1);
  });

  test("a withdrawal that is sent twice takes back one lot", () => {
    const { world, ana } = trading();
    for (const item of ["Dirt", "Sand"]) {
      world.admin(`/give Ana ${item} 1`);
      ana.do(`/trade offer ${ana.slotOf(item)}`);
    }
    const withdrawal = { index: 0, revision: ana.do("/trade").trade.revision };
    expect(ana.request("tradeWithdraw", withdrawal).ok).toBe(true);
    expect(ana.request("tradeWithdraw", withdrawal).code).toBe("trade_changed");
    expect(ana.do("/trade").trade.mine.lots).toEqual([{ stack: { itemId: "Sand", quantity: 1 } }]);
  });

  test.each(["ana", "bo"])("both hear who has no room, when %s confirms first", (who) => {
    const { world, ana, bo } = trading();
    const [first, second] = who === "ana" ? [ana, bo] : [bo, ana];
    world.admin("/give Ana Sand 1");
    world.admin(`/give Bo Dirt ${36 * world.content.items.get("Dirt").maxStack}`);
    const { revision } = ana.do(`/trade offer ${ana.slotOf("Sand")}`).trade;
    first.do(`/trade confirm ${revision}`);
    const text = "Bo's inventory has no room for that.";
    expect(second.try(`/trade confirm ${revision}`)).toMatchObject({ code: "no_room", text });
    expect([notices(first), notices(second)]).toEqual([[text], []]);
  });
});

describe("a filter", () => {
  test("removes the rule that is named, wherever it has moved, and no other", () => {
    const ana = testWorld().join();
    const pet = ana.give("collector/fox");
    const remove = (index, value) => ana.request("filterRemove", { index, expect: { type: "name", value } }).ok;
    expect([remove(0, "Dirt"), remove(0, "Dirt"), remove(2, "Gravel")]).toEqual([true, false, true]);
    expect(pet.filter.rules.map(({ value }) => value)).toEqual(["Sand", "Cobblestone"]);
  });

  test.each([
    ["en", "Iron Ore, Bread"],
    ["de", "Eisenerz, Brot"],
  ])("a new one, made a whitelist of names in %s, fetches those and no junk", (language, names) => {
    const { world, ana } = twoPlayers();
    ana.do(`/kslang ${language}`);
    ana.summon("collector/fox");
    ana.do("/pet filter mode whitelist");
    ana.do(`/pet filter add name "${names}"`);
    const items = ["Ore_Iron", "Food_Bread", "Dirt", "Ore_Gold"];
    for (const item of items) world.drop(item, 1, 7, 0, 0);
    world.seconds(10);
    expect(items.map((item) => ana.count(item))).toEqual([1, 1, 0, 0]);
  });

  test("the junk rules skip nothing more for what an item is called, in any language", () => {
    const content = contentWith();
    const skipped = (nameIn) =>
      [...content.items.values()]
        .filter((item) => !passesFilter(FILTER_PRESETS.no_junk, { ...item, name: nameIn(item.id) }))
        .map(({ id }) => id);
    for (const language of LANGUAGES)
      expect(skipped((id) => nameOf({ content, language }, "item", id))).toEqual(skipped(() => undefined));
  });
});

test.each(["collector/fox", "companion/bee"])("a delivered %s is named, with its sender", (species) => {
  const { world, ana, bo } = twoPlayers();
  const pet = ana.give(species);
  expect(ana.request("rename", { pet: pet.id, name: "Biscuit" }).ok).toBe(true);
  expect(ana.request("transfer", { pet: pet.id, to: "Bo" }).ok).toBe(true);
  world.seconds(1);
  expect(notices(bo)).toEqual(["Biscuit has been delivered to you, from Ana."]);
});

test("a death says where the items fell, if any did", () => {
  const { world, ana, bo } = twoPlayers({ files: { "worlds/sandbox.json": { deathDrops: "all" } } });
  for (const item of ["Dirt", "Sand"]) world.admin(`/give Ana ${item} 3`);
  for (const player of [ana, bo]) hurt(world.game, player.player, { amount: 1000, type: "fall" });
  expect(ana.heard("died")).toMatchObject([{ dropped: { x: 0.5, y: 0, z: 0.5, stacks: 2 } }]);
  expect(bo.heard("died")).toEqual([{ type: "died", cause: "fall" }]);
});
