// Keeps pets' stats within what the content allows. A reload or a large collection's arrival is worked off over ticks.
import { clampStat, rollUnlockedStats } from "../../../shared/rules/stats.ts";
import type { Owner } from "../owner.ts";
import { touch } from "../saving/journal.ts";
import type { Pet } from "../saving/records.ts";
import type { PetSystem } from "../system.ts";
import { meetOwner } from "./bond.ts";

/** It also bounds how many pets a change of content has saved at once. */
export const FITS_PER_TICK = 200;

/** Clamps a pet's stats to the current pool, and rolls any that its level has unlocked. */
export function fitToContent(system: PetSystem, owner: Owner, pet: Pet): void {
  owner.changedPets.add(pet.id);
  fit(system, owner, pet);
}

/** Its stats count only while it is out, and `fitIfWaiting` comes before they do. */
export function fitLater(system: PetSystem, owner: Owner, pet: Pet): void {
  owner.changedPets.add(pet.id);
  system.unfitted.set(pet, owner);
}

export function fitIfWaiting(system: PetSystem, pet: Pet): void {
  const owner = system.unfitted.get(pet);
  if (owner) fit(system, owner, pet);
}

export function fitWaitingPets(system: PetSystem): void {
  let left = FITS_PER_TICK;
  for (const [pet, owner] of system.unfitted) {
    if (left-- === 0) return;
    fit(system, owner, pet);
  }
}

function fit(system: PetSystem, owner: Owner, pet: Pet): void {
  system.unfitted.delete(pet);
  meetOwner(system, owner, pet);
  const rules = system.content.species.get(pet.species)?.stats;
  if (!rules) return;
  const clamped = pet.stats.map((stat) => clampStat(rules, stat));
  const stats = rollUnlockedStats(system.random, rules, clamped, pet.level);
  if (JSON.stringify(stats) === JSON.stringify(pet.stats)) return;
  pet.stats = stats;
  touch(system, owner, pet);
}
