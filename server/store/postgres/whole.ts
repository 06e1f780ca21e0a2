// What is done to a whole PostgreSQL database at once: auditing it, and filling it from SQLite.
import { isDeepStrictEqual } from "node:util";
import { getTableName } from "drizzle-orm";
import { drizzle } from "drizzle-orm/node-postgres";
import { getTableConfig } from "drizzle-orm/pg-core";
import type pg from "pg";
import { StartupError } from "../../errors.ts";
import { type Audit, auditRows } from "../audit.ts";
import { allRows, type Rows, TABLE_NAMES } from "../rows.ts";
import { causeOf, type Outdated, openPool, runSteps } from "./database.ts";
import * as schema from "./tables.ts";

const tables = { ...schema };

/** A statement takes at most 65,535 values. */
const ROWS_PER_INSERT = 1000;

/** It reads one snapshot, so it can run beside live servers. */
export async function auditPostgres(url: string): Promise<Audit> {
  const rows = await inTransaction(url, "refuse", (client) => runSteps(client, allRows()));
  return auditRows(rows);
}

/** All or nothing: the rows are read back, and are committed only if they are the very same. */
export function fillPostgres(url: string, rows: Rows): Promise<void> {
  return inTransaction(url, "migrate", async (client) => {
    const names = TABLE_NAMES.map((name) => client.escapeIdentifier(getTableName(tables[name])));
    await client.query(`lock table ${names.join(", ")} in exclusive mode`);
    for (const name of names) {
      const { rowCount } = await client.query(`select 1 from ${name} limit 1`);
      if (rowCount) throw new Error(`the PostgreSQL database already holds a game (${name} has rows). Give a new one`);
    }
    for (const name of TABLE_NAMES) await insertAll(client, tables[name], rows[name]);

    const copied = await runSteps(client, allRows());
    const differing = TABLE_NAMES.filter(
      (name) => !isDeepStrictEqual(inAnyOrder(copied[name]), inAnyOrder(rows[name])),
    );
    if (differing.length > 0) throw new Error(`the copy of ${differing.join(" and ")} differs from the original`);
  });
}

async function insertAll(client: pg.PoolClient, table: typeof tables.pets, rows: object[]): Promise<void> {
  for (let from = 0; from < rows.length; from += ROWS_PER_INSERT) {
    await drizzle(client)
      .insert(table)
      .values(rows.slice(from, from + ROWS_PER_INSERT));
  }
  // A counter knows nothing of the numbers that were inserted as they are.
  const { name, columns } = getTableConfig(table);
  for (const counter of columns.filter(({ generatedIdentity }) => generatedIdentity)) {
    const [from, column] = [name, counter.name].map((each) => client.escapeIdentifier(each));
    const restart = `select setval(pg_get_serial_sequence($1, $2), max(${column})) from ${from}`;
    await client.query(restart, [from, counter.name]);
  }
}

/** The two databases sort text differently. */
function inAnyOrder(rows: object[]): string[] {
  return rows.map((row) => JSON.stringify(row)).sort();
}

async function inTransaction<T>(
  url: string,
  outdated: Outdated,
  work: (client: pg.PoolClient) => Promise<T>,
): Promise<T> {
  const pool = await openPool(url, outdated);
  let client: pg.PoolClient | undefined;
  try {
    client = await pool.connect();
    await client.query("begin isolation level repeatable read; set local idle_in_transaction_session_timeout = 0");
    const result = await work(client);
    await client.query("commit");
    return result;
  } catch (error) {
    throw new StartupError(`Nothing was changed: ${causeOf(error).message}.`);
  } finally {
    client?.release(true);
    await pool.end();
  }
}
