import { describe, expect, test } from "vitest";
import { flatDistance } from "../../shared/rules/space.ts";
import { blowsBy, onGround, scene } from "../support/scenes.js";

/** Ana has struck a mob three blocks ahead, with a pet out. */
function fight(type, { species = "hound", pet, ...options } = {}) {
  const { world, ana } = scene(options);
  const body = ana.summon(species, pet);
  const mob = world.mob(type, 0, 0, 3);
  ana.do(`/attack ${mob.key}`);
  return { world, ana, body, mob, amounts: () => blowsBy(world, body).map(({ amount }) => amount) };
}

describe("a combat pet", () => {
  test("attacks what its owner attacks, every 1.5 s, and each blow shows a number", () => {
    const { world, body, mob, amounts } = fight("post");
    world.until(() => amounts().length === 1);
    expect(world.until(() => amounts().length === 3)).toBe(3);
    expect(blowsBy(world, body)[0]).toMatchObject({ target: mob.key, amount: 8, x: 0, z: 3 });
    expect([mob.health, body.pet.xp]).toEqual([1000 - 5 - 24, 24]);
  });

  test("deals (8 + 0.5 a level) times its own Damage stat, and earns nothing from a dummy", () => {
    const { world, ana, body, amounts } = fight("test_dummy", { pet: { level: 11, stats: [["damage_bonus", 0.5]] } });
    ana.summon("duck", { stats: [["damage_bonus", 1]] });
    world.until(() => amounts().length === 2);
    expect([amounts(), body.pet.xp]).toEqual([[19.5, 19.5], 0]);
  });

  test("strikes no sooner for being summoned afresh", () => {
    const { world, ana, mob, amounts } = fight("post");
    world.until(() => amounts().length === 1);
    const before = mob.health;
    for (const line of ["/use 0", "/use 0"]) ana.do(line);
    world.seconds(0.5);
    ana.do(`/attack ${mob.key}`);
    world.seconds(0.7);
    expect(mob.health).toBe(before - 5);
  });

  test("a ranged one shoots from where it stands", () => {
    const { world, body, amounts } = fight("post", { species: "archer" });
    world.until(() => amounts().length === 1);
    expect(blowsBy(world, body)).toMatchObject([{ amount: 7, damageType: "projectile" }]);
    expect(body.x).toBeCloseTo(-2);
  });

  test("counts its own kills, and its owner gets the credit", () => {
    const { world, ana, body, mob } = fight("cow", { config: { mobDrops: false } });
    const duck = ana.summon("duck");
    world.until(() => mob.removed);
    ana.do(`/attack ${world.mob("straw", 0, 0, 3).key}`);
    expect(body.pet).toMatchObject({ kills: 1, xp: 25 - 5 });
    expect(duck.pet.xp).toBe(50);
    expect(ana.heard("kill").map(({ petId }) => petId)).toEqual([body.pet.id, undefined]);
  });

  test.each([
    [{ xpOnlyOnKill: true }, 25],
    [{ xpFromOwnerHit: true }, 5],
  ])("with %j, a 25-health kill that its owner began earns %d XP", (mode, xp) => {
    const { world, body, mob } = fight("cow", { config: mode });
    world.until(() => mob.removed);
    expect(body.pet.xp).toBe(xp);
  });

  test("cannot be set on a player or a pet", () => {
    const { world, ana } = scene();
    const bo = world.join("Bo");
    const hounds = [ana.summon("hound"), bo.summon("hound")];
    ana.do("/combatpet stance guard");
    for (const { key } of [bo.player, hounds[1]]) expect(ana.try(`/attack ${key}`).code).toBe("unknown_mob");
    world.seconds(3);
    expect(blowsBy(world, hounds[0])).toEqual([]);
  });

  test("fights back when it is hit", () => {
    const { world, ana } = scene();
    const hound = ana.summon("hound");
    const mob = world.mob("brawler", -5, 0, 0);
    mob.target = hound;
    world.seconds(1);
    expect(blowsBy(world, hound)).toMatchObject([{ target: mob.key }]);
  });

  test.each([
    [19, "fight"],
    [21, "follow"],
  ])("with its owner %d blocks from the mob, it chooses to %s", (blocks, intent) => {
    const { world, body } = fight("post");
    world.admin(`/tp Ana 0 0 ${3 + blocks}`);
    expect(body.intent).toBe(intent);
  });

  test("two lethal blows in one tick make one kill and one loot roll", () => {
    const { world, ana } = scene();
    const bo = world.join("Bo");
    const straw = world.mob("straw", 0, 0, 3);
    const archers = [ana, bo].map((owner) => owner.summon("archer"));
    for (const archer of archers) archer.target = straw;
    world.seconds(1);
    expect(world.announced.filter(({ type }) => type === "projectile")).toHaveLength(2);
    expect(archers.map(({ pet }) => pet.kills).sort()).toEqual([0, 1]);
    expect(onGround(world, "Ingredient_Bone")).toBe(1);
  });
});

