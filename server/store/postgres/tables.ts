// PostgreSQL's tables, made from SQLite's so that a stored field is declared once.
import * as pg from "drizzle-orm/pg-core";
import { getTableConfig, type SQLiteColumn, type SQLiteTable } from "drizzle-orm/sqlite-core";
import * as sqlite from "../tables.ts";

interface Builder extends pg.PgColumnBuilderBase {
  primaryKey(): unknown;
  notNull(): unknown;
  unique(): unknown;
  default(value: unknown): unknown;
}

const wholeNumber = pg.customType<{ data: number; driverData: number | string }>({
  dataType: () => "bigint",
  // SQLite keeps a fraction in an integer column, where PostgreSQL would fail the whole batch.
  toDriver: Math.round,
  fromDriver: Number,
});
const counter = () => pg.bigint({ mode: "number" }).generatedByDefaultAsIdentity();

const TYPES: Record<string, () => Builder> = {
  SQLiteText: pg.text,
  SQLiteTextJson: pg.json,
  SQLiteInteger: wholeNumber,
  SQLiteReal: pg.doublePrecision,
  SQLiteBoolean: pg.boolean,
};

function mirrorColumn(column: SQLiteColumn): Builder {
  const type = "autoIncrement" in column && column.autoIncrement ? counter : TYPES[column.columnType];
  if (!type) throw new Error(`${column.name} is a ${column.columnType}, which has no PostgreSQL type yet`);
  const builder: Builder = type();
  if (column.primary) builder.primaryKey();
  if (column.notNull) builder.notNull();
  if (column.isUnique) builder.unique();
  if (column.default !== undefined) builder.default(column.default);
  return builder;
}

const mirrors = new Map<SQLiteTable, pg.PgTable>();

/** A table must be mirrored before those that refer to it. */
function mirror(table: SQLiteTable, extraColumns: Record<string, Builder> = {}): pg.PgTable {
  const { name, columns, indexes, primaryKeys, foreignKeys } = getTableConfig(table);
  const builders = Object.fromEntries(columns.map((column) => [column.name, mirrorColumn(column)]));
  const mirrored = pg.pgTable(name, { ...builders, ...extraColumns }, (own) => [
    ...indexes.map(({ config }) => {
      const whole = (config.unique ? pg.uniqueIndex : pg.index)(config.name).on(...same(own, config));
      return config.where ? whole.where(config.where) : whole;
    }),
    ...primaryKeys.map((key) => pg.primaryKey({ columns: same(own, key) })),
    ...foreignKeys.map((key) => {
      const { foreignTable, foreignColumns, ...from } = key.reference();
      const parent = mirrors.get(foreignTable) ?? {};
      return pg.foreignKey({ columns: same(own, from), foreignColumns: same(parent, { columns: foreignColumns }) });
    }),
  ]);
  mirrors.set(table, mirrored);
  return mirrored;
}

/** The columns of `table` that have the same names. */
function same(table: object, { columns }: { columns: object[] }) {
  return columns.map((column) => Reflect.get(table, Reflect.get(column, "name"))) as [pg.ExtraConfigColumn];
}

export const secrets = mirror(sqlite.secrets);
export const worlds = mirror(sqlite.worlds);
export const players = mirror(sqlite.players);
/** SQLite numbers every table's rows by itself, and pets are listed in that order. */
export const pets = mirror(sqlite.pets, { rowid: counter() });
export const mail = mirror(sqlite.mail);
export const ledger = mirror(sqlite.ledger);
export const receipts = mirror(sqlite.receipts);
export const auditLog = mirror(sqlite.auditLog);
export const signOuts = mirror(sqlite.signOuts);
export const drops = mirror(sqlite.drops);
export const blocks = mirror(sqlite.blocks);
export const chests = mirror(sqlite.chests);
export const traders = mirror(sqlite.traders);
