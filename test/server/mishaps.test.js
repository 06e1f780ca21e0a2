// What the server stands on can give way: the clock, the disk and the database's file.
import { once } from "node:events";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test, vi } from "vitest";
import { WebSocket } from "ws";
import { LIMITS } from "../../server/rooms/world-room.ts";
import { testRegistry } from "../support/registry.js";
import { until, useServer } from "../support/server.js";

test("a world that nothing steps makes the server not ready, until it ticks again", async () => {
  const rig = testRegistry();
  await rig.join("Ana");
  await rig.seconds(1.2);
  rig.clock.now += 1000;
  expect(rig.registry.ready).toBe(true);
  rig.clock.now += 1001;
  expect(rig.registry.ready).toBe(false);
  await rig.seconds(0.2);
  expect(rig.registry.ready).toBe(true);
});

test("with the wall clock set back, ticks go on, and a join that is never acknowledged is cut off", async () => {
  const { acknowledgeSeconds } = LIMITS;
  onTestFinished(() => Object.assign(LIMITS, { acknowledgeSeconds }));
  // A room's clock keeps the function that it finds when it is made.
  const wallClock = Date.now;
  let setBackMs = 0;
  vi.spyOn(Date, "now").mockImplementation(() => wallClock() - setBackMs);
  const server = await useServer();
  const ana = await server.enter("Ana");
  setBackMs = 3_600_000;
  await server.admin("/give Ana Dirt");
  expect((await server.http("/readyz")).status).toBe(200);

  LIMITS.acknowledgeSeconds = 0;
  const { token } = await server.guest("Ben");
  const seat = (await server.http("/matchmake/joinOrCreate/world", { token, body: { world: "sandbox" } })).body;
  const socket = new WebSocket(`${server.url}/${seat.processId}/${seat.roomId}?sessionId=${seat.sessionId}`);
  const closed = once(socket, "close");
  expect((await once(socket, "message"))[0][0]).toBe(10);
  await closed;
  await until(async () => (await server.http("/api/admin/status")).body.worlds[0].players === 1);
  expect(ana.closed).toBeUndefined();
});

test("a join that the database cannot take is refused with 503, in plain words", async () => {
  const server = await useServer();
  const guest = await server.guest("Ana");
  const db = new Sqlite(join(server.dataDir, "pets.db"));
  onTestFinished(() => db.close());
  const refusal = { code: 503, message: "The server could not do that. Try again shortly." };
  // Opening the world fails before matchmaking, and taking the player's lease fails after it.
  for (const write of ["insert on worlds", "update of epoch on players"]) {
    db.exec(`create trigger no_room before ${write} begin select raise(abort, 'database or disk is full'); end`);
    await expect(server.join(guest)).rejects.toMatchObject(refusal);
    db.exec("drop trigger no_room");
  }
  expect((await server.join(guest)).closed).toBeUndefined();
});

test("so is a join to a world that is open while nothing can be saved, long before that world gives up", async () => {
  const server = await useServer();
  const [seated, bo] = [await server.guest("Ana"), await server.guest("Bo")];
  const ana = await server.join(seated);
  const db = new Sqlite(join(server.dataDir, "pets.db"));
  onTestFinished(() => db.close());
  const tables = ["worlds", "players"];
  for (const table of tables) {
    db.exec(`create trigger full_${table} before update on ${table} begin select raise(abort, 'disk is full'); end`);
  }
  await expect(server.join(bo)).rejects.toMatchObject({ code: 503, message: expect.stringMatching(/Try again/) });
  await expect(server.join(bo)).rejects.toMatchObject({ code: 503, message: expect.stringMatching(/Try again/) });
  await until(async () => (await server.http("/readyz")).status === 503);
  await expect(server.join(seated)).rejects.toMatchObject({ code: 503 });
  for (const table of tables) db.exec(`drop trigger full_${table}`);
  await until(() => server.join(bo).catch(() => undefined));
  expect([ana.closed, await server.stop()]).toEqual([undefined, true]);
});

test.skipIf(process.platform === "win32")(
  "once its database is deleted, a server confirms nothing and says so",
  async () => {
    const server = await useServer();
    const ana = await server.enter("Ana");
    for (const end of ["", "-wal", "-shm"]) rmSync(join(server.dataDir, `pets.db${end}`));
    expect(await server.tryAdmin("/petadmin give Ana fox")).toMatchObject({ ok: false, code: "unavailable" });
    await until(() => ana.closed);
    expect((await server.http("/readyz")).status).toBe(503);
    const { warnings } = (await server.http("/api/admin/status")).body;
    expect(warnings).toContainEqual({ code: "cannot_save", text: expect.stringContaining("pets.db was deleted") });
    expect(readdirSync(join(server.dataDir, "backups"))).toEqual([expect.stringMatching(/-rescued\.db$/)]);
    expect(await server.stop()).toBe(false);
  },
);
