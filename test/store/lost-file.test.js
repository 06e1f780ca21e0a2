import { copyFileSync, readdirSync, readFileSync, renameSync, rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { copyDatabase } from "../../server/store/backup.ts";
import { openSqliteStore } from "../../server/store/sqlite-store.ts";
import { dataFolder } from "../support/server.js";

const register = (store, name) => store.register({ id: name, name, roles: [] });

function namesIn(file) {
  const store = openSqliteStore(file);
  const { $client } = store.db;
  expect($client.pragma("integrity_check", { simple: true })).toBe("ok");
  const names = $client.prepare("select name from players order by name").pluck().all();
  store.close();
  return names;
}

/** A store with Ana and Ben, and a backup from before Ben. */
function running() {
  const folder = dataFolder();
  const [file, backup] = [join(folder, "pets.db"), join(folder, "backup.db")];
  const store = openSqliteStore(file);
  register(store, "Ana");
  copyDatabase(store.db.$client, backup);
  register(store, "Ben");
  const rescued = () => namesIn(join(folder, "backups", readdirSync(join(folder, "backups"))[0]));
  return { store, file, backup, rescued };
}

const onUnix = test.skipIf(process.platform === "win32");

onUnix.each([[["", "-wal", "-shm"]], [[""]], [["-wal"]]])(
  "with %j deleted, nothing more is confirmed or lost",
  (ends) => {
    const { store, file, rescued } = running();
    for (const end of ends) rmSync(file + end);
    for (const name of ["Cy", "Di"])
      expect(() => register(store, name)).toThrow(/was deleted or moved .* is in .*rescued/);
    store.close();
    expect(rescued()).toEqual(["Ana", "Ben"]);
  },
);

onUnix.each([
  ["moved", renameSync, /was replaced/],
  ["copied", copyFileSync, /was overwritten/],
])("a backup that is %s over the database is not harmed", (_, put, cause) => {
  for (const isNoticedByCall of [true, false]) {
    const { store, file, backup } = running();
    const bytes = readFileSync(backup);
    put(backup, file);
    if (isNoticedByCall) expect(() => register(store, "Cy")).toThrow(cause);
    store.close();
    expect(readFileSync(file).equals(bytes)).toBe(true);
    expect(namesIn(file)).toEqual(["Ana"]);
  }
});

onUnix.each([
  ["before the next write", () => {}],
  ["after a write that it missed", (store) => store.db.$client.exec("update players set name = 'Changed'")],
])("an emptied log is noticed %s, and the database opens as of its last checkpoint", (_, meanwhile) => {
  const { store, file } = running();
  store.db.$client.pragma("wal_checkpoint(restart)");
  register(store, "Cy");
  truncateSync(`${file}-wal`);
  meanwhile(store);
  expect(() => register(store, "Di")).toThrow(/-wal was emptied/);
  store.close();
  expect(namesIn(file)).toEqual(["Ana", "Ben"]);
});

test("a log that another program empties by a checkpoint is no fault", () => {
  const { store, file } = running();
  const other = new Sqlite(file);
  expect(other.pragma("wal_checkpoint(truncate)")).toEqual([{ busy: 0, log: 0, checkpointed: 0 }]);
  other.close();
  register(store, "Cy");
  store.close();
  expect(namesIn(file)).toEqual(["Ana", "Ben", "Cy"]);
});
