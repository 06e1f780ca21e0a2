// How long rankings take among many pets, and what their indexes cost a migration and a save.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { performance } from "node:perf_hooks";
import { Command } from "commander";
import pg from "pg";
import { openPostgresStore } from "../../server/store/postgres/store.ts";
import { openSqliteStore } from "../../server/store/sqlite-store.ts";
import type { BlockingStore, Store } from "../../server/store/store.ts";
import { MAX_RANKED_PETS, RANKINGS } from "../../shared/protocol/rankings.ts";
import { wholeNumber } from "../flags.ts";

const PETS_PER_PLAYER = 20;
const SPECIES = 60;
const QUERIES = 30;
const SAVED_PETS = 1000;
const SAVES = 5;

interface Target {
  store: Store | BlockingStore;
  run(text: string): unknown;
  /** The ranking indexes, with the statement that makes each. */
  indexes: { name: string; sql: string }[];
}

const { pets, postgres } = new Command("bench:rankings")
  .description("Time rankings on a temporary SQLite file, or on PostgreSQL")
  .option("--pets <count>", "how many pets there are", wholeNumber(SAVED_PETS, 10_000_000), 1_000_000)
  .option("--postgres <url>", "a database with no tables, which is left filled")
  .parse()
  .opts<{ pets: number; postgres?: string }>();

const round = (value: number) => Math.round(value * 100) / 100;
/** Scattered, as real ids are. No two numbers give the same one. */
const petId = (number: string) => `'0000000000000000000000-' || (${number} * 2654435761 % 4294967296)`;
const numbers = (count: number) =>
  `with recursive numbers(n) as (select cast(0 as bigint) union all select n + 1 from numbers where n < ${count - 1})`;

console.log(JSON.stringify(await (postgres ? onPostgres(postgres) : onSqlite()), null, 2));

async function onSqlite() {
  const folder = mkdtempSync(join(tmpdir(), "menagerie-rankings-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  const store = openSqliteStore(join(folder, "rankings.db"));
  const { $client } = store.db;
  const indexes = $client.prepare("select name, sql from sqlite_master where name like 'pets_top%'").all();
  return measure({ store, run: (text) => $client.exec(text), indexes: indexes as Target["indexes"] });
}

async function onPostgres(url: string) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    const tables = await client.query("select 1 from pg_tables where schemaname = 'public'");
    if (tables.rowCount) throw new Error("That database has tables. Give the benchmark an empty one.");
    const store = await openPostgresStore(url);
    const listing = "select indexname as name, indexdef as sql from pg_indexes where indexname like 'pets_top%'";
    return await measure({ store, run: (text) => client.query(text), indexes: (await client.query(listing)).rows });
  } finally {
    await client.end();
  }
}

async function measure(target: Target) {
  const { store, run, indexes } = target;
  for (const { name } of indexes) await run(`drop index ${name}`);
  await fill(target);
  const withoutIndexes = await timeSaves(target);
  const buildIndexesMs = round(await timed(() => run(indexes.map(({ sql }) => sql).join(";"))));
  const withIndexes = await timeSaves(target);
  const rankingMs: Record<string, object> = {};
  for (const by of RANKINGS) {
    for (const species of [undefined, by === "kills" ? "species1" : "species0"]) {
      const ask = async () => {
        if ((await store.rankPets({ by, species, limit: MAX_RANKED_PETS })).length === 0) throw new Error("No pets");
      };
      rankingMs[species ? `${by} of one species` : by] = await repeat(QUERIES, ask);
    }
  }
  await store.close();
  return { pets, rankingMs, buildIndexesMs, [`save${SAVED_PETS}PetsMs`]: { withoutIndexes, withIndexes } };
}

/** A third of the species collect, and a third fight. */
async function fill({ run }: Target): Promise<void> {
  await run(`${numbers(Math.ceil(pets / PETS_PER_PLAYER))}
    insert into players (id, name, "nameKey", roles, "createdAt", epoch)
    select 'player' || n, 'Player ' || n, 'player ' || n, '[]', 0, 0 from numbers`);
  await run(`${numbers(pets)}
    insert into pets (id, "ownerId", generation, species, binding, starter, name, level, xp, stats, filter, stance,
      kills, "itemsCollected", wounds, "recoversAt")
    select ${petId("n")}, 'player' || (n / ${PETS_PER_PLAYER}), 1, 'species' || (n % ${SPECIES}), 'item', false,
      'Pet ' || n, 1 + n % 97, 0, '[]', '{}', 'defensive', case when n % 3 = 1 then 1 + n % 9973 else 0 end,
      case when n % 3 = 0 then 1 + n % 99991 else 0 end, 0, 0 from numbers`);
  // As PostgreSQL would by itself, long before it had this many.
  if (postgres) await run("analyze");
}

/** The ranked columns as a routine save writes them: every collector and fighter has scored, and none has levelled. */
function timeSaves({ run }: Target) {
  const saved = `select ${petId(`n * ${Math.floor(pets / SAVED_PETS)} % ${pets}`)} from numbers`;
  return repeat(SAVES, () =>
    run(`${numbers(SAVED_PETS)}
      update pets set xp = xp + 1, level = level, kills = kills + case when kills > 0 then 1 else 0 end,
        "itemsCollected" = "itemsCollected" + case when "itemsCollected" > 0 then 7 else 0 end
      where id in (${saved})`),
  );
}

async function repeat(count: number, work: () => unknown) {
  const times = [];
  for (let turn = 0; turn < count; turn++) times.push(await timed(work));
  times.sort((a, b) => a - b);
  return { median: round(times[count >> 1] ?? 0), slowest: round(times.at(-1) ?? 0) };
}

async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
