import { and, desc, lt, sql } from "drizzle-orm";
import { MAX_RECEIPTS, type Receipt } from "../pets/saving/records.ts";
import { change, matches, query, type Steps } from "./statements.ts";

const newestReceipts = query(({ db, receipts }) =>
  db.select().from(receipts).where(matches(receipts.playerId)).orderBy(desc(receipts.id)).limit(MAX_RECEIPTS),
);
const deleteReceipts = change(({ db, receipts }) =>
  db.delete(receipts).where(and(matches(receipts.playerId), lt(receipts.id, sql.placeholder("before")))),
);

/** Older ones are deleted here. */
export function* recentReceipts(playerId: string): Steps<Receipt[]> {
  const rows = yield* newestReceipts.all({ playerId });
  const oldest = rows[MAX_RECEIPTS - 1];
  if (oldest) yield* deleteReceipts.once({ playerId, before: oldest.id });
  return rows
    .reverse()
    .map(({ requestId, result, fingerprint }) => ({ requestId, result, fingerprint: fingerprint ?? undefined }));
}
