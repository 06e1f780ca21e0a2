import { expect, test } from "vitest";
import { backpackSlotsFromSkills } from "../../server/pets/growth/grants.ts";
import { onBothHosts } from "./hosts.js";

const zap = { cooldown: 1, radius: 8, rewards: ["[CHANCE] DAMAGE:ENEMIES -> 30"] };
const says = (event, text) => ({ event, rewards: [`[CHANCE] MESSAGE -> ${text}`] });
const fighter = { skillTree: "drill", maxLevel: 20, baseDamage: 10, damagePerLevel: 0, favouriteFoods: ["Steak"] };
const files = {
  "items/own.json": { Kibble: { petFood: { fills: 30, bond: 10 } }, Steak: { petFood: { fills: 30, bond: 20 } } },
  "skill-trees/drill.json": {
    levelsPerPoint: 2,
    skills: {
      bite: { ranks: 2, bonuses: { damage: 50 } },
      hide: { excludes: ["bite"], bonuses: { maxHealth: 7 }, backpackSlots: 3 },
      spark: { cost: 2, level: 4, requires: ["bite"], abilities: ["zap"] },
    },
    abilities: { zap },
  },
  "pet-types/combat/pup.json": {
    ...fighter,
    evolutions: [{ into: "dog", level: 10, bond: 300, items: { Gem_Emerald: 3 } }],
    actions: {
      default: {
        Learn: says("PET_LEARN", "points %skill_points%"),
        Hungry: says("PET_HUNGRY", "%mood% %hunger%"),
        Fed: says("PET_FED", "%itemstack_material% %bond%"),
        Bond: says("PET_BOND", "%bond_tier%"),
      },
    },
  },
  "pet-types/combat/dog.json": {
    ...fighter,
    rarity: "rare",
    baseDamage: 40,
    evolutions: [{ into: "hunter" }, { into: "combat/Guard" }],
    actions: { default: { Born: says("PET_EVOLVE", "born"), Beat: { ...says("TIMER", "beat"), interval: 1 } } },
  },
  "pet-types/combat/hunter.json": { ...fighter, permission: "vip.hunter" },
  "pet-types/combat/guard.json": fighter,
};

const said = (player) => player.heard("message").map(({ text }) => text);
const details = async (player, { id }) => (await player.do(`/pet info ${id}`)).pet;
const history = async (player, { id }) =>
  (await player.do(`/pet history ${id}`)).history.map(({ event, detail }) => `${event} ${detail}`.trim());

/** What the pet's next blow takes from a monster. */
async function blowOf(game, ana) {
  const post = await game.monster("post", [0, 2]);
  await ana.attack(post);
  const { health } = post;
  await game.until(() => post.health < health);
  return health - post.health;
}

async function expectRefusals(player, refusals) {
  const state = () => JSON.stringify([player.owner.bag.slots, [...player.owner.pets.values()]]);
  const before = state();
  for (const [line, code] of Object.entries(refusals))
    expect([line, (await player.try(line)).code]).toEqual([line, code]);
  expect(state()).toBe(before);
}

async function openTrade(game, ana) {
  const ben = await game.join("Ben", [1, 0]);
  await ana.do("/trade invite Ben");
  await ben.do("/trade accept Ana");
  return ben;
}

