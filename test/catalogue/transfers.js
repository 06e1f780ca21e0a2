import { describe, expect, test } from "vitest";
import { fillInventory, scene } from "./measures.js";

const petsOf = (someone) => someone.do("/pet list").pets;

function pair(options) {
  const { world, ana } = scene(undefined, options);
  return { world, ana, ben: world.join("Ben") };
}

describe.each([
  ["an item-bound", "fox", 1],
  ["an account-bound", "mole", 0],
])("%s pet", (_binding, species, items) => {
  /** Each new owner halves the bond, which starts at 250. */
  const arrived = (ben, pet, bond = 125) => {
    ben.world.tick(3);
    expect(petsOf(ben)).toEqual([{ ...pet, bond, mood: "sulky" }]);
    expect(ben.owner.bag.slots.filter((stack) => stack?.petId)).toHaveLength(items);
  };
  const prepare = (ana) => ana.do(`/pet rename ${ana.give(species, { level: 9 }).id} Rex`).pet;

  test("goes home, and reaches a player who is here with all that it had", () => {
    const { world, ana, ben } = pair();
    const pet = prepare(ana);
    ana.do(`/pet summon ${pet.id}`);
    expect(ana.do(`/pets transfer ben ${pet.id}`)).toEqual({ petId: pet.id, to: "Ben", level: 9 });
    arrived(ben, pet);
    expect([petsOf(ana), ana.owner.bag.slots.filter(Boolean), world.game.pets.bodies.size]).toEqual([[], [], 0]);
  });

  test("waits for a player who is offline, through a crash, and arrives once", () => {
    const { world, ana, ben } = pair();
    ben.leave();
    const pet = prepare(ana);
    ana.do(`/pets transfer Ben ${pet.id}`);
    for (let crash = 0; crash < 2; crash++) {
      world.crash();
      arrived(world.join("Ben"), pet);
    }
    expect(petsOf(world.join("Ana"))).toEqual([]);
  });

  test("reaches a player in another world, and can come back", () => {
    const { world, ana } = scene(undefined, { files: { "worlds/annex.json": {} } });
    const ben = world.neighbour("annex").join("Ben");
    const pet = prepare(ana);
    ana.do(`/pets transfer Ben ${pet.id}`);
    ben.world.seconds(5);
    arrived(ben, pet);
    ben.do(`/pets transfer Ana ${pet.id}`);
    world.seconds(5);
    arrived(ana, pet, 62);
  });

  test("sent to two players in one tick goes to the first", () => {
    const { world, ana, ben } = pair();
    const [cy, pet] = [world.join("Cy"), prepare(ana)];
    const sent = ["Ben", "Cy"].map((to) => world.submit(ana, "transfer", { to, pet: pet.id }));
    expect(sent.map((pending) => world.answer(pending).code)).toEqual([undefined, "not_owned"]);
    arrived(ben, pet);
    expect(petsOf(cy)).toEqual([]);
  });
});

test("an item waits until there is room; an account-bound pet needs none", () => {
  const { world, ana, ben } = pair();
  fillInventory(ben);
  for (const species of ["fox", "mole"]) ana.do(`/pets transfer Ben ${ana.give(species).id}`);
  world.seconds(1);
  expect(petsOf(ben).map(({ species }) => species)).toEqual(["combat/mole"]);
  ben.do("/drop 7");
  expect(ben.do("/use 7").pet.species).toBe("collector/fox");
});

test("a pet that is removed while it waits for room never arrives", () => {
  const { world, ana, ben } = pair();
  fillInventory(ben);
  const { petId } = ana.do(`/pets transfer Ben ${ana.give("fox").id}`);
  world.admin(`/petadmin remove ${petId}`);
  ben.do("/drop 7");
  world.tick(3);
  expect(ben.owner.bag.slots[7]).toBe(null);
});

test.each([
  [0.5, 17, 8, 2],
  [0.58, 50, 29, 3],
  [0.1, 5, 1, 1],
])("a multiplier of %d takes level %i to %i", (transferLevelMultiplier, from, level, stats) => {
  const { world, ana, ben } = pair({ config: { transferLevelMultiplier } });
  const pet = ana.give("fox", { level: from });
  const rolled = pet.stats;
  ana.do("/pets transfer Ben fox");
  world.tick(3);
  expect(petsOf(ben)).toMatchObject([{ level, xp: 0, stats: Array(stats).fill({}) }]);
  // A stat that was locked again comes back as it was, so a transfer is no free reroll.
  world.admin(`/petadmin level ${pet.id} ${from}`);
  expect(ben.owner.pets.get(pet.id).stats).toEqual(rolled);
});

function walkOverDrop({ world, name }) {
  const [{ x, y, z }] = world.game.drops;
  world.admin(`/tp ${name} ${x} ${y} ${z}`);
  world.seconds(3);
}

test.each([
  ["a drop", "/drop 0", walkOverDrop],
  ["a chest", "/chest put 0 0 3 0", (ben) => ben.do("/chest take 0 0 3 0")],
])("handing an egg over through %s is no transfer: it cannot be switched off, and costs no levels", (_, line, take) => {
  const { world, ana, ben } = pair({ config: { enableTransfers: false, transferLevelMultiplier: 0.5 } });
  world.fill("Chest", [0, 0, 3]);
  const { id } = ana.give("fox", { level: 20 });
  ana.do(line);
  ana.leave();
  take(ben);
  world.tick(3);
  expect(petsOf(ben)).toMatchObject([{ id, level: 20 }]);
});

test("a refused transfer leaves the pet where it was", () => {
  const roles = { player: ["game.*", "pets.use.*", "pets.species.*", "-pets.species.collector.dragon"], vip: ["*"] };
  const config = { roles, starterKit: [{ item: "Pet_Egg_Duck" }], transferLevelMultiplier: 0.5 };
  const { world, ana, ben } = pair({ config });
  ana.do("/use 0");
  ana.give("dragon", { level: 10 });
  for (const someone of [ana, ben]) someone.give("companion/zombie");
  const before = petsOf(ana);
  const lines = ["Nobody dragon", "Ana dragon", "Ben duck", "Ben dragon", "Ben zombie", `Ben ${ben.give("cat").id}`];
  expect(lines.map((line) => ana.try(`/pets transfer ${line}`).code)).toEqual([
    "unknown_player",
    "invalid_request",
    "bound",
    "forbidden",
    "already_owned",
    "not_owned",
  ]);
  world.join("Vi", { roles: ["vip"] });
  world.reload({ "config.json": { ...config, enableTransfers: false } });
  expect(ana.try("/pets transfer Vi dragon").code).toBe("disabled");
  expect(petsOf(ana)).toEqual(before);
  world.reload({ "config.json": config });
  expect(ana.do("/pets transfer Vi dragon").to).toBe("Vi");
});
