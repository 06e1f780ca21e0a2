import type { HistoryEntry } from "../../../shared/protocol/details.ts";
import { ok, type Result, refuse } from "../../../shared/protocol/results.ts";
import { t } from "../../content/text.ts";
import { ask, type Outcome } from "../requests/jobs.ts";
import type { Game } from "../system.ts";

export function showHistory(game: Game, petId: string): Outcome<{ history: HistoryEntry[] }> {
  return ask({ op: "petHistory", petId }, (history) => describe(game, petId, history));
}

function describe(game: Game, petId: string, history: HistoryEntry[]): Result<{ history: HistoryEntry[] }> {
  if (history.length === 0) return refuse("unknown_pet", t(game, "refused.neverPet", { id: petId }));
  const lines = history.map(({ at, event, detail, owner, actor }) => {
    const when = new Date(at).toISOString().slice(0, 19).replace("T", " ");
    return `${when} UTC  ${t(game, "listing.history", { event: t(game, `ledger.${event}`) + (detail && ` (${detail})`), actor, owner })}`;
  });
  return ok(lines.join("\n"), { history });
}
