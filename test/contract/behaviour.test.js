// What pets do while they are out, which is the same in every host.
import { expect, test } from "vitest";
import { apart, onBothHosts } from "./hosts.js";

const LUCKY = { stats: [["loot_luck", 1]] };

onBothHosts("following", (open) => {
  test("a pet goes round a wall on foot, and never enters it", async () => {
    const { game, ana } = await open();
    game.wall([4, -4], [4, 4]);
    const fox = await ana.summon("fox");
    await ana.teleport([9, 0]);
    const way = [];
    await game.until(() => way.push(fox.at()) && apart(fox.at(), ana.at()) <= 3, 8);
    expect(way.filter(([x, z]) => Math.abs(x - 4) < 0.5 && Math.abs(z) < 4.5)).toEqual([]);
    expect(Math.max(...way.slice(1).map((at, index) => apart(at, way[index])))).toBeLessThan(1);
  });

  test("a pet that is left over 30 blocks behind appears beside its owner", async () => {
    const { game, ana } = await open();
    const fox = await ana.summon("fox");
    await ana.teleport([60, 0]);
    await game.seconds(2);
    expect(apart(fox.at(), ana.at())).toBeLessThanOrEqual(3);
  });
});

onBothHosts("fetching", (open) => {
  test("loot within 15 blocks is brought in, counted, and earns 2 XP", async () => {
    const { game, ana } = await open();
    const { pet } = await ana.summon("duck");
    await game.drop("Ore_Iron", 3, [10, 0]);
    await game.drop("Ore_Gold", 1, [0, 16]);
    await game.seconds(5);
    expect([ana.fetched("Ore_Iron"), ana.fetched("Ore_Gold"), pet.itemsCollected, pet.xp]).toEqual([3, 0, 3, 2]);
  });

  test("the filter decides what is fetched", async () => {
    const { game, ana } = await open();
    await ana.summon("duck");
    const items = ["Dirt", "Mud", "Ore_Iron"];
    await ana.do("/pet filter add name Ore");
    for (const item of items) await game.drop(item, 1, [6, 0]);
    await game.seconds(3);
    expect(items.map((item) => ana.fetched(item))).toEqual([0, 1, 0]);
    await ana.do("/pet filter preset ores_only");
    await game.seconds(3);
    expect(items.map((item) => ana.fetched(item))).toEqual([0, 1, 1]);
  });

  test("Loot Luck of 100% doubles a stack, but never an egg", async () => {
    const { game, ana } = await open();
    await ana.summon("duck", LUCKY);
    await game.drop("Ore_Iron", 7, [6, 0]);
    await game.drop("Pet_Egg_Fox", 1, [6, 1]);
    await game.seconds(4);
    expect([ana.fetched("Ore_Iron"), ana.fetched("Pet_Egg_Fox")]).toEqual([14, 1]);
  });

  test("two pets after one drop: one winner, and one Loot Luck roll", async () => {
    const { game, ana } = await open();
    const owners = [ana, await game.join("Ben")];
    const ducks = [await owners[0].summon("duck", LUCKY), await owners[1].summon("duck", LUCKY)];
    await game.drop("Ore_Iron", 5, [0, 10]);
    await game.until(() => ducks.every(({ body }) => body.intent === "fetch"), 1);
    await game.seconds(4);
    expect(owners.map((owner) => owner.fetched("Ore_Iron")).sort()).toEqual([0, 10]);
    expect(ducks.map(({ pet }) => pet.xp).sort()).toEqual([0, 2]);
  });
});

