// Why a script did what it did: for an operator watching a live pet, and for `menagerie try`.
import { ok, type Result, refuse } from "../../../shared/protocol/results.ts";
import type { Game, Owner } from "../game.ts";
import { tickAfter } from "../world/world.ts";
import { variablesOf } from "./memory.ts";
import type { TraceEntry } from "./state.ts";

/** A trace keeps the latest entries, and ends by itself once nobody reads it. */
export const TRACE_ENTRIES = 500;
export const TRACE_SECONDS = 600;

export interface TraceReport {
  entries: TraceEntry[];
  variables: Record<string, string>;
  /** By action: the seconds left. */
  cooldowns: Record<string, number>;
  failure?: string;
}

export function addToTrace(game: Game, petId: string, action: string, entry: Omit<TraceEntry, "tick" | "action">) {
  const entries = game.scripts.traces.get(petId)?.entries;
  if (entries && entries.push({ tick: game.tick, action, ...entry }) > TRACE_ENTRIES) entries.shift();
}

export function expireTraces({ scripts: { traces }, tick }: Game): void {
  for (const [petId, { endsAtTick }] of traces) if (tick >= endsAtTick) traces.delete(petId);
}

/** Starts a trace or goes on with it, and gives what has happened since it was last read. */
export function readTrace(game: Game, owner: Owner, petId: string, stop = false): Result<TraceReport> {
  const { traces, failed } = game.scripts;
  const pet = owner.pets.get(petId);
  if (!pet) return refuse("not_owned", `${owner.player.name} does not have that pet with them.`);
  const script = game.content.species.get(pet.species)?.script;
  if (!script) return refuse("wrong_kind", `${pet.species} has no script.`);
  const running = traces.get(petId);
  if (stop) traces.delete(petId);
  else traces.set(petId, { entries: [], endsAtTick: tickAfter(game, TRACE_SECONDS) });

  const cooling = Object.entries(pet.cooldowns).filter(([, endsAt]) => endsAt > game.now);
  const failure = failed.get(petId);
  const report = {
    entries: running?.entries ?? [],
    variables: variablesOf({ pet, script }),
    cooldowns: Object.fromEntries(cooling.map(([key, endsAt]) => [key, Math.ceil((endsAt - game.now) / 1000)])),
    ...(failure && { failure }),
  };
  const heading = stop ? "No longer tracing" : running ? "Still tracing" : "Now tracing";
  const hint = stop ? "" : " Repeat this command to see what it does next.";
  const lines = [`${heading} ${pet.name} (${petId}).${hint}`, ...report.entries.map(formatEntry), ...formatState(report)];
  return ok(lines.join("\n"), report);
}

export function outcomeOf({ step, passed }: Pick<TraceEntry, "step" | "passed">): string {
  if (step === "requirement") return passed ? "passed" : "failed";
  if (step === "exp") return passed ? "earned" : "not earned";
  if (step === "reward" || step === "else") return `${step === "else" ? "else " : ""}${passed ? "fired" : "missed"}`;
  return step === "failed" ? "ERROR" : step;
}

export function formatEntry(entry: TraceEntry): string {
  const { action, step, text, detail } = entry;
  if (step === "event") return `${text}${detail ? ` ${detail}` : ""} (tick ${entry.tick})`;
  if (step === "did") return `      ${text}${detail ? `: ${detail}` : ""}`;
  return `  ${action || "exp"}: ${outcomeOf(entry)}  ${text}${detail ? `  (${detail})` : ""}`;
}

export function formatState({ variables, cooldowns, failure }: Omit<TraceReport, "entries">): string[] {
  const values = Object.entries(variables).map(([name, value]) => `  ${name} = ${value}`);
  const waits = Object.entries(cooldowns).map(([action, seconds]) => `  ${action}: ${seconds} s left`);
  return [
    ...(values.length > 0 ? ["Variables:", ...values] : []),
    ...(waits.length > 0 ? ["Cooldowns:", ...waits] : []),
    ...(failure ? [`Its script is switched off: ${failure}`] : []),
  ];
}
