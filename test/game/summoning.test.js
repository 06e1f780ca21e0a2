import { describe, expect, test } from "vitest";
import { flatDistance } from "../../shared/rules/space.ts";
import { kill, scene } from "../support/scenes.js";

const speciesOut = ({ game }) => [...game.pets.bodies.values()].map((body) => body.species.id).sort();

describe("summoning", () => {
  test("using an egg brings its pet out two blocks away, and using it again sends it home", () => {
    const { world, ana } = scene();
    const slot = ana.slotOf(ana.give("fox").id);
    const { pet } = ana.do(`/use ${slot}`);
    expect(flatDistance(world.game.pets.bodies.get(pet.body), ana.player)).toBeCloseTo(2);
    expect(ana.do(`/use ${slot}`).action).toBe("dismissed");
    expect(speciesOut(world)).toEqual([]);
  });

  test("one collector is out at a time, beside one combat pet and one mount", () => {
    const { world, ana } = scene();
    for (const species of ["fox", "hound", "horse", "bear", "camel"]) ana.summon(species);
    ana.do(`/use ${ana.slotOf(ana.give("duck").id)}`);
    expect(speciesOut(world)).toEqual(["collector/duck", "combat/bear", "mount/camel"]);
  });

  test("a name means the highest copy, and needs its egg in the inventory", () => {
    const { world, ana } = scene();
    expect(ana.try("/kspet summon fox").code).toBe("not_owned");
    ana.give("fox");
    const elder = ana.give("fox", { level: 9 });
    expect(ana.do("/kspet summon fox").pet.id).toBe(elder.id);
    expect(world.join("Bo").try(`/pet summon ${elder.id}`).code).toBe("not_owned");
  });

  test("summoning twice in one tick gives one body, and dismissing twice none", () => {
    const { world, ana } = scene();
    ana.give("fox");
    const twice = (line) => {
      world.submit(ana, "command", { line });
      return ana.try(line);
    };
    expect(twice("/pet summon fox").ok).toBe(true);
    expect(speciesOut(world)).toEqual(["collector/fox"]);
    expect(twice("/pet dismiss").code).toBe("not_summoned");
    expect(speciesOut(world)).toEqual([]);
  });

  test.each([
    ["its egg is dropped", (ana) => ana.do("/drop 0"), "item_left"],
    ["its egg is put in a chest", (ana) => ana.do("/chest put 0 0 3 0"), "item_left"],
    ["its owner dies", kill, "owner_died"],
    ["its owner leaves the world", (ana) => ana.leave(), "owner_left"],
  ])("a pet goes home, with its buffs, when %s", (_when, act, reason) => {
    const { world, ana } = scene();
    world.fill("Chest", [0, 0, 3]);
    ana.summon("fox", { stats: [["damage_bonus", 0.05]] });
    act(ana);
    expect(speciesOut(world)).toEqual([]);
    expect(ana.heard("sentHome")).toMatchObject([{ reason }]);
    expect(ana.player.attributes.damage).toBe(0);
  });

  test("after a world change it stays home until summoned again", () => {
    const { world, ana } = scene();
    ana.summon("fox");
    ana.leave();
    const there = world.neighbour("end").join("Ana");
    expect(speciesOut(there.world)).toEqual([]);
    there.do("/pet summon fox");
    expect(speciesOut(there.world)).toEqual(["collector/fox"]);
  });

  test("a collector is untouched by a blast beside it, even with mortality on", () => {
    const { world, ana } = scene({ config: { combatBalance: { mortality: true } } });
    const fox = ana.summon("fox");
    world.mob("creeper", 2, 0, 1);
    world.until(() => ana.player.health < 100);
    expect(world.announced.filter((event) => event.target === fox.key)).toEqual([]);
    expect(speciesOut(world)).toEqual(["collector/fox"]);
  });
});

describe("a reload", () => {
  test("changes the pets that are out", () => {
    const { world, ana } = scene();
    // A reload rolls any stat that is missing, so each has one that does not matter here.
    const duck = ana.summon("duck", { stats: [["xp_bonus", 0.1]] });
    ana.summon("horse", { stats: [["mount_stamina", 5]] });
    world.reload({
      "pet-types/collector/duck.json": { bonuses: { maxHealth: 7 } },
      "pet-types/mount/horse.json": { rideSpeed: 2 },
    });
    world.tick();
    expect(world.game.pets.bodies.get(duck.key)).toBe(duck);
    expect(ana.player.attributes.maxHealth).toBe(107);
    expect(ana.player.walkSpeed).toBe(14);
  });

  test("that removes a species sends it home, and keeps the pet for its return", () => {
    const files = { "pet-types/collector/newt.json": { rarity: "rare" } };
    const { world, ana } = scene({ files });
    const { pet } = ana.summon("newt", { level: 7 });
    world.reload({});
    expect(speciesOut(world)).toEqual([]);
    expect(ana.try("/use 0").code).toBe("unknown_species");
    world.reload(files);
    expect(ana.do("/use 0").pet).toMatchObject({ id: pet.id, level: 7 });
  });

  test("that switches a module off sends only that kind home", () => {
    const { world, ana } = scene();
    ana.summon("fox");
    ana.summon("hound");
    world.reload({ "config.json": { modules: { collector: false } } });
    expect(speciesOut(world)).toEqual(["combat/hound"]);
    expect(ana.try("/pet summon fox").code).toBe("disabled");
  });
});
