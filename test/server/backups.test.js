import { copyFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { expect, test } from "vitest";
import { audit } from "../../server/store/audit.ts";
import { openForReading } from "../../server/store/database.ts";
import { expectWhatWasPlayed } from "../fixtures/played.js";
import { menagerie } from "../support/cli.js";
import { dataFolder, useServer } from "../support/server.js";

test("a backup taken while running can be restored once the server has stopped", async () => {
  const server = await useServer();
  const { dataDir } = server;
  const ana = await server.enter("Ana");
  await ana.do("/use 0");
  const backup = (await menagerie("backup", "--data", dataDir)).output.trim();
  await ana.do("/use 1");
  expect(await menagerie("restore", backup, "--data", dataDir)).toEqual({
    code: 1,
    output: expect.stringContaining("has it open"),
  });
  await server.stop();
  const empty = join(dataFolder({ "empty.db": "" }), "empty.db");
  expect(await menagerie("restore", empty, "--data", dataDir)).toEqual({
    code: 1,
    output: expect.stringContaining("is empty"),
  });

  expect(await menagerie("restore", backup, "--data", dataDir)).toMatchObject({ code: 0 });
  const restored = await useServer({}, { dataDir });
  await restored.join(ana);
  expect((await restored.report("Ana")).pets.map(({ species }) => species)).toEqual(["collector/duck"]);
  const replaced = readdirSync(join(dataDir, "backups")).find((name) => name.endsWith("before-restore.db"));
  expect(audit(openForReading(join(dataDir, "backups", replaced)))).toEqual({ players: 1, pets: 2, faults: [] });
});

test("a database is backed up before it is migrated, and not otherwise", async () => {
  const dataDir = dataFolder();
  const [first] = readMigrationFiles({ migrationsFolder: "drizzle" });
  new Sqlite(join(dataDir, "pets.db"))
    .exec(first.sql.join(";"))
    .exec("create table __drizzle_migrations (id serial primary key, hash text not null, created_at numeric)")
    .exec(`insert into __drizzle_migrations (hash, created_at) values ('${first.hash}', ${first.folderMillis})`)
    .exec(
      "insert into players (id, name, nameKey, roles, createdAt, epoch) values ('user:1', 'Ana', 'ana', '[]', 0, 0)",
    )
    .close();
  for (const _start of [1, 2]) await (await useServer({}, { dataDir })).stop();

  const backups = readdirSync(join(dataDir, "backups"));
  expect(backups).toEqual([expect.stringMatching(/before-migration\.db$/)]);
  const copy = new Sqlite(join(dataDir, "backups", backups[0]));
  expect(
    copy.prepare("select name, (select count(*) from __drizzle_migrations) as applied from players").all(),
  ).toEqual([{ name: "Ana", applied: 1 }]);
});

const FIXTURES = readdirSync("test/fixtures").flatMap((file) => /^(.+)\.db$/.exec(file)?.[1] ?? []);

test.each(FIXTURES)("a database of the format %s opens whole", async (format) => {
  const dataDir = dataFolder();
  copyFileSync(`test/fixtures/${format}.db`, join(dataDir, "pets.db"));
  await expectWhatWasPlayed(await useServer({}, { dataDir }), format);
  expect(audit(openForReading(join(dataDir, "pets.db"))).faults).toEqual([]);
});
