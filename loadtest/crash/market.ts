// What both crash tests keep of their bots' dealings, and how they hold the database to it.
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { drizzle } from "drizzle-orm/better-sqlite3";
import { audit } from "../../server/store/audit.ts";
import { Books, Violation } from "../simulation/books.ts";
import { rowsOf } from "../simulation/rows.ts";
import { COIN, EGG, type Market } from "./traders.ts";
import type { Victim } from "./victim.ts";

export const PAIRS = 4;
/** Longer than the most that may be lost, so that a server which saved nothing would be found out. */
export const LONGEST_LIFE_MS = 3000;
export const PATIENCE_MS = 60_000;
const BREEDING = { level: 1, cooldownSeconds: 1, maxTimes: 2 };
export const MARKET_FILES = {
  "config.json": { starterKit: [], limits: { handOversPerMinute: 10_000 } },
  "pet-types/collector/fox.json": {
    backpack: { slots: 2 },
    breeding: { ...BREEDING, items: { Food_Honey: null, [COIN]: 1 } },
  },
};

export function newMarket(target: Victim): Market {
  const costOf = (event: string) => ({ [EGG]: Number(event === "hatched"), [COIN]: Number(event === "parented") });
  return {
    target,
    books: new Books({ counted: [EGG, COIN], starterKit: {}, maxBreedings: BREEDING.maxTimes, costOf }),
    open: true,
    confirmed: [],
    inFlight: 0,
    requests: 0,
    chestMoves: 0,
    totals: { hatches: 0, trades: 0, packings: 0, unpackings: 0, breedings: 0, gifts: 0, deletions: 0 },
  };
}

/** Audits the database as it was left. Given a pet, it returns its name. */
export function inspect(server: Victim, { books, confirmed }: Market, petId = ""): string {
  const db = new Sqlite(server.copyDatabase());
  try {
    const health = db.pragma("integrity_check", { simple: true });
    if (health !== "ok") throw new Violation(`The database is damaged: ${health}`);
    const rows = rowsOf(db);
    books.checkLedgerKept(rows);
    books.check(rows);
    for (const confirmation of confirmed.splice(0)) books.checkConfirmed(confirmation);
    const { faults } = audit(drizzle(db));
    if (faults.length > 0) throw new Violation(faults.join("\n"));
    return String(db.prepare("select name from pets where id = ?").pluck().get(petId));
  } finally {
    db.close();
  }
}

/** Ends the bots' dealings, but not before every kind of operation has succeeded. */
export async function closeMarket(market: Market, trading: Promise<unknown>): Promise<void> {
  const isComplete = () => Object.values(market.totals).every((times) => times > 0);
  await Promise.race([trading, until(isComplete, "Some kind of operation had still not succeeded")]);
  market.open = false;
  await trading;
}

export function reportMarket({ totals }: Market, kills: number, interrupted: number): void {
  console.log(`${kills} kills, with ${interrupted} valuable requests in flight. Nothing was duplicated.`);
  const kept = Object.entries(totals).map(([kind, times]) => `${times} ${kind}`);
  console.log(`Confirmed and kept: ${kept.join(", ")}.`);
}

export async function until(done: () => boolean, complaint = "Not every bot was back"): Promise<void> {
  const deadline = performance.now() + PATIENCE_MS;
  while (!done()) {
    if (performance.now() > deadline) throw new Violation(`${complaint} after ${PATIENCE_MS / 1000} s.`);
    await sleep(10);
  }
}
