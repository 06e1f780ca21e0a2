import { expect, test } from "vitest";
import { buildCatalog } from "../../server/content/catalog.ts";
import { TILE, testRoom } from "../support/room.js";
import { contentWith, testWorld } from "../support/world.js";
import { onBothHosts } from "./hosts.js";

const does = (...rewards) => rewards.map((reward) => `[CHANCE] ${reward}`);
const abilities = {
  nova: { cooldown: 5, radius: 6, max_targets: 2, rewards: does("DAMAGE:ENEMIES -> 10", "SOUND -> boom") },
  shared: { cooldown: 60, cooldown_per: "player", rewards: does("MESSAGE -> %ability% %party_size%") },
  late: { level: 5, rewards: does("MESSAGE -> late") },
  crowd: { radius: 9, requirements: ["[EVAL] %enemies% >= 2"], rewards: does("DAMAGE -> 7") },
  mend: { radius: 8, rewards: does("HEAL:ALLIES -> 6") },
  cheer: { radius: 8, rewards: does("EFFECT:ALLIES -> speed::5") },
  costly: { cooldown: 0.05, mana: 60, rewards: does("MESSAGE -> paid") },
  jeer: { radius: 9, rewards: does("TAUNT:ENEMIES -> 4") },
};
const actions = {
  Echo: { event: "PET_CAST", requirements: ["[EVENT] nova"], rewards: does("MESSAGE -> after %ability%") },
  Daily: { event: "PET_SUMMON", cooldown: 60, cooldown_per: "player", rewards: does("GIVE_ITEM -> Ingredient_Bone") },
};
const sting = { event: "PET_ATTACK", rewards: does("DAMAGE -> 3") };
const watch = {
  event: "TIMER",
  radius: 9,
  rewards: does("EFFECT:ENEMIES -> burning::5", "HEAL -> 5"),
};
const files = {
  "pet-types/combat/mage.json": { abilities, actions: { default: actions } },
  "pet-types/combat/sentry.json": { abilities, actions: { default: { watch } } },
  "pet-types/combat/wasp.json": { attackCooldownSeconds: 100, actions: { default: { sting } } },
};
const lost = (...monsters) => monsters.map(({ health }) => 1000 - health);
const said = (player) => player.heard("message").map(({ text }) => text);

