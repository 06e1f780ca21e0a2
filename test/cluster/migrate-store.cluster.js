import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import Sqlite from "better-sqlite3";
import { afterAll, beforeAll, expect, test } from "vitest";
import { menagerie, serve } from "../support/cli.js";
import { dataFolder } from "../support/server.js";
import { twoProcesses } from "./game.js";
import { sql, startPostgres } from "./services.js";

let postgres;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres?.remove());

async function playedOnSqlite() {
  const [dataDir, databaseUrl] = [dataFolder(), await postgres.newDatabase()];
  const server = await serve(dataDir);
  const ana = await server.enter("Ana");
  await ana.do("/use 0");
  for (const line of ["/petadmin give Ana mount/camel", "/spawn drop sandbox Dirt 5 20 0 20"]) await server.admin(line);
  const migrate = () => menagerie("migrate-store", "--data", dataDir, "--database-url", databaseUrl);
  return { dataDir, databaseUrl, server, ana, migrate };
}

const failure = (cause) => ({ code: 1, output: expect.stringMatching(cause) });

test("a game moves from SQLite to PostgreSQL whole, once, and is played on from there", async () => {
  const { dataDir, databaseUrl, server, ana, migrate } = await playedOnSqlite();
  const { pets, inventory } = await server.report("Ana");
  expect(await migrate()).toEqual(failure(/another Menagerie server has it open/));
  await server.kill("SIGTERM");
  expect(await migrate()).toEqual({ code: 0, output: expect.stringMatching(/ 2 {2}pets\n.*read back the same/s) });
  expect(await migrate()).toEqual(failure(/already holds a game/));

  const { a, b, audit } = await twoProcesses(postgres, { dataDir, databaseUrl });
  expect(await b.report("Ana")).toMatchObject({ pets, inventory });
  const back = await a.join(ana);
  expect([...back.room.state.drops.values()]).toMatchObject([{ itemId: "Dirt", quantity: 5 }]);
  await back.do("/use 1");
  expect(await audit()).toMatch(/Pets: 3\./);

  await sql(databaseUrl, "update pets set xp = -1");
  expect(await menagerie("audit", "--database-url", databaseUrl)).toEqual(failure(/negative count/));
});

test("a copy that differs from the original is not kept", async () => {
  const { dataDir, databaseUrl, server, migrate } = await playedOnSqlite();
  await server.kill("SIGTERM");
  new Sqlite(join(dataDir, "pets.db")).exec("update pets set kills = 1.5").close();
  expect(await migrate()).toEqual(failure(/Nothing was changed: the copy of pets differs/));
  expect(await sql(databaseUrl, "select id from players")).toEqual([]);
});

test("with the game's database in the environment, a load test stays out of it and a SQLite backup is refused", async () => {
  const { dataDir, databaseUrl, server } = await playedOnSqlite();
  await server.kill("SIGTERM");
  const env = { ...process.env, MENAGERIE_DATABASE_URL: databaseUrl };
  const run = (...args) => promisify(execFile)(process.execPath, ["dist/server/cli/main.js", ...args], { env });
  await expect(run("backup", "--data", dataDir)).rejects.toThrow(/Use pg_dump/);
  expect(JSON.parse((await run("loadtest", "--owners", "2", "--seconds", "1", "--json")).stdout).owners).toBe(2);
  expect(await sql(databaseUrl, "select to_regclass('players') as found")).toEqual([{ found: null }]);
});
