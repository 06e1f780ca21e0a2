import { describe, expect, test } from "vitest";
import { kill, mine, onGround, scene } from "../support/scenes.js";

describe("eggs", () => {
  test("do not stack; each blank one hatches a pet of its own, and the first is a discovery", () => {
    const { world, ana } = scene();
    world.admin("/give Ana Pet_Egg_Duck 2");
    const pets = [0, 1].map((slot) => ana.do(`/use ${slot}`).pet);
    expect(pets[0]).toMatchObject({ name: "Baby Duck", level: 1, xp: 0 });
    expect(pets[0].id).not.toBe(pets[1].id);
    expect(pets[0].stats).not.toEqual(pets[1].stats);
    expect(ana.owner.bag.slots[0]).toEqual({ itemId: "Pet_Egg_Duck", quantity: 1, petId: pets[0].id, generation: 0 });
    expect(ana.heard("hatched").map(({ discovered }) => discovered)).toEqual([true, false]);
  });

  test("a hatch is answered only once it is saved, and then survives a crash", () => {
    const { world, ana } = scene();
    world.admin("/give Ana Pet_Egg_Duck");
    world.savingPaused = true;
    const pending = world.submit(ana, "use", { slot: 0 });
    world.seconds(1);
    expect(pending.result).toBeUndefined();
    world.savingPaused = false;
    const { id } = world.answer(pending).data.pet;
    world.crash();
    expect([...world.join("Ana").owner.pets.keys()]).toEqual([id]);
  });

  test("a use sent twice hatches one pet", () => {
    const { world, ana } = scene();
    world.admin("/give Ana Pet_Egg_Duck");
    const both = [0, 1].map(() => world.submit(ana, "use", { slot: 0 }));
    expect(both.map((pending) => world.answer(pending).data.action)).toEqual(["hatched", "summoned"]);
    expect(ana.owner.pets.size).toBe(1);
  });

  test("a replayed use gets the first answer, even after a restart with another egg in the slot", () => {
    const { world, ana } = scene();
    world.admin("/give Ana Pet_Egg_Duck 2");
    const use = { slot: 0, requestId: "once" };
    const first = ana.request("use", use);
    ana.do("/move 1 0");
    expect(ana.request("use", use)).toEqual(first);
    world.restart();
    const back = world.join("Ana");
    expect(back.request("use", use)).toEqual(first);
    expect([back.owner.pets.size, back.count("Pet_Egg_Duck")]).toEqual([1, 1]);
  });

  test.each([
    [false, undefined],
    [true, "pet_limit"],
  ])("with maxPetsEverywhere %s, a sixth egg is refused with %s", (maxPetsEverywhere, code) => {
    const { world, ana } = scene({ config: { maxPetsEverywhere } });
    world.admin("/give Ana Pet_Egg_Duck 6");
    world.admin("/give Ana Battle_Rune_Hound");
    for (const slot of [0, 1, 2, 3, 4, 6]) ana.do(`/use ${slot}`);
    expect(ana.try("/use 5").code).toBe(code);
    expect(ana.count("Pet_Egg_Duck")).toBe(code ? 1 : 0);
  });

  test("whoever has the egg has the pet, with its level, name, stats and filter", () => {
    const { world, ana } = scene();
    const bo = world.join("Bo");
    const pet = ana.give("fox", { level: 12 });
    ana.do("/pet rename fox Rust");
    ana.do("/pet filter preset ores_only");
    ana.do("/drop 0");
    world.admin("/tp Bo 0 0 2");
    world.until(() => bo.owner.pets.has(pet.id));
    expect(bo.owner.pets.get(pet.id)).toEqual({
      ...pet,
      ownerId: bo.owner.id,
      bond: pet.bond / 2,
      bondedTo: bo.owner.id,
    });
    expect(ana.try("/pet summon fox").code).toBe("not_owned");
    expect(bo.do("/pet summon fox").pet).toMatchObject({ name: "Rust", level: 12 });
  });

  test("eggs, runes and horns, blank or not, keep their slots through death", () => {
    const { world, ana } = scene();
    for (const species of ["fox", "hound", "horse"]) ana.give(species);
    world.admin("/give Ana Pet_Egg_Duck");
    const kept = ana.owner.bag.slots.slice(0, 4);
    world.admin("/give Ana Dirt 5");
    kill(ana);
    expect(ana.owner.bag.slots.slice(0, 5)).toEqual([...kept, null]);
    expect([world.game.drops.size, onGround(world, "Dirt")]).toEqual([1, 5]);
  });
});

describe("the starter kit", () => {
  const config = { starterKit: undefined };

  test("is a blank egg, rune and horn, given once", () => {
    const { world, ana } = scene({ config });
    const carried = ({ player }) => player.owner.bag.slots.flatMap((stack) => stack?.itemId ?? []);
    expect(carried(ana)).toEqual(["Pet_Egg_Duck", "Battle_Rune_Hound", "Mount_Horn_Horse"]);
    for (const slot of [0, 1, 2]) ana.do(`/drop ${slot}`);
    ana.leave();
    expect(carried(world.join("Ana"))).toEqual([]);
  });

  test.each(["blank", "hatched"])("a %s one reaches nobody else by chest, ground or collector", (state) => {
    const { world, ana } = scene({ config });
    const bo = world.join("Bo");
    bo.summon("fox");
    if (state === "hatched") ana.do("/use 0");
    const egg = ana.owner.bag.slots[0];
    world.fill("Chest", [0, 0, 3]);
    ana.do("/chest put 0 0 3 0");
    expect(bo.try("/chest take 0 0 3 0").code).toBe("bound");
    mine(bo, 0, 0, 3);
    world.admin("/tp Bo 0.5 0 3.5");
    world.seconds(3);
    expect(onGround(world, "Pet_Egg_Duck")).toBe(1);
    world.admin("/tp Ana 0.5 0 3.5");
    expect(ana.owner.bag.slots).toContainEqual(egg);
  });
});
