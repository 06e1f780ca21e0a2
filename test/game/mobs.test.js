import { describe, expect, test } from "vitest";
import { blowsBy, kill, onGround, scene } from "../support/scenes.js";

describe("attacks", () => {
  test("a fist deals 5 and an iron sword 15, less the mob's armour, twice a second", () => {
    const { world, ana } = scene();
    const mob = world.mob("plated", 0, 0, 3);
    ana.do(`/attack ${mob.key}`);
    expect(ana.try(`/attack ${mob.key}`).code).toBe("cooldown");
    world.admin("/give Ana Weapon_Sword_Iron");
    world.seconds(0.4);
    ana.do(`/attack ${mob.key}`);
    expect(blowsBy(world, ana.player).map(({ amount }) => amount)).toEqual([2.5, 7.5]);
  });

  test("attacking on every tick lands no more often", () => {
    const { world, ana } = scene();
    const mob = world.mob("post", 0, 0, 3);
    for (let tick = 0; tick < 195; tick++) ana.request("attack", { mob: mob.key });
    expect(blowsBy(world, ana.player)).toHaveLength(20);
  });

  test("nothing is struck beyond 5 blocks, or through a wall", () => {
    const { world, ana } = scene();
    world.fill("Stone", [1, 0, -1], [1, 1, 1]);
    for (const mob of [world.mob("post", 0, 0, 5.1), world.mob("post", 3, 0, 0)]) {
      expect(ana.try(`/attack ${mob.key}`).code).toBe("out_of_reach");
    }
  });

  test("a bow needs and uses an arrow", () => {
    const { world, ana } = scene();
    const mob = world.mob("post", 0, 0, 18);
    world.admin("/give Ana Weapon_Bow");
    expect(ana.try(`/attack ${mob.key}`).code).toBe("missing_items");
    world.admin("/give Ana Ammo_Arrow 2");
    ana.do(`/attack ${mob.key}`);
    world.seconds(1);
    expect([mob.health, ana.count("Ammo_Arrow")]).toEqual([988, 1]);
  });

  test("the dragon is invulnerable for 5 s at half health, once", () => {
    const { world, ana } = scene();
    const dragon = world.mob("ender_dragon", 0, 0, 3);
    dragon.health = 405;
    for (let swing = 0; swing < 13; swing++) {
      ana.do(`/attack ${dragon.key}`);
      world.tick(9);
    }
    expect(blowsBy(world, ana.player).map(({ amount }) => amount)).toEqual([5, ...Array(9).fill(0), 5, 5, 5]);
  });
});

describe("mobs", () => {
  test("a hostile one closes in, and iron armour stops a quarter of its blow", () => {
    const { world, ana } = scene();
    world.admin("/give Ana Armor_Iron");
    ana.do("/use 0");
    world.mob("zombie", 0, 0, 10);
    world.until(() => ana.player.health < 100);
    expect(ana.player.health).toBe(97);
  });

  test("a neutral one only fights back", () => {
    const { world, ana } = scene();
    const wolf = world.mob("wolf", 0, 0, 1);
    world.seconds(2);
    expect(ana.player.health).toBe(100);
    Object.assign(wolf, { x: 0, z: 1 });
    ana.do(`/attack ${wolf.key}`);
    expect(ana.player.health).toBe(96);
  });

  test.each(["/effect Ana invisibility", "/gamemode Ana spectator"])("none notices a player after %s", (line) => {
    const { world, ana } = scene();
    world.admin(line);
    world.mob("biter", 0, 0, 2);
    world.seconds(3);
    expect(ana.player.health).toBe(100);
  });

  test("each player has a share of them, which goes when they leave", () => {
    const { world, ana } = scene({ files: { "worlds/sandbox.json": { spawns: { cow: 1 }, mobsPerPlayer: 3 } } });
    world.seconds(30);
    expect(world.game.mobs.size).toBe(3);
    ana.leave();
    world.seconds(2);
    expect(world.game.mobs.size).toBe(0);
  });
});

