import { describe, expect, test } from "vitest";
import { earnedBy, spawnDrop } from "../../server/survival/drops.ts";
import { testRoom } from "../support/room.js";
import { testWorld } from "../support/world.js";

const MAGNET = { "pet-types/companion/zombie.json": { bonuses: { magnetRange: 8 } } };
const inSandbox = (settings, config) => testWorld({ config, files: { ...MAGNET, "worlds/sandbox.json": settings } });
const carried = ({ owner }) => owner.bag.slots.filter((stack) => stack && !stack.petId);

function place(world, name, x, z) {
  const someone = world.join(name);
  world.admin(`/tp ${name} ${x} 0 ${z}`);
  return someone;
}

/** The three ways in which a player comes by what lies at (4.5, 0, 0.5). */
const TAKERS = {
  "a pet": (world) => Object.assign(place(world, "Bo", 9, 0.5), { species: "fox" }),
  "a magnet": (world) => Object.assign(place(world, "Bo", 9, 0.5), { species: "companion/zombie" }),
  walking: (world) => place(world, "Bo", 5.35, 0.5),
};

function taker(world, how) {
  const bo = TAKERS[how](world);
  if (bo.species) bo.summon(bo.species);
  return bo;
}

function die(world, someone) {
  someone.player.health = 0.1;
  world.admin(`/effect ${someone.name} wither 5`);
  world.until(() => someone.heard("died").length > 0);
}

describe.each(Object.keys(TAKERS))("by %s", (how) => {
  test("a stranger gets what was mined after 15 s and no sooner, even across a restart", () => {
    const world = inSandbox({});
    world.fill("Ore_Coal", [4, 0, 0]);
    world.join("Ana").do("/mine 4 0 0");
    world.until(() => world.game.drops.size > 0);
    const minedAt = world.game.tick;
    world.restart();
    const bo = taker(world, how);
    world.until(() => carried(bo).length > 0, 18);
    expect(world.game.tick - minedAt).toBeGreaterThanOrEqual(300);
  });

  test("nothing comes out of a box whose six faces are sealed, until one is opened", () => {
    const world = inSandbox({});
    const bo = taker(world, how);
    // A walker stands in the notch between two faces, well within a block of it.
    if (how === "walking") world.admin("/tp Bo 5.35 0 1.35");
    const [x, y] = [4, 0];
    for (const face of [
      [x - 1, y, 0],
      [x + 1, y, 0],
      [x, y, -1],
      [x, y, 1],
      [x, y + 1, 0],
    ])
      world.fill("Stone", face);
    world.drop("Gem_Diamond", 1, x + 0.9, y, 0.9);
    world.seconds(4);
    expect(carried(bo)).toEqual([]);
    world.fill("Air", [x - 1, y, -1], [x + 1, y + 1, 1]);
    world.until(() => bo.count("Gem_Diamond") === 1, 35);
  });

  test(`a pet's item that another player dropped ${how === "walking" ? "changes hands" : "is never taken"}`, () => {
    const world = inSandbox({});
    const ana = place(world, "Ana", 4.5, -1.5);
    const pet = ana.give("duck");
    ana.do(`/drop ${ana.slotOf(pet.id)}`);
    world.restart();
    const bo = taker(world, how);
    world.seconds(20);
    expect(bo.owner.pets.has(pet.id)).toBe(how === "walking");
  });
});

test("a collector goes round a wall for what it cannot reach through it, and a magnet lifts over a step", () => {
  const world = inSandbox({});
  const bo = taker(world, "a pet");
  world.fill("Stone", [5, 0, -4], [5, 2, 4]);
  world.drop("Gem_Diamond", 1, 4.5, 0, 0.5);
  world.until(() => bo.count("Gem_Diamond") === 1, 8);
  bo.do("/pet dismiss");
  bo.summon("companion/zombie");
  world.fill("Stone", [11, 0, -4], [12, 0, 4]);
  world.drop("Gem_Diamond", 1, 14.5, 0, 0.5);
  world.until(() => bo.count("Gem_Diamond") === 2, 2);
});

test("a kill's loot and fragments are the killer's, whose own pet fetches them at once", () => {
  const world = testWorld({ files: { "acquisition.json": { companions: { zombie: { chance: 1 } } } } });
  const [ana, bo] = [world.join("Ana"), taker(world, "a pet")];
  for (let kill = 0; kill < 5; kill++) {
    world.answer(world.submit(undefined, "report", { player: "Ana", killed: "zombie", at: { x: 4, y: 0, z: 0 } }));
  }
  world.seconds(5);
  ana.summon("fox");
  world.until(() => world.game.drops.size === 0, 8);
  expect([ana.count("Pet_Fragment_Zombie"), carried(bo)]).toEqual([5, []]);
});

test.each([
  [{ dropSeconds: 20 }, 0],
  [{ dropSeconds: 20, deathOwnerSeconds: 5 }, 9],
])("with %j, a stranger's pet gets %i of a dead player's 9 diamonds", (settings, taken) => {
  const world = inSandbox({ ...settings, spawn: { x: 100 } });
  const [ana, bo] = [place(world, "Ana", 4, 0), taker(world, "a pet")];
  world.admin("/give Ana Gem_Diamond 9");
  die(world, ana);
  world.seconds(4);
  expect(bo.count("Gem_Diamond")).toBe(0);
  world.until(() => world.game.drops.size === 0);
  expect(bo.count("Gem_Diamond")).toBe(taken);
});

