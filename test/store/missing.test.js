import { join } from "node:path";
import { expect, test } from "vitest";
import { openForReading } from "../../server/store/database.ts";
import { restoreBackup } from "../../server/store/restore.ts";
import { folderOf } from "../content/loading.js";

test.each([
  ["pets.db", "there is no such file"],
  ["nowhere/pets.db", "there is no such file"],
  ["backups", "it is not a file"],
])("a database or backup at %s is refused, as %s", (name, cause) => {
  const folder = folderOf({ "backups/other.db": "" });
  const file = join(folder, name);
  expect(() => openForReading(file)).toThrow(`${file}: ${cause}.`);
  expect(() => restoreBackup(file, join(folder, "live.db"))).toThrow(`${file}: ${cause}.`);
});
