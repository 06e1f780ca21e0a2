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

const MIGRATIONS = { migrationsFolder: join(PACKAGE_ROOT, "drizzle/postgres") };
/** The keys of our advisory locks. Any numbers would do, as long as every process uses the same. */
export const LOCKS = { migrating: 0x6d656e60, alone: 0x6d656e61 };

interface Prepared {
  execute(values: object): Promise<unknown[] & { rowCount: number }>;
}

export function connect(url: string): pg.Pool {
  if (!/^postgres(ql)?:\/\//.test(url)) throw new StartupError("A database URL starts with postgres://.");
  const pool = new pg.Pool({
    connectionString: url,
    application_name: "menagerie",
    max: 8,
    pipeline: true,
    keepAlive: true,
    connectionTimeoutMillis: 5000,
    // A process that is paused in a transaction would otherwise keep its worlds' rows locked, and nobody could take over.
    idle_in_transaction_session_timeout: 5000,
  });
  // Without a listener, a connection that breaks would end the process. Whatever was using it is told anyway.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  return pool;
}

/** It refuses a database that is from a newer version. One from an older version is migrated, or else refused too. */
export async function checkFormat(pool: pg.Pool, outdated: "migrate" | "refuse"): Promise<void> {
  let client: pg.PoolClient | undefined;
  try {
    client = await pool.connect();
    await checkEncoding(client);
    // Processes that start together take turns. The lock ends with the connection.
    await client.query("select pg_advisory_lock($1)", [LOCKS.migrating]);
    const version = await versionOf(client);
    const newest = Math.max(...readMigrationFiles(MIGRATIONS).map(({ folderMillis }) => folderMillis));
    if (version > newest) throw new Error("it was written by a newer version of Menagerie");
    if (version === newest) return;
    if (outdated === "refuse")
      throw new Error("it is empty or of an older format. Start the server once to migrate it");
    await migrate(drizzle(client), MIGRATIONS);
  } catch (error) {
    throw new StartupError(`Cannot use the PostgreSQL database: ${causeOf(error).message}.`);
  } finally {
    client?.release(true);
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
