import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { menagerie, serve } from "../support/cli.js";
import { POSIX } from "../support/platform.js";
import { dataFolder, until, useServer } from "../support/server.js";

test.runIf(POSIX)("SIGTERM saves everything, and after SIGKILL a confirmed hatch is there with no repair", async () => {
  const data = dataFolder();
  const first = await serve(data);
  const ana = await first.enter("Ana");
  await ana.do("/use 0");
  await ana.do("/pet rename duck Quill");
  expect(await first.kill("SIGTERM")).toMatchObject({ code: 0, output: expect.stringContaining("Saved and stopped") });
  expect((await until(() => ana.closed)).code).toBe(4001);

  const second = await serve(data);
  await (await second.join(ana)).do("/use 1");
  await second.kill("SIGKILL");

  const third = await useServer({}, { dataDir: data });
  await third.join(ana);
  expect((await third.report("Ana")).pets.map(({ name }) => name)).toEqual(["Quill", expect.stringMatching(/hound/i)]);
  expect(await menagerie("audit", "--data", data)).toEqual({ code: 0, output: "Players: 1. Pets: 2. Faults: 0.\n" });
  await third.stop();
  new Sqlite(join(data, "pets.db")).exec("update pets set lost = 1").close();
  expect(await menagerie("audit", "--data", data)).toMatchObject({
    code: 1,
    output: expect.stringContaining("Faults: 2"),
  });
});

test("a busy port stops start-up with the cause, and no stack", async () => {
  const squatter = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => squatter.close());
  const { port } = await until(() => squatter.address());
  expect(await menagerie("serve", "--port", String(port), "--data", dataFolder())).toEqual({
    code: 1,
    output: `Cannot listen on 127.0.0.1:${port}: the port is in use. Choose another with --port.\n`,
  });
});

test("a bad content file stops start-up with its file, line and cause", async () => {
  const files = { "pet-types/collector/fox.json": '{\n  "pickupRadius": -2\n}' };
  await expect(useServer(files)).rejects.toThrow(/fox\.json:2:\d+: .*pickupRadius/);
});

test("a second server on the same database is refused", async () => {
  const { dataDir } = await useServer();
  await expect(useServer({}, { dataDir })).rejects.toThrow("another Menagerie server has it open");
});

test.each([
  ["not a database", (file) => writeFileSync(file, "x".repeat(5000)), "file is not a database"],
  ["cut short", (file) => writeFileSync(file, readFileSync(file).subarray(0, 12_000)), /malformed|damaged/],
  ["another program's", (file) => new Sqlite(file).exec("drop table __drizzle_migrations").close(), "not a Menagerie"],
  [
    "from a newer version",
    (file) => new Sqlite(file).exec("insert into __drizzle_migrations (hash, created_at) values ('', 9e12)").close(),
    "newer version",
  ],
])("a database that is %s stops start-up, and is left untouched", async (_, spoil, cause) => {
  const { dataDir, stop } = await useServer();
  await stop();
  const file = join(dataDir, "pets.db");
  spoil(file);
  const before = readFileSync(file);
  await expect(useServer({}, { dataDir })).rejects.toThrow(cause);
  expect(readFileSync(file).equals(before)).toBe(true);
});
