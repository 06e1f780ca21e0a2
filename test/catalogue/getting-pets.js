import { describe, expect, test } from "vitest";
import { onGround } from "../support/scenes.js";
import { deviations, fall, scene, stow } from "./measures.js";

function use(ana, item) {
  ana.world.admin(`/give ${ana.name} ${item}`);
  return ana.try(`/use ${ana.owner.bag.slots.findIndex((stack) => stack?.itemId === item && !stack.petId)}`);
}

const petsOf = (ana) => ana.do("/pet list").pets;

describe("hatching", () => {
  test("each egg is a pet of its own, and only the first ever of a species is a discovery", () => {
    const { world, ana } = scene();
    const [first, second] = [use(ana, "Pet_Egg_Fox").data.pet, use(ana, "Pet_Egg_Fox").data.pet];
    expect(first.id).not.toBe(second.id);
    expect(ana.heard("hatched").map(({ discovered }) => discovered)).toEqual([true, false]);
    for (const { id } of [first, second]) world.admin(`/petadmin remove ${id}`);
    world.restart();
    const back = world.join("Ana");
    for (const egg of ["Pet_Egg_Fox", "Pet_Egg_Cat"]) use(back, egg);
    expect(back.heard("hatched").map(({ discovered }) => discovered)).toEqual([false, true]);
  });

  test("the pet limit stops hatching only with maxPetsEverywhere, and only for the kind that is full", () => {
    const { world, ana } = scene();
    for (let hatched = 0; hatched < 6; hatched++) expect(use(ana, "Pet_Egg_Fox").ok).toBe(true);
    world.reload({ "config.json": { maxPetsEverywhere: true } });
    const [first, second] = petsOf(ana);
    stow(ana, first);
    expect(use(ana, "Pet_Egg_Cat")).toMatchObject({ code: "pet_limit", text: expect.stringContaining("5/5") });
    expect(use(ana, "Battle_Rune_Rat").ok).toBe(true);
    stow(ana, second);
    expect(ana.do(`/use ${ana.slotOf("Pet_Egg_Cat")}`).action).toBe("hatched");
  });

  test.each([
    ["collector", "collector/fox", "Pet_Egg_Cat"],
    ["combat", "combat/lynx", "Egg_PetsPlus_Mole"],
    ["mount", "mount/horse", "Mount_Horn_Camel"],
    ["companion", "companion/zombie", "Companion_Egg_Bee"],
  ])("with the %s module off its pets go home and none hatch, and nothing is lost", (kind, species, egg) => {
    const { world, ana, body } = scene(species);
    world.reload({ "config.json": { modules: { [kind]: false } } });
    world.tick();
    expect(world.game.pets.bodies.size).toBe(0);
    expect([ana.try(`/pet summon ${species}`).code, use(ana, egg).code]).toEqual(["disabled", "disabled"]);
    world.reload({});
    expect(ana.do(`/pet summon ${species}`).pet.id).toBe(body.pet.id);
    expect(ana.count(egg)).toBe(1);
  });

  test("no scroll is spent on a kind that is switched off", () => {
    const { world, ana } = scene(undefined, { config: { modules: { collector: false } } });
    ana.give("fox");
    world.admin("/give Ana Pet_Reroll_Scroll");
    expect([ana.try("/pet reroll fox 0").code, ana.count("Pet_Reroll_Scroll")]).toEqual(["disabled", 1]);
  });
});

