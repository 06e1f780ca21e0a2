// What is particular to another game's room: its border, its faults, and its coming and going.
import { describe, expect, test, vi } from "vitest";
import { StoreError } from "../../server/errors.ts";
import { centreOf, TILE, testRoom } from "../support/room.js";

const tilesApart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) / TILE;
const complaints = ({ rig }) => rig.logged.filter(({ level }) => level >= 50).map(({ msg }) => msg);

describe("at the border", () => {
  test("a pet follows round the game's walls, in its units, and never enters one", async () => {
    const room = testRoom();
    room.wall([3, -4], [3, 4]);
    const ana = await room.join();
    const { state } = await ana.summon("fox");
    expect(state).toMatchObject({ owner: ana.key, species: "collector/fox", z: 0 });
    await ana.walkTo(8, 0);
    await room.until(() => {
      expect(room.walls.has(`${Math.floor(state.x / TILE)},${Math.floor(state.y / TILE)}`)).toBe(false);
      return tilesApart(state, ana) <= 3;
    }, 5);
  });

  test("by default the ground is x and z, one unit a block, and a pet climbs as its owner does", async () => {
    const room = testRoom({ space: undefined, walkable: undefined, loot: undefined, combat: undefined });
    const ana = Object.assign(await room.join(), { x: 0, y: 0, z: 0 });
    await room.seconds(0);
    const { state } = await ana.summon("fox");
    Object.assign(ana, { x: 0, y: 4, z: 7 });
    await room.seconds(3);
    expect(Math.hypot(state.x, state.z - 7)).toBeLessThanOrEqual(3);
    expect(state.y).toBeCloseTo(4);
  });

  test("a game's own `move` decides every step", async () => {
    const steps = [];
    const move = (from, _to, distance) => steps.push(distance) && { x: from.x + distance, y: from.y };
    const room = testRoom({ walkable: undefined, move });
    const ana = await room.join();
    const { state } = await ana.summon("fox");
    const start = state.x;
    ana.x += 5 * TILE;
    await room.seconds(3);
    expect(state.x - start).toBeCloseTo(steps.reduce((sum, step) => sum + step));
    expect(tilesApart(state, ana)).toBeLessThanOrEqual(3);
  });

  test("a mount's speed and a pickup range reach the game in its units, and are taken back", async () => {
    const room = testRoom();
    const ana = await room.join();
    await ana.summon("fox", { level: 50, stats: [["pickup_radius", 2]] });
    expect(ana.attributes.pickupRange).toBe(ana.owner.attributes.pickupRange * TILE);
    expect(ana.attributes.pickupRange).toBeGreaterThan(0);
    const { key, state } = await ana.summon("mount/horse");
    expect(ana.ride).toMatchObject({ body: key, speed: ana.owner.ride.speed * TILE });
    await ana.walkTo(4, 2);
    await room.seconds(0);
    expect(state).toMatchObject(centreOf(4, 2));
    await ana.do("/mount dismount");
    expect([ana.ride, room.bodies.has(key)]).toEqual([undefined, false]);
  });

  test("it runs 20 ticks a second at any rate of the game's, and skips most of a stall", async () => {
    const room = testRoom();
    await room.join();
    const ticksFor = (steps, ms) => {
      const before = room.pets.host.pets.tick;
      for (let step = 0; step < steps; step++) room.pets.step(ms);
      return room.pets.host.pets.tick - before;
    };
    expect([ticksFor(60, 1000 / 60), ticksFor(8, 125), ticksFor(1, 60_000), ticksFor(9, Number.NaN)]).toEqual([
      20, 20, 10, 0,
    ]);
  });

  test("pets go home with a dead owner, and a companion comes back with them", async () => {
    const room = testRoom();
    const ana = await room.join();
    await ana.summon("fox");
    await ana.summon("companion/zombie");
    room.heroes.delete(ana.key);
    await room.seconds(0);
    expect([room.bodies.size, (await ana.try("/pet summon fox")).code]).toEqual([0, "incapacitated"]);
    room.heroes.set(ana.key, ana);
    await room.seconds(0.2);
    expect([...room.bodies.values()].map(({ species }) => species)).toEqual(["companion/zombie"]);
  });

  test("without loot or combat those pets follow, and what needs a missing part is refused", async () => {
    const room = testRoom({ loot: undefined, combat: undefined });
    const ana = await room.join();
    const pets = [await ana.summon("fox"), await ana.summon("hound")];
    await ana.walkTo(10, 0);
    await room.seconds(2);
    for (const { state } of pets) expect(tilesApart(state, ana)).toBeLessThanOrEqual(4.5);
    expect(await ana.report({ attacked: "m1" })).toMatchObject({ code: "disabled" });
    expect(await ana.try("/mine 0 0 0")).toMatchObject({ code: "disabled", text: "This game has no such thing." });
    expect((await ana.do("/help")).commands.map(({ usage }) => usage)).not.toContain("/mine <x> <y> <z>");
  });
});

