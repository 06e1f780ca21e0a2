import type { HistoryEntry } from "../../../shared/protocol/details.ts";
import { ok, type Result, refuse } from "../../../shared/protocol/results.ts";
import { ask, type Outcome } from "../jobs.ts";

export function showHistory(petId: string): Outcome<{ history: HistoryEntry[] }> {
  return ask({ op: "petHistory", petId }, (history) => describe(petId, history));
}

function describe(petId: string, history: HistoryEntry[]): Result<{ history: HistoryEntry[] }> {
  if (history.length === 0) return refuse("unknown_pet", `There was never a pet "${petId}".`);
  const lines = history.map(({ at, event, detail, owner, actor }) => {
    const when = new Date(at).toISOString().slice(0, 19).replace("T", " ");
    return `${when} UTC  ${event}${detail && ` (${detail})`} by ${actor}; owner ${owner}`;
  });
  return ok(lines.join("\n"), { history });
}
