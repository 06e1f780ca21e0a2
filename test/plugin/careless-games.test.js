// Games that are built otherwise than ours: thin walls, keys that come back, and one function for all damage.
import { describe, expect, test } from "vitest";
import { embed } from "../../server/embedding/embed.ts";
import { readExtensions } from "../../server/embedding/extensions.ts";
import { centreOf, TILE, testRoom } from "../support/room.js";

const tilesApart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) / TILE;

describe("a wall of 5 pixels", () => {
  test.each([97, 101, 106, 110, 115, 121, 126])("at x = %i is walked round, and never through", async (left) => {
    const isBeside = (y) => Math.abs(y) < 3 * TILE;
    const room = testRoom({ walkable: ({ x, y }) => !(x >= left && x <= left + 5 && isBeside(y)) });
    const ana = await room.join();
    const { state } = await ana.summon("fox");
    let last = { x: state.x, y: state.y };
    Object.assign(ana, centreOf(7, 0));
    await room.until(() => {
      if (last.x < left !== state.x < left) expect(isBeside(last.y) && isBeside(state.y)).toBe(false);
      expect(tilesApart(last, state)).toBeLessThanOrEqual(1);
      last = { x: state.x, y: state.y };
      return tilesApart(state, ana) <= 2.5;
    }, 5);
  });

  test("keeps a summoned pet on its owner's side, and loot on the other out of reach", async () => {
    const fromMiddle = ({ x, y }) => Math.max(Math.abs(x - 16), Math.abs(y - 16));
    const room = testRoom({ walkable: (at) => fromMiddle(at) < 37 || fromMiddle(at) > 42 });
    const ana = await room.join();
    const { state } = await ana.summon("fox");
    room.drop("coin", 1, 0, 0, { x: 62 });
    await room.seconds(4);
    expect(fromMiddle(state)).toBeLessThan(37);
    expect(ana.purse).toEqual({});
  });
});

test("a pet comes through a wood of round trunks that follow no grid", async () => {
  const offTrunk = (value) => (((value % 53) + 53) % 53) - 26;
  const room = testRoom({ walkable: ({ x, y }) => x < 64 || Math.hypot(offTrunk(x), offTrunk(y)) > 13 });
  const ana = await room.join();
  const { state } = await ana.summon("fox");
  for (let leg = 1; leg <= 20; leg++) {
    Object.assign(ana, { x: leg * 3 * 53, y: (leg % 3) * 2 * 53 });
    await room.until(() => tilesApart(state, ana) <= 3, 6);
  }
});

describe("a monster that a pet has killed", () => {
  /** `afterDeath` is what the game does with it, in place of removing it. */
  async function fight(shown, afterDeath) {
    const slime = { key: "slime", type: "Slime", ...centreOf(2, 0), ...shown };
    const hurt = (owner) => {
      afterDeath(slime, (report) => room.pets.report(owner, report));
      return { dealt: 1, killed: true };
    };
    const room = testRoom({ combat: { near: () => [slime], hurt } });
    const ana = await room.join();
    const { pet } = await ana.summon("hound");
    await ana.report({ attacked: "slime" });
    const { lastActiveTick } = ana.owner;
    await room.seconds(8);
    return { ana, pet, wasActive: ana.owner.lastActiveTick !== lastActiveTick };
  }

  test.each([
    ["with its health back", { health: 1 }, () => {}],
    ["somewhere else", {}, (slime) => Object.assign(slime, centreOf(slime.x > TILE ? -2 : 2, 0))],
  ])("is fought again if its key returns %s", async (_how, shown, afterDeath) => {
    expect((await fight(shown, afterDeath)).pet.kills).toBeGreaterThan(1);
  });

  test.each([
    ["no health left", { health: 1 }, (slime) => Object.assign(slime, { health: -3 })],
    ["no health given", {}, () => {}],
  ])("is left alone as a corpse with %s", async (_how, shown, afterDeath) => {
    expect((await fight(shown, afterDeath)).pet.kills).toBe(1);
  });

  test("counts once, and not as its owner's doing, if `hurt` also reports the blow and the kill", async () => {
    const quiet = await fight({}, () => {});
    const { ana, pet, wasActive } = await fight({}, (_slime, report) => {
      report({ attacked: "slime", damage: 1 });
      report({ killed: "Slime", gives: { Dirt: 1 } });
    });
    expect([ana.heard("kill").length, pet.xp, wasActive]).toEqual([1, quiet.pet.xp, false]);
    expect(ana.owner.bag.slots).toContainEqual(expect.objectContaining({ itemId: "Dirt" }));
  });
});

test.each([
  ["key", (hero) => hero.key],
  ["account's id", () => "42"],
  ["account's id as a number", () => 42],
  ["player id", () => "user:42"],
])("loot that is reserved by a player's %s is fetched by their pet alone", async (_by, nameOf) => {
  const room = testRoom();
  const [other, holder] = [await room.join("Ana"), await room.join("42")];
  await other.summon("fox");
  room.drop("coin", 1, 3, 0, { reservedFor: nameOf(holder) });
  await room.seconds(3);
  await holder.summon("fox");
  await room.seconds(3);
  expect([other.purse, holder.purse]).toEqual([{}, { coin: 1 }]);
});

test("the game's listeners and its clients are told of places and lengths in the game's units", async () => {
  const room = testRoom();
  const kills = [];
  embed(room.rig.registry, readExtensions([])).on("killed", (kill) => kills.push(kill));
  const ana = await room.join("Ana", 1, 5);
  await ana.summon("hound");
  const { key, x, y } = room.monster("Slime", 3, 6, { health: 1 });
  await ana.report({ attacked: key });
  await room.until(() => kills.length > 0);
  const [{ monster, player }] = kills;
  expect(monster.position).toEqual({ x, y, z: 0 });
  expect(player.position).toEqual({ ...centreOf(1, 5), z: 0 });
  await ana.summon("fox", { level: 50, stats: [["pickup_radius", 2]] });
  const { pickupRange } = ana.owner.attributes;
  expect(pickupRange).toBeGreaterThan(0);
  expect(ana.heard("attributes").at(-1).attributes.pickupRange).toBe(pickupRange * TILE);
});

const rejecting = () => Promise.reject(new Error("no such table"));

// Vitest fails the run on a rejection that nothing handles.
test.each([
  ["owner", { owner: rejecting }],
  ["move", { move: rejecting, walkable: undefined }],
  ["loot.near", { loot: { near: rejecting, take: () => true } }],
  ["combat.near", { combat: { near: rejecting, hurt: () => undefined } }],
])("an async %s that rejects is named in the log, and ends nothing", async (name, options) => {
  const room = testRoom(options);
  const ana = await room.join();
  if (name !== "owner") for (const species of ["fox", "hound"]) await ana.summon(species);
  await ana.report({ attacked: "slime" });
  ana.x += 6 * TILE;
  await room.seconds(2);
  const faults = room.rig.logged.filter(({ level }) => level >= 50);
  expect(faults).toMatchObject([
    { msg: expect.stringContaining(name), err: { message: expect.stringContaining("async") } },
  ]);
});

test("a fight whose key is not text is refused, since no monster can have it", async () => {
  const ana = await testRoom().join();
  for (const report of [{ attacked: 3 }, { hurtBy: undefined }]) {
    expect(await ana.report(report)).toMatchObject({ ok: false, code: "invalid_request" });
  }
});
