// The life of extra copies and private instances, on a clock that the test moves.
import { expect, test } from "vitest";
import { dispatch } from "../../server/hosting/dispatch.ts";
import { playerOf } from "../../server/survival/entities.ts";
import { testRegistry } from "../support/registry.js";
import { succeeded } from "../support/server.js";

const TABLES = ["drops", "blocks", "chests", "traders"];

function instanceRig(files) {
  const rig = testRegistry(files);
  const ask = (name, payload, sender = "operator") => dispatch(rig.registry, sender, name, payload);
  const operate = (...request) => rig.finish(ask(...request));
  for (const name of ["Ana", "Ben"]) rig.sqlite.register({ id: `user:${name}`, name, roles: [] });
  const open = async (payload) =>
    succeeded(await operate("openInstance", { world: "sandbox", players: ["Ana", "Ben"], ...payload })).instance.id;
  const rowsOf = (id) => [
    ...rig.rows(`select id from worlds where id = '${id}'`),
    ...TABLES.flatMap((table) => rig.rows(`select key from ${table} where world = '${id}'`)),
  ];
  /** Jumps ahead, since nothing here depends on the ticks between. */
  const wait = async (seconds) => {
    rig.clock.now += seconds * 1000 - 500;
    await rig.seconds(0.5);
  };
  return Object.assign(rig, { ask, operate, open, rowsOf, wait });
}

/** Ana leaves a fox on the ground and a cat in a chest, with some iron. */
async function leavePets(rig, id) {
  const ana = await rig.join("Ana", id);
  const slotOf = (matches) => ana.owner.bag.slots.findIndex((stack) => stack && matches(stack));
  const petIds = [];
  for (const species of ["fox", "cat"]) {
    petIds.push(succeeded(await rig.admin(`/petadmin give Ana collector/${species}`)).pet.id);
  }
  const chest = { x: 0, y: 0, z: -2 };
  succeeded(await rig.operate("setBlock", { world: id, block: "Chest", ...chest }));
  succeeded(await rig.operate("spawnDrop", { world: id, item: "Ore_Iron", quantity: 3, x: 9, y: 0, z: 9 }));
  const [fox, cat] = petIds.map((petId) => slotOf((stack) => stack.petId === petId));
  succeeded(await rig.operate("drop", { slot: fox }, ana.session));
  succeeded(await rig.operate("putInChest", { ...chest, slot: cat }, ana.session));
  await rig.seconds(1.1);
  expect(rig.rowsOf(id)).toHaveLength(5);
  return { ana, petIds };
}

const ENDS = {
  "a request": (rig, id) => rig.operate("endInstance", { instance: id }),
  "its time running out": (rig) => rig.wait(121),
  async "being empty"(rig, _, ana) {
    await rig.finish(rig.registry.sessions.leave(ana.session));
    await rig.wait(11);
  },
  async "a shutdown"(rig) {
    expect(await rig.finish(rig.registry.close())).toBe(true);
    rig.crash();
  },
  async "a fault"(rig, id) {
    rig.registry.hosts.get(id).abort("a planted bug");
    await rig.seconds(0.1);
    expect(rig.registry.ready).toBe(true);
  },
  async "a crash"(rig) {
    rig.crash();
    await Promise.all([rig.registry.recover(), rig.registry.recover()]);
  },
};

test.each(Object.keys(ENDS))("an instance that ends by %s mails its pets home once, and leaves no row", async (end) => {
  const rig = instanceRig();
  const id = await rig.open({ minutes: 2, emptySeconds: 10 });
  const { ana, petIds } = await leavePets(rig, id);
  await ENDS[end](rig, id, ana);
  await rig.registry.recover();
  expect([rig.rowsOf(id), rig.registry.hosts.has(id), rig.faults()]).toEqual([[], false, []]);
  expect(rig.rows("select petId from mail").map(({ petId }) => petId)).toEqual(petIds);

  const { owner } = await rig.join("Ana");
  await rig.seconds(1.1);
  expect(owner.bag.slots.flatMap((stack) => stack?.petId ?? [])).toEqual(petIds);
  expect([owner.pets.size, rig.faults()]).toEqual([2, []]);
  expect(succeeded(await rig.operate("listInstances", {}))).toEqual({ instances: [], total: 0 });
});

test("an item that a restore has voided is not mailed, and a retry after a crash starts afresh", async () => {
  const rig = instanceRig();
  const id = await rig.open({ requestId: "party-1" });
  const { petIds } = await leavePets(rig, id);
  succeeded(await rig.admin(`/petadmin restore Ana ${petIds[0]}`));
  await rig.seconds(1.1);
  rig.crash();
  expect(await rig.open({ requestId: "party-1" })).toBe(id);
  expect([rig.rowsOf(id), rig.rows("select petId from mail"), rig.faults()]).toEqual([
    [{ id }],
    [{ petId: petIds[1] }],
    [],
  ]);
});