onBothHosts("fighting", (open) => {
  test("a hound joins its owner's fight, with a blow of 8 every 1.5 s and 1 XP for each point", async () => {
    const { game, ana } = await open();
    const { pet } = await ana.summon("hound");
    const post = await game.monster("post", [0, 3]);
    await ana.attack(post);
    await game.until(() => post.health < 995);
    await game.seconds(3);
    expect([post.health, pet.xp]).toEqual([995 - 24, 24]);
  });

  test.each([
    ["assist", { joins: true, seeks: false, follows: true }],
    ["guard", { joins: true, seeks: true, follows: true }],
    ["passive", { joins: false, seeks: false, follows: true }],
    ["stay", { joins: false, seeks: false, follows: false }],
  ])("the stance %s: %j", async (stance, expected) => {
    const { game, ana } = await open();
    const hound = await ana.summon("hound");
    await ana.do(`/combatpet stance ${stance}`);
    const [lurker, post] = [await game.monster("lurker", [12, 0]), await game.monster("post", [0, 3])];
    await game.seconds(4);
    const seeks = lurker.health < 1000;
    expect(post.health).toBe(1000);
    await ana.attack(post);
    await game.seconds(5);
    await ana.teleport([-22, 0]);
    await game.seconds(6);
    expect({ joins: post.health < 995, seeks, follows: apart(hound.at(), ana.at()) < 5 }).toEqual(expected);
  });

  test("a kill counts once for whoever made it, and gives a collector 25 XP", async () => {
    const { game, ana } = await open();
    const [hound, duck] = [await ana.summon("hound"), await ana.summon("duck")];
    const post = Object.assign(await game.monster("post", [0, 3]), { health: 13 });
    await ana.attack(post);
    await game.seconds(4);
    await ana.attack(await game.monster("straw", [0, 3]));
    expect([hound.pet.kills, duck.pet.xp]).toEqual([1, 50]);
    expect(ana.heard("kill").map(({ petId }) => petId)).toEqual([hound.pet.id, undefined]);
  });

  test("a pet's kill yields one fragment, which reaches the bag", async () => {
    const { game, ana } = await open({ files: { "acquisition.json": { companions: { cow: { chance: 1 } } } } });
    await ana.summon("hound");
    await ana.summon("duck");
    await ana.attack(Object.assign(await game.monster("cow", [0, 3]), { health: 6 }));
    await game.seconds(8);
    expect(ana.inBag("Pet_Fragment_Cow")).toBe(1);
  });

  test("a pet that is hit fights back", async () => {
    const { game, ana } = await open({ config: { combatBalance: { mortality: true } } });
    const hound = await ana.summon("hound");
    const brawler = await game.monster("brawler", [-5, 0]);
    await game.maul(brawler, hound);
    expect(hound.body.health).toBe(50);
    await game.until(() => brawler.health === 992, 3);
  });

  test("with mortality, a defeated pet rests through a relog until it is revived", async () => {
    const { game, ana } = await open({ config: { combatBalance: { mortality: true } } });
    const hound = await ana.summon("hound");
    await game.maul(await game.monster("ogre", [-5, 0]), hound);
    expect([hound.at(), ana.heard("defeated").length]).toEqual([undefined, 1]);
    await ana.leave();
    const back = await game.join("Ana", [20, 0]);
    expect((await back.try("/combatpet summon hound")).code).toBe("recovering");
    await game.admin(`/petadmin revive ${hound.pet.id}`);
    await back.do("/combatpet summon hound");
  });

  test("an owner who is AFK has no guard until they move", async () => {
    const { game, ana } = await open({ config: { combatBalance: { afkProtection: true, afkSeconds: 10 } } });
    await ana.summon("hound");
    await ana.do("/combatpet stance guard");
    await game.seconds(9);
    expect(ana.owner.afk).toBe(false);
    await game.seconds(1.1);
    const lurker = await game.monster("lurker", [6, 0]);
    await game.seconds(3);
    expect([ana.owner.afk, lurker.health]).toEqual([true, 1000]);
    await ana.walk(1);
    await game.seconds(3);
    expect([ana.owner.afk, lurker.health < 1000]).toEqual([false, true]);
  });
});

onBothHosts("riding", (open) => {
  test("a mount stays under its rider, earns by the distance, and goes when they dismount", async () => {
    const { game, ana } = await open();
    const horse = await ana.summon("mount/horse");
    await game.seconds(2);
    expect(horse.pet.xp).toBe(0);
    await ana.walk(30);
    await game.seconds(1);
    expect([apart(horse.at(), ana.at()) < 0.01, horse.pet.xp > 0]).toEqual([true, true]);
    await ana.do("/mount dismount");
    expect([horse.at(), ana.owner.ride]).toEqual([undefined, undefined]);
  });
});

onBothHosts("scripts", (open) => {
  const on = (event, ...rewards) => ({ event, rewards: rewards.map((reward) => `[CHANCE] ${reward}`) });
  const actions = {
    Hit: on("PLAYER_ATTACK", "MESSAGE -> %player% attacks", "EFFECT -> SPEED:3:1", "GIVE_ITEM -> Ore_Gold[2]"),
    Kill: on("PLAYER_KILLS", "PLAYER_COMMAND -> hold 4", "CONSOLE_COMMAND -> give %player% Mud 3"),
  };
  const files = { "pet-types/companion/contract.yml": { imp: { actions: { default: actions } } } };

  test("an event fires a message, an effect and an item", async () => {
    const { game, ana } = await open({ files });
    await ana.summon("imp");
    await ana.attack(await game.monster("post", [0, 3]));
    expect([ana.heard("message").map(({ text }) => text), ana.effects(), ana.inBag("Ore_Gold")]).toEqual([
      ["Ana attacks"],
      ["speed"],
      2,
    ]);
  });

  test("a kill runs a player's command and an operator's", async () => {
    const { game, ana } = await open({ files, config: { scriptCommands: ["give"] } });
    await ana.summon("imp");
    await ana.attack(await game.monster("straw", [0, 3]));
    await game.seconds(0.5);
    expect([ana.owner.bag.held, ana.inBag("Mud")]).toEqual([4, 3]);
  });
});
