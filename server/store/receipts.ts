import { and, desc, like, lt, not, type SQL, sql } from "drizzle-orm";
import { MAX_RECEIPTS, OTHERS_MARK, type Receipt, STEP_MARK } from "../pets/saving/records.ts";
import { change, matches, query, type Steps, type Tables } from "./statements.ts";

function isOthers({ requestId, fingerprint }: Tables["receipts"]): SQL {
  return sql`(${like(requestId, `${OTHERS_MARK}%`)} and coalesce(${fingerprint}, '') not like ${`${STEP_MARK}%`})`;
}

/** A player's own receipts and those of others' requests are bounded apart, as they are in the game. */
const KINDS = [false, true].map((others) => {
  const ofKind = (receipts: Tables["receipts"]) =>
    and(matches(receipts.playerId), others ? isOthers(receipts) : not(isOthers(receipts)));
  return {
    newest: query(({ db, receipts }) =>
      db.select().from(receipts).where(ofKind(receipts)).orderBy(desc(receipts.id)).limit(MAX_RECEIPTS),
    ),
    deleteOlder: change(({ db, receipts }) =>
      db.delete(receipts).where(and(ofKind(receipts), lt(receipts.id, sql.placeholder("before")))),
    ),
  };
});

/** Older ones are deleted here. */
export function* recentReceipts(playerId: string): Steps<Receipt[]> {
  const recent: Receipt[] = [];
  for (const { newest, deleteOlder } of KINDS) {
    const rows = yield* newest.all({ playerId });
    const oldest = rows[MAX_RECEIPTS - 1];
    if (oldest) yield* deleteOlder.once({ playerId, before: oldest.id });
    for (const { requestId, result, fingerprint } of rows.reverse()) {
      recent.push({ requestId, result, fingerprint: fingerprint ?? undefined });
    }
  }
  return recent;
}
