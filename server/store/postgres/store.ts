// The store on PostgreSQL, which many processes share. Transactions are READ COMMITTED: each locks the row whose lease
// it relies on, and every other write is conditional.
import type pg from "pg";
import { Rollback } from "../statements.ts";
import { type Store, storeOver } from "../store.ts";
import { TRANSACTIONS, type Transaction } from "../transactions.ts";
import { BEGIN, causeOf, LOCKS, openPool, runSteps } from "./database.ts";

const DEADLOCK = "40P01";
const UNIQUE_VIOLATION = "23505";
const MAX_ATTEMPTS = 5;
/** After this a transaction's connection is closed, so that a database which has gone silent is a failure. */
const DEADLINE_MS = 10_000;

/** Tests pass a `clock`. Without one, the time is the database's. */
export async function openPostgresStore(url: string, clock?: () => number): Promise<Store> {
  const pool = await openPool(url, "migrate");

  return storeOver(async (method, args) => {
    if (method === "close") return pool.end();
    for (let attempt = 1; ; attempt++) {
      try {
        return await transact(pool, TRANSACTIONS[method] as Transaction, args, clock);
      } catch (error) {
        if (error instanceof Rollback) return error.answer;
        // Both mean that another transaction got there first. This one has been undone, and will now see the other's rows.
        const { code, message } = causeOf(error);
        if ((code !== DEADLOCK && code !== UNIQUE_VIOLATION) || attempt === MAX_ATTEMPTS) throw new Error(message);
      }
    }
  });
}

async function transact(pool: pg.Pool, { kind, steps }: Transaction, args: unknown[], clock?: () => number) {
  const client = await pool.connect();
  const deadline = setTimeout(() => client.connection.stream.destroy(new Error("no answer in time")), DEADLINE_MS);
  let broken = false;
  try {
    const [, , time] = await Promise.all([
      client.query(BEGIN),
      kind === "alone" && client.query("select pg_advisory_xact_lock($1)", [LOCKS.alone]),
      client.query("select floor(extract(epoch from clock_timestamp()) * 1000) as now"),
    ]);
    const answer = await runSteps(client, steps(clock?.() ?? Number(time.rows[0].now), ...args));
    await client.query("commit");
    return answer;
  } catch (error) {
    await client.query("rollback").catch(() => {
      broken = true;
    });
    throw error;
  } finally {
    clearTimeout(deadline);
    client.release(broken);
  }
}
