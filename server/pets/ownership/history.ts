import type { HistoryEntry } from "../../../shared/protocol/details.ts";
import { ok, type Result, refuse } from "../../../shared/protocol/results.ts";
import type { Reader } from "../../content/text.ts";
import { t } from "../../content/text.ts";
import { ask, type Outcome } from "../requests/jobs.ts";

export function showHistory(reader: Reader, petId: string): Outcome<{ history: HistoryEntry[] }> {
  return ask({ op: "petHistory", petId }, (history) => describe(reader, petId, history));
}

function describe(reader: Reader, petId: string, history: HistoryEntry[]): Result<{ history: HistoryEntry[] }> {
  if (history.length === 0) return refuse("unknown_pet", t(reader, "refused.neverPet", { id: petId }));
  const lines = history.map(({ at, event, detail, owner, actor }) => {
    const when = new Date(at).toISOString().slice(0, 19).replace("T", " ");
    return `${when} UTC  ${t(reader, "listing.history", { event: t(reader, `ledger.${event}`) + (detail && ` (${detail})`), actor, owner })}`;
  });
  return ok(lines.join("\n"), { history });
}
