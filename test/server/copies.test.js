// Joining copies and private instances over real sockets. What needs time to pass is in test/store/instances.test.js.
import { join } from "node:path";
import { matchMaker } from "@colyseus/core";
import { Client } from "@colyseus/sdk";
import { expect, test } from "vitest";
import { readRecording, recordingsIn } from "../../server/replay/folder.ts";
import { replay } from "../../server/replay/replay.ts";
import { CLOSE_CODES } from "../../shared/protocol/connection.ts";
import { ADMIN_TOKEN, succeeded, until, useServer, writeFiles } from "../support/server.js";

const sandbox = (maxPlayers, maxCopies) => ({ "worlds/sandbox.json": { maxPlayers, maxCopies } });
const whereIs = (player) =>
  player.heard("welcome").map(({ world, copy, instance }) => instance ?? `${world} ${copy}`)[0];
const statusOf = async (server) => (await server.http("/api/admin/status")).body;
const crowds = async (server) =>
  Object.fromEntries((await statusOf(server)).worlds.map(({ id, players }) => [id, players]));
const operate = async (server, name, body) => (await server.http(`/api/admin/operations/${name}`, { body })).body;
const overload = (player) =>
  Object.defineProperty(matchMaker.getLocalRoomById(player.room.roomId), "isOverloaded", { value: true });

function clientOf(server, { token }) {
  const client = new Client(server.url);
  client.auth.token = token;
  return client;
}

test("a crowd that joins at once fills as few copies as it needs, and only those past the last seat are refused", async () => {
  const server = await useServer(sandbox(3, 4));
  const guests = await Promise.all(Array.from({ length: 14 }, () => server.guest("Guest")));
  await Promise.all(guests.slice(0, 8).map((guest) => server.join(guest)));
  expect(await crowds(server)).toEqual({ sandbox: 3, "sandbox~2": 3, "sandbox~3": 2 });

  const late = await Promise.allSettled(guests.slice(8).map((guest) => server.join(guest)));
  expect(await crowds(server)).toEqual({ sandbox: 3, "sandbox~2": 3, "sandbox~3": 3, "sandbox~4": 3 });
  const refusal = { code: 409, message: "Every copy of Sandbox is full or too busy. Try again shortly." };
  expect(late.flatMap(({ reason }) => reason ?? [])).toMatchObject([refusal, refusal]);
});

test("a player names a copy or a friend, and is told why when that cannot be", async () => {
  const server = await useServer(sandbox(2, 3));
  const ana = await server.joinWith(await server.guest("Ana"), { world: "sandbox", copy: 3 });
  const ben = await server.joinWith(await server.guest("Ben"), { friend: "ana" });
  expect([whereIs(ana), whereIs(ben)]).toEqual(["sandbox 3", "sandbox 3"]);

  const cara = await server.guest("Cara");
  for (const [options, code, message] of [
    [{ friend: "Ana" }, 409, "Sandbox (copy 3) is full (2/2 players)."],
    [{ world: "sandbox", copy: 3 }, 409, "Sandbox (copy 3) is full (2/2 players)."],
    [{ world: "sandbox", copy: 4 }, 404, "Sandbox has no copy 4. The highest is 3."],
    [{ world: "end", friend: "Ana" }, 404, "Ana is not in a world that you can join."],
    [{ friend: "Cara" }, 404, "Cara is not in a world that you can join."],
    [{ friend: "Nobody" }, 404, "Nobody is not in a world that you can join."],
    [{ world: "sandbox~2" }, 404, expect.stringContaining("sandbox~2")],
    [{ copy: 0 }, 400, expect.stringContaining("whole number")],
    [{ copy: "2" }, 400, expect.stringContaining("whole number")],
    [{ copy: 2, friend: "Ana" }, 400, expect.stringContaining("only one")],
  ]) {
    await expect(server.joinWith(cara, options)).rejects.toMatchObject({ code, message });
  }
  await expect(clientOf(server, cara).joinById(ana.room.roomId)).rejects.toMatchObject({ code: 409 });
  // A full copy still takes a second sign-in of one who is in it.
  expect(whereIs(await server.join(ana, "sandbox"))).toBe("sandbox 3");
});

