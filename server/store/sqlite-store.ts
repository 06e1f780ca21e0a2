import { type Database, openForWriting } from "./database.ts";
import { watchFile } from "./file-watch.ts";
import { type Dialect, namesOf, Rollback, type Step, type Steps } from "./statements.ts";
import type { BlockingStore } from "./store.ts";
import * as tables from "./tables.ts";
import { TRANSACTIONS, type Transaction, type TransactionName } from "./transactions.ts";

interface Prepared {
  all(values: object): unknown[];
  run(values: object): { changes: number };
}

export interface StoreCall {
  method: TransactionName;
  args: unknown[];
}

export interface SqliteStore extends BlockingStore {
  db: Database;
  /** Throws `DatabaseLost` if the file has gone. Every call does this too. */
  checkFile(): void;
  /** Answers these in order, with one wait for the disk. If one throws, none has changed anything. */
  together(calls: readonly StoreCall[]): unknown[];
}

/** Every call blocks until it is on disk, so a server runs this in a thread of its own. */
export function openSqliteStore(file: string, clock: () => number = Date.now): SqliteStore {
  const opened = openForWriting(file);
  const { db } = opened;
  const run = sqliteRunner(db);
  const atomically = db.$client.transaction(run);
  voidAllLeases(db);
  const watch = file === ":memory:" ? undefined : watchFile(db.$client, file);
  const checkFile = () => {
    const lost = watch?.look();
    if (lost) throw lost;
  };
  const close = () => {
    if (!db.$client.open) return;
    // Closing would otherwise write to a file that has just been overwritten.
    watch?.look();
    opened.close();
    watch?.close();
  };

  const answer = ({ method, args }: StoreCall) => {
    const { kind, steps }: Transaction = TRANSACTIONS[method];
    try {
      return (kind === "read" ? run : atomically.immediate)(steps(clock(), ...args));
    } catch (error) {
      if (error instanceof Rollback) return error.answer;
      throw error;
    }
  };
  // Inside it, each call's own transaction is a savepoint.
  const answerInOne = db.$client.transaction((calls: readonly StoreCall[]) => calls.map(answer));
  const together = (calls: readonly StoreCall[]) => {
    const writes = calls.filter(({ method }) => TRANSACTIONS[method].kind !== "read").length;
    checkFile();
    const answers = writes > 0 && calls.length > 1 ? answerInOne.immediate(calls) : calls.map(answer);
    // A commit into a file that went meanwhile must not be confirmed.
    if (writes > 0) checkFile();
    return answers;
  };

  const methods = namesOf(TRANSACTIONS).map((method) => [
    method,
    (...args: unknown[]) => together([{ method, args }])[0],
  ]);
  return { ...(Object.fromEntries(methods) as BlockingStore), db, checkFile, together, close };
}

export function sqliteRunner(db: Database): <T>(steps: Steps<T>) => T {
  // There is one writer at a time, so no row needs a lock.
  const dialect: Dialect = { ...tables, db, locked: (query) => query };
  const statements = new Map<Step["build"], Prepared>();
  const answer = ({ build, returns, runs }: Step) => {
    const statement = statements.get(build) ?? (build(dialect).prepare() as Prepared);
    statements.set(build, statement);
    return runs.map((values) => (returns === "rows" ? statement.all(values) : statement.run(values).changes));
  };
  return (steps) => {
    let next = steps.next([]);
    while (!next.done) next = steps.next(answer(next.value));
    return next.value;
  };
}

/** For a server that has the database to itself: whoever held a lease before is gone. */
export function voidAllLeases(db: Database): void {
  db.update(tables.worlds).set({ leasedUntil: 0 }).run();
}
