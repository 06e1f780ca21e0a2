import { describe, expect, test } from "vitest";
import { testWorld } from "../support/world.js";
import { onBothHosts } from "./hosts.js";

const files = {
  "pet-types/collector/mule.json": {
    maxLevel: 20,
    backpack: { slots: 2, slotsPerLevel: 0.5, maxSlots: 5 },
    evolutions: [{ into: "moth" }],
  },
  "pet-types/collector/moth.json": { maxLevel: 20 },
  "pet-types/combat/porter.json": { binding: "account", backpack: { slots: 2 } },
};

const packedIn = (player, { id }) =>
  player.owner.pets.get(id).backpack.map((stack) => stack && `${stack.quantity} ${stack.itemId}`);
const codeOf = async (pending) => (await pending).code;

onBothHosts("a backpack", (open) => {
  /** Ana's pet carries 10 of her 15 dirt. */
  async function packed(species = "mule", config = {}) {
    const { game, ana } = await open({ files, config });
    const pet = await ana.give(species);
    await game.admin("/give Ana Dirt 15");
    await ana.do(`/pet pack ${pet.id} ${ana.slotOf("Dirt")} 10`);
    return { game, ana, pet };
  }

  test("takes as much as fits, gives it back, and has the slots of its level", async () => {
    const { game, ana, pet } = await packed();
    await game.admin("/give Ana Stone 128");
    await ana.do(`/pet pack mule ${ana.slotOf("Stone")} 60`);
    await ana.do(`/pet pack mule ${ana.slotOf("Stone") + 1}`);
    expect([packedIn(ana, pet), ana.inBag("Stone")]).toEqual([["10 Dirt", "64 Stone"], 64]);
    expect(await codeOf(ana.try(`/pet pack mule ${ana.slotOf("Stone")}`))).toBe("no_room");

    await ana.do("/pet unpack mule 0");
    expect((await ana.try("/pet backpack mule")).text).toBe("Mule's backpack: 1/2\n1: 64 Stone");
    await ana.do("/pet unpack mule");
    expect([packedIn(ana, pet), ana.inBag("Dirt"), ana.inBag("Stone")]).toEqual([[], 15, 128]);

    const sizeAt = async (level) => (await game.admin(`/petadmin level ${pet.id} ${level}`)).pet.backpack.size;
    expect([await sizeAt(2), await sizeAt(3), await sizeAt(20)]).toEqual([2, 3, 5]);
  });

  test("refuses bad input, pets' items and its pet's deletion, and nothing changes", async () => {
    const { game, ana, pet } = await packed();
    const moth = await ana.give("moth");
    await game.admin("/give Ana Pet_Egg_Fox");
    ana.owner.bag.slots[20] = { itemId: "Stone", quantity: 1, boundTo: ana.owner.id };
    const before = JSON.stringify([ana.owner.bag.slots, pet]);
    const refusals = {
      [`pack mule ${ana.slotOf(pet.id)}`]: "not_usable",
      [`pack mule ${ana.slotOf(moth.id)}`]: "not_usable",
      [`pack mule ${ana.slotOf("Pet_Egg_Fox")}`]: "not_usable",
      "pack mule 20": "bound",
      "pack mule 30": "empty_slot",
      [`pack mule ${ana.slotOf("Dirt")} 6`]: "missing_items",
      [`pack moth ${ana.slotOf("Dirt")}`]: "no_backpack",
      "pack mule 0 0": "invalid_request",
      "unpack mule 1": "empty_slot",
      "unpack mule 0 11": "missing_items",
      "unpack mule 54": "invalid_request",
      "unpack moth": "empty_slot",
      "unpack cat": "not_owned",
      [`delete ${pet.id}`]: "backpack_not_empty",
    };
    for (const [line, code] of Object.entries(refusals)) expect(await codeOf(ana.try(`/pet ${line}`)), line).toBe(code);
    const take = (more) => codeOf(ana.own.request("takeFromBackpack", { pet: pet.id, ...more }));
    expect(await take({ slot: 0, expect: { itemId: "Stone" } })).toBe("slot_changed");
    expect(await take({ quantity: 1 })).toBe("invalid_request");
    expect(await codeOf(game.tryAdmin(`/petadmin remove ${pet.id}`))).toBe("backpack_not_empty");
    expect(JSON.stringify([ana.owner.bag.slots, pet])).toBe(before);

    await ana.do("/pet unpack mule");
    await ana.do(`/pet delete ${pet.id}`);
  });

  test("moves once for a request that is sent twice, even across a crash", async () => {
    const { game, ana, pet } = await packed();
    const take = ({ own }) => own.request("takeFromBackpack", { pet: pet.id, slot: 0, quantity: 3, requestId: "once" });
    const first = await take(ana);
    await game.crash();
    const again = await game.join("Ana");
    expect(await take(again)).toEqual(first);
    expect([packedIn(again, pet), again.inBag("Dirt")]).toEqual([["7 Dirt"], 8]);
  });

  test("is shown in a trade, cannot be emptied on the table, and arrives once", async () => {
    const { game, ana, pet } = await packed();
    const ben = await game.join("Ben");
    await ana.do("/trade invite Ben");
    await ben.do("/trade accept Ana");
    await ana.do("/trade pet mule");
    const { text, data } = await ben.try("/trade");
    expect(data.trade.theirs.lots[0].pet.backpack.slots).toEqual([{ slot: 0, itemId: "Dirt", quantity: 10 }]);
    expect(text).toContain("Backpack: 10 Dirt");
    await ben.do(`/trade confirm ${data.trade.revision}`);
    expect(await codeOf(ana.try("/pet unpack mule"))).toBe("busy");
    await ana.do(`/trade confirm ${data.trade.revision}`);
    expect(await codeOf(ana.try(`/pet unpack ${pet.id}`))).toBe("not_owned");

    await game.crash();
    const [giver, taker] = [await game.join("Ana"), await game.join("Ben")];
    await taker.do("/pet unpack mule");
    expect([giver.inBag("Dirt"), taker.inBag("Dirt")]).toEqual([5, 10]);
    expect((await taker.do("/pet history mule")).history.at(-1).detail).toBe("backpack: 10 Dirt");
  });

  test.each(["mule", "porter"])("of a %s goes by transfer to a player who is away", async (species) => {
    const { game, ana, pet } = await packed(species);
    await (await game.join("Ben")).leave();
    await ana.do(`/pet transfer Ben ${species}`);
    await game.crash();
    const ben = await game.join("Ben");
    await game.until(() => ben.owner.pets.has(pet.id));
    expect([packedIn(ben, pet), (await game.join("Ana")).inBag("Dirt")]).toEqual([["10 Dirt"], 5]);
  });

  test("outlasts a restore, and an evolution that takes its slots away", async () => {
    const { game, ana, pet } = await packed();
    await game.admin(`/petadmin restore Ana ${pet.id}`);
    await game.until(() => ana.owner.pets.has(pet.id));
    expect((await ana.do("/pet evolve mule")).pet.backpack).toEqual({
      size: 0,
      slots: [{ slot: 0, itemId: "Dirt", quantity: 10 }],
    });
    expect(await codeOf(ana.try(`/pet pack moth ${ana.slotOf("Dirt")}`))).toBe("no_backpack");
    expect((await ana.do("/pet unpack moth")).pet.backpack).toBeUndefined();
    expect(ana.inBag("Dirt")).toBe(15);
  });

  test("outlasts its pet's defeat", async () => {
    const { game, ana, pet } = await packed("porter", { combatBalance: { mortality: true } });
    const body = game.system.bodies.get((await ana.do("/pet summon porter")).pet.body);
    await game.maul(await game.monster("ogre", [2, 0]), { body });
    expect([pet.recoversAt > 0, packedIn(ana, pet)]).toEqual([true, ["10 Dirt"]]);
  });
});

