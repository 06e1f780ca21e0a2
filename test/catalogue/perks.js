import { describe, expect, test } from "vitest";
import { animationOf } from "../../server/navigation/walking.ts";
import { attackedBy, blocksMoved, blows, deviations, fall, mine, scene, standInLava, wield } from "./measures.js";

describe("each perk, on the shipped pet that has it", () => {
  test("Health adds 2 a level", () => {
    const { world, ana } = scene("bear_polar", { level: 10 });
    world.admin("/effect Ana regeneration 20");
    world.seconds(20);
    expect(ana.player.health).toBe(120);
  });

  test("Defense stops 0.5% a level", () => {
    expect(attackedBy(scene("bear_polar", { level: 40 }).ana, "zombie").lost).toBeCloseTo(4 * 0.8);
  });

  test("Stamina adds 1 a level, which is a tenth of a second of sprinting", () => {
    const { world, ana } = scene("combat/wolf", { level: 10 });
    world.seconds(2);
    ana.input = { moveX: 1, sprint: true };
    expect(Math.abs(world.until(() => ana.player.winded) - 11)).toBeLessThan(0.1);
  });

  test.each([1, 2, 10])("Speed adds half a percent a level to walking and sprinting, at level %i", (level) => {
    const { ana } = scene("combat/wolf", { level });
    expect(blocksMoved(ana, 4) / (4 * 4.5)).toBeCloseTo(1 + 0.005 * level, 3);
    expect(blocksMoved(ana, 4, { sprint: true }) / (4 * 7)).toBeCloseTo(1 + 0.005 * level, 3);
  });

  test("Mana adds 2 a level, which pays for more spells", () => {
    const spells = (species) => {
      const { world, ana } = scene(species, { level: 30, config: { perkScaling: { ManaRegen: 0 } } });
      wield(ana, "Weapon_Staff");
      const dummy = world.mob("test_dummy", 1, 0, 0);
      world.seconds(60);
      while (ana.try(`/attack ${dummy.key}`).ok) world.tick(21);
      return (1e6 - dummy.health) / 18;
    };
    // Each spell costs 10, and 1.1 comes back before the next.
    expect([spells(), spells("moon_moth")]).toEqual([11, 17]);
  });

  test.each([
    ["HealthRegen", "phoenix", "health", 0],
    ["StaminaRegen", "magpie", "stamina", 10],
    ["ManaRegen", "moon_moth", "mana", 1],
  ])("%s restores 0.1 a second for each level", (_perk, species, pool, natural) => {
    const { world, ana } = scene(species, { level: 12 });
    ana.player[pool] = 10;
    world.seconds(5);
    expect(ana.player[pool]).toBeCloseTo(10 + 5 * (natural + 1.2));
  });

  test("Damage adds 1 a level to each blow", () => {
    expect(blows(scene("phoenix", { level: 7 }).ana)).toEqual([5 + 7]);
  });

  test("CriticalStrike doubles 0.5% of blows a level", () => {
    const dealt = blows(scene("vampire_bat", { level: 40 }).ana, 200);
    expect(new Set(dealt)).toEqual(new Set([5, 10]));
    expect(deviations(dealt.filter((each) => each === 10).length, 200, 0.2)).toBeLessThan(3);
  });

  test("LifeSteal heals 0.25% of the damage a level", () => {
    const { ana } = scene("vampire_bat", { level: 40 });
    fall(ana, 13);
    const [dealt] = blows(ana);
    expect(ana.player.health).toBeCloseTo(50 + dealt * 0.1);
  });

  test("FireImmunity stops lava, burning and magma from level 1, and nothing else", () => {
    const { ana } = scene("phoenix", { config: { perkScaling: { HealthRegen: 0 } } });
    expect(attackedBy(ana, "magma_cube").lost).toBe(0);
    expect(standInLava(ana, 3)).toBe(0);
    expect(attackedBy(ana, "zombie").lost).toBe(4);
    expect(standInLava(scene().ana, 3)).toBe(60);
  });

  test("FallImmunity stops a fall of any height from level 1", () => {
    expect(fall(scene("moon_moth").ana, 200)).toBe(0);
  });

  test("MiningSpeed adds 2% a level", () => {
    expect([mine(scene().ana, "Ore_Iron"), mine(scene("mole", { level: 10 }).ana, "Ore_Iron")]).toEqual([3, 2.5]);
  });

  test("Fortune gives 2% more ores, crystals and shards a level, and no more stone", () => {
    const { ana } = scene("mole", { level: 20 });
    wield(ana, "Tool_Pickaxe_Diamond");
    for (const block of ["Ore_Iron", "Ore_Crystal", "Ore_Shard"]) {
      for (let broken = 0; broken < 60; broken++) mine(ana, block);
      expect(deviations(ana.count(block) - 60, 60, 0.4)).toBeLessThan(3);
    }
    for (let broken = 0; broken < 20; broken++) mine(ana, "Stone");
    expect(ana.count("Stone")).toBe(20);
  });

  test("PickupMagnet brings in what lies within 3 blocks and 0.1 a level", () => {
    const { world, ana } = scene("magpie", { level: 20 });
    world.drop("Ore_Iron", 1, 4.9, 0, 0);
    world.drop("Ore_Gold", 1, 0, 0, 5.1);
    world.seconds(2);
    expect([ana.count("Ore_Iron"), ana.count("Ore_Gold")]).toEqual([1, 0]);
  });

  test("an item between two magnets goes to the nearer", () => {
    const { world, ana } = scene("magpie", { level: 20 });
    const ben = world.join("Ben");
    ben.summon("magpie", { level: 20 });
    world.admin("/tp Ben 7.5 0 0");
    world.drop("Ore_Iron", 1, 4.5, 0, 0);
    world.seconds(2);
    expect([ana.count("Ore_Iron"), ben.count("Ore_Iron")]).toEqual([0, 1]);
  });
});

