// Who players are.
import { randomBytes } from "node:crypto";
import { eq } from "drizzle-orm";
import type { PlayerSummary } from "../game/records.ts";
import type { Database } from "./database.ts";
import { matches, oncePerDatabase } from "./placeholders.ts";
import type { Identity } from "./store.ts";
import { players, secrets } from "./tables.ts";

const SUMMARY = { id: players.id, name: players.name, roles: players.roles, world: players.world };
const byId = oncePerDatabase((db) => db.select(SUMMARY).from(players).where(matches(players.id)).prepare());

export function secret(db: Database, name: string): string {
  const known = db.select().from(secrets).where(eq(secrets.name, name)).get();
  const fresh = { name, value: randomBytes(32).toString("base64url") };
  return (known ?? db.insert(secrets).values(fresh).returning().get()).value;
}

/** An id comes first, so that nobody can be mistaken for another by taking their id as a name. */
export function findPlayer(db: Database, name: string): PlayerSummary | null {
  return byId(db).get({ id: name }) ?? findByName(db, name) ?? null;
}

export function register(db: Database, { id, name: wanted, roles }: Identity, now: number): PlayerSummary {
  let name = wanted;
  // The numbers grow in ever larger steps, so that a name which thousands have asked for is still found quickly.
  for (let number = 2; (findByName(db, name)?.id ?? id) !== id; number += Math.ceil(number * Math.random() * 0.5)) {
    name = `${wanted}${number}`;
  }
  const known = byId(db).get({ id });
  if (known && name !== wanted) name = known.name;
  const fields = { name, nameKey: keyOf(name), roles };
  return db
    .insert(players)
    .values({ id, ...fields, createdAt: now, epoch: 0 })
    .onConflictDoUpdate({ target: players.id, set: fields })
    .returning(SUMMARY)
    .get();
}

function findByName(db: Database, name: string): PlayerSummary | undefined {
  return db
    .select(SUMMARY)
    .from(players)
    .where(eq(players.nameKey, keyOf(name)))
    .get();
}

function keyOf(name: string): string {
  return name.normalize("NFKC").toLowerCase();
}