test("a request id opens one instance however often it is sent, and cannot be used for another party", async () => {
  const rig = instanceRig();
  const payload = { world: "sandbox", players: ["Ana", "Ben"], requestId: "party-1" };
  const [first, second] = await rig.finish(Promise.all([1, 2].map(() => rig.ask("openInstance", payload))));
  await rig.seconds(1);
  expect([second, await rig.operate("openInstance", payload)]).toEqual([first, first]);
  expect(await rig.operate("openInstance", { ...payload, players: ["Ana"] })).toMatchObject({ code: "id_reused" });

  const { id } = succeeded(first).instance;
  const other = await rig.open({ players: ["Ben"] });
  const listed = async (query) => succeeded(await rig.operate("listInstances", query)).instances.map((each) => each.id);
  expect([await listed({}), await listed({ player: "ana" }), await listed({ offset: 1 })]).toEqual([
    [id, other],
    [id],
    [other],
  ]);
  const end = async () => succeeded(await rig.operate("endInstance", { instance: id })).ended;
  expect([await end(), await end()]).toEqual([true, false]);
});

test("what cannot be opened or ended is refused, and leaves nothing", async () => {
  const rig = instanceRig({ "config.json": { limits: { instances: 2 } }, "worlds/end.json": { maxPlayers: 1 } });
  const codeOf = async (payload) =>
    (await rig.ask("openInstance", { world: "sandbox", players: ["Ana"], ...payload })).code;
  for (const [payload, code] of [
    [{ world: "moon" }, "unknown_world"],
    [{ players: ["Ana", "Nobody"] }, "unknown_player"],
    [{ players: [] }, "invalid_request"],
    [{ minutes: 1441 }, "invalid_request"],
    [{ world: "end", players: ["Ana", "Ben"] }, "invalid_request"],
  ]) {
    expect(await codeOf(payload)).toBe(code);
  }
  expect(await rig.ask("endInstance", { instance: "sandbox" })).toMatchObject({ code: "invalid_request" });
  expect(rig.rows("select id from worlds")).toEqual([]);
  expect(await Promise.all([codeOf(), codeOf(), codeOf()])).toEqual([undefined, undefined, "no_room"]);
});

test("twenty instances take no more commits than one", async () => {
  const commitsWith = async (count) => {
    const rig = instanceRig();
    for (let opened = 0; opened < count; opened++) await rig.open();
    await rig.seconds(1);
    rig.calls.length = 0;
    await rig.seconds(3);
    return rig.calls;
  };
  expect([await commitsWith(1), await commitsWith(20)]).toEqual(Array(2).fill(Array(3).fill("commitAll")));
});

test("a player's character remembers only their latest instance", async () => {
  const rig = instanceRig();
  const ids = [await rig.open(), await rig.open(), await rig.open()];
  for (const id of ["sandbox", ...ids]) await rig.join("Ana", id);
  await rig.seconds(1.1);
  const [{ character }] = rig.rows("select character from players where name = 'Ana'");
  expect(Object.keys(JSON.parse(character).positions)).toEqual(["sandbox", ids[2]]);
});

test("an extra copy closes a minute after it empties, keeps its scenery, and is reopened after a fault", async () => {
  const rig = instanceRig({ "worlds/sandbox.json": { maxCopies: 2 } });
  const open = () => [...rig.registry.hosts.keys()];
  await rig.admin("/petadmin save sandbox");
  const ana = await rig.join("Ana", "sandbox~2");
  succeeded(await rig.operate("setBlock", { world: "sandbox~2", block: "Chest", x: 3, y: 0, z: 3 }));
  await rig.wait(100);
  await rig.finish(rig.registry.sessions.leave(ana.session));
  await rig.wait(59);
  expect(open()).toEqual(["sandbox", "sandbox~2"]);
  await rig.wait(2);
  expect(open()).toEqual(["sandbox"]);
  expect(rig.rows("select world from blocks")).toEqual([{ world: "sandbox~2" }]);

  (await rig.join("Ana", "sandbox~2")).host.abort("a planted bug");
  expect([...rig.registry.faulted]).toEqual(["sandbox~2"]);
  await rig.finish(rig.registry.recover());
  expect([open(), rig.registry.ready]).toEqual([["sandbox", "sandbox~2"], true]);
});

test("a player returns to their place in an instance, but starts at the spawn of one that is opened again", async () => {
  const rig = instanceRig();
  const placeIn = async (id) => {
    const { x, z } = playerOf((await rig.join("Ana", id)).owner);
    return { x, z };
  };
  const id = await rig.open({ requestId: "party" });
  await rig.join("Ana", id);
  succeeded(await rig.operate("teleport", { player: "Ana", x: 50, y: 0, z: 50 }));
  await rig.join("Ana", "sandbox");
  expect(await placeIn(id)).toEqual({ x: 50, z: 50 });

  succeeded(await rig.operate("endInstance", { instance: id }));
  const { x, z } = await placeIn(await rig.open({ requestId: "party" }));
  expect(Math.hypot(x, z)).toBeLessThan(20);
});

test("viewPlayer says which copy or instance a player is in, and which copy they left", async () => {
  const rig = instanceRig({ "worlds/sandbox.json": { maxCopies: 2 } });
  const place = async () => {
    const { world, copy, instance } = succeeded(await rig.operate("viewPlayer", { player: "Ana" }));
    return { world, copy, instance };
  };
  await rig.join("Ana");
  expect(await place()).toEqual({ world: "sandbox" });
  const instance = await rig.open();
  await rig.join("Ana", instance);
  expect(await place()).toEqual({ world: "sandbox", instance });
  const { session } = await rig.join("Ana", "sandbox~2");
  expect(await place()).toEqual({ world: "sandbox", copy: 2 });
  await rig.finish(rig.registry.sessions.leave(session));
  expect(await place()).toEqual({ world: "sandbox", copy: 2 });
});
