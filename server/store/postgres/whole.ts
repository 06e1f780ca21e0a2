// What is done to a whole PostgreSQL database at once: auditing it, and filling it from SQLite.
import { createHash } from "node:crypto";
import { getTableColumns, getTableName } from "drizzle-orm";
import { getTableConfig } from "drizzle-orm/pg-core";
import type pg from "pg";
import { StartupError } from "../../errors.ts";
import { type Audit, auditSteps } from "../audit.ts";
import { eachRow, readPage, TABLE_NAMES, type TableName } from "../rows.ts";
import type { Steps } from "../statements.ts";
import { causeOf, type Outdated, openPool, runSteps } from "./database.ts";
import * as schema from "./tables.ts";

const tables = { ...schema };

type Source = <T>(steps: Steps<T>) => T;

/** It reads one snapshot, so it can run beside live servers. */
export function auditPostgres(url: string): Promise<Audit> {
  return inTransaction(url, "refuse", (client) => runSteps(client, auditSteps()));
}

/** All or nothing: the rows are read back, and are committed only if they are the very same. Answers with their counts. */
export function fillPostgres(url: string, source: Source): Promise<Record<string, number>> {
  return inTransaction(url, "migrate", async (client) => {
    const names = TABLE_NAMES.map((name) => client.escapeIdentifier(getTableName(tables[name])));
    await client.query(`lock table ${names.join(", ")} in exclusive mode`);
    for (const name of names) {
      const { rowCount } = await client.query(`select 1 from ${name} limit 1`);
      if (rowCount) throw new Error(`the PostgreSQL database already holds a game (${name} has rows). Give a new one`);
    }
    const counts: Record<string, number> = {};
    for (const name of TABLE_NAMES) {
      await insertAll(client, name, source);
      const [original, copy] = [source(digestOf(name)), await runSteps(client, digestOf(name))];
      if (copy.sum !== original.sum) throw new Error(`the copy of ${name} differs from the original`);
      counts[name] = copy.count;
    }
    return counts;
  });
}

/** A sum, since the two databases sort text differently. */
function* digestOf(name: TableName): Steps<{ count: number; sum: bigint }> {
  let sum = 0n;
  const count = yield* eachRow(name, (row) => {
    sum += BigInt(`0x${createHash("sha256").update(JSON.stringify(row)).digest("hex")}`);
  });
  return { count, sum };
}

/** A page is one statement, which takes at most 65,535 values. */
async function insertAll(client: pg.PoolClient, tableName: TableName, source: Source): Promise<void> {
  const table = tables[tableName];
  let after: object | undefined;
  do {
    const { rows, next } = source(readPage(tableName, after, true));
    if (rows.length > 0) await client.query(insertion(client, table, rows));
    after = next;
  } while (after);
  // A counter knows nothing of the numbers that were inserted as they are.
  const { name, columns } = getTableConfig(table);
  for (const counter of columns.filter(({ generatedIdentity }) => generatedIdentity)) {
    const [from, column] = [name, counter.name].map((each) => client.escapeIdentifier(each));
    const restart = `select setval(pg_get_serial_sequence($1, $2), max(${column})) from ${from}`;
    await client.query(restart, [from, counter.name]);
  }
}

/** Written out here because Drizzle takes several times longer to build such a statement than PostgreSQL does to run it. */
function insertion(client: pg.PoolClient, table: typeof tables.pets, rows: object[]): pg.QueryConfig {
  const columns = Object.values(getTableColumns(table)).filter(({ name }) => name in (rows[0] ?? {}));
  const values: unknown[] = [];
  const tuples = rows.map((row) => {
    const places = columns.map((column) => {
      const value = Reflect.get(row, column.name);
      return `$${values.push(value === null ? null : column.mapToDriverValue(value))}`;
    });
    return `(${places})`;
  });
  const names = columns.map(({ name }) => client.escapeIdentifier(name));
  return { text: `insert into ${client.escapeIdentifier(getTableName(table))} (${names}) values ${tuples}`, values };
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