describe("stances", () => {
  test.each([
    ["assist", { joins: true, defends: true, seeks: false, follows: true }],
    ["guard", { joins: true, defends: true, seeks: true, follows: true }],
    ["passive", { joins: false, defends: false, seeks: false, follows: true }],
    ["stay", { joins: false, defends: false, seeks: false, follows: false }],
  ])("%s: %j", (stance, expected) => {
    const after = (act) => {
      const { world, ana } = scene();
      const hound = ana.summon("hound");
      ana.do(`/combatpet stance ${stance}`);
      act(world, ana);
      world.seconds(4);
      return { fought: blowsBy(world, hound).length > 0, near: flatDistance(hound, ana.player) < 5 };
    };
    expect({
      joins: after((world, ana) => ana.do(`/attack ${world.mob("post", 0, 0, 3).key}`)).fought,
      defends: after((world) => world.mob("biter", 3, 0, 0)).fought,
      seeks: after((world) => world.mob("biter", 14, 0, 0)).fought,
      follows: after((world) => world.admin("/tp Ana 15 0 0")).near,
    }).toEqual(expected);
  });

  test("a guard leaves alone the peaceful, and hostiles beyond 15 blocks", () => {
    const { world, ana } = scene();
    const hound = ana.summon("hound");
    ana.do("/combatpet stance guard");
    world.mob("cow", 3, 0, 0);
    world.mob("biter", 0, 0, 16);
    world.seconds(4);
    expect(blowsBy(world, hound)).toEqual([]);
  });
});

describe("useDamageSystem", () => {
  const boss = { temper: "still", health: 1000, invulnerablePhase: { belowHealth: 0.999, seconds: 60 } };

  test.each([
    [false, "plated", 8],
    [true, "plated", 4],
    [false, "boss", 8],
    [true, "boss", 0],
  ])("when %s, a blow of 8 on a %s mob deals %d", (useDamageSystem, type, dealt) => {
    const { world, amounts } = fight(type, {
      config: { combatBalance: { useDamageSystem } },
      files: { "mobs/boss.json": { boss } },
    });
    world.until(() => amounts().length === 1);
    expect(amounts()).toEqual([dealt]);
  });
});