describe("settings", () => {
  test("perkScaling sets a perk's step, and a reload reaches a pet that is out", () => {
    const { world, ana } = scene("phoenix", { level: 4, config: { perkScaling: { Damage: 2.5 } } });
    expect(blows(ana)).toEqual([5 + 10]);
    world.reload({ "config.json": { perkScaling: { Damage: 0.5 } } });
    expect(blows(ana)).toEqual([5 + 2]);
  });

  test("a pet stops at its rarity's maximum level, unless its species names one", () => {
    const { world, ana } = scene(undefined, { config: { rarityMaxLevels: { rare: 7 } } });
    const top = (species) => world.admin(`/petadmin xp ${ana.give(species).id} 1000000000`).pet.level;
    expect(["combat/wolf", "mole", "moon_moth", "vampire_bat", "phoenix", "lynx"].map(top)).toEqual([
      10, 20, 7, 40, 50, 50,
    ]);
  });

  test("a Common pet has one stat at every level", () => {
    const { ana } = scene();
    expect([ana.give("rat"), ana.give("rat", { level: 50 })].map(({ stats }) => stats.length)).toEqual([1, 1]);
  });

  test("followOffset keeps a large pet that much further back", () => {
    const gap = (species) => {
      const { world, ana, body } = scene(species);
      ana.move({ moveX: 1 }, 4);
      world.seconds(3);
      return Math.hypot(body.x - ana.player.x, body.z - ana.player.z);
    };
    expect(Math.abs(gap("bear_polar") - gap("combat/wolf") - 1.5)).toBeLessThan(0.31);
  });
});

