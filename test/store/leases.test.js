import { expect, onTestFinished, test } from "vitest";
import { newCharacter } from "../../server/game/world/players.ts";
import { noSceneryChanges } from "../../server/game/world/saved.ts";
import { openSqliteStore } from "../../server/store/sqlite-store.ts";

function twoWorlds() {
  const clock = { now: 1_000_000 };
  const store = openSqliteStore(":memory:", () => clock.now);
  onTestFinished(() => store.close());
  store.register({ id: "ana", name: "Ana", roles: [] });
  const [east, west] = ["east", "west"].map((world) => ({ world, epoch: store.openWorld(world).epoch }));
  return { clock, store, east, west };
}

/** Saves a player holding some dirt, and puts a drop on the ground. */
function batch({ id, epoch }, dirt, leaving = false) {
  const inventory = [{ itemId: "Dirt", quantity: dirt }];
  const data = { character: newCharacter(), inventory, collection: { discovered: [], companion: null } };
  const scenery = noSceneryChanges();
  scenery.drops.set("d", { key: "d", x: 0, y: 0, z: 0, stack: inventory[0], handled: true, despawnsAtTick: 9 });
  return { tick: dirt, players: [{ id, epoch, data, leaving }], operations: [], scenery };
}

test("a world has one writer until its lease is given up or runs out", () => {
  const { clock, store, east, west } = twoWorlds();
  expect(store.openWorld("east")).toBe("leased");
  store.closeWorld(east);
  const reopened = store.openWorld("east");
  clock.now += 10_001;
  expect(new Set([east.epoch, west.epoch, reopened.epoch, store.openWorld("west").epoch]).size).toBe(4);
});

test("a player's lease passes on only after their final save", () => {
  const { store, east, west } = twoWorlds();
  const ana = store.acquirePlayer(east, "ana", true);
  store.commit(east, 1, batch(ana, 1));
  expect(store.acquirePlayer(west, "ana", true)).toBe("leased");
  store.commit(east, 2, batch(ana, 2, true));
  expect(store.acquirePlayer(west, "ana", true).data.inventory[0].quantity).toBe(2);
});

test("one stale player refuses the whole batch, so a late old write changes nothing", () => {
  const { store, east, west } = twoWorlds();
  const ana = store.acquirePlayer(east, "ana", true);
  store.commit(east, 1, batch(ana, 1, true));
  store.acquirePlayer(west, "ana", true);
  expect(store.commit(east, 2, batch(ana, 64))).toBe("stale");
  store.closeWorld(east);
  expect(store.openWorld("east")).toMatchObject({ tick: 1, drops: [{ stack: { quantity: 1 } }] });
});

test("taking a player from a world whose lease ran out fences that world off", () => {
  const { clock, store, east, west } = twoWorlds();
  const ana = store.acquirePlayer(east, "ana", true);
  clock.now += 10_001;
  expect(store.acquirePlayer(west, "ana", true)).toMatchObject({ epoch: ana.epoch + 1 });
  expect(store.commit(east, 1, { ...batch(ana, 5), players: [] })).toBe("stale");
});

test("batches commit in order, and none can be skipped", () => {
  const { store, east } = twoWorlds();
  const ana = store.acquirePlayer(east, "ana", true);
  expect(store.commit(east, 2, batch(ana, 2))).toBe("stale");
  expect(store.commit(east, 1, batch(ana, 1))).toEqual({ answers: [], mail: [] });
});

test("a batch that fails half way leaves nothing behind", () => {
  const { store, east } = twoWorlds();
  const ana = store.acquirePlayer(east, "ana", true);
  const orphan = { petId: "p", event: "edited", playerId: "nobody", actor: "", requestId: null, detail: "", at: 0 };
  expect(() => store.commit(east, 1, { ...batch(ana, 3), operations: [{ op: "record", entry: orphan }] })).toThrow();
  expect(store.acquirePlayer(east, "ana", true).data).toBeNull();
});

test("names are unique whatever their case, and a backend's player keeps theirs", () => {
  const { store } = twoWorlds();
  expect(store.register({ id: "other", name: "ANA", roles: [] }).name).toBe("ANA2");
  expect(store.register({ id: "other", name: "ANA", roles: [] }).name).toBe("ANA2");
  expect(store.register({ id: "other", name: "Bea", roles: [] }).name).toBe("Bea");
  expect(store.findPlayer("aNa").id).toBe("ana");
});
