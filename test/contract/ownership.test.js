// How pets are got, grown, handed on and kept, which is the same in every host.
import { expect, test } from "vitest";
import { onBothHosts } from "./hosts.js";

const petsOf = ({ owner }) => [...owner.pets.keys()];

onBothHosts("growing", (open) => {
  test("a pet levels up by its own work, and its owner's bonus grows with it", async () => {
    const { game, ana } = await open();
    const { pet } = await ana.summon("duck", { stats: [["loot_luck", 0.01, 0.01]] });
    await game.admin(`/petadmin setxp ${pet.id} 99`);
    await game.drop("Ore_Iron", 1, [6, 0]);
    await game.seconds(3);
    expect([pet.level, pet.xp, ana.heard("levelUp").length]).toEqual([2, 1, 1]);
    expect(ana.owner.attributes.lootLuck).toBeCloseTo(0.02);
  });

  test("a reroll spends one scroll, and outlives a crash", async () => {
    const { game, ana } = await open();
    const pet = await ana.give("fox", { stats: [["loot_luck", 0.987]] });
    await game.admin("/give Ana Pet_Reroll_Scroll");
    await ana.do("/pet reroll fox 0");
    expect(pet.stats[0].base).not.toBe(0.987);
    await game.crash();
    const back = await game.join("Ana");
    expect(back.owner.pets.get(pet.id).stats).toEqual(pet.stats);
    expect((await back.try("/pet reroll fox 0")).code).toBe("missing_items");
  });
});

onBothHosts("owning", (open) => {
  test("an egg hatches once, and its pet outlives a crash", async () => {
    const { game, ana } = await open();
    await game.admin("/give Ana Pet_Egg_Fox");
    const { action, pet } = await ana.do("/use 0");
    expect(action).toBe("hatched");
    await game.crash();
    const back = await game.join("Ana");
    expect([(await back.do("/use 0")).action, petsOf(back)]).toEqual(["summoned", [pet.id]]);
  });

  test("a trade swaps a pet that is out for items, whole, and outlives a crash", async () => {
    const { game, ana } = await open();
    const ben = await game.join("Ben");
    const fox = await ana.summon("fox", { level: 12 });
    await game.admin("/give Ben Ore_Gold 5");
    await ana.do("/trade invite Ben");
    await ben.do("/trade accept Ana");
    await ana.do("/trade pet fox");
    await ben.do("/trade offer 0 2");
    for (const each of [ana, ben]) await each.do(`/trade confirm ${(await each.do("/trade")).trade.revision}`);
    expect(fox.at()).toBeUndefined();
    await game.crash();
    const [seller, buyer] = [await game.join("Ana"), await game.join("Ben")];
    expect([petsOf(seller), seller.inBag("Ore_Gold"), buyer.inBag("Ore_Gold")]).toEqual([[], 2, 3]);
    expect((await buyer.do("/pet summon fox")).pet).toMatchObject({ id: fox.pet.id, level: 12 });
  });

  test.each(["here", "away"])("a transfer reaches a player who is %s", async (where) => {
    const { game, ana } = await open();
    let ben = await game.join("Ben");
    if (where === "away") await ben.leave();
    const { id } = await ana.give("fox");
    await ana.do("/pet transfer Ben fox");
    if (where === "away") ben = await game.join("Ben");
    await game.until(() => ben.slotOf(id) >= 0, 6);
    expect([petsOf(ana), (await ana.try(`/pet summon ${id}`)).code, petsOf(ben)]).toEqual([[], "not_owned", [id]]);
  });

  test.each(["leaving", "a crash some seconds later"])("progress outlives %s", async (end) => {
    const { game, ana } = await open();
    const { pet } = await ana.summon("duck");
    await ana.do("/pet rename duck Quill");
    await game.drop("Ore_Iron", 3, [6, 0]);
    await game.until(() => pet.xp > 0);
    if (end === "leaving") await ana.leave();
    else await game.seconds(5).then(() => game.crash());
    expect((await game.join("Ana")).owner.pets.get(pet.id)).toMatchObject({ name: "Quill", xp: 2, itemsCollected: 3 });
  });
});
