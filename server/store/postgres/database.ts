// Connections to PostgreSQL, and the transactions that run on them.
import { join } from "node:path";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { drizzle } from "drizzle-orm/node-postgres";
import { migrate } from "drizzle-orm/node-postgres/migrator";
import pg from "pg";
import { messageOf, StartupError } from "../../errors.ts";
import { PACKAGE_ROOT } from "../../package-root.ts";
import type { Dialect, Step, Steps } from "../statements.ts";
import * as tables from "./tables.ts";
import { waysToConnect } from "./tls.ts";

const MIGRATIONS = { migrationsFolder: join(PACKAGE_ROOT, "drizzle/postgres") };
/** The keys of our advisory locks. Any numbers would do, as long as every process uses the same. */
export const LOCKS = { migrating: 0x6d656e60, alone: 0x6d656e61 };

/**
 * A process that is paused in a transaction would keep its worlds' rows locked, and nobody could take over. Like every
 * setting and lock of ours, the timeout lasts for one transaction: behind PgBouncer the next gets another connection.
 */
export const BEGIN = "begin isolation level read committed; set local idle_in_transaction_session_timeout = 5000";

const NO_TLS = /does not support SSL/;
const BAD_CERTIFICATE = /CERT|UNABLE_TO_VERIFY/;

export type Outdated = "migrate" | "refuse";

interface Prepared {
  execute(values: object): Promise<unknown[] & { rowCount: number }>;
}

/** It refuses a database that is from a newer version. One from an older version is migrated, or else refused too. */
export async function openPool(url: string, outdated: Outdated): Promise<pg.Pool> {
  if (!/^postgres(ql)?:\/\//.test(url)) throw new StartupError("A database URL starts with postgres://.");
  let pool: pg.Pool | undefined;
  try {
    pool = await connect(url);
    await checkFormat(pool, outdated);
    return pool;
  } catch (error) {
    await pool?.end();
    throw new StartupError(`Cannot use the PostgreSQL database: ${causeOf(error).message}.`);
  }
}

/** The first way to connect that works is kept for as long as the pool. */
async function connect(url: string): Promise<pg.Pool> {
  const failures = new Set<string>();
  for (const way of waysToConnect(url)) {
    const pool = new pg.Pool({
      ...way,
      application_name: "menagerie",
      max: 8,
      pipeline: true,
      keepAlive: true,
      connectionTimeoutMillis: 5000,
    });
    // Without a listener, a connection that breaks would end the process. Whatever was using it is told anyway.
    pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
    try {
      (await pool.connect()).release();
      return pool;
    } catch (error) {
      await pool.end();
      const { message, code = "" } = causeOf(error);
      const advice =
        ". Name the certificate to trust with sslrootcert=FILE, or write sslmode=require alone to check none";
      failures.add(BAD_CERTIFICATE.test(code) ? message + advice : message);
    }
  }
  throw new Error([...failures].filter((message) => failures.size === 1 || !NO_TLS.test(message)).join("; "));
}

async function checkFormat(pool: pg.Pool, outdated: Outdated): Promise<void> {
  const client = await pool.connect();
  try {
    await checkEncoding(client);
    const newest = Math.max(...readMigrationFiles(MIGRATIONS).map(({ folderMillis }) => folderMillis));
    await client.query(BEGIN);
    // Processes that start together take turns.
    await client.query("select pg_advisory_xact_lock($1)", [LOCKS.migrating]);
    const version = await versionOf(client);
    if (version > newest) throw new Error("it was written by a newer version of Menagerie");
    if (version < newest && outdated === "refuse")
      throw new Error("it is empty or of an older format. Start the server once to migrate it");
    // The migrator's own `begin` changes nothing here, and its last statement commits this transaction.
    await (version < newest ? migrate(drizzle(client), MIGRATIONS) : client.query("commit"));
  } finally {
    client.release(true);
  }
}

/** A batch with a character that the encoding lacks could never be saved. SQL_ASCII keeps any bytes as they come. */
async function checkEncoding(client: pg.PoolClient): Promise<void> {
  const encoding = (await client.query("show server_encoding")).rows[0].server_encoding;
  if (encoding !== "UTF8" && encoding !== "SQL_ASCII")
    throw new Error(`its encoding is ${encoding}, which cannot hold every name. Create one with the encoding UTF8`);
}

async function versionOf(client: pg.PoolClient): Promise<number> {
  const found = await client.query("select to_regclass('drizzle.__drizzle_migrations') as name");
  if (!found.rows[0].name) return 0;
  return Number((await client.query("select max(created_at) from drizzle.__drizzle_migrations")).rows[0].max);
}

/** Drizzle wraps the driver's error in one whose message quotes the statement's values, which must not reach a log. */
export function causeOf(error: unknown): { message: string; code?: string } {
  const cause = error instanceof Error && error.cause ? error.cause : error;
  const { code } = Object(cause);
  return { message: messageOf(cause) || String(code), code };
}

const sessions = new WeakMap<pg.PoolClient, { dialect: Dialect; statements: Map<Step["build"], Prepared> }>();

export async function runSteps<T>(client: pg.PoolClient, steps: Steps<T>): Promise<T> {
  const session = sessions.get(client) ?? { dialect: dialectOf(client), statements: new Map() };
  sessions.set(client, session);
  let next = steps.next([]);
  while (!next.done) {
    const { build, returns, runs } = next.value;
    const statement: Prepared = session.statements.get(build) ?? build(session.dialect).prepare();
    session.statements.set(build, statement);
    const results = await Promise.all(runs.map((values) => statement.execute(withoutNul(values))));
    next = steps.next(returns === "rows" ? results : results.map(({ rowCount }) => rowCount));
  }
  return next.value;
}

function dialectOf(client: pg.PoolClient): Dialect {
  // This strength lets other transactions insert rows that refer to the locked one.
  const locked = (query: { for(strength: "no key update"): unknown }) => query.for("no key update");
  return { ...tables, db: drizzle(client), locked } as unknown as Dialect;
}

/** PostgreSQL's text cannot hold this one character, and a batch that did could never be saved. */
function withoutNul(values: object): object {
  const cleaned = (value: unknown) => (typeof value === "string" ? value.replaceAll("\0", "\uFFFD") : value);
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, cleaned(value)]));
}
