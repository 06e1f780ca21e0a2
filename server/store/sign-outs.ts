// Operators' sessions that were ended before their time. Each is kept until it would have run out.
import { lt, sql } from "drizzle-orm";
import { change, matches, placeholders, query, type Steps } from "./statements.ts";

const signOutOf = query(({ db, signOuts }) => db.select().from(signOuts).where(matches(signOuts.session)));
const addSignOut = change(({ db, signOuts }) =>
  db
    .insert(signOuts)
    .values(placeholders(signOuts, ["session", "expiresAt"]))
    .onConflictDoNothing(),
);
const forgetOld = change(({ db, signOuts }) =>
  db.delete(signOuts).where(lt(signOuts.expiresAt, sql.placeholder("before"))),
);

/** A process whose clock is behind the database's still takes a session for that much longer. */
const CLOCK_SLACK_MS = 86_400_000;

export function* signOut(session: string, expiresAt: number, now: number): Steps<void> {
  yield* forgetOld.once({ before: now - CLOCK_SLACK_MS });
  yield* addSignOut.once({ session, expiresAt });
}

export function* isSignedOut(session: string): Steps<boolean> {
  return (yield* signOutOf.first({ session })) !== undefined;
}