onBothHosts("skills", (open) => {
  test("each rank adds its bonus to the pet's blows, and a scroll gives the points back", async () => {
    const { game, ana } = await open({ files });
    const { pet } = await ana.summon("pup", { level: 5 });
    expect((await details(ana, pet)).skills).toEqual({ points: 2, ranks: {} });
    await ana.do("/pet learn pup bite");
    expect((await ana.do("/pet learn pup BITE 2")).pet.skills).toEqual({ points: 0, ranks: { bite: 2 } });
    expect(await blowOf(game, ana)).toBe(20);
    expect(said(ana)).toEqual(["points 1", "points 0"]);

    expect((await ana.try("/pet resetskills pup")).code).toBe("missing_items");
    await game.admin("/give Ana Pet_Skill_Scroll 2");
    expect((await ana.do(`/use ${ana.slotOf("Pet_Skill_Scroll")}`)).action).toBe("skillScroll");
    expect((await ana.do("/pet resetskills pup")).pet.skills).toEqual({ points: 2, ranks: {} });
    expect([(await ana.try("/pet resetskills pup")).code, ana.inBag("Pet_Skill_Scroll")]).toEqual(["not_usable", 1]);
    expect(await blowOf(game, ana)).toBe(10);
    expect((await history(ana, pet)).slice(1)).toEqual(["learned bite 1", "learned bite 2", "reset Pet_Skill_Scroll"]);
  });

  test("a skill unlocks its tree's ability, and another gives the owner health and the pet slots", async () => {
    const { game, ana } = await open({ files });
    await ana.summon("pup", { level: 6 });
    const lurker = await game.monster("lurker", [0, 4]);
    expect((await ana.try("/pet cast zap")).code).toBe("ability_locked");
    expect((await ana.try("/pet abilities")).text).toContain("needs the skill Spark");
    for (const line of ["/pet learn pup bite", "/pet learn pup spark", "/pet cast zap"]) await ana.do(line);
    expect(lurker.health).toBe(1000 - 30 * 1.5);

    const { pet, body } = await ana.summon("guard", { level: 2 });
    await ana.do("/pet learn guard hide");
    expect([ana.owner.attributes.maxHealth, backpackSlotsFromSkills(body.species, pet)]).toEqual([107, 3]);
  });

  test("a pick that breaks a rule is refused, and changes nothing", async () => {
    const { game, ana } = await open({ files });
    const theirs = await (await game.join("Ben")).give("pup", { level: 9 });
    const [pup, guard] = [await ana.give("pup", { level: 2 }), await ana.give("guard", { level: 4 })];
    await ana.give("companion/zombie");
    await expectRefusals(ana, { "/pet learn guard spark": "skill_locked", "/pet learn guard bite 2": "skill_locked" });
    for (const { id } of [pup, guard]) await ana.do(`/pet learn ${id} bite 1`);
    await expectRefusals(ana, {
      [`/pet learn ${theirs.id} bite`]: "not_owned",
      "/pet learn guard bite 1": "already_learned",
      "/pet learn guard hide": "skill_locked",
      "/pet learn guard spark": "no_points",
      "/pet learn pup spark": "skill_locked",
      "/pet learn pup bite": "no_points",
      "/pet learn pup constructor": "unknown_skill",
      "/pet learn zombie bite": "wrong_kind",
    });
    await ana.do("/pet learn guard bite");
    await expectRefusals(ana, { "/pet learn guard bite": "already_learned" });
  });

  test("picks that a fallen level cannot pay for stop counting, and count again when it rises", async () => {
    const { game, ana } = await open({ files });
    // With its slot taken, setting its level rolls no stat.
    const { pet } = await ana.summon("pup", { level: 8, stats: [["max_health", 5, 1]] });
    for (const skill of ["bite", "spark", "bite"]) await ana.do(`/pet learn pup ${skill}`);
    await game.admin(`/petadmin level ${pet.id} 2`);
    expect(await game.admin(`/petadmin growth ${pet.id}`)).toMatchObject({
      picks: ["bite", "spark", "bite"],
      counted: ["bite"],
    });
    expect([ana.owner.attributes.damage, (await ana.try("/pet cast zap")).code]).toEqual([0.5, "ability_locked"]);
    expect((await game.admin(`/petadmin level ${pet.id} 8`)).pet.skills.ranks).toEqual({ bite: 2, spark: 1 });
    expect((await game.admin(`/petadmin resetskills ${pet.id}`)).pet.skills).toEqual({ points: 4, ranks: {} });
  });
});