describe("perk pets in a fight", () => {
  /** Ana strikes a cow that is too tough to die, and her pet joins in. */
  function fight(species, { type = "cow", ...options } = {}) {
    const mobs = { cow: { health: 200, temper: "still" } };
    const { world, ana, body } = scene(species, { ...options, files: { "mobs/tough.json": mobs, ...options.files } });
    ana.do("/combatpet stance assist");
    const mob = world.mob(type, 1, 0, 0);
    ana.do(`/attack ${mob.key}`);
    const bites = () => world.announced.filter(({ attacker }) => attacker === body.key).map(({ amount }) => amount);
    return { world, ana, body, mob, bites };
  }

  test.each([
    ["combat/wolf", 10],
    ["bear_polar", 14 + 0.5 * 8],
  ])("at level 9 a %s bites for %d, every 1.5 s", (species, damage) => {
    const { world, bites } = fight(species, { level: 9 });
    world.until(() => bites().length === 1);
    expect(world.until(() => bites().length === 3)).toBe(3);
    expect(bites()).toEqual([damage, damage, damage]);
  });

  test("any mob becomes a pet by one file with the Pets+ keys, and has its egg", () => {
    const file = { entityType: "ravager", binding: "account", statPool: "none", damage: 7, perks: ["Damage"] };
    const { world, ana, body, bites } = fight("brute", { files: { "pet-types/combat/brute.json": file } });
    world.until(() => bites().length > 0);
    expect([body.pet.name, bites()[0]]).toEqual(["Ravager", 7]);
    world.admin("/give Ana Egg_PetsPlus_Brute");
    expect(ana.do(`/use ${ana.slotOf("Egg_PetsPlus_Brute")}`).action).toBe("charging");
  });

  test.each([
    ["combat/wolf", 0.8],
    ["vampire_bat", 0.4],
  ])("a %s shows its attack for %d s", (species, seconds) => {
    const { world, body, bites } = fight(species);
    world.until(() => bites().length === 1);
    expect(world.until(() => animationOf(world.game, body) !== "attack")).toBe(seconds);
  });

  test("a cosmetic pet never attacks", () => {
    const { world, mob } = fight("moon_moth");
    world.seconds(5);
    expect(mob.health).toBe(200 - 5);
  });

  test.each([
    ["the damage of its own hits", "combat/wolf", {}, 20],
    ["xpPerHit in place of damage", "vampire_bat", {}, 24],
    ["its owner's hits, with xpFromOwnerHit", "combat/wolf", { xpFromOwnerHit: true }, 5],
    ["nothing before the kill, with xpOnlyOnKill", "combat/wolf", { xpOnlyOnKill: true }, 0],
    ["nothing from a mob in xpBlacklist", "combat/wolf", { xpBlacklist: ["Cow"] }, 0],
  ])("in two bites a pet earns %s", (_what, species, config, xp) => {
    const { world, body, bites } = fight(species, { config });
    world.until(() => bites().length === 2);
    expect(body.pet.xp).toBe(xp);
  });

  test.each(["test_dummy", "test_dummy_stationary"])("%s gives no XP", (type) => {
    const { world, body, bites } = fight("combat/wolf", { type });
    world.until(() => bites().length === 2);
    expect(body.pet.xp).toBe(0);
  });

  test.each([
    [false, { level: 2, xp: 100 }],
    [true, { level: 1, xp: 0 }],
  ])("with xpOnlyOnKill and xpFromOwnerHit %s, the pet's own kill leaves it at %o", (xpFromOwnerHit, progress) => {
    const { world, body, mob } = fight("combat/wolf", { config: { xpOnlyOnKill: true, xpFromOwnerHit } });
    world.until(() => mob.removed, 40);
    expect(body.pet).toMatchObject(progress);
  });

  test("a defeated pet waits out its species' deathCooldown, and its owner is told how long is left", () => {
    const files = { "mobs/killer.json": { killer: { temper: "hostile", thorns: 500, attack: { damage: 0 } } } };
    const { world, ana, body } = scene("phoenix", { files, config: { combatBalance: { mortality: true } } });
    ana.do("/combatpet stance guard");
    world.mob("killer", 6, 0, 0);
    world.until(() => body.removed);
    world.seconds(10);
    expect(ana.try("/pet summon phoenix")).toMatchObject({ code: "recovering", text: expect.stringMatching(/\b20/) });
    world.seconds(20);
    expect(ana.try("/pet summon phoenix").ok).toBe(true);
  });
});