describe("a pet's details", () => {
  test("show its name, level, rarity, unlocked and hidden stats, and next-level values", () => {
    const { ana } = scene();
    ana.give("fox", {
      level: 8,
      stats: [
        ["damage_bonus", 0.08, 0.015],
        ["pickup_radius", 1, 0.5],
      ],
    });
    const { pet } = ana.do("/pet rename fox <b>Sir Ünï 🦊</b>");
    expect(pet.tooltip).toEqual([
      "<b>Sir Ünï 🦊</b>",
      "Level 8 rare collector pet",
      "Damage +18.5%",
      "Pickup Range +4.5 blocks",
      "Hidden stat (level 16)",
    ]);
    expect(pet.stats.map(({ nextValue }) => nextValue)).toEqual([expect.closeTo(0.2), 5]);
    expect(pet.hiddenStats).toEqual([16]);
  });

  test("show perks by their numbers, with no next value at the maximum level", () => {
    const { ana } = scene();
    ana.give("bear_polar", { level: 40 });
    const { pet } = ana.do("/pet info bear_polar");
    expect(pet.tooltip.slice(2)).toEqual(["Health +80", "Defense +20%"]);
    expect(pet.powers.map(({ nextValue }) => nextValue)).toEqual([undefined, undefined]);
  });

  test("a name is one line of up to 32 characters, and is saved", () => {
    const { world, ana } = scene("fox");
    for (const name of [" ", "x".repeat(33), "two\nlines", "\u202Ebackwards"]) {
      expect(ana.request("rename", { pet: "fox", name }).code).toBe("invalid_request");
    }
    ana.do("/pet rename fox 007");
    world.restart();
    expect(petsOf(world.join("Ana"))[0].name).toBe("007");
  });
});

describe("redeeming an account-bound pet", () => {
  const EGG = "Egg_PetsPlus_Wolf";

  test("takes 1.5 s of charging however often the egg is clicked, and uses it up", () => {
    const { world, ana } = scene();
    expect(use(ana, EGG).data).toEqual({ action: "charging", seconds: 1.5 });
    for (let click = 0; click < 28; click++) ana.do("/use 0");
    expect(ana.count(EGG)).toBe(1);
    world.seconds(0.25);
    expect(ana.owner.bag.slots.filter(Boolean)).toEqual([]);
    use(ana, EGG);
    world.seconds(2);
    expect(petsOf(ana)).toMatchObject([1, 1].map((level) => ({ species: "combat/wolf", level })));
  });

  test.each([
    ["letting go", (ana) => ana.do("/stop")],
    ["moving the egg", (ana) => ana.do("/move 0 5")],
    ["dropping it", (ana) => ana.do("/drop 0")],
    ["spectating", (ana) => ana.world.admin("/gamemode Ana spectator")],
    ["dying", (ana) => fall(ana, 25)],
    ["logging out", (ana) => ana.leave()],
  ])("is called off by %s, and the egg is kept", (_what, interrupt) => {
    const { world, ana } = scene();
    use(ana, EGG);
    interrupt(ana);
    world.seconds(5);
    world.restart();
    const back = world.join("Ana");
    expect([petsOf(back), back.count(EGG) + world.game.drops.size]).toEqual([[], 1]);
  });
});

test("a player can delete their own pet, by its id alone", () => {
  const { world, ana, body } = scene("mole");
  const [fox, bens] = [ana.give("fox"), world.join("Ben").give("mole")];
  expect(["mole", bens.id].map((pet) => ana.try(`/pet delete ${pet}`).code)).toEqual(["not_owned", "not_owned"]);
  for (const { id } of [body.pet, fox]) ana.do(`/pet delete ${id}`);
  expect(world.game.pets.bodies.size).toBe(0);
  world.crash();
  const back = world.join("Ana");
  expect([petsOf(back), back.owner.bag.slots.filter(Boolean)]).toEqual([[], []]);
});

test("a loot table in the Pets+ format drops meat always and an egg half the time", () => {
  const entry = (Weight, ItemId) => ({
    Type: "Choice",
    Weight,
    Containers: [{ Type: "Single", Item: { ItemId, QuantityMin: 1, QuantityMax: 1 } }],
  });
  const Containers = [entry(100, "Food_Wildmeat_Raw"), entry(50, "Egg_PetsPlus_Wolf")];
  const files = { "loot-tables/Wolf.json": { Container: { Type: "Multiple", Containers } } };
  const { world, ana } = scene(undefined, { files });
  for (let kill = 0; kill < 100; kill++) {
    const wolf = Object.assign(world.mob("wolf", 4, 0, 0), { health: 1 });
    ana.do(`/attack ${wolf.key}`);
    world.seconds(0.5);
  }
  const dropped = (item) => onGround(world, item);
  expect(dropped("Food_Wildmeat_Raw")).toBe(100);
  expect(deviations(dropped("Egg_PetsPlus_Wolf"), 100, 0.5)).toBeLessThan(3);
});