onBothHosts("evolution", (open) => {
  async function ready(game, ana) {
    const out = await ana.summon("pup", { level: 10, stats: [["max_health", 5, 1]] });
    await game.admin(`/petadmin bond ${out.pet.id} 300`);
    await game.admin("/give Ana Gem_Emerald 7");
    return out;
  }

  test("the pet stays out and is itself, with the new species' item, slots, script and strength", async () => {
    const { game, ana } = await open({ files });
    const { pet, key } = await ready(game, ana);
    for (const line of ["/pet rename pup Rex", "/pet learn pup bite"]) await ana.do(line);
    const [before, slot] = [structuredClone(pet), ana.slotOf(pet.id)];
    const answer = await ana.do(`/pet evolve ${pet.id}`);
    expect(answer.pet).toMatchObject({ species: "combat/dog", body: key, rarity: "rare", hiddenStats: [16] });
    expect(pet).toEqual({ ...before, species: "combat/dog", stats: [...before.stats, expect.anything()] });
    expect(ana.heard("evolved")).toMatchObject([{ petId: pet.id, from: "combat/pup", into: "combat/dog", body: key }]);
    await game.seconds(1.1);
    expect(said(ana)).toEqual(expect.arrayContaining(["born", "beat"]));

    await game.crash();
    const back = await game.join("Ana");
    expect(back.owner.bag.slots[slot]).toMatchObject({ itemId: "Battle_Rune_Dog", petId: pet.id });
    expect([back.owner.pets.get(pet.id), back.inBag("Gem_Emerald")]).toEqual([pet, 4]);
    expect((await history(back, pet)).at(-1)).toBe("evolved combat/pup > combat/dog");
    back.owner.pets.get(pet.id).stats = [];
    await back.do("/pet summon Rex");
    expect(await blowOf(game, back)).toBe(40 * 1.5);
  });

  test("each condition, a trade and another's pet refuse it, and nothing is spent", async () => {
    const { game, ana } = await open({ files });
    const pet = await ana.give("pup", { level: 9 });
    await game.admin(`/petadmin bond ${pet.id} 300`);
    await game.admin("/give Ana Gem_Emerald 2");
    await expectRefusals(ana, { "/pet evolve pup": "not_ready", "/pet evolve pup guard": "cannot_evolve" });
    await game.admin(`/petadmin level ${pet.id} 10`);
    await expectRefusals(ana, { "/pet evolve pup": "missing_items" });
    await game.admin("/give Ana Gem_Emerald 1");
    await game.admin(`/petadmin bond ${pet.id} 299`);
    await expectRefusals(ana, { "/pet evolve pup": "not_ready" });
    await game.admin(`/petadmin bond ${pet.id} 300`);
    const ben = await openTrade(game, ana);
    await expectRefusals(ana, { "/pet evolve pup": "busy" });
    await ana.do("/trade cancel");
    await expectRefusals(ben, { [`/pet evolve ${pet.id}`]: "not_owned" });
    expect((await ana.do("/pet evolve pup dog")).pet.name).toBe("Dog");
    await expectRefusals(ana, { [`/pet evolve ${pet.id} dog`]: "cannot_evolve" });
  });

  test("a branch is the owner's choice, a retry is not a second step, and an operator can undo it", async () => {
    const { game, ana } = await open({ files });
    const { pet } = await ready(game, ana);
    const send = async () => ana.own.request("evolve", { pet: pet.id, requestId: "once" });
    expect(await send()).toEqual(await send());
    expect([pet.species, ana.inBag("Gem_Emerald")]).toEqual(["combat/dog", 4]);
    await ana.do("/pet dismiss combat/dog");
    await expectRefusals(ana, { "/pet evolve dog": "invalid_request", "/pet evolve dog hunter": "forbidden" });
    await ana.do("/pet evolve dog guard");
    await expectRefusals(ana, { "/pet evolve guard": "cannot_evolve" });
    expect((await game.tryAdmin(`/petadmin species ${pet.id} mount/horse`)).code).toBe("unknown_species");
    await game.admin(`/petadmin species ${pet.id} pup`);
    expect([pet.species, ana.owner.bag.slots[ana.slotOf(pet.id)].itemId]).toEqual(["combat/pup", "Battle_Rune_Pup"]);
  });

  test("a mount that evolves under its rider is faster at once", async () => {
    const { ana } = await open({
      files: { "pet-types/mount/horse.json": { evolutions: [{ into: "charger" }] } },
    });
    const { pet } = await ana.summon("mount/horse");
    const { key, speed } = ana.owner.ride;
    await ana.do("/pet evolve horse");
    const rolled = pet.stats.find(({ type }) => type === "mount_speed")?.base ?? 0;
    expect(ana.owner.ride).toMatchObject({ key, speed: expect.closeTo((speed / 1.4) * 1.5 * (1 + rolled)) });
  });
});