test("each copy keeps its own scenery and its own place for a player, who returns to their last after a restart", async () => {
  const first = await useServer(sandbox(2, 2));
  const ana = await first.joinWith(await first.guest("Ana"), { world: "sandbox", copy: 2 });
  succeeded(await operate(first, "teleport", { player: "Ana", x: 20, y: 0, z: 20 }));
  succeeded(await operate(first, "spawnDrop", { world: "Sandbox~2", item: "Ore_Iron", quantity: 1, x: 9, y: 0, z: 9 }));
  expect((await first.admin("/petadmin players Ana")).players).toMatchObject([{ online: true, world: "sandbox" }]);
  await first.stop();

  const server = await useServer({}, { dataDir: first.dataDir });
  expect(await server.report("Ana")).toMatchObject({ world: "sandbox", position: { x: 20, z: 20 } });
  const back = await server.join(ana, "sandbox");
  expect([whereIs(back), back.me.x]).toEqual(["sandbox 2", 20]);
  const dropsIn = async (world) => (await server.admin(`/petadmin map ${world}`)).drops.length;
  expect([await dropsIn("sandbox"), await dropsIn("sandbox~1"), await dropsIn("sandbox~2")]).toEqual([0, 0, 1]);
  expect((await server.joinWith(ana, { world: "sandbox", copy: 1 })).me.x).toBeLessThan(1);
  await server.join(ana, "end");
  expect(whereIs(await server.join(ana, "sandbox"))).toBe("sandbox 1");
});

test("a lower maxCopies lets those in a higher copy stay, and nobody else in", async () => {
  const server = await useServer(sandbox(5, 2));
  const ana = await server.joinWith(await server.guest("Ana"), { world: "sandbox", copy: 2 });
  writeFiles(server.dataDir, sandbox(5, 1));
  await server.admin("/petadmin reload");
  const ben = await server.guest("Ben");
  await expect(server.joinWith(ben, { friend: "Ana" })).rejects.toMatchObject({ code: 404 });
  await expect(clientOf(server, ben).joinById(ana.room.roomId)).rejects.toMatchObject({ code: 404 });
  expect((await server.admin("/petadmin map sandbox~2")).players).toMatchObject([{ name: "Ana" }]);
  expect(await server.tryAdmin("/petadmin map sandbox~3")).toMatchObject({ code: "unknown_world" });
  expect(whereIs(await server.join(ana, "sandbox"))).toBe("sandbox 1");
});

test("an overloaded room takes nobody new, and its process opens no further copy or instance", async () => {
  const server = await useServer(sandbox(5, 3));
  const [ana, ben] = [
    await server.enter("Ana"),
    await server.joinWith(await server.guest("Ben"), { world: "sandbox", copy: 2 }),
  ];
  overload(ana);
  const cara = await server.guest("Cara");
  await expect(server.join(cara)).rejects.toMatchObject({ code: 409, message: expect.stringContaining("too busy") });
  expect(await operate(server, "openInstance", { world: "end", players: ["Cara"] })).toMatchObject({
    code: "unavailable",
  });
  expect([whereIs(await server.join(ana)), whereIs(await server.join(ben))]).toEqual(["sandbox 1", "sandbox 2"]);
  expect(await crowds(server)).toEqual({ sandbox: 1, "sandbox~2": 1 });
});

test("a broadcast to a world reaches all its copies and instances, and one to a copy only that", async () => {
  const server = await useServer(sandbox(1, 2));
  await Promise.all([server.enter("Ana"), server.enter("Ben"), server.enter("Dan", "end")]);
  const cara = await server.guest("Cara");
  const { instance } = succeeded(await operate(server, "openInstance", { world: "sandbox", players: ["Cara"] }));
  await server.joinWith(cara, { instance: instance.id });
  const told = async (world) => succeeded(await operate(server, "broadcast", { world, text: "Hello" })).worlds;
  expect(await told("sandbox")).toEqual([
    { world: "sandbox", count: 1 },
    { world: "sandbox~2", count: 1 },
    { world: "sandbox", count: 1, rooms: 1 },
  ]);
  expect([await told("sandbox~2"), await told(instance.id)]).toEqual([
    [{ world: "sandbox~2", count: 1 }],
    [{ world: instance.id, count: 1 }],
  ]);
});