onBothHosts("an ability", (open) => {
  /** The mage stands at [-2, 0] or [2, 0]. */
  async function withMage(config) {
    const { game, ana } = await open({ config, files });
    return { game, ana, mage: await ana.summon("mage") };
  }

  test("hurts the nearest enemies in its radius, up to its number, and earns what blows would", async () => {
    const { game, ana, mage } = await withMage();
    const monsters = [];
    for (const z of [5, 3, 4, 12]) monsters.push(await game.monster("lurker", [0, z]));
    monsters[1].health = 4;
    const { pet } = await ana.do("/pet cast nova");
    expect(lost(...monsters)).toEqual([0, 1000, 10, 0]);
    expect([mage.pet.kills, mage.pet.xp, said(ana)]).toEqual([1, 14, ["after nova"]]);
    expect(pet.abilities.find(({ id }) => id === "nova").readyAt - game.system.now).toBeGreaterThan(4800);
    expect(pet.abilities.map(({ id }) => id)).not.toContain("late");
  });

  test("is refused, and costs nothing, while it cannot act", async () => {
    const { game, ana, mage } = await withMage();
    const ben = await game.join("Ben", [1, 1]);
    await ben.summon("hound");
    const code = async (line, who = ana) => (await who.try(`/pet cast ${line}`)).code;
    game.wall([-9, -2], [9, -2]);
    const walledOff = await game.monster("lurker", [0, -4]);
    expect([await code("nova"), await code("mend"), await code("late"), await code("nove")]).toEqual([
      "no_target",
      "no_target",
      "ability_locked",
      "unknown_ability",
    ]);
    expect(await code(`nova ${mage.pet.id}`, ben)).toBe("not_owned");
    const lurker = await game.monster("lurker", [0, 4]);
    expect(await code("crowd")).toBe("not_usable");
    expect([Object.keys(mage.pet.cooldowns), ana.heard("sound")]).toEqual([["daily"], []]);

    expect([await code("nova"), await code("NOVA")]).toEqual([undefined, "cooldown"]);
    await game.seconds(5);
    await ana.do("/pet cast nova");
    const further = await game.monster("lurker", [0, 6]);
    await ana.do("/pet cast crowd");
    expect(lost(lurker, further, walledOff)).toEqual([27, 0, 0]);
  });

  test("with a cooldown per player gains nothing from a copy or a relog, until an operator ends it", async () => {
    const { game, ana, mage } = await withMage();
    await game.monster("lurker", [0, 4]);
    await ana.do("/pet cast shared");
    await ana.do("/pet cast nova");
    const { pet } = await ana.summon("mage");
    await ana.do("/pet cast nova");
    expect([(await ana.try("/pet cast shared")).code, ana.inBag("Ingredient_Bone")]).toEqual(["cooldown", 1]);
    expect(said(ana)[0]).toBe("shared 1");
    await ana.leave();
    const again = await game.join("Ana");
    await again.do(`/pet summon ${pet.id}`);
    expect(await again.try("/pet cast shared")).toMatchObject({ code: "cooldown" });
    const { cooldowns } = await game.admin(`/petadmin cooldowns ${mage.pet.id}`);
    expect(cooldowns.map(({ name, per }) => `${name} ${per}`)).toEqual(["nova pet", "shared player", "Daily player"]);
    await game.admin(`/petadmin ready ${pet.id}`);
    await again.do("/pet cast shared");
  });

  test("is self-cast only once that is turned on, and not while the owner is AFK", async () => {
    const { game, ana } = await withMage({ combatBalance: { afkSeconds: 8 } });
    const lurker = await game.monster("lurker", [0, 5]);
    await game.seconds(2);
    await ana.do("/pet cast shared");
    expect(lost(lurker)).toEqual([0]);
    expect(await ana.do("/pet selfcast on nova")).toEqual({ selfCast: ["nova"] });
    await game.seconds(20);
    expect(lost(lurker)).toEqual([20]);
    await ana.do("/pet cast cheer");
    await game.seconds(1);
    expect(lost(lurker)).toEqual([30]);
    await ana.do("/pet selfcast off nova");
    await game.seconds(6);
    expect(lost(lurker)).toEqual([30]);
  });

  test("acts in full for an owner who comes back from being AFK with it, while a script finds no enemies", async () => {
    const { game, ana } = await open({ files, config: { combatBalance: { afkProtection: true, afkSeconds: 2 } } });
    await ana.summon("mage");
    await game.seconds(3);
    expect([(await ana.try("/pet cast nova")).code, ana.owner.afk]).toEqual(["no_target", true]);
    const lurker = await game.monster("lurker", [0, 4]);
    await ana.do("/pet cast nova");
    expect([...lost(lurker), ana.owner.afk]).toEqual([10, false]);

    await ana.summon("sentry");
    await game.seconds(3);
    const later = await game.monster("lurker", [0, 5]);
    await game.seconds(3);
    expect(lost(later)).toEqual([0]);
  });

  test("heals a pet no further than whole, and reaches the allies in its radius", async () => {
    const { game, ana, mage } = await withMage({ combatBalance: { mortality: true } });
    const [ben, cleo] = [await game.join("Ben", [0, -3]), await game.join("Cleo", [0, -20])];
    await ana.do("/combatpet stance passive");
    await game.maul(await game.monster("brawler", [0, 4]), mage);
    await ana.do("/pet cast mend");
    // It may also have healed by itself for one second.
    expect(mage.pet.wounds).toBeGreaterThanOrEqual(10 - 6 - 1.21);
    expect(mage.pet.wounds).toBeLessThanOrEqual(10 - 6);
    await ana.do("/pet cast cheer");
    expect([ana, ben, cleo].map((player) => player.effects())).toEqual([["speed"], ["speed"], []]);
  });

  test("is not needed for DAMAGE, which does not set itself off again", async () => {
    const { game, ana } = await open({ files });
    await ana.summon("wasp");
    const post = await game.monster("post", [0, 2]);
    await ana.attack(post);
    await game.seconds(2);
    expect(lost(post)).toEqual([5 + 8 + 3]);
  });
});

test("in our world, a cast spends mana, heals players, taunts mobs and spares the peaceful", () => {
  const mobs = {
    thug: { temper: "hostile", health: 1000, attack: { damage: 10, range: 8 } },
    lamb: { temper: "passive", health: 1000 },
  };
  const world = testWorld({ files: { ...files, "mobs/own.json": mobs } });
  const ana = world.join();
  world.admin("/tp Ana 0.5 0 0.5");
  const mage = ana.summon("mage");
  ana.do("/combatpet stance passive");
  ana.do("/pet cast costly");
  world.tick(2);
  expect([ana.try("/pet cast costly").code, Math.floor(ana.player.mana)]).toEqual(["missing_items", 40]);

  const [thug, lamb] = [world.mob("thug", 0.5, 0, 3.5), world.mob("lamb", 0.5, 0, 2.5)];
  world.until(() => ana.player.health < 95);
  ana.do("/pet cast jeer");
  const { health } = ana.player;
  ana.do("/pet cast mend");
  expect(ana.player.health - health).toBeCloseTo(6, 0);
  ana.do(`/attack ${thug.key}`);
  world.seconds(3);
  expect(thug.target).toBe(mage);
  world.until(() => thug.target === ana.player, 4);
  ana.do("/pet cast nova");
  expect(lost(lamb)).toEqual([0]);
  expect(world.announced.findLast(({ type }) => type === "cast")).toMatchObject({
    body: mage.key,
    radius: 6,
    targets: [thug.key],
  });
});

