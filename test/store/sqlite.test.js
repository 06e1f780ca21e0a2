import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openForWriting } from "../../server/store/database.ts";
import { openSqliteStore } from "../../server/store/sqlite-store.ts";
import { openThreadedStore } from "../../server/store/threaded-store.ts";
import { dataFolder } from "../support/server.js";
import { batch, storeContract } from "./contract.js";

storeContract((clock) => openSqliteStore(":memory:", clock));

test("calls that are made together see each other, and if one throws, none is kept", () => {
  const store = openSqliteStore(":memory:");
  onTestFinished(() => store.close());
  const register = (id, roles = []) => ({ method: "register", args: [{ id, name: id, roles }] });
  const find = (id) => ({ method: "findSignIn", args: [id] });
  expect(store.together([find("ana"), register("ana"), find("ana")])).toMatchObject([null, { id: "ana" }, "ana"]);
  expect(() => store.together([register("ben"), register("cy", null)])).toThrow(/NOT NULL/);
  expect(store.findSignIn("ben")).toBeNull();
});

test("of many calls that wait for the store's thread, one that is stale or fails harms no other", async () => {
  const store = await openThreadedStore({ file: join(dataFolder(), "pets.db") });
  onTestFinished(() => store.close());
  const lease = { world: "east", epoch: (await store.openWorld("east")).epoch };
  const crowd = (prefix, odd) =>
    Array.from({ length: 40 }, (_, at) => (at === 20 ? odd() : store.register({ id: prefix + at, roles: [] })));
  const stale = await Promise.all(crowd("a", () => store.commit(lease, 1, batch({ id: "a0", epoch: 9 }, 1))));
  const failed = await Promise.allSettled(crowd("b", () => store.register({ id: "bad", roles: null })));
  expect([stale[20], failed.flatMap(({ reason }, at) => (reason ? at : []))]).toEqual(["stale", [20]]);
  expect(await store.searchPlayers({ query: "", limit: 100 })).toHaveLength(78);
});

test("a commit waits for the disk itself, on macOS too", () => {
  const { db, close } = openForWriting(join(dataFolder(), "pets.db"));
  onTestFinished(close);
  const FULL = 2;
  expect(["synchronous", "fullfsync"].map((name) => db.$client.pragma(name, { simple: true }))).toEqual([FULL, 1]);
});