test("only the named players get into an instance, by any route, and its end sends them out", async () => {
  const server = await useServer();
  const [ana, ben, eve] = [await server.guest("Ana"), await server.guest("Ben"), await server.guest("Eve")];
  const { id } = succeeded(
    await operate(server, "openInstance", { world: "sandbox", players: ["Ana", "Ben"] }),
  ).instance;
  const inside = [await server.joinWith(ana, { instance: id }), await server.joinWith(ben, { friend: "Ana" })];
  expect(inside.map(whereIs)).toEqual([id, id]);

  const { roomId } = inside[0].room;
  const { epoch } = (await matchMaker.getRoomById(roomId)).metadata;
  const closed = { code: 404, message: "That private instance has ended, or is not open to you." };
  const client = clientOf(server, eve);
  for (const method of ["joinOrCreate", "join", "create"]) {
    await expect(client[method]("world", { instance: id })).rejects.toMatchObject(closed);
  }
  await expect(client.joinById(roomId)).rejects.toMatchObject(closed);
  await expect(client.joinById(roomId, { playerId: ana.playerId })).rejects.toMatchObject(closed);
  await expect(server.joinWith(eve, { instance: "sandbox@0123" })).rejects.toMatchObject(closed);
  await expect(server.join(eve, id)).rejects.toMatchObject({ code: 404 });
  await expect(server.joinWith(eve, { friend: "Ana" })).rejects.toThrow("Ana is not in a world that you can join.");
  expect(whereIs(await server.joinWith(eve, { world: "sandbox", epoch }))).toBe("sandbox 1");

  expect(await server.admin(`/petadmin endinstance ${id}`)).toEqual({ ended: true });
  await until(() => inside.every(({ closed }) => closed?.code === CLOSE_CODES.instance_ended));
  await expect(server.joinWith(ana, { instance: id })).rejects.toMatchObject(closed);
  await until(() => !matchMaker.getLocalRoomById(roomId));
  expect(await crowds(server)).toEqual({ overworld: 0, sandbox: 1 });
});

test("instances add no metric series of their own, no counter falls as one ends, and the last leaves none", async () => {
  const server = await useServer(sandbox(1, 2));
  await Promise.all([server.enter("Ana"), server.enter("Ben")]);
  const scrape = async () => {
    const response = await fetch(`${server.url}/metrics`, { headers: { authorization: `Bearer ${ADMIN_TOKEN}` } });
    const text = await response.text();
    return { text, worlds: [...new Set([...text.matchAll(/world="([^"]+)"/g)].map(([, world]) => world))].sort() };
  };
  const group = async () => (await statusOf(server)).worlds.find(({ instancesOf }) => instancesOf === "sandbox");
  const open = async () =>
    succeeded(await operate(server, "openInstance", { world: "sandbox", players: ["Ana"] })).instance.id;
  const ids = [await open(), await open(), await open()];
  const { ticks } = await until(async () => (await group()).ticks >= 12 && group());
  const during = await scrape();
  expect(during.worlds).toEqual(["sandbox", "sandbox (instances)", "sandbox~2"]);
  expect(during.text).toContain('menagerie_rooms{world="sandbox (instances)"} 3');
  expect(during.text).toMatch(/menagerie_tick_seconds_count\{world="sandbox~2"\} [1-9]/);

  await Promise.all(ids.slice(1).map((id) => server.admin(`/petadmin endinstance ${id}`)));
  expect(await group()).toMatchObject({ rooms: 1, ticks: expect.toSatisfy((now) => now > ticks) });
  await server.admin(`/petadmin endinstance ${ids[0]}`);
  await until(() => matchMaker.stats.local.roomCount === 2);
  expect((await scrape()).worlds).toEqual(["sandbox", "sandbox~2"]);
  const full = (await statusOf(server)).warnings.filter(({ code }) => code === "world_full");
  expect(full).toMatchObject([{ world: "sandbox~2" }]);
});

test("the embedding game hears which copy or instance a player is in, and each one's recording replays", async () => {
  const server = await useServer(sandbox(2, 2), { recordMegabytes: 8 });
  const heard = [];
  server.on("hatched", ({ player: { world, copy, instance } }) => heard.push({ world, copy, instance }));
  const ana = await server.joinWith(await server.guest("Ana"), { world: "sandbox", copy: 2 });
  await ana.do("/use 0");
  const party = { world: "sandbox", players: ["Ana"] };
  const { id } = succeeded(await operate(server, "openInstance", party)).instance;
  const inside = await server.joinWith(ana, { instance: id });
  await inside.do("/use 1");
  await server.admin(`/petadmin endinstance ${id}`);
  await server.stop();
  expect(heard).toEqual([
    { world: "sandbox", copy: 2 },
    { world: "sandbox", instance: id },
  ]);

  const replayed = recordingsIn(join(server.dataDir, "recordings")).map((file) => replay(readRecording(file)));
  expect(replayed.map(({ world }) => world).sort()).toEqual([id, "sandbox~2"]);
  for (const { lastTick, matchedTick } of replayed) expect(matchedTick).toBe(lastTick);
});
