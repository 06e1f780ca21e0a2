import { readdirSync, readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { expectWhatWasPlayed } from "../fixtures/played.js";
import { menagerie, serve } from "../support/cli.js";
import { dataFolder } from "../support/server.js";
import { sql, startPostgres } from "./services.js";

let postgres;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres?.remove());

const FORMATS = readdirSync("test/fixtures/postgres").flatMap((file) => /^(.+)\.sql$/.exec(file)?.[1] ?? []);

test.each(FORMATS)("a PostgreSQL database of the format %s opens whole", async (format) => {
  const databaseUrl = await postgres.newDatabase();
  await sql(databaseUrl, readFileSync(`test/fixtures/postgres/${format}.sql`, "utf8"));
  await expectWhatWasPlayed(await serve(dataFolder(), "--database-url", databaseUrl), `postgres/${format}`);
  const audit = await menagerie("audit", "--database-url", databaseUrl);
  expect(audit).toEqual({ code: 0, output: expect.stringMatching(/Faults: 0\./) });
});
