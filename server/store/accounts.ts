// Who players are.
import { randomBytes } from "node:crypto";
import { eq } from "drizzle-orm";
import type { Ban } from "../../shared/protocol/operations.ts";
import type { PlayerSummary } from "../game/records.ts";
import type { Database } from "./database.ts";
import { matches, oncePerDatabase } from "./placeholders.ts";
import type { Identity } from "./store.ts";
import { players, secrets } from "./tables.ts";

const ACCOUNT = {
  id: players.id,
  name: players.name,
  roles: players.roles,
  grantedRoles: players.grantedRoles,
  ban: players.ban,
  world: players.world,
};
type Account = Pick<typeof players.$inferSelect, keyof typeof ACCOUNT>;

const byId = oncePerDatabase((db) => db.select(ACCOUNT).from(players).where(matches(players.id)).prepare());

export function secret(db: Database, name: string): string {
  const known = db.select().from(secrets).where(eq(secrets.name, name)).get();
  const fresh = { name, value: randomBytes(32).toString("base64url") };
  return (known ?? db.insert(secrets).values(fresh).returning().get()).value;
}

/** An id comes first, so that nobody can be mistaken for another by taking their id as a name. */
export function findPlayer(db: Database, name: string): PlayerSummary | null {
  const account = byId(db).get({ id: name }) ?? findByName(db, name);
  return account ? summaryOf(account) : null;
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
  const account = db
    .insert(players)
    .values({ id, ...fields, createdAt: now, epoch: 0 })
    .onConflictDoUpdate({ target: players.id, set: fields })
    .returning(ACCOUNT)
    .get();
  return summaryOf(account);
}

export function summaryOf({ id, name, roles, grantedRoles, world }: Account): PlayerSummary {
  return { id, name, roles: [...new Set([...roles, ...grantedRoles])], world };
}

export function banInForce(ban: Ban | null, now: number): Ban | null {
  return ban && (ban.until === null || ban.until > now) ? ban : null;
}

export function findBan(db: Database, id: string, now: number): Ban | null {
  return banInForce(byId(db).get({ id })?.ban ?? null, now);
}

export function setBan(db: Database, id: string, ban: Ban | null, now: number): boolean {
  if (!ban && !findBan(db, id, now)) return false;
  return db.update(players).set({ ban }).where(eq(players.id, id)).run().changes > 0;
}

export function setRole(db: Database, id: string, role: string, granted: boolean): boolean {
  const before = byId(db).get({ id })?.grantedRoles;
  if (!before || before.includes(role) === granted) return false;
  const grantedRoles = granted ? [...before, role] : before.filter((each) => each !== role);
  db.update(players).set({ grantedRoles }).where(eq(players.id, id)).run();
  return true;
}

function findByName(db: Database, name: string): Account | undefined {
  return db
    .select(ACCOUNT)
    .from(players)
    .where(eq(players.nameKey, keyOf(name)))
    .get();
}

export function keyOf(name: string): string {
  return name.normalize("NFKC").toLowerCase();
}
