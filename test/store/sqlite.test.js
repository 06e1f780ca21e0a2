import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openForWriting } from "../../server/store/database.ts";
import { openSqliteStore } from "../../server/store/sqlite-store.ts";
import { dataFolder } from "../support/server.js";
import { storeContract } from "./contract.js";

storeContract((clock) => openSqliteStore(":memory:", clock));

test("a commit waits for the disk itself, on macOS too", () => {
  const { db, close } = openForWriting(join(dataFolder(), "pets.db"));
  onTestFinished(close);
  const FULL = 2;
  expect(["synchronous", "fullfsync"].map((name) => db.$client.pragma(name, { simple: true }))).toEqual([FULL, 1]);
});
