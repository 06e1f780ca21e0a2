// The store's rules are written once, for both databases. A transaction is a generator that yields statements: SQLite
// runs it to its end without a pause, and PostgreSQL awaits each step.
import { type Column, eq, getTableColumns, type SQL, sql, type Table } from "drizzle-orm";
import type { BetterSQLite3Database } from "drizzle-orm/better-sqlite3";
import type * as tables from "./tables.ts";

export type Tables = typeof tables;

/** Typed as SQLite's. PostgreSQL's builders have the same methods, and the store's contract tests run on both. */
export type Dialect = Tables & {
  db: BetterSQLite3Database;
  /** Keeps other writers off the selected rows until the transaction ends. */
  locked<Query>(query: Query): Query;
};

type Values = Record<string, unknown>;
type Build<Prepared = unknown> = (dialect: Dialect) => { prepare(): Prepared };

export interface Step {
  /** Building a query costs several times as much as running it, so each database builds this once. */
  build: Build;
  returns: "rows" | "count";
  /** It is run once for each of these. PostgreSQL is sent them all without a wait in between. */
  runs: Values[];
}

/** Each step is answered with one result for each of its runs. */
export type Steps<T> = Generator<Step, T, unknown[]>;

/** Thrown to undo a transaction, which then answers `answer`. */
export class Rollback extends Error {
  readonly answer: unknown;

  constructor(answer: unknown) {
    super("Rolled back");
    this.answer = answer;
  }
}

export function query<Row>(build: Build<{ all(): Row[] }>) {
  function* all(values: object = {}): Steps<Row[]> {
    return (yield { build, returns: "rows", runs: [values as Values] })[0] as Row[];
  }
  function* first(values: object = {}): Steps<Row | undefined> {
    return (yield* all(values))[0];
  }
  /** The rows of each run. */
  function* each(runs: object[]): Steps<Row[][]> {
    return runs.length === 0 ? [] : ((yield { build, returns: "rows", runs: runs as Values[] }) as Row[][]);
  }
  return { all, first, each };
}

/** Its runs answer with the number of rows that they changed. */
export function change(build: Build) {
  function* each(runs: object[]): Steps<number[]> {
    return runs.length === 0 ? [] : ((yield { build, returns: "count", runs: runs as Values[] }) as number[]);
  }
  function* once(values: object = {}): Steps<number> {
    return (yield* each([values]))[0] ?? 0;
  }
  return { each, once };
}

/** Each column set from the value of the same name, encoded as that column stores it. */
export function placeholders<T extends Table, K extends keyof T["_"]["columns"] & string>(
  table: T,
  names: readonly K[],
): Record<K, SQL> {
  const columns = getTableColumns(table);
  const placeholder = (name: K) => {
    const mapToDriverValue = (value: unknown) => (value === null ? null : columns[name]?.mapToDriverValue(value));
    return sql`${sql.param(sql.placeholder(name), { mapToDriverValue })}`;
  };
  return Object.fromEntries(names.map((name) => [name, placeholder(name)])) as Record<K, SQL>;
}

/** Those that both databases have: `rowid` is a column only in PostgreSQL. */
export function sharedColumns<T extends Table>(table: T): T["_"]["columns"] {
  const { rowid: _, ...columns } = getTableColumns<Table>(table);
  return columns;
}

export function namesOf<T extends object>(columns: T): (keyof T & string)[] {
  return Object.keys(columns) as (keyof T & string)[];
}

/** The column equals the value called `name`. */
export function matches(column: Column, name = column.name): SQL {
  return eq(column, sql.placeholder(name));
}

/** The text is like the value called `name`, which `containing` makes. */
export function contains(text: Column | SQL, name = "pattern"): SQL {
  return sql`${text} like ${sql.placeholder(name)} escape '!'`;
}

export function containing(part: string): string {
  return `%${part.replace(/[!%_]/g, "!$&")}%`;
}

/** The databases may fold only A to Z, so other scripts are looked for in each of the usual letter cases. */
const CASES: Record<string, (text: string) => string> = {
  asTyped: (text) => text,
  inLower: (text) => text.toLowerCase(),
  inUpper: (text) => text.toUpperCase(),
  asName: (text) => text.toLowerCase().replace(/(?<=^|\s)./gu, (initial) => initial.toUpperCase()),
};

/** The text contains the words that `wordPatterns` was given, in any letter case. */
export function hasWords(text: Column | SQL): SQL {
  const tests = Object.keys(CASES).map((name) => sql`lower(${text}) like lower(${sql.placeholder(name)}) escape '!'`);
  return sql`(${sql.join(tests, sql` or `)})`;
}

export function wordPatterns(words: string): Values {
  return Object.fromEntries(Object.entries(CASES).map(([name, spell]) => [name, containing(spell(words))]));
}
