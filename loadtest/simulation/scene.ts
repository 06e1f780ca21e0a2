// What every part of one run shares.
import { pick, type Random } from "../../shared/rules/random.ts";
import type { Auditor } from "./auditor.ts";
import type { Clock } from "./clock.ts";
import type { Fault, FaultRates } from "./faults.ts";

export interface Scene {
  readonly random: Random;
  readonly clock: Clock;
  readonly auditor: Auditor;
  readonly worlds: readonly string[];
  /** Undefined once the faults are over. */
  rates: FaultRates | undefined;
  /** How often each fault struck and each request succeeded: the proof that a run did something. */
  readonly tally: Map<string, number>;
  /** Adds a line to the run's trace. */
  note(text: string): void;
}

export function count({ tally }: Scene, what: string, times = 1): void {
  tally.set(what, (tally.get(what) ?? 0) + times);
}

/** For a fault that comes at a rate, `seconds` is how long it has had to strike. */
export function strikes(scene: Scene, fault: Fault, seconds = 1): boolean {
  if (!scene.rates || scene.random() >= scene.rates[fault] * seconds) return false;
  count(scene, fault);
  scene.note(`fault: ${fault}`);
  return true;
}

export function oneOf<T>({ random }: Pick<Scene, "random">, choices: readonly T[]): T {
  const choice = pick(random, choices);
  if (choice === undefined) throw new Error("There is nothing to choose from.");
  return choice;
}
