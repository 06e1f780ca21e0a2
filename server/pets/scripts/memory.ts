// A pet's variables and cooldowns. Both are on its row, so they go wherever it goes. A player can have cooldowns too.

import { LIMITS } from "../../content/script/limits.ts";
import type { Action } from "../../content/script/tree.ts";
import type { Owner } from "../owner.ts";
import { touch } from "../saving/journal.ts";
import type { Pet } from "../saving/records.ts";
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

/** In ms since 1970. One that is per player is on the pet too, so that handing the pet on gains nothing either. */
export function cooldownEnd(owner: Owner, pet: Pet, { key, playerKey, cooldownPer }: Action): number {
  const own = Object.hasOwn(pet.cooldowns, key) ? (pet.cooldowns[key] ?? 0) : 0;
  return cooldownPer === "player" ? Math.max(own, owner.cooldowns[playerKey] ?? 0) : own;
}

export function cooldownLeftMs({ system, owner, pet }: Scene, action: Action | undefined): number {
  return action?.cooldownSeconds ? Math.max(0, cooldownEnd(owner, pet, action) - system.now) : 0;
}

/** It runs on the wall clock. Those that have ended are forgotten here. */
export function startCooldown({ system, owner, pet }: Scene, action: Action): void {
  const started = (cooldowns: Pet["cooldowns"], key: string) =>
    Object.fromEntries([
      ...Object.entries(cooldowns).filter(([, endsAt]) => endsAt > system.now),
      [key, Math.round(system.now + action.cooldownSeconds * 1000)],
    ]);
  pet.cooldowns = started(pet.cooldowns, action.key);
  if (action.cooldownPer === "player") owner.cooldowns = started(owner.cooldowns, action.playerKey);
  system.journal.pets.add(pet);
}
