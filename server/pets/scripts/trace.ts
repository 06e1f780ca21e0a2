// Why a script did what it did: for an operator watching a live pet, and for `menagerie try`.
import { ok, type Result, refuse } from "../../../shared/protocol/results.ts";
import type { TraceEntry, TraceReport } from "../../../shared/protocol/trace.ts";
import { tickAfter } from "../../../shared/rules/clock.ts";
import type { Script } from "../../content/script/tree.ts";
import type { Owner } from "../owner.ts";
import type { Pet } from "../saving/records.ts";
import type { PetSystem } from "../system.ts";
import { variablesOf } from "./memory.ts";

/** A trace keeps the latest entries, and ends by itself once nobody reads it. */
const TRACE_ENTRIES = 500;
const TRACE_SECONDS = 600;

export function addToTrace(
  system: PetSystem,
  petId: string,
  action: string,
  entry: Omit<TraceEntry, "tick" | "action">,
) {
  const entries = system.scripts.traces.get(petId)?.entries;
  if (entries && entries.push({ tick: system.tick, action, ...entry }) > TRACE_ENTRIES) entries.shift();
}

export function expireTraces({ scripts: { traces }, tick }: PetSystem): void {
  for (const [petId, { endsAtTick }] of traces) if (tick >= endsAtTick) traces.delete(petId);
}

/** Starts a trace or goes on with it, and gives what has happened since it was last taken. */
export function takeTrace(system: PetSystem, petId: string): TraceEntry[] {
  const entries = system.scripts.traces.get(petId)?.entries ?? [];
  system.scripts.traces.set(petId, { entries: [], endsAtTick: tickAfter(system, TRACE_SECONDS) });
  return entries;
}

export function stateOf({ now, scripts }: PetSystem, pet: Pet, script: Script): Omit<TraceReport, "entries"> {
  const cooling = Object.entries(pet.cooldowns).filter(([, endsAt]) => endsAt > now);
  const nameOf = (key: string) => script.actions.get(key)?.name ?? key;
  const failure = scripts.failed.get(pet.id);
  return {
    variables: variablesOf({ pet, script }),
    cooldowns: Object.fromEntries(cooling.map(([key, endsAt]) => [nameOf(key), Math.ceil((endsAt - now) / 1000)])),
    ...(failure && { failure }),
  };
}

export function readTrace(system: PetSystem, owner: Owner, petId: string, stop = false): Result<TraceReport> {
  const pet = owner.pets.get(petId);
  if (!pet) return refuse("not_owned", `${owner.name} does not have that pet with them.`);
  const script = system.content.species.get(pet.species)?.script;
  if (!script) return refuse("wrong_kind", `${pet.species} has no script.`);
  const running = system.scripts.traces.has(petId);
  const report = { entries: takeTrace(system, petId), ...stateOf(system, pet, script) };
  if (stop) system.scripts.traces.delete(petId);
  const heading = stop ? "No longer tracing" : running ? "Still tracing" : "Now tracing";
  const hint = stop ? "" : " Repeat this command to see what it does next.";
  const lines = [
    `${heading} ${pet.name} (${petId}).${hint}`,
    ...report.entries.map(formatEntry),
    ...formatState(report),
  ];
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