onBothHosts("bond", (open) => {
  const bond = { perMinute: 10, hungerPerMinute: 100, hungryAt: 50 };

  test("time together raises bond and hunger, until a starving pet gains no more and still fights", async () => {
    const { game, ana } = await open({ files, config: { bond } });
    const [{ pet }, home] = [await ana.summon("pup"), await ana.give("guard")];
    await game.seconds(30);
    expect(await details(ana, pet)).toMatchObject({ bond: 255, hunger: 50, mood: "hungry" });
    await game.seconds(60);
    expect(await details(ana, pet)).toMatchObject({ bond: 260, hunger: 100, mood: "starving", powers: [] });
    expect(await details(ana, home)).toMatchObject({ bond: 250, hunger: 0, mood: "content" });
    expect([ana.heard("hungry").length, said(ana), await blowOf(game, ana)]).toEqual([1, ["hungry 50"], 10]);
  });

  test("nothing changes while the owner is AFK", async () => {
    const { game, ana } = await open({ files, config: { bond, combatBalance: { afkSeconds: 5 } } });
    const { pet } = await ana.summon("pup");
    await game.seconds(31);
    expect([pet.bond, pet.hunger]).toEqual([250, 0]);
  });

  test("food counts only when it is hungry, a favourite counts twice, and a tier adds its bonus", async () => {
    const { game, ana } = await open({ files, config: { bond: { bonuses: { combat: { damage: 20 } } } } });
    const { pet } = await ana.summon("pup");
    await game.admin(`/petadmin bond ${pet.id} 350 60`);
    await expectRefusals(ana, {
      "/pet feed": "missing_items",
      "/pet feed pup Steak": "missing_items",
      "/pet feed pup Dirt": "not_usable",
      "/pet feed pup Gruel": "unknown_item",
    });
    for (const item of ["Kibble", "Steak"]) await game.admin(`/give Ana ${item} 2`);
    expect((await ana.do(`/use ${ana.slotOf("Kibble")}`)).pet).toMatchObject({ bond: 360, hunger: 30 });
    expect((await ana.do("/pet feed")).pet).toMatchObject({ bond: 400, hunger: 0, mood: "happy" });
    await expectRefusals(ana, { "/pet feed pup": "not_hungry" });
    expect([ana.inBag("Kibble"), ana.inBag("Steak"), said(ana)]).toEqual([1, 1, ["Kibble 360", "close", "Steak 400"]]);
    expect(ana.heard("bondTier")).toMatchObject([{ tier: "close", rose: true }]);
    expect(await blowOf(game, ana)).toBe(12);
    await game.admin(`/petadmin bond ${pet.id} 995 20`);
    expect([(await ana.do("/pet feed")).pet.bond, ana.owner.attributes.damage]).toEqual([1000, expect.closeTo(0.6)]);
  });

  test("a defeat costs 20", async () => {
    const { game, ana } = await open({ files, config: { combatBalance: { mortality: true } } });
    const out = await ana.summon("pup");
    await game.maul(await game.monster("ogre", [0, 3]), out);
    expect(out.pet.bond).toBe(230);
  });

  test("a trade and a transfer each halve it once, as the trade showed, and a crash does not again", async () => {
    const { game, ana } = await open({ files });
    const { id } = await ana.give("pup");
    await game.admin(`/petadmin bond ${id} 800`);
    const ben = await openTrade(game, ana);
    const { revision, mine } = (await ana.do("/trade pet pup")).trade;
    for (const side of [ana, ben]) await side.do(`/trade confirm ${revision}`);
    expect([mine.lots[0].pet.bond, ben.owner.pets.get(id).bond]).toEqual([400, 400]);
    await ben.do("/pet transfer Ana pup");
    await game.until(() => ana.owner.pets.has(id));
    expect(ana.owner.pets.get(id).bond).toBe(200);
    await game.crash();
    expect((await game.join("Ana")).owner.pets.get(id).bond).toBe(200);
  });
});
