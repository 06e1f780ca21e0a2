// A pet's variables and cooldowns. Both are on its row, so they go wherever it goes.

import { LIMITS } from "../../content/script/limits.ts";
import type { Action } from "../../content/script/tree.ts";
import { touch } from "../saving/journal.ts";
import { type Scene, ScriptFailure } from "./state.ts";

type Holder = Pick<Scene, "pet" | "script">;

export function variablesOf({ pet, script }: Holder): Record<string, string> {
  return { ...Object.fromEntries(script.variables), ...pet.variables };
}

export function variable({ pet, script }: Holder, name: string): string {
  return (Object.hasOwn(pet.variables, name) ? pet.variables[name] : script.variables.get(name)) ?? "";
}

/** An empty value takes up room only where it has to hide a starting value. */
export function setVariable(scene: Scene, name: string, whole: string): void {
  const { system, owner, pet, script } = scene;
  const value = cut(whole, LIMITS.valueLength.most);
  const isDeclared = script.variables.has(name);
  if (value === "" && !isDeclared) {
    const { [name]: _, ...others } = pet.variables;
    pet.variables = others;
  } else {
    const isNew = !isDeclared && !Object.hasOwn(pet.variables, name);
    if (isNew && Object.keys(variablesOf(scene)).length >= LIMITS.variables.most) {
      throw new ScriptFailure(`A pet can have at most ${LIMITS.variables.most} variables.`);
    }
    pet.variables = { ...pet.variables, [name]: value };
  }
  if (script.showsVariables) touch(system, owner, pet);
  else system.journal.pets.add(pet);
}

/** Never through the middle of a character. */
export function cut(text: string, most: number): string {
  return text.length <= most ? text : text.slice(0, most).replace(/[\ud800-\udbff]$/, "");
}

export function cooldownLeftMs({ system, pet }: Scene, action: Action | undefined): number {
  if (!action?.cooldownSeconds || !Object.hasOwn(pet.cooldowns, action.key)) return 0;
  return Math.max(0, (pet.cooldowns[action.key] ?? 0) - system.now);
}

/** It runs on the wall clock. Those that have ended are forgotten here. */
export function startCooldown({ system, pet }: Scene, action: Action): void {
  const running = Object.entries(pet.cooldowns).filter(([, endsAt]) => endsAt > system.now);
  pet.cooldowns = Object.fromEntries([
    ...running,
    [action.key, Math.round(system.now + action.cooldownSeconds * 1000)],
  ]);
  system.journal.pets.add(pet);
}
