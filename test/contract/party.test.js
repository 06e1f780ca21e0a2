import { expect, test, vi } from "vitest";
import { contentWith } from "../support/world.js";
import { apart, onBothHosts } from "./hosts.js";

const config = {
  activePets: { collector: 2, combat: 3, companion: 2 },
  statCaps: { speed: 0.25 },
};
const booster = { "booster-identifier": "luck", actions: { boosters: { Luck: { boosted: "lootLuck", boost: 0.2 } } } };
const files = {
  "pet-types/combat/pacer.json": { bonuses: { speed: 10 } },
  "pet-types/collector/lucky.json": booster,
};
const outOf = ({ owner }) => [...owner.out].map(({ pet }) => pet.id);
const ids = (pets) => pets.map(({ pet }) => pet.id);

async function summonAll(player, ...species) {
  const pets = [];
  for (const each of species) pets.push(await player.summon(each));
  return pets;
}

onBothHosts("a party", (open) => {
  test("sends home the one of its kind that has been out longest, and has one mount", async () => {
    const { ana } = await open({ config, files });
    const [fox, first, second, third, horse] = await summonAll(ana, "fox", "hound", "hound", "rat", "mount/horse");
    await ana.do(`/pet summon ${first.pet.id}`);
    const [fourth, camel] = await summonAll(ana, "boar", "mount/camel");
    expect(outOf(ana)).toEqual(ids([fox, second, third, fourth, camel]));
    expect(ana.heard("sentHome")).toMatchObject(ids([first, horse]).map((petId) => ({ petId, reason: "replaced" })));
  });

  test("is dismissed by kind or by pet, and a name calls the next copy", async () => {
    const { ana } = await open({ config, files });
    const ben = await ana.game.join("Ben");
    const [fox, hound, ...others] = await summonAll(ana, "fox", "hound", "hound", "rat");
    expect(await ben.try(`/pet dismiss ${hound.pet.id}`)).toMatchObject({ code: "not_owned" });
    await ana.do(`/combatpet dismiss ${hound.pet.id}`);
    expect(outOf(ana)).toEqual(ids([fox, ...others]));
    expect(await ana.try(`/pet dismiss ${hound.pet.id}`)).toMatchObject({ code: "not_summoned" });
    await ana.do("/combatpet dismiss");
    expect(outOf(ana)).toEqual(ids([fox]));
    await ana.do("/pet summon hound");
    await ana.do("/pet summon hound");
    expect(outOf(ana).sort()).toEqual(ids([fox, hound, others[0]]).sort());
  });

  test("is larger for a role, and never more than eight", async () => {
    const activePetsByRole = { hunter: { combat: 5 }, hoarder: { collector: 5 } };
    const roles = { hunter: [], hoarder: [] };
    const { game, ana } = await open({
      config: { activePetsByRole, roles, playerRoles: { "user:Ana": ["hunter", "hoarder"] } },
    });
    const pets = await summonAll(ana, "mount/horse", ...Array(5).fill("hound"), "fox", "fox", "fox");
    expect(outOf(ana)).toEqual(ids(pets.toSpliced(1, 1)));
    const ben = await game.join("Ben");
    expect(ids(await summonAll(ben, "hound", "hound")).slice(1)).toEqual(outOf(ben));
  });

  test("sums its buffs and then caps them, and counts one of two equal boosters", async () => {
    const { ana } = await open({ config, files });
    await summonAll(ana, "pacer", "pacer", "lucky", "lucky");
    expect([ana.owner.attributes.speed, ana.owner.attributes.lootLuck]).toEqual([0.2, 0.2]);
    await ana.summon("pacer");
    expect(ana.owner.attributes.speed).toBe(0.25);
  });

  test("says which booster is outranked, and tells its owner when that changes", async () => {
    const { ana } = await open({ config, files });
    const [first, second] = await summonAll(ana, "lucky", "lucky");
    const isOutranked = async ({ pet }) => (await ana.do(`/pet info ${pet.id}`)).pet.powers[0].outranked;
    expect([await isOutranked(first), await isOutranked(second)]).toEqual([undefined, true]);
    const told = vi.spyOn(ana.owner.changedPets, "add");
    await ana.do(`/pet dismiss ${first.pet.id}`);
    expect(told).toHaveBeenCalledWith(second.pet.id);
    expect(await isOutranked(second)).toBeUndefined();
  });

  test("never goes for the same drop, and each collector earns its own XP", async () => {
    const { game, ana } = await open({ config, files });
    const foxes = await summonAll(ana, "fox", "fox");
    for (const x of [8, 9]) await game.drop(x === 8 ? "Ingredient_Bone" : "Ingredient_Feather", 1, [x, 8]);
    await game.until(() => {
      const [one, other] = foxes.map(({ body }) => body.fetching?.key);
      expect(one === undefined || one !== other).toBe(true);
      return ana.heard("pickup").length === 2;
    });
    expect(foxes.map(({ pet }) => [pet.itemsCollected, pet.xp])).toEqual([
      [1, 2],
      [1, 2],
    ]);
  });

  test("fights together, and keeps apart when it comes out, after a fight and after a walk", async () => {
    const { game, ana } = await open({ config, files });
    const pets = await summonAll(ana, "hound", "hound", "hound", "fox", "fox");
    const nearest = () => Math.min(...pets.flatMap((a, at) => pets.slice(at + 1).map((b) => apart(a.at(), b.at()))));
    expect(nearest()).toBeGreaterThan(0.9);
    const post = await game.monster("post", [0, 2]);
    await ana.attack(post);
    await game.until(() => pets.slice(0, 3).every(({ pet }) => pet.xp > 0), 3);
    post.health = 1;
    await game.seconds(3);
    Object.assign(pets[1].body, { x: pets[0].body.x, z: pets[0].body.z });
    await game.seconds(1);
    expect(nearest()).toBeGreaterThan(0.9);
    await ana.walk(20);
    await game.seconds(4);
    expect(nearest()).toBeGreaterThan(0.9);
    for (const pet of pets) expect(apart(pet.at(), ana.at())).toBeLessThan(8);
  });

  test("has all its chosen companions back after a relog", async () => {
    const { game, ana } = await open({ config, files });
    const [, ...chosen] = await summonAll(ana, "companion/cow", "companion/pig", "companion/bee");
    await ana.leave();
    expect(outOf(await game.join("Ana"))).toEqual(ids(chosen));
  });
});

test("config.json cannot allow a party of more than eight", () => {
  const activePets = { collector: 4, combat: 3 };
  expect(() => contentWith({ "config.json": { activePets } })).toThrow(/config\.json:1:\d+.*at most 7/);
});
