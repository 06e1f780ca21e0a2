// Variants, mystery eggs and taming, which are the same in every host.
import { expect, test } from "vitest";
import { parseRequest } from "../../server/pets/requests/parse.ts";
import { requestFrom } from "../../server/pets/requests/request.ts";
import { onBothHosts } from "./hosts.js";

const petsOf = ({ owner }) => [...owner.pets.values()];
const eventsOf = async (player, pet) => (await player.do(`/pet history ${pet.id}`)).history.map(({ event }) => event);
const taming = (rule) => ({
  "pet-types/collector/fox.json": { taming: { mob: "post", item: "Ingredient_Bone", chance: 1, ...rule } },
});
/** The dragon is the only prize, and as good as never comes by luck. */
const EGG = {
  "acquisition.json": {
    mysteryEggs: {
      Luck: { species: { "combat/wolf": 1e9, "collector/dragon": 1e-9 }, guarantee: { rarity: "epic", after: 2 } },
    },
  },
  "items/luck.json": { Luck: {} },
};
const fill = (game, player) => {
  const free = player.owner.bag.slots.slice(0, 36).filter((stack) => !stack).length;
  return game.admin(`/give ${player.name} Dirt ${64 * free}`);
};

onBothHosts("a variant", (open) => {
  const GOLD = { variants: { shiny: { chance: 0 }, gold: { chance: 1, bonuses: { lootLuck: 7 } } } };

  test("is rolled by every way of making a pet, adds its bonus, and outlives a crash", async () => {
    const files = { "pet-types/collector/fox.json": { ...GOLD, ...taming()["pet-types/collector/fox.json"] } };
    const { game, ana } = await open({ files });
    await ana.summon("fox");
    expect(ana.owner.attributes.lootLuck).toBeCloseTo(0.07);
    await game.admin("/give Ana Pet_Egg_Fox");
    await ana.do(`/use ${ana.owner.bag.slots.findIndex((stack) => stack?.itemId === "Pet_Egg_Fox" && !stack.petId)}`);
    await game.admin("/give Ana Ingredient_Bone");
    const { pet } = await ana.do(`/pet tame ${(await game.monster("post", [2, 0])).key}`);
    expect([pet.variant, pet.tooltip]).toEqual(["gold", expect.arrayContaining(["Variant: Gold"])]);
    await game.crash();
    expect(petsOf(await game.join("Ana")).map(({ variant }) => variant)).toEqual(["gold", "gold", "gold"]);
  });

  test("can be chosen by an operator, and is shown in a trade", async () => {
    const { game, ana } = await open();
    const ben = await game.join("Ben", [1, 0]);
    expect((await game.tryAdmin("/petadmin givevariant Ana cat dull")).code).toBe("invalid_request");
    const { pet } = await game.admin("/petadmin givevariant Ana cat shiny");
    await ana.do("/trade invite Ben");
    await ben.do("/trade accept Ana");
    await ana.do(`/trade pet ${pet.id}`);
    expect((await ben.do("/trade")).trade.theirs.lots[0].pet.variant).toBe("shiny");
  });
});

onBothHosts("a mystery egg", (open) => {
  test("counts each player's misses through a crash, and then keeps its guarantee", async () => {
    const { game, ana } = await open({ files: EGG });
    await game.admin("/give Ana Luck 4");
    const openOne = async (player) => (await player.do(`/use ${player.slotOf("Luck")}`)).pet;
    expect([(await openOne(ana)).species, (await openOne(ana)).species]).toEqual(["combat/wolf", "combat/wolf"]);
    await game.crash();
    const [back, ben] = [await game.join("Ana"), await game.join("Ben")];
    expect([(await back.do("/pet odds Luck")).misses, (await ben.do("/pet odds Luck")).misses]).toEqual([2, 0]);
    expect((await back.try("/pet odds Luck")).text).toBe("Fire Dragon (100%)\nEpic or better is certain within 1 egg.");
    const prize = await openOne(back);
    expect([prize.species, back.inBag("Luck"), await eventsOf(back, prize)]).toEqual([
      "collector/dragon",
      1,
      ["revealed"],
    ]);
    expect(back.heard("eggOpened")).toMatchObject([{ petId: prize.id, guaranteed: true, misses: 0 }]);
  });

  test("is refused before the roll if any of its pets would be, so that a refusal is no second roll", async () => {
    const roles = { player: ["game.*", "pets.use.*", "pets.species.*", "-pets.species.collector.dragon"] };
    const { game, ana } = await open({ files: EGG, config: { roles } });
    await game.admin("/give Ana Luck");
    expect((await ana.try(`/use ${ana.slotOf("Luck")}`)).code).toBe("forbidden");
    expect([ana.inBag("Luck"), petsOf(ana), ana.owner.misses]).toEqual([1, [], {}]);
  });

  test("needs a free slot, unless it is the last of its stack", async () => {
    const { game, ana } = await open();
    await game.admin("/give Ana Mystery_Egg 17");
    await fill(game, ana);
    const slotWith = (quantity) =>
      ana.owner.bag.slots.findIndex((stack) => stack?.quantity === quantity && stack.itemId === "Mystery_Egg");
    expect((await ana.try(`/use ${slotWith(16)}`)).code).toBe("no_room");
    const slot = slotWith(1);
    expect(ana.slotOf((await ana.do(`/use ${slot}`)).pet.id)).toBe(slot);
    expect((await ana.try("/pet odds Dirt")).code).toBe("not_usable");
  });

  test("from a starter kit hatches a pet that cannot change hands", async () => {
    const { ana } = await open({ config: { starterKit: [{ item: "Mystery_Egg" }] } });
    await ana.do("/use 0");
    expect(petsOf(ana)).toMatchObject([{ starter: true }]);
  });
});

