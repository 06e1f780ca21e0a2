// What an operator sees of a game's own rooms, and what is left of them when they have ended.

import { expect, test } from "vitest";
import { DiscordWebhook } from "../../server/ops/discord/webhook.ts";
import { InstanceGroups } from "../../server/ops/instance-groups.ts";
import { createMetrics } from "../../server/ops/metrics.ts";
import { openApiDocument } from "../../server/ops/openapi.ts";
import { serverStatus } from "../../server/ops/status.ts";
import { never, testRegistry } from "../support/registry.js";
import { petRoomsOf, testRoom } from "../support/room.js";

function operated() {
  const rig = testRegistry();
  const { registry } = rig;
  const watched = {
    registry,
    rooms: new WeakMap(),
    instanceGroups: new InstanceGroups(registry),
    petRooms: petRoomsOf(rig),
    webhook: new DiscordWebhook(registry),
  };
  const metrics = createMetrics(watched);
  rig.rooms.add({
    tick() {
      for (const keepUp of rig.timers) keepUp();
    },
  });
  let players = 0;
  return {
    rig,
    status: () => serverStatus(watched),
    series: async () => (await metrics.metrics()).split("\n").filter((line) => /^menagerie_.*world=/.test(line)),
    /** With one player, whose duck has fetched one stack. */
    async open(name = "dungeon") {
      const room = testRoom({ rig, name });
      const player = await room.join(`Player${++players}`);
      await player.summon("duck");
      room.drop("coin", 1, 1, 0);
      await room.until(() => room.loot.size === 0);
      return Object.assign(room, { player });
    },
  };
}

test("rooms of one name are one entry, whose counters outlast each room", async () => {
  const { open, status } = operated();
  const [first] = [await open(), await open(), await open(), await open("town")];
  await first.player.try("/pet summon dragon");
  const [before, town] = status().worlds;
  expect([before, town]).toMatchObject([
    { id: "dungeon", rooms: 3, players: 3, pets: 3, pickups: 3, saving: true },
    { id: "town", rooms: 1, players: 1, pickups: 1 },
  ]);
  await first.close();
  const [after] = status().worlds;
  expect(after).toMatchObject({ rooms: 2, players: 2, pickups: 3 });
  expect([after.saves > before.saves, after.ticks > before.ticks, Object.values(after.refusals)]).toEqual([
    true,
    true,
    [1],
  ]);
});

test("series, timers and rows do not grow with the rooms, and none outlasts the last", async () => {
  const { rig, open, series } = operated();
  const counts = async () => ({
    series: (await series()).length,
    timers: rig.timers.size,
    leases: rig.rows("select id from worlds where id like '#%'").length,
  });
  const rooms = [await open()];
  const withOne = await counts();
  expect([withOne.series > 0, withOne.timers]).toEqual([true, 1]);
  for (let more = 0; more < 5; more++) rooms.push(await open());
  expect(await counts()).toEqual({ ...withOne, leases: 6 });
  expect(await series()).toContain('menagerie_rooms{world="dungeon"} 6');
  for (const room of rooms) await room.close();
  expect([await counts(), [...petRoomsOf(rig).groups]]).toEqual([{ series: 0, timers: 0, leases: 0 }, []]);
});

test("rooms that share a world's name are kept apart from it", async () => {
  const { open, status } = operated();
  await open("sandbox");
  expect(status().worlds).toMatchObject([{ id: "sandbox (rooms)" }]);
});

test("a fault of many rooms is one warning", async () => {
  const { rig, open, status } = operated();
  const [first] = [await open(), await open()];
  first.pets.step(1000);
  rig.sqlite.commitAll = () => undefined;
  rig.onCommit = never;
  await rig.seconds(4);
  expect(status().warnings).toMatchObject([
    { code: "cannot_save", world: "dungeon" },
    { code: "lost_ticks", world: "dungeon" },
  ]);
  expect(status().worlds).toMatchObject([{ saving: false, lostTicks: 10 }]);
});

test("a command for all of them answers in one line for each name, is logged once, and may name them", async () => {
  const { rig, open } = operated();
  const rooms = [await open(), await open(), await open("Town")];
  expect(await rig.admin("/petadmin save")).toEqual({
    ok: true,
    text: "dungeon (rooms: 2): players saved: 2.\nTown (rooms: 1): players saved: 1.",
    data: {
      worlds: [
        { world: "dungeon", count: 2, rooms: 2 },
        { world: "Town", count: 1, rooms: 1 },
      ],
    },
  });
  expect(rig.sqlite.readAudit({ query: "save", limit: 9 })).toHaveLength(1);
  expect((await rig.admin("/petadmin sweep town")).data.worlds).toEqual([{ world: "Town", count: 0, rooms: 1 }]);
  expect((await rig.admin("/petadmin sweep castle")).code).toBe("unknown_world");
  await rig.admin("/petadmin broadcast Closing soon");
  await rig.seconds(0);
  expect(rooms.map(({ player }) => player.heard("notice").at(-1).text)).toEqual(Array(3).fill("Closing soon"));
});

test("with no world of ours, an operator is offered nothing of the survival game", async () => {
  const { rig, open } = operated();
  rig.registry.deps.roomsOnly = true;
  await (await open()).close();
  const offers = async () => [
    Object.keys(openApiDocument(rig.registry.roomsOnly).paths).some((path) => path.endsWith("/teleport")),
    (await rig.admin("/help")).text.includes("/tp "),
    (await rig.admin("/petadmin roles")).data.permissions.some(({ command }) => command === "teleport"),
  ];
  expect(await offers()).toEqual([false, false, false]);
  expect((await rig.admin("/tp Player1 0 0 0")).code).toBe("disabled");
  rig.registry.deps.roomsOnly = false;
  expect(await offers()).toEqual([true, true, true]);
});