test("drops merge only under one owner and on one side of a wall, and stay reserved for the longer time", () => {
  const world = testWorld();
  const [ana, bo] = [world.join("Ana"), world.join("Bo")];
  const put = (earner, x = 20.9, z = 0.9) =>
    spawnDrop(
      world.game,
      { itemId: "Dirt", quantity: 1 },
      { x, y: 0, z },
      { handled: true, ...earnedBy(world.game, earner?.owner) },
    );
  const first = put(ana);
  expect(new Set([first, put(bo), put(undefined)]).size).toBe(3);
  world.seconds(10);
  expect(put(ana)).toBe(first);
  expect(first).toMatchObject({ reservedFor: ana.owner.id, reservedUntilTick: world.game.tick + 300 });
  world.fill("Stone", [21, 0, 0], [21, 1, 0]);
  world.fill("Stone", [20, 0, 1], [20, 1, 1]);
  expect(put(ana, 21.1, 1.1)).not.toBe(first);
});

describe("a hatched pet's item that despawns", () => {
  function dropped(config) {
    const world = inSandbox({ dropSeconds: 2 }, config);
    const ana = world.join("Ana");
    const pet = ana.give("fox", { level: 7 });
    ana.do("/pet rename fox Biscuit");
    ana.do(`/drop ${ana.slotOf(pet.id)}`);
    return { world, ana, pet };
  }

  function expectReturned(world, someone, { id }) {
    world.seconds(6);
    expect(someone.owner.pets.get(id)).toMatchObject({ name: "Biscuit", level: 7 });
    expect(someone.owner.bag.slots.filter((stack) => stack?.petId === id)).toHaveLength(1);
    expect(someone.heard("notice").map(({ text }) => text)).toEqual([
      expect.stringMatching(/^Biscuit .* sent back to you/),
    ]);
  }

  test("comes back to an owner who is there", () => {
    const { world, ana, pet } = dropped();
    expectReturned(world, ana, pet);
  });

  test("waits for one who is offline, through a crash", () => {
    const { world, ana, pet } = dropped();
    ana.leave();
    world.seconds(4);
    world.crash();
    expectReturned(world, world.join("Ana"), pet);
  });

  test("follows one who is in another world", () => {
    const { world, ana, pet } = dropped();
    ana.leave();
    const other = world.neighbour("overworld");
    const there = other.join("Ana");
    world.seconds(4);
    expectReturned(other, there, pet);
  });

  test("is not sent if an operator has restored the pet meanwhile", () => {
    const { world, ana, pet } = dropped();
    world.admin("/petadmin restore Ana fox");
    world.seconds(6);
    expect(ana.owner.bag.slots.filter((stack) => stack?.petId === pet.id)).toMatchObject([{ generation: 1 }]);
  });

  test("stays lost with the switch off", () => {
    const { world, ana } = dropped({ returnLostPets: false });
    world.seconds(6);
    expect([world.game.drops.size, ana.owner.pets.size]).toEqual([0, 0]);
  });
});

describe("a filter", () => {
  const FOR_PETS = ["Pet_Egg_Lizard_Sand", "Pet_Fragment_Zombie"];

  function fetched(lines, config) {
    const world = testWorld({ config });
    const ana = world.join();
    ana.summon("fox");
    for (const line of lines) ana.do(`/pet filter ${line}`);
    for (const item of [...FOR_PETS, "Sand"]) world.drop(item, 1, 4, 0, 4);
    world.seconds(3);
    return [...FOR_PETS, "Sand"].filter((item) => ana.count(item) > 0);
  }

  test.each([
    [[]],
    [["remove 0"]],
    [["preset no_junk"]],
    [["preset valuables"]],
    [["preset ores_only", "add name Diamond"]],
    [[], { defaultBlacklist: ["Zombie", "Sand"] }],
  ])("of default and preset rules skips no pet's item or fragment: %j %j", (lines, config) => {
    expect(fetched(lines, config)).toEqual(FOR_PETS);
  });

  test("skips them by a player's own rule", () => {
    expect(fetched(["add name Lizard"])).toEqual(["Pet_Fragment_Zombie"]);
    expect(fetched(["mode whitelist", "add prefix Sand"])).toEqual(["Sand"]);
  });
});

test("in another game's room, a pet leaves what is another's or walled in, until it is anyone's", async () => {
  const room = testRoom();
  const [ana, bo] = [await room.join("Ana"), await room.join("Bo")];
  await bo.summon("fox");
  room.wall([-7, -1], [-5, 1]);
  room.walls.delete("-6,0");
  room.drop("Gem_Diamond", 1, -6, 0);
  room.drop("Pet_Egg_Duck", 1, 2, 2, { natural: false, droppedBy: ana.key });
  room.drop("Pet_Egg_Cat", 1, 2, 2, { natural: false, droppedBy: bo.key });
  room.drop("Arrow", 1, 3, 0, { reservedFor: bo.owner.id });
  const anas = room.drop("Bone", 1, 3, 0, { reservedFor: ana.key });
  await room.seconds(6);
  expect(bo.purse).toEqual({ Pet_Egg_Cat: 1, Arrow: 1 });
  room.loot.get(anas).reservedFor = null;
  await room.until(() => bo.purse.Bone, 4);
});
