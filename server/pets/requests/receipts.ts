// The answers that a player's jobs gave, by request id, so that a retry gets the same one.
import { MAX_RECEIPTS, OTHERS_MARK, type Receipt, STEP_MARK } from "../saving/records.ts";

/**
 * Each kind has its own bound, oldest first. With one bound for all, a player could push out the receipt of a shop's
 * order with requests of their own, and have its retry pay them again.
 */
export type PlayerReceipts = Readonly<Record<"ordinary" | "valuable" | "others", Map<string, Receipt>>>;

export function loadReceipts(saved: readonly Receipt[]): PlayerReceipts {
  const receipts = { ordinary: new Map(), valuable: new Map(), others: new Map() };
  for (const receipt of saved) keepReceipt(receipts, receipt, true);
  return receipts;
}

export function findReceipt({ ordinary, valuable, others }: PlayerReceipts, requestId?: string): Receipt | undefined {
  return requestId === undefined
    ? undefined
    : (ordinary.get(requestId) ?? valuable.get(requestId) ?? others.get(requestId));
}

export function keepReceipt(receipts: PlayerReceipts, receipt: Receipt, isSaved: boolean): void {
  const { requestId, fingerprint } = receipt;
  const isOthers = requestId.startsWith(OTHERS_MARK) && !fingerprint?.startsWith(STEP_MARK);
  const kept = receipts[isOthers ? "others" : isSaved ? "valuable" : "ordinary"];
  kept.set(requestId, receipt);
  const [oldest = ""] = kept.keys();
  if (kept.size > MAX_RECEIPTS) kept.delete(oldest);
}
