// Two processes of somebody's own game, whose pets share PostgreSQL and Redis.
import { expect, onTestFinished, test, vi } from "vitest";
import { menagerie } from "../support/cli.js";
import { startGame } from "../support/game-process.js";
import { ADMIN_TOKEN, dataFolder } from "../support/server.js";
import { eventually } from "./game.js";
import { startPostgres, startRedis } from "./services.js";

test("pets move between two processes' rooms, an operator reaches them through either, and they outlive a kill", async () => {
  const [postgres, redis] = await Promise.all([startPostgres(), startRedis()]);
  onTestFinished(() => Promise.all([postgres.remove(), redis.remove()]));
  const options = { dataDir: dataFolder(), databaseUrl: await postgres.newDatabase(), redisUrl: redis.url };
  const [a, b] = await Promise.all([startGame(options), startGame(options)]);

  const inA = await a.enter("Ana");
  const duck = (await inA.do("/use 0")).pet;
  await inA.do("/pet summon duck");
  await inA.do("/pet rename duck Quill");
  const inB = await b.enter("Ana");
  expect((await inB.do("/pet list")).pets).toMatchObject([{ id: duck.id, name: "Quill" }]);
  await eventually(() => inA.heard("petsLeft").length === 1 && inA.room.state.pets.size === 0);
  expect((await inA.try("/pet list")).code).toBe("offline");

  const ben = await b.enter("Ben");
  const fox = (await a.admin("/petadmin give Ana fox")).pet;
  await inB.do(`/pet summon ${fox.id}`);
  expect((await a.admin("/petadmin broadcast Hello")).worlds).toEqual([{ world: "dungeon", count: 2, rooms: 3 }]);
  await eventually(() => ben.heard("notice").some(({ text }) => text === "Hello"));
  expect((await a.admin("/petadmin save dungeon")).worlds).toEqual([{ world: "dungeon", count: 2, rooms: 3 }]);
  expect((await a.tryAdmin("/petadmin save castle")).code).toBe("unknown_world");
  expect((await a.http("/api/admin/status")).body.worlds).toMatchObject([
    { id: "dungeon", rooms: 1, players: 0 },
    { id: "dungeon", rooms: 2, players: 2 },
  ]);
  const metrics = await fetch(`${a.url}/metrics`, { headers: { authorization: `Bearer ${ADMIN_TOKEN}` } });
  expect((await metrics.text()).match(/^menagerie_rooms\{.*/gm)).toHaveLength(2);

  const hound = (await inB.do("/use 1")).pet;
  await b.kill("SIGKILL");
  // The dead process's lease must run out first.
  const back = await vi.waitUntil(() => a.enter("Ana").catch(() => undefined), { timeout: 40_000, interval: 2000 });
  const { pets } = await a.report("Ana");
  expect(pets.map(({ id }) => id).sort()).toEqual([duck.id, fox.id, hound.id].sort());
  await back.do("/pet transfer Ben fox");
  await eventually(async () => (await a.report("Ben")).pets.some(({ id }) => id === fox.id));
  expect((await a.kill("SIGTERM")).code).toBe(0);
  const audit = await menagerie("audit", "--database-url", options.databaseUrl);
  expect(audit).toEqual({ code: 0, output: expect.stringMatching(/Faults: 0\./) });
});
