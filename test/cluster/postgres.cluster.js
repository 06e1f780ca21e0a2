import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { openPostgresStore } from "../../server/store/postgres/store.ts";
import { storeContract } from "../store/contract.js";
import { sql, startPostgres } from "./services.js";

let postgres;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres?.remove());

describe("the store's contract", () => {
  storeContract(async (clock) => openPostgresStore(await postgres.newDatabase(), clock));
});

test("processes that start together migrate a new database once", async () => {
  const url = await postgres.newDatabase();
  const stores = await Promise.all([url, url, url].map((each) => openPostgresStore(each)));
  expect(new Set(await Promise.all(stores.map((store) => store.secret("key")))).size).toBe(1);
  await Promise.all(stores.map((store) => store.close()));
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
