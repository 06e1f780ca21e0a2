import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { BEGIN, openPool } from "../../server/store/postgres/database.ts";
import { openPostgresStore } from "../../server/store/postgres/store.ts";
import { auditPostgres } from "../../server/store/postgres/whole.ts";
import { empty, entryOf, petOf, storeContract } from "../store/contract.js";
import { sql, startPgBouncer, startPostgres } from "./services.js";

let postgres;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres?.remove());

describe.for(["no", "session", "transaction"])("with %s pooling", (mode) => {
  let bouncer;
  beforeAll(async () => {
    if (mode !== "no") bouncer = await startPgBouncer(postgres, mode);
  });
  afterAll(() => bouncer?.remove());
  const newDatabase = () => postgres.newDatabase().then(bouncer?.through);

  describe("the store's contract", () => {
    storeContract(async (clock) => openPostgresStore(await newDatabase(), clock));
  });

  test("processes that start together migrate a new database once, and leave no lock behind", async () => {
    const url = await newDatabase();
    const stores = await Promise.all([url, url, url, url].map((each) => openPostgresStore(each)));
    expect(new Set(await Promise.all(stores.map((store) => store.secret("key")))).size).toBe(1);
    await Promise.all(stores.map((store) => store.close()));
    expect(await sql(url, "select * from pg_locks where locktype = 'advisory'")).toEqual([]);
    expect((await auditPostgres(url)).faults).toEqual([]);
  });

  test("a transaction may idle for 5 s, and leaves that setting to nobody else", async () => {
    const pool = await openPool(await newDatabase(), "migrate");
    const show = "show idle_in_transaction_session_timeout";
    const results = await pool.query(`${BEGIN}; ${show}; commit; ${show}`).finally(() => pool.end());
    expect(results.flatMap(({ rows }) => rows.flatMap(Object.values))).toEqual(["5s", "0"]);
  });
});

test("statement pooling is refused at start-up, by name", async () => {
  const bouncer = await startPgBouncer(postgres, "statement");
  onTestFinished(() => bouncer.remove());
  await expect(openPostgresStore(bouncer.through(await postgres.newDatabase()))).rejects.toThrow(/statement pooling/);
});

test("a database from a newer version is refused", async () => {
  const url = await postgres.newDatabase();
  await (await openPostgresStore(url)).close();
  await sql(url, "update drizzle.__drizzle_migrations set created_at = created_at * 2");
  await expect(openPostgresStore(url)).rejects.toThrow(/newer version of Menagerie/);
});

test("a database whose encoding could not hold every pet's name is refused", async () => {
  const url = await postgres.newDatabase();
  await sql(url, "create database latin encoding 'LATIN1' template template0");
  await expect(openPostgresStore(url.replace(/\w+$/, "latin"))).rejects.toThrow(/encoding is LATIN1.*UTF8/);
});

test("the audit finds a pet with no item, and owners that the ledger contradicts or lacks", async () => {
  const url = await postgres.newDatabase();
  const store = await openPostgresStore(url);
  onTestFinished(() => store.close());
  for (const id of ["ana", "ben"]) await store.register({ id, name: id, roles: [] });
  const lease = { world: "east", epoch: (await store.openWorld("east")).epoch };
  const operations = [
    { op: "createPet", pet: petOf("ana", "p") },
    { op: "createPet", pet: { ...petOf("ana", "q"), binding: "collection" } },
    { op: "record", entry: entryOf("hatched", "ana") },
    { op: "record", entry: entryOf("claimed", "ben") },
  ];
  await store.commit(lease, 1, empty(operations));
  expect((await auditPostgres(url)).faults).toEqual([
    "Pet p has 0 valid items, not 1.",
    "Pet p belongs to ana, but by the ledger to ben.",
    "Pet q belongs to ana, but by the ledger to nobody.",
  ]);
});