describe("mortality", () => {
  const config = { combatBalance: { mortality: true } };

  /** Ana's hound is set on by `count` ogres in one tick. */
  function defeated(count = 1, options = {}) {
    const { world, ana } = scene({ config, ...options });
    const hound = ana.summon("hound", { stats: [["xp_bonus", 0.1]] });
    for (const ogre of Array.from({ length: count }, () => world.mob("ogre", -4, 0, 0))) ogre.target = hound;
    world.tick();
    return { world, ana, pet: hound.pet, at: world.clock.now };
  }

  test("is off by default, when nothing can defeat a pet", () => {
    const { world, ana, pet } = defeated(1, { config: {} });
    expect([world.game.pets.bodies.size, pet.recoversAt, ana.heard("defeated")]).toEqual([1, 0, []]);
  });

  test("a wound survives dismissal, and heals by 2% a second out of a fight", () => {
    const { world, ana } = scene({ config });
    const hound = ana.summon("hound");
    const mob = world.mob("brawler", -4, 0, 0);
    mob.target = hound;
    world.until(() => hound.health < 60);
    ana.do("/use 0");
    world.seconds(10);
    const again = world.game.pets.bodies.get(ana.do("/use 0").pet.body);
    world.until(() => again.health > 50, 1);
    expect(again.health).toBeCloseTo(51.2);
  });

  test("two lethal hits in one tick are one defeat and one recovery of 15 minutes", () => {
    const { world, ana, pet, at } = defeated(2);
    expect(ana.heard("defeated")).toEqual([{ type: "defeated", petId: pet.id, recoversAt: at + 900_000 }]);
    expect(world.game.pets.bodies.size).toBe(0);
  });

  test("recovery survives a relog, a world change and a restart, and ends on time", () => {
    const { world, ana, at } = defeated();
    const stillRecovering = (player) => {
      expect(player.try("/combatpet summon hound").code).toBe("recovering");
      return player;
    };
    stillRecovering(ana).leave();
    stillRecovering(world.join("Ana")).leave();
    stillRecovering(world.neighbour("end").join("Ana")).leave();
    world.restart();
    const back = world.join("Ana");
    world.clock.now = at + 899_900;
    stillRecovering(back);
    expect(world.game.pets.bodies.get(back.do("/combatpet summon hound").pet.body).health).toBe(60);
  });

  test("a species' deathCooldown wins over recoverySeconds", () => {
    const { pet, at } = defeated(1, { files: { "pet-types/combat/hound.json": { deathCooldown: 30 } } });
    expect(pet.recoversAt).toBe(at + 30_000);
  });

  test("reviving needs a scroll; asked twice, it uses one and gives one body", () => {
    const { world, ana } = defeated();
    const [scroll] = [...world.content.items.values()].filter((item) => item.scroll?.action === "revive");
    expect(ana.try("/combatpet revive").code).toBe("missing_items");
    world.admin(`/give Ana ${scroll.id} 2`);
    world.submit(ana, "use", { slot: 1 });
    expect(ana.try("/use 1").code).toBe("not_recovering");
    ana.do("/combatpet summon hound");
    expect([ana.count(scroll.id), world.game.pets.bodies.size]).toEqual([1, 1]);
  });

  test("an operator can end a recovery", () => {
    const { world, ana, pet } = defeated();
    world.admin(`/petadmin revive ${pet.id}`);
    expect(ana.try("/combatpet summon hound").ok).toBe(true);
  });
});

describe("AFK", () => {
  const config = { combatBalance: { afkProtection: true } };

  test("begins after 120 s, whatever empty inputs, queries and pets do", () => {
    const { world, ana } = fight("test_dummy");
    ana.input = {};
    world.seconds(60);
    ana.do("/inventory");
    expect(world.until(() => ana.owner.afk, 61)).toBe(59.95);
  });

  test.each([
    [false, true],
    [true, false],
  ])("with afkProtection %s, the pet still fights after 120 s: %s", (afkProtection, fights) => {
    const { world, amounts } = fight("test_dummy", { config: { combatBalance: { afkProtection } } });
    world.seconds(120);
    const before = amounts().length;
    world.seconds(5);
    expect(before).toBe(80);
    expect(amounts().length > before).toBe(fights);
  });

  test.each([{ moveX: 1 }, { jump: true }, { yaw: 1 }])("ends with %j, and the pet defends again", (input) => {
    const { world, ana } = scene({ config });
    const hound = ana.summon("hound");
    world.seconds(120);
    world.mob("biter", 2, 0, 0);
    world.seconds(3);
    expect(blowsBy(world, hound)).toEqual([]);
    ana.move(input, 0.05);
    world.seconds(3);
    expect(blowsBy(world, hound)).not.toEqual([]);
  });

  test("the attack that ends it also sends the pet in", () => {
    const { world, ana } = scene({ config });
    const hound = ana.summon("hound");
    world.seconds(120);
    ana.do(`/attack ${world.mob("post", 0, 0, 3).key}`);
    world.seconds(1);
    expect(blowsBy(world, hound)).toHaveLength(1);
  });
});
