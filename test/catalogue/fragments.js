import { describe, expect, test } from "vitest";
import { deviations, fillInventory, scene, sum } from "./measures.js";

const onGround = ({ game }, item) =>
  [...game.drops].reduce((total, { stack }) => total + (stack.itemId.startsWith(item) ? stack.quantity : 0), 0);

function slay(ana, type, count) {
  for (let kill = 0; kill < count; kill++) {
    const mob = Object.assign(ana.world.mob(type, 4.5, 0, 0), { health: 0.1 });
    ana.player.attackReadyTick = 0;
    ana.player.health = 100;
    ana.do(`/attack ${mob.key}`);
  }
}

describe("drops", () => {
  test.each([
    ["zombie", "Zombie", 0.1],
    ["allay", "Allay", 0.15],
    ["warden", "Warden", 0.25],
  ])("a %s drops Pet_Fragment_%s with chance %d", (type, name, chance) => {
    const { world, ana } = scene(undefined, { files: { "mobs/tame.json": { [type]: { temper: "still" } } } });
    slay(ana, type, 500);
    expect(deviations(onGround(world, `Pet_Fragment_${name}`), 500, chance)).toBeLessThan(2.5);
  });

  test.each([
    ["a boss always drops one", "ender_dragon", {}, 30],
    ["a trader-only creature drops none", "illusioner", {}, 0],
    ["none drop with mobDrops off", "wither", { mobDrops: false }, 0],
    ["none drop with companions off", "wither", { modules: { companion: false } }, 0],
  ])("%s", (_rule, type, config, count) => {
    const { world, ana } = scene(undefined, { config });
    slay(ana, type, 30);
    expect(onGround(world, "Pet_Fragment")).toBe(count);
  });

  test("a pet's kill counts, once; a death that is nobody's kill does not", () => {
    const companions = { cow: { chance: 1 }, creeper: { chance: 1 } };
    const files = { "acquisition.json": { companions }, "mobs/tame.json": { cow: { temper: "still" } } };
    const { world, ana, body } = scene("hound", { files });
    const creeper = world.mob("creeper", 2, 0, 0);
    world.until(() => creeper.removed);
    ana.do("/combatpet stance assist");
    const cow = world.mob("cow", 4, 0, 0);
    ana.do(`/attack ${cow.key}`);
    world.until(() => cow.removed);
    expect([body.pet.kills, onGround(world, "Pet_Fragment_Cow"), onGround(world, "Pet_Fragment")]).toEqual([1, 1, 1]);
  });
});

describe("unlocking", () => {
  test.each([
    ["Zombie", 100],
    ["Allay", 50],
    ["Ender_Dragon", 5],
    ["Wither", 5],
    ["Warden", 10],
    ["Elder_Guardian", 10],
    ["Giant", 50],
    ["Illusioner", 50],
  ])("the %s takes exactly %i of its own fragments, once, and is not summoned", (name, required) => {
    const { world, ana } = scene();
    const [fragment, unlock] = [`Pet_Fragment_${name}`, `/companion unlock ${name}`];
    world.admin("/give Ana Pet_Fragment_Cow 100");
    world.admin(`/give Ana ${fragment} ${required - 1}`);
    expect(ana.try(unlock).text).toContain(`${required - 1} / ${required}`);
    expect(ana.do(`/companion search ${name}`).companions[0]).toMatchObject({ fragments: required - 1, required });
    world.admin(`/give Ana ${fragment} ${required + 1}`);
    expect(ana.do(unlock).pet.summoned).toBe(false);
    expect(ana.try(unlock).code).toBe("already_owned");
    expect([ana.count(fragment), ana.count("Pet_Fragment_Cow")]).toEqual([required, 100]);
    expect(ana.do("/companion search").unlocked).toBe(1);
  });

  test("an unlock that is never saved is never confirmed, and costs nothing", () => {
    const { world, ana } = scene();
    world.admin("/give Ana Pet_Fragment_Wither 5");
    world.savingPaused = true;
    const pending = world.submit(ana, "unlock", { species: "wither" });
    world.seconds(1);
    world.savingPaused = false;
    world.crash();
    const back = world.join("Ana");
    expect([pending.result, back.count("Pet_Fragment_Wither"), back.do("/pet list").pets]).toEqual([undefined, 5, []]);
  });
});