test("another game is asked for mana, healing and taunts, and its clients see a cast in its units", async () => {
  const calls = [];
  const note =
    (name, answer) =>
    (...given) =>
      calls.push([name, ...given]) && answer;
  const monsters = [{ key: "m", type: "ghoul", x: TILE, y: 3 * TILE }];
  const combat = { near: () => monsters, hurt: () => undefined, taunt: note("taunt") };
  const room = testRoom({ files, combat, effects: { heal: note("heal"), spendMana: note("mana", false) } });
  const [ana, ben] = [await room.join("Ana"), await room.join("Ben", 0, 20)];
  const { key, state } = await ana.summon("mage");
  expect(await ana.try("/pet cast costly")).toMatchObject({ code: "missing_items" });
  await ana.do("/pet cast mend");
  await ana.do("/pet cast jeer");
  expect(calls).toEqual([
    ["mana", ana.key, 60],
    ["heal", ana.key, 6],
    ["taunt", ana.key, "m", key, 4],
  ]);
  const x = expect.closeTo(state.x, 2);
  expect(ben.heard("cast").at(-1)).toMatchObject({ ability: "jeer", x, radius: 9 * TILE, targets: ["m"] });
  await room.close();
});

test("a game without combat refuses an attack with the reason", async () => {
  const room = testRoom({ files, combat: undefined });
  const ana = await room.join();
  await ana.summon("mage");
  expect(await ana.try("/pet cast nova")).toMatchObject({ code: "disabled", text: "nova does not work in this game." });
  await room.close();
});

test.each([
  ["DAMAGE:ALLIES -> 5", "acts only on mobs"],
  ["DAMAGE:ENEMIES -> 5::fyre", 'Did you mean "fire"'],
  ["HEAL:ENEMIES -> 5", "only on players and pets"],
  ["GIVE_ITEM:ALLIES -> Ingredient_Bone", "one receiver"],
  ["TAUNT -> 61", "from 0 to 60"],
  ["EXECUTE_ACTION -> Nothing", "There is no action"],
])("%s is a located fault", (reward, cause) => {
  const species = { abilities: { zap: { rewards: does(reward) } } };
  expect(() => contentWith({ "pet-types/combat/bad.json": species })).toThrow(
    new RegExp(`bad\\.json:1:\\d+.*${cause}`),
  );
});

test("every shipped combat pet has an ability of its own, which acts in a fight", () => {
  const mobs = { thug: { temper: "hostile", health: 1e6, speed: 0.001, attack: { damage: 0.001 } } };
  const world = testWorld({ files: { "mobs/own.json": mobs } });
  const ana = world.join();
  world.admin("/tp Ana 0.5 0 0.5");
  world.mob("thug", 0.5, 0, 1.5);
  const shipped = buildCatalog(world.content).species.filter(({ kind }) => kind === "combat");
  for (const {
    id,
    abilities: [ability],
  } of shipped) {
    const body = ana.summon(id, { level: ability.level });
    Object.assign(ana.player, { mana: 100, health: 50 });
    ana.do(`/pet cast ${ability.id}`);
    expect([id, world.announced.findLast(({ type }) => type === "cast").targets.length > 0]).toEqual([id, true]);
    expect(body.pet.cooldowns).not.toEqual({});
  }
  expect(world.game.pets.scripts.failed.size).toBe(0);
  expect(new Set(shipped.map(({ abilities: [{ id }] }) => id)).size).toBe(shipped.length);
  expect(shipped.find(({ id }) => id === "combat/hound").abilities[0].level).toBe(1);
});

test("a pet heals nobody while its owner's connection is lost", () => {
  const world = testWorld({ files });
  const ana = world.join();
  ana.summon("sentry");
  ana.connect(false);
  ana.player.health = 10;
  world.seconds(3);
  expect(ana.player.health).toBe(10);
  ana.connect(true);
  world.seconds(3);
  expect(ana.player.health).toBeGreaterThanOrEqual(10 + 3 * 5);
});

test("a shipped taunt waits for an enemy, though it also shields the owner", () => {
  const ana = testWorld().join();
  ana.summon("hound", { level: 8 });
  for (const skill of ["thick_hide", "challenge"]) ana.do(`/pet learn hound ${skill}`);
  expect(ana.try("/pet cast challenge").code).toBe("not_usable");
});