describe("a callback that fails is reported once, and stops nothing", () => {
  const boom = () => {
    throw new Error("boom");
  };
  const slime = { key: "m", type: "slime", ...centreOf(1, 1) };
  const coin = { key: "l", itemId: "coin", quantity: 1, ...centreOf(1, 1) };
  test.each([
    ["walkable", { walkable: boom }],
    ["walkable", { walkable: async () => true }],
    ["move", { move: () => ({ x: Number.NaN, y: 0 }) }],
    ["loot.near", { loot: { near: () => undefined, take: boom } }],
    ["loot.near", { loot: { near: () => [{ ...coin, quantity: Number.NaN }], take: boom } }],
    ["loot.take", { loot: { near: () => [coin], take: boom } }],
    ["combat.near", { combat: { near: () => [{ ...slime, x: "1" }], hurt: boom } }],
    ["combat.hurt", { combat: { near: () => [slime], hurt: () => ({ dealt: Number.NaN, killed: true }) } }],
    ["onAttributes", { onAttributes: async () => boom() }],
  ])("%s (%#)", async (name, options) => {
    const room = testRoom(options);
    const ana = await room.join();
    const pets = [await ana.summon("fox"), await ana.summon("hound")];
    await ana.do("/combatpet stance guard");
    await ana.walkTo(6, 0);
    await room.seconds(3);
    expect(complaints(room)).toEqual([`PetsPlugin: ${name} threw or gave a wrong answer`]);
    for (const { state, pet } of pets) {
      expect([Number.isFinite(state.x + state.y + state.yaw), pet.xp, pet.kills, pet.itemsCollected]).toEqual([
        true,
        0,
        0,
        0,
      ]);
    }
    await room.close();
    expect(room.rig.faults()).toEqual([]);
  });

  test("an owner at NaN stays where they were", async () => {
    const room = testRoom();
    const ana = await room.join();
    const { state } = await ana.summon("mount/horse");
    ana.x = Number.NaN;
    await room.seconds(2);
    expect([complaints(room).length, state.x]).toEqual([1, TILE / 2]);
  });
});