describe("the wandering trader", () => {
  function market(trader, config) {
    const files = { "acquisition.json": { trader }, "mobs/stall.json": { wandering_trader: { temper: "still" } } };
    const { world, ana } = scene(undefined, { files, config });
    world.admin("/give Ana Gem_Emerald 20");
    return { world, ana, key: world.mob("wandering_trader", 2, 0, 0).key };
  }
  const offersOf = (someone, key) => someone.do(`/trader offers ${key}`).offers;
  const stockOf = (someone, key) => sum(offersOf(someone, key).map(({ remaining }) => remaining));
  const buyOne = (someone, key) => {
    const offers = offersOf(someone, key);
    return someone.try(`/trader buy ${key} ${(offers.find(({ remaining }) => remaining) ?? offers[0]).itemId}`);
  };

  test("has 1 to 5 fragments in total, of the Giant and the Illusioner, at an emerald each", () => {
    const { world, ana } = market();
    const keys = Array.from({ length: 60 }, () => world.mob("wandering_trader", 2, 0, 0).key);
    expect(new Set(keys.map((key) => stockOf(ana, key)))).toEqual(new Set([1, 2, 3, 4, 5]));
    const wares = keys
      .flatMap((key) => offersOf(ana, key))
      .map((each) => `${each.itemId} ${each.price} ${each.currency}`);
    expect(new Set(wares)).toEqual(
      new Set(["Giant", "Illusioner"].map((name) => `Pet_Fragment_${name} 1 Gem_Emerald`)),
    );
  });

  test("cannot be killed, so its companion's fragments come from its llama", () => {
    const files = { "acquisition.json": { groups: { rare: { chance: 1 } } } };
    const { world, ana } = scene(undefined, { files });
    expect(ana.try(`/attack ${world.mob("wandering_trader", 2, 0, 0).key}`).code).toBe("not_usable");
    slay(ana, "trader_llama", 1);
    expect(["Wandering_Trader", "Trader_Llama"].map((name) => onGround(world, `Pet_Fragment_${name}`))).toEqual([1, 1]);
  });

  test("keeps stock and price through restarts and new settings, and never refills", () => {
    const { world, ana, key } = market({ minStock: 3, maxStock: 3 });
    buyOne(ana, key);
    world.reload({ "acquisition.json": { trader: { minStock: 5, price: 4 } } });
    world.restart();
    let back = world.join("Ana");
    expect([1, 2, 3].map(() => buyOne(back, key).code)).toEqual([undefined, undefined, "sold_out"]);
    world.restart();
    back = world.join("Ana");
    expect(stockOf(back, key)).toBe(0);
    expect([
      back.count("Gem_Emerald"),
      back.count("Pet_Fragment_Giant") + back.count("Pet_Fragment_Illusioner"),
    ]).toEqual([17, 3]);
  });

  test("sells its last fragment to one of two who ask at once", () => {
    const { world, ana, key } = market({ maxStock: 1 });
    const ben = world.join("Ben");
    world.admin("/give Ben Gem_Emerald");
    const item = offersOf(ana, key)[0].itemId;
    const asked = [ana, ben].map((someone) => world.submit(someone, "buy", { trader: key, item }));
    expect(asked.map((pending) => world.answer(pending).code)).toEqual([undefined, "sold_out"]);
    expect(ben.count("Gem_Emerald")).toBe(1);
  });

  test("takes nothing from a buyer with no room or no emerald", () => {
    const { world, ana, key } = market({ maxStock: 1 });
    fillInventory(ana);
    expect([buyOne(ana, key).code, buyOne(world.join("Ben"), key).code]).toEqual(["no_room", "missing_items"]);
    expect([ana.count("Gem_Emerald"), stockOf(ana, key)]).toEqual([20, 1]);
  });

  test("sells nothing while companions are switched off", () => {
    const { ana, key } = market({}, { modules: { companion: false } });
    expect(ana.try(`/trader buy ${key} Pet_Fragment_Giant`).code).toBe("disabled");
  });
});
