import { Client } from "@colyseus/sdk";
import { expect, onTestFinished, test } from "vitest";
import { REQUEST_LIMITS } from "../../server/hosting/allowances.ts";
import { until, useServer } from "../support/server.js";

const names = (player) => [...player.room.state.players.values()].map(({ name }) => name).sort();

/** Ends the socket with no goodbye, as a lost network does. */
const dropSocket = (player) => player.room.connection.close();

async function withFox(server) {
  const [ana, ben] = [await server.enter("Ana"), await server.enter("Ben")];
  await server.admin("/petadmin give Ana fox");
  await ana.do("/pet summon fox");
  await until(() => ben.room.state.pets.size === 1);
  return { ana, ben };
}

test("all five maps are there from the first state, and hold only what is near", async () => {
  const server = await useServer();
  const ana = await server.enter("Ana");
  expect(Object.keys(ana.room.state.toJSON()).sort()).toEqual(["drops", "mobs", "mounts", "pets", "players"]);
  const ben = await server.enter("Ben");
  expect(names(ben)).toEqual(["Ana", "Ben"]);
  await server.admin("/tp Ben 200 0 0");
  await until(() => names(ana).length === 1 && names(ben).length === 1);
});

test("another client sees a player go AFK, and come back by moving", async () => {
  const server = await useServer({ "config.json": { combatBalance: { afkSeconds: 0.25 } } });
  const [ana, ben] = [await server.enter("Ana"), await server.enter("Ben")];
  const seen = await until(() => ben.room.state.players.get(ana.room.sessionId));
  const input = ana.room.input();
  const sending = setInterval(() => input.send(), 50);
  onTestFinished(() => clearInterval(sending));
  await until(() => seen.afk);
  input.data.moveX = 1;
  await until(() => !seen.afk);
  input.data.moveX = 0;
  await until(() => seen.afk);
});

test("one account that joins several times at once is one player with one set of pets", async () => {
  const server = await useServer();
  const { ana, ben } = await withFox(server);
  const copies = await Promise.all([1, 2, 3].map(() => server.join(ana)));
  const [last] = await until(() => {
    const open = [ana, ...copies].filter(({ closed }) => !closed);
    return open.length === 1 && open;
  });
  expect(ana.closed).toEqual({ code: 4100, reason: "You signed in somewhere else." });
  await last.do("/pet summon fox");
  await until(() => [...ben.room.state.pets.values()][0]?.owner === last.room.sessionId);
  expect([names(ben), ben.room.state.pets.size, (await server.report("Ana")).pets.length]).toEqual([
    ["Ana", "Ben"],
    1,
    1,
  ]);
});

test("changing world sends pets home and brings the inventory along", async () => {
  const server = await useServer();
  const { ana, ben } = await withFox(server);
  const there = await server.join(ana, "end");
  await until(() => ana.closed?.code === 4101 && names(ben).length === 1 && ben.room.state.pets.size === 0);
  expect(there.heard("pet")).toMatchObject([{ pet: { species: "collector/fox", summoned: false } }]);
  await there.do("/pet summon fox");
});

test("a connection that comes back in time finds its pets still out; one that does not has logged out", async () => {
  const server = await useServer({ "config.json": { reconnectSeconds: 2 } });
  const { ana, ben } = await withFox(server);
  dropSocket(ana);
  await until(() => ana.closed);
  const back = await new Client(server.url).reconnect(ana.room.reconnectionToken);
  back.reconnection.enabled = false;
  const events = [];
  back.onMessage("events", (batch) => events.push(...batch));
  expect(await until(() => events.find(({ type }) => type === "pet"))).toMatchObject({ pet: { summoned: true } });
  expect([back.sessionId, back.state.pets.size]).toEqual([ana.room.sessionId, 1]);

  dropSocket({ room: back });
  await until(() => names(ben).length === 1 && ben.room.state.pets.size === 0);
  expect((await server.report("Ana")).online).toBe(false);
});

test("a player who drops more often than their allowance is not waited for, and can join afresh", async () => {
  const limits = { ...REQUEST_LIMITS };
  Object.assign(REQUEST_LIMITS, { reconnectsBurst: 2, reconnectsPerSecond: 0 });
  onTestFinished(() => Object.assign(REQUEST_LIMITS, limits));
  const server = await useServer();
  const ana = await server.enter("Ana");
  const dropAndReturn = async (room) => {
    room.reconnection.enabled = false;
    room.onMessage("events", () => {});
    await room.request("inventory");
    await new Promise((left) => {
      room.onLeave(left);
      dropSocket({ room });
    });
    return new Client(server.url).reconnect(room.reconnectionToken);
  };
  const third = await dropAndReturn(await dropAndReturn(ana.room));
  await expect(dropAndReturn(third)).rejects.toThrow();
  expect((await (await server.join(ana)).try("/inventory")).ok).toBe(true);
});

test("the old socket closing just after a reconnect leaves the new connection alone", async () => {
  const server = await useServer({ "config.json": { reconnectSeconds: 0.5 } });
  const { ana, ben } = await withFox(server);
  const back = await new Client(server.url).reconnect(ana.room.reconnectionToken);
  back.reconnection.enabled = false;
  back.onMessage("events", () => {});
  dropSocket(ana);
  const ticks = async () => (await server.http("/api/admin/status")).body.worlds[0].ticks;
  const later = (await ticks()) + 20;
  await until(async () => (await ticks()) > later);
  await server.admin("/tp Ana 5 0 5");
  await until(() => back.state.players.get(back.sessionId).x === 5);
  expect(await back.request("command", { line: "/pet dismiss" })).toMatchObject({ ok: true });
  expect(names(ben)).toEqual(["Ana", "Ben"]);
});

test("signing in again while the last connection is awaited takes its place for good", async () => {
  const server = await useServer();
  const { ana, ben } = await withFox(server);
  dropSocket(ana);
  await until(() => ana.closed);
  const again = await server.join(ana);
  await expect(new Client(server.url).reconnect(ana.room.reconnectionToken)).rejects.toThrow();
  await again.do("/pet summon fox");
  expect(names(ben)).toEqual(["Ana", "Ben"]);
});