describe("rooms that come and go", () => {
  const rowsOf = ({ rig }) => rig.rows("select id from worlds where id like '#%'").length;

  test("joining a second takes the pets along, with their progress, and the first keeps the player", async () => {
    const first = testRoom();
    const second = testRoom({ rig: first.rig, name: "town" });
    const ana = await first.join();
    const { pet } = await ana.summon("mount/horse");
    await ana.do(`/pet rename ${pet.id} Dobbin`);
    const there = await second.join();
    expect([ana.petsLeft, ana.ride, first.bodies.size, ana.removed]).toEqual([
      ["changed_world"],
      undefined,
      0,
      undefined,
    ]);
    expect(ana.heard("petsLeft")).toEqual([{ type: "petsLeft", reason: "changed_world" }]);
    expect(await ana.try("/pet list")).toMatchObject({ code: "offline", text: "Your pets are not in this room." });
    expect((await there.do("/pet list")).pets).toMatchObject([{ id: pet.id, name: "Dobbin" }]);

    await first.rig.finish(first.pets.bringPets(ana.key));
    expect([(await ana.do("/pet list")).pets.length, there.petsLeft]).toEqual([1, ["changed_world"]]);
  });

  test("a visit leaves the survival character as it was, and shares the bag", async () => {
    const room = testRoom();
    const { rig } = room;
    const { session } = await rig.join("Ana");
    await rig.admin("/tp Ana 9 0 -4");
    await rig.admin("/give Ana Ore_Iron 3");
    await rig.finish(rig.registry.sessions.leave(session));
    const character = () => rig.rows("select character from players")[0].character;
    const before = character();
    const ana = await room.join();
    await ana.do("/kslang de");
    expect((await ana.do("/inventory")).slots).toMatchObject([{ itemId: "Ore_Iron", quantity: 3 }]);
    await room.close();
    expect(character()).toBe(before);
    const { owner } = await rig.join("Ana");
    expect([owner.avatar.x, owner.language]).toEqual([9, "de"]);
  });

  test("one that has ended leaves no row, and its ids are never made again", async () => {
    const { rig } = testRoom();
    const ids = new Set();
    for (let round = 0; round < 3; round++) {
      const room = testRoom({ rig });
      ids.add((await (await room.join()).summon("fox")).pet.id);
      expect(rowsOf(room)).toBe(1);
      await room.close();
      expect([rowsOf(room), [...rig.registry.hosts.keys()].filter((id) => id.startsWith("#"))]).toEqual([0, []]);
    }
    expect([ids.size, rig.faults()]).toEqual([3, []]);
  });

  test("the rows of a process that died are swept, and a living room's are not", async () => {
    const dead = testRoom();
    const { rig } = dead;
    await dead.join("Ana");
    rig.rooms.delete(dead);
    const living = testRoom({ rig });
    await living.join("Ben");
    await rig.seconds(41);
    rig.sqlite.sweepRooms(rig.sqlite.sweepRooms());
    expect([rowsOf(living), living.pets.host.state]).toEqual([1, "open"]);
  });

  test("their batches share commits, however many they are", async () => {
    const commitsOf = async (count) => {
      const { rig } = testRoom();
      for (let index = 0; index < count; index++) await testRoom({ rig }).join(`Player${index}`);
      rig.calls.length = 0;
      await rig.seconds(5);
      return rig.calls.filter((method) => method.startsWith("commit")).length;
    };
    expect([await commitsOf(1), await commitsOf(12)]).toEqual([5, 5]);
  });

  test.each([
    ["its own lease", "update worlds set leasedUntil = 0 where id like '%/doomed'"],
    ["a player's lease", "update players set epoch = epoch + 1 where name = 'Ana'"],
  ])("one that has lost %s fails alone, and goes on from its last save", async (_, theft) => {
    const doomed = testRoom({ name: "doomed" });
    const other = testRoom({ rig: doomed.rig });
    const [ana, ben] = [await doomed.join("Ana"), await other.join("Ben")];
    const [{ pet }, { pet: bens }] = [await ana.summon("fox"), await ben.summon("fox")];
    await ben.do("/pet rename fox Kept");
    const { host } = other.pets;
    doomed.rig.sqlite.db.$client.exec(theft);
    await doomed.seconds(3);
    expect([other.pets.host === host, other.bodies.size, ben.petsLeft, ana.petsLeft]).toEqual([
      true,
      1,
      [],
      ["world_closed"],
    ]);
    expect(doomed.rig.rows(`select name from pets where id = '${bens.id}'`)).toEqual([{ name: "Kept" }]);
    expect((await ana.do("/pet summon fox")).pet.id).toBe(pet.id);
    expect([doomed.rig.registry.ready, doomed.rig.faults()]).toEqual([true, []]);
  });

  test("one that fails again and again brings its pets back each time", async () => {
    const room = testRoom();
    const ana = await room.join();
    for (let fault = 0; fault < 3; fault++) {
      room.pets.host.abort("a fault");
      await room.until(() => ana.owner, 3);
    }
    expect(ana.petsLeft).toEqual(Array(3).fill("world_closed"));
  });

  test("one that is reopening does not take back pets that have gone elsewhere meanwhile", async () => {
    const room = testRoom();
    const { rig } = room;
    const ana = await room.join();
    const [{ store }, reopening] = [rig.registry.deps, []];
    const town = testRoom({ rig, name: "town" });
    await town.join("Ben");
    const { openRoom } = rig.registry;
    rig.registry.openRoom = (...args) =>
      new Promise((resolve) => reopening.push(resolve)).then(() => openRoom.apply(rig.registry, args));
    room.pets.host.abort("a fault");
    await room.until(() => reopening.length === 1);
    const there = await town.join("Ana");
    reopening[0]();
    await room.seconds(2);
    expect([ana.owner, there.petsLeft, (await store.leaseHolding("user:Ana")).world]).toEqual([
      undefined,
      [],
      town.pets.host.lease.world,
    ]);
  });

  test("the server is not ready while one cannot open again, nor while its database is out", async () => {
    const room = testRoom();
    const { registry } = room.rig;
    const ana = await room.join();
    const opening = vi.spyOn(registry, "openRoom").mockRejectedValue(new StoreError("the disk is full"));
    room.pets.host.abort("a fault");
    await room.seconds(6);
    expect([ana.owner, registry.ready]).toEqual([undefined, false]);
    opening.mockRestore();
    await room.until(() => ana.owner);
    expect(registry.ready).toBe(true);

    vi.spyOn(registry.deps.store, "heldLeases").mockRejectedValueOnce(new StoreError("no connection"));
    for (const ready of [false, true]) expect(await registry.recover().then(() => registry.ready)).toBe(ready);
  });

  test("one whose game does not step it still answers and keeps its lease, and its pets stand still", async () => {
    const room = testRoom();
    room.paused = true;
    const ana = await room.join();
    const { state } = await ana.summon("fox");
    const { x } = state;
    ana.x += 7 * TILE;
    await room.seconds(12);
    expect([state.x, room.rig.rows("select leasedUntil from worlds")[0].leasedUntil > room.rig.clock.now]).toEqual([
      x,
      true,
    ]);
  });

  test("an operator's kick and ban reach it", async () => {
    const room = testRoom();
    const ana = await room.join();
    await room.rig.admin("/petadmin ban Ana Duplicating");
    expect([ana.removed, ana.heard("notice").at(-1).text]).toEqual(["banned", expect.stringContaining("Duplicating")]);
    await expect(room.join()).rejects.toMatchObject({ code: 403 });
  });
});

test("a player who reconnects in every tick is sent their whole state 20 times, and then once a second", async () => {
  const room = testRoom();
  const ana = await room.join();
  const welcomes = () => ana.events.splice(0).filter(({ type }) => type === "welcome").length;
  const reconnectFor = async (ticks) => {
    for (let tick = 0; tick < ticks; tick++) {
      ana.connection++;
      await room.seconds(0);
    }
    return welcomes();
  };
  welcomes();
  expect([await reconnectFor(30), await reconnectFor(60)]).toEqual([21, 3]);
  await room.seconds(2);
  expect(welcomes()).toBe(1);
});