onBothHosts("taming", (open) => {
  async function withBait(rule) {
    const { game, ana } = await open({ files: taming(rule) });
    const ben = await game.join("Ben", [0, 1]);
    for (const name of ["Ana", "Ben"]) await game.admin(`/give ${name} Ingredient_Bone 3`);
    const bait = () => [ana, ben].map((player) => player.inBag("Ingredient_Bone"));
    return { game, ana, ben, bait, mob: await game.monster("post", [2, 0]) };
  }

  test("spends one bait and makes one pet, with no kill", async () => {
    const { game, ana, bait, mob } = await withBait();
    const { pet } = await ana.do(`/pet tame ${mob.key}`);
    expect([pet.species, bait(), await eventsOf(ana, pet)]).toEqual(["collector/fox", [2, 3], ["tamed"]]);
    expect([ana.slotOf(pet.id) >= 0, ana.heard("kill"), game.system.totals.kills]).toEqual([true, [], 0]);
    await game.seconds(11);
    expect([(await ana.try(`/pet tame ${mob.key}`)).code, bait()]).toEqual(["unknown_mob", [2, 3]]);
  });

  test("that fails spends the bait for good, and leaves the mob", async () => {
    const { game, ana } = await withBait({ chance: 0 });
    expect([await ana.do("/pet tame"), await ana.do("/pet tame")]).toEqual([{ tamed: false }, { tamed: false }]);
    await game.crash();
    const back = await game.join("Ana");
    expect([back.inBag("Ingredient_Bone"), petsOf(back)]).toEqual([1, []]);
  });

  test("that fails is in the ledger once, however often it is sent", async () => {
    const { game, ana, mob } = await withBait({ chance: 0 });
    const attempt = ({ own }) => own.request("tame", { mob: mob.key, requestId: "once" });
    const first = await attempt(ana);
    await game.crash();
    expect(await attempt(await game.join("Ana"))).toEqual(first);
    const { db } = game.world?.store ?? game.room.rig.sqlite;
    expect(db.$client.prepare("select petId, event, playerId, detail from ledger").all()).toEqual([
      { petId: "", event: "baitLost", playerId: ana.owner.id, detail: "post, Ingredient_Bone" },
    ]);
  });

  test.each([
    [1, "unknown_mob"],
    [0, "contested"],
  ])("by two players in one tick, at a chance of %d, costs only the first their bait", async (chance, code) => {
    const { game, ana, ben, bait, mob } = await withBait({ chance });
    const answers = [];
    for (const { owner } of [ana, ben]) {
      const request = { ...requestFrom(owner, "tame", { mob: mob.key }), playerId: owner.id };
      const job = parseRequest(game.system.commands, game.system.content, request);
      game.system.jobs.push({ ...job, done: (answer) => answers.push(answer.code ?? "ok") });
    }
    await game.until(() => answers.length === 2);
    expect([answers.sort(), bait(), petsOf(ana).length, petsOf(ben)]).toEqual([
      ["ok", code].sort(),
      [2, 3],
      chance,
      [],
    ]);
  });

  test("of a mob that another is fighting is refused, until they have stopped for ten seconds", async () => {
    const { game, ana, ben, bait, mob } = await withBait();
    await ana.attack(mob);
    await ben.attack(mob);
    await game.seconds(9);
    expect([(await ben.try(`/pet tame ${mob.key}`)).code, bait()]).toEqual(["contested", [3, 3]]);
    await game.seconds(1);
    expect((await ben.do(`/pet tame ${mob.key}`)).tamed).toBe(true);
  });

  test("needs the mob under its share of health", async () => {
    const { ana, bait, mob } = await withBait({ belowHealth: 0.5 });
    mob.health = 500;
    expect([(await ana.try(`/pet tame ${mob.key}`)).code, bait()]).toEqual(["too_healthy", [3, 3]]);
    await ana.attack(mob);
    expect((await ana.do(`/pet tame ${mob.key}`)).tamed).toBe(true);
  });

  test("is refused, and costs nothing, for each thing that is wrong", async () => {
    const { game, ana, bait, mob } = await withBait();
    const codeFor = async (key, player = ana) => (await player.try(`/pet tame ${key}`)).code;
    expect(await codeFor("nothing")).toBe("unknown_mob");
    expect(await codeFor((await game.monster("straw", [1, 1])).key)).toBe("not_usable");
    expect(await codeFor((await game.monster("post", [9, 0])).key)).toBe("out_of_reach");
    game.wall([-2, -4], [-2, 4]);
    await game.seconds(2);
    expect(await codeFor((await game.monster("post", [-4, 0])).key)).toBe("out_of_reach");
    expect(await codeFor(mob.key, await game.join("Cy", [1, 0]))).toBe("missing_items");
    game.system.veto = ({ about }) => (about === "tame" ? "Not here." : undefined);
    expect(await codeFor(mob.key)).toBe("vetoed");
    game.system.veto = undefined;
    await fill(game, ana);
    expect([await codeFor(mob.key), bait(), petsOf(ana)]).toEqual(["no_room", [3, 3], []]);
  });
});
