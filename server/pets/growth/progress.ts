// XP and levels.
import { addXp, type Progress } from "../../../shared/rules/progression.ts";
import { rollUnlockedStats } from "../../../shared/rules/stats.ts";
import type { MobType, Species, XpSource } from "../../content/content.ts";
import { bodyOf } from "../behaviour/summon.ts";
import type { Body } from "../body.ts";
import type { Owner } from "../owner.ts";
import { touch } from "../saving/journal.ts";
import type { Pet } from "../saving/records.ts";
import type { PetSystem } from "../system.ts";
import { applyBuffs } from "./buffs.ts";

/** Every pet that is out earns what its species gives for that source. */
export function rewardPets(system: PetSystem, owner: Owner, source: XpSource, times = 1): void {
  for (const body of owner.out.values()) gainXp(system, body, body.species.xpSources[source] * times);
}

/** Raised by the pet's own Pet XP. */
export function gainXp(system: PetSystem, body: Body, amount: number): void {
  const { owner, pet, species, attributes } = body;
  if (amount <= 0 || pet.level >= species.progression.maxLevel) return;
  const earned = amount * (1 + attributes.petXp);
  system.events.emit("earning", body, earned);
  setProgress(system, owner, pet, species, addXp(species.progression, pet, earned));
}

export function givesXp({ content }: PetSystem, mob: Pick<MobType, "id">): boolean {
  return !content.config.xpBlacklist.some((type) => type.toLowerCase() === mob.id.toLowerCase());
}

/** Rolls the stats that the new level unlocks. */
export function withProgress(system: PetSystem, pet: Pet, species: Species, { level, xp }: Progress): Pet {
  return { ...pet, level, xp, stats: rollUnlockedStats(system.random, species.stats, pet.stats, level) };
}

function setProgress(system: PetSystem, owner: Owner, pet: Pet, species: Species, progress: Progress): void {
  if (progress.level !== pet.level) updatePet(system, owner, pet, withProgress(system, pet, species, progress));
  else {
    pet.xp = progress.xp;
    touch(system, owner, pet);
  }
}

/** Makes a pet that the player has with them like `changed`, and brings their buffs and client up to date. */
export function updatePet(system: PetSystem, owner: Owner, pet: Pet, changed: Partial<Pet>): void {
  const before = pet.level;
  Object.assign(pet, changed);
  touch(system, owner, pet);
  const body = bodyOf(owner, pet);
  if (body) applyBuffs(system, owner);
  if (pet.level > before) {
    owner.outbox.push({ type: "levelUp", petId: pet.id, level: pet.level, ...(body && { body: body.key }) });
    system.events.emit("grew", owner, pet, before);
    if (body) system.events.emit("levelled", body);
  }
}