describe("a mob's target", () => {
  function duel(type, options) {
    const { world, ana } = scene(options);
    const bo = world.join("Bo");
    world.admin("/tp Bo 0 0 6");
    return { world, ana, bo, mob: world.mob(type, 0, 0, 2) };
  }

  test("is whoever hurts it, once the last one has left it alone for 5 s", () => {
    const { world, ana, bo, mob } = duel("brawler");
    ana.do(`/attack ${mob.key}`);
    world.seconds(4);
    bo.do(`/attack ${mob.key}`);
    expect(mob.target.owner.name).toBe("Ana");
    world.seconds(1);
    bo.do(`/attack ${mob.key}`);
    expect(mob.target.owner.name).toBe("Bo");
  });

  test("changes to a player who comes nearer", () => {
    const { world, mob } = duel("biter");
    world.seconds(10);
    expect(mob.target.owner.name).toBe("Ana");
    world.admin("/tp Bo 0 0 3");
    expect(world.until(() => mob.target.owner.name === "Bo")).toBeLessThanOrEqual(2);
  });

  test("changes from a player who is walled in to one further off, and stays there", () => {
    const { world, ana, bo, mob } = duel("zombie");
    world.admin("/tp Bo 0 0 12");
    world.fill("Stone", [-2, 0, -2], [1, 2, 1]);
    world.fill("Air", [-1, 0, -1], [0, 1, 0]);
    world.until(() => mob.target === ana.player);
    world.until(() => bo.player.health < 90, 20);
    expect(ana.player.health).toBe(100);
  });

  test.each([
    [false, "player"],
    [true, "pet"],
  ])("with mortality %s, a pet that keeps hitting it leaves it facing the %s", (mortality, type) => {
    const { world, ana } = scene({ config: { combatBalance: { mortality } } });
    const hound = ana.summon("hound");
    const mob = world.mob("biter", 0, 0, 2);
    mob.target = hound;
    world.seconds(20);
    expect(mob.target.type).toBe(type);
  });

  test("is forgiven by a neutral mob after 30 s", () => {
    const files = { "mobs/sulker.json": { sulker: { temper: "neutral", health: 100, attack: { damage: 0.1 } } } };
    const { world, ana, mob } = duel("sulker", { files });
    ana.do(`/attack ${mob.key}`);
    expect(Math.abs(world.until(() => !mob.target, 40) - 31)).toBeLessThanOrEqual(1);
  });

  test("is the only one hurt by its blast, if the others are behind a wall", () => {
    const { world, ana, bo } = duel("creeper");
    world.admin("/tp Bo 0 0 4.5");
    world.fill("Stone", [-3, 0, 3], [3, 2, 3]);
    world.until(() => ana.player.health < 100);
    expect(bo.player.health).toBe(100);
  });
});

describe("death", () => {
  test("the dead cannot act, and respawn whole after 3 s", () => {
    const { world, ana } = scene();
    ana.give("fox");
    world.admin("/tp Ana 40 0 0");
    kill(ana);
    expect(ana.try("/pet summon fox").code).toBe("incapacitated");
    ana.move({ moveX: 1 }, 1);
    expect(ana.player.x).toBe(40);
    expect(world.until(() => ana.player.health > 0)).toBe(1.95);
    expect(ana.player).toMatchObject({ x: 0, health: 100 });
  });

  test("two lethal hits in one tick are one death and one set of drops", () => {
    const { world, ana } = scene();
    world.admin("/give Ana Ore_Iron 10");
    for (const ogre of [world.mob("ogre", 2, 0, 0), world.mob("ogre", -2, 0, 0)]) ogre.target = ana.player;
    world.tick();
    expect([ana.heard("died").length, onGround(world, "Ore_Iron"), ana.count("Ore_Iron")]).toEqual([1, 10, 0]);
  });

  test("what is dropped in a shaft stays in the shaft", () => {
    const { world, ana } = scene();
    world.fill("Air", [20, -8, 20], [20, -1, 20]);
    world.admin("/give Ana Dirt 1280");
    world.admin("/tp Ana 20.5 -8 20.5");
    kill(ana);
    expect([...world.game.drops].map(({ y }) => y)).toEqual(Array(20).fill(-8));
  });

  test('with deathDrops "none", everything is kept', () => {
    const { world, ana } = scene({ files: { "worlds/sandbox.json": { deathDrops: "none" } } });
    world.admin("/give Ana Ore_Iron 10");
    kill(ana);
    expect([ana.count("Ore_Iron"), world.game.drops.size]).toEqual([10, 0]);
  });
});