describe("in our world, a backpack", () => {
  function withMule() {
    const world = testWorld({ files });
    const ana = world.join("Ana");
    const pet = ana.owner.pets.get(world.admin("/petadmin give Ana mule").pet.id);
    return { world, ana, pet };
  }

  test("gets what its collector's owner has no room for, except a pet's item", () => {
    const { world, ana, pet } = withMule();
    world.admin(`/give Ana Stone ${35 * 64 - 4}`);
    ana.do("/pet filter clear");
    ana.do("/pet summon mule");
    const { x, z } = ana.player;
    const drops = { Stone: 10, Pet_Egg_Fox: 1, Ore_Iron: 3, Ore_Gold: 2 };
    for (const [index, [item, quantity]] of Object.entries(drops).entries()) {
      world.drop(item, quantity, x + 4 + 3 * index, 0, z);
    }
    world.tick(200);
    expect(packedIn(ana, pet)).toEqual(["6 Stone", "3 Ore_Iron"]);
    expect(ana.heard("stowed").map(({ quantity }) => quantity)).toEqual([6, 3]);
    const left = () => [...world.game.drops].map(({ stack }) => stack.itemId).sort();
    expect(left()).toEqual(["Ore_Gold", "Pet_Egg_Fox"]);

    world.crash();
    const again = world.join("Ana");
    expect([packedIn(again, pet), left()]).toEqual([
      ["6 Stone", "3 Ore_Iron"],
      ["Ore_Gold", "Pet_Egg_Fox"],
    ]);
    expect(again.try("/pet unpack mule").code).toBe("no_room");
  });

  test.each([
    ["whoever picks its item up", false],
    ["its owner alone after a restore, though another picks the old item up", true],
  ])("is for %s", (_, restores) => {
    const { world, ana, pet } = withMule();
    world.admin("/give Ana Dirt 10");
    ana.do("/pet pack mule 1");
    const { x, y, z } = world.game.drops.get(ana.do("/drop 0").drop);
    world.admin("/tp Ana 30 0 30");
    expect(world.tryAdmin(`/petadmin remove ${pet.id}`).code).toBe("backpack_not_empty");
    world.admin(`/petadmin level ${pet.id} 3`);
    if (restores) world.admin(`/petadmin restore Ana ${pet.id}`);
    const ben = world.join("Ben");
    world.admin(`/tp Ben ${x} ${y} ${z}`);
    world.tick(100);
    expect(ben.owner.bag.slots.some((stack) => stack?.petId === pet.id)).toBe(true);
    const answers = [ana, ben].map((player) => player.try(`/pet unpack ${pet.id}`).text);
    expect(answers.map((text) => text === "Mule gives you 10 Dirt.")).toEqual([restores, !restores]);
  });
});
