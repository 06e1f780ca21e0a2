// Who players are.
import { randomBytes } from "node:crypto";
import { and, isNull, or } from "drizzle-orm";
import type { Ban } from "../../shared/protocol/operation-results.ts";
import { MAX_NAME_LENGTH } from "../../shared/protocol/text.ts";
import type { PlayerSummary } from "../pets/saving/records.ts";
import { change, matches, placeholders, query, type Steps, type Tables } from "./statements.ts";
import type { Identity } from "./store.ts";

function accountColumns({ id, signsInAs, name, roles, grantedRoles, ban, world }: Tables["players"]) {
  return { id, signsInAs, name, roles, grantedRoles, ban, world };
}
type Account = Pick<Tables["players"]["$inferSelect"], keyof ReturnType<typeof accountColumns>>;

const secretNamed = query(({ db, secrets }) => db.select().from(secrets).where(matches(secrets.name)));
const addSecret = change(({ db, secrets }) => db.insert(secrets).values(placeholders(secrets, ["name", "value"])));

const accountBy = (column: "id" | "signsInAs" | "nameKey") =>
  query(({ db, players }) => db.select(accountColumns(players)).from(players).where(matches(players[column])));
const [byId, bySignIn, byName] = [accountBy("id"), accountBy("signsInAs"), accountBy("nameKey")];
const handOverGuest = change(({ db, players }) =>
  db
    .update(players)
    .set(placeholders(players, ["signsInAs"]))
    .where(and(matches(players.id), or(isNull(players.signsInAs), matches(players.signsInAs, "id")))),
);
const putAccount = query(({ db, players }) => {
  const fields = placeholders(players, ["name", "nameKey", "roles"]);
  return db
    .insert(players)
    .values({ ...placeholders(players, ["id", "signsInAs", "createdAt"]), ...fields, epoch: 0 })
    .onConflictDoUpdate({ target: players.id, set: fields })
    .returning(accountColumns(players));
});
const setting = (column: "ban" | "grantedRoles") =>
  change(({ db, players }) =>
    db
      .update(players)
      .set(placeholders(players, [column]))
      .where(matches(players.id)),
  );
const [writeBan, writeRoles] = [setting("ban"), setting("grantedRoles")];

export function* secret(name: string): Steps<string> {
  const known = yield* secretNamed.first({ name });
  if (known) return known.value;
  const value = randomBytes(32).toString("base64url");
  yield* addSecret.once({ name, value });
  return value;
}

/** An id comes first, so that nobody can be mistaken for another by taking their id as a name. */
export function* findPlayer(name: string): Steps<PlayerSummary | null> {
  const account = (yield* accountOf(name)) ?? (yield* byName.first({ nameKey: keyOf(name) }));
  return account ? summaryOf(account) : null;
}

/** By the player's id, or by that of the account which took them over. */
function* accountOf(id: string): Steps<Account | undefined> {
  return (yield* byId.first({ id })) ?? (yield* bySignIn.first({ signsInAs: id }));
}

export function* findSignIn(id: string): Steps<string | null> {
  const account = yield* accountOf(id);
  return account && (account.signsInAs ?? account.id) === id ? account.id : null;
}

/**
 * The player keeps their id, so nothing that names them has to move, in the database or in a running world. If the
 * account's first join comes at the same moment, `signsInAs` being unique has one of the two run again.
 */
export function* upgradeGuest(
  guestId: string,
  account: Identity,
  now: number,
): Steps<PlayerSummary | "account_in_use" | "no_guest"> {
  const own = yield* findSignIn(account.id);
  if (own !== null && own !== guestId) return "account_in_use";
  const handed = yield* handOverGuest.once({ id: guestId, signsInAs: account.id });
  if (handed === 0 && (yield* findSignIn(account.id)) !== guestId) return "no_guest";
  return yield* register(account, now);
}

export function* register(
  { id: signsInAs, name: offered, roles, onlyIfNew }: Identity,
  now: number,
): Steps<PlayerSummary> {
  const known = yield* accountOf(signsInAs);
  if (known && onlyIfNew) return summaryOf(known);
  const id = known?.id ?? signsInAs;
  const wanted = offered ?? known?.name ?? "Player";
  let name = wanted;
  // The numbers grow in ever larger steps, so that a name which thousands have asked for is still found quickly.
  for (let number = 2; yield* isAnothers(name, id); number += Math.ceil(number * Math.random() * 0.5)) {
    name = numbered(wanted, number);
  }
  if (name !== wanted) name = known?.name ?? name;
  const account = yield* putAccount.first({ id, signsInAs, name, nameKey: keyOf(name), roles, createdAt: now });
  return summaryOf(account as Account);
}

function* isAnothers(name: string, id: string): Steps<boolean> {
  return ((yield* byName.first({ nameKey: keyOf(name) }))?.id ?? id) !== id;
}

export function summaryOf({ id, signsInAs, name, roles, grantedRoles, world }: Account): PlayerSummary {
  const takenOver = signsInAs !== null && signsInAs !== id && { account: signsInAs };
  return { id, name, roles: [...new Set([...roles, ...grantedRoles])], world, ...takenOver };
}

export function banInForce(ban: Ban | null, now: number): Ban | null {
  return ban && (ban.until === null || ban.until > now) ? ban : null;
}

export function* findBan(id: string, now: number): Steps<Ban | null> {
  return banInForce((yield* byId.first({ id }))?.ban ?? null, now);
}

export function* setBan(id: string, ban: Ban | null, now: number): Steps<boolean> {
  if (!ban && !(yield* findBan(id, now))) return false;
  return (yield* writeBan.once({ id, ban })) > 0;
}

export function* setRole(id: string, role: string, granted: boolean): Steps<boolean> {
  const before = (yield* byId.first({ id }))?.grantedRoles;
  if (!before || before.includes(role) === granted) return false;
  yield* writeRoles.once({ id, grantedRoles: granted ? [...before, role] : before.filter((each) => each !== role) });
  return true;
}

export function keyOf(name: string): string {
  return name.normalize("NFKC").toLowerCase();
}

/** The name gives way to the number, by whole characters. */
function numbered(name: string, number: number): string {
  return name.slice(0, MAX_NAME_LENGTH - `${number}`.length).replace(/\p{Cs}$/u, "") + number;
}
