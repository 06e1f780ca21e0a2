// XP and levels.
import { addXp, type Progress } from "../../../shared/rules/progression.ts";
import { rollUnlockedStats } from "../../../shared/rules/stats.ts";
import type { MobType, Species, XpSource } from "../../content/content.ts";
import { bodyOf } from "../behaviour/summon.ts";
import { touch } from "../saving/journal.ts";
import type { Pet } from "../saving/records.ts";
import type { Body, Game, Owner } from "../system.ts";
import { applyBuffs } from "./buffs.ts";

/** Every pet that is out earns what its species gives for that source. */
export function rewardPets(game: Game, owner: Owner, source: XpSource, times = 1): void {
  for (const body of owner.out.values()) gainXp(game, body, body.species.xpSources[source] * times);
}

/** Raised by the pet's own Pet XP. */
export function gainXp(game: Game, body: Body, amount: number): void {
  const { owner, pet, species, attributes } = body;
  if (amount <= 0 || pet.level >= species.progression.maxLevel) return;
  const earned = amount * (1 + attributes.petXp);
  game.events.emit("earning", body, earned);
  setProgress(game, owner, pet, species, addXp(species.progression, pet, earned));
}

export function givesXp({ content }: Game, mob: MobType): boolean {
  return !content.config.xpBlacklist.some((type) => type.toLowerCase() === mob.id);
}

/** Rolls the stats that the new level unlocks. */
export function withProgress(game: Game, pet: Pet, species: Species, { level, xp }: Progress): Pet {
  return { ...pet, level, xp, stats: rollUnlockedStats(game.random, species.stats, pet.stats, level) };
}

function setProgress(game: Game, owner: Owner, pet: Pet, species: Species, progress: Progress): void {
  if (progress.level !== pet.level) updatePet(game, owner, pet, withProgress(game, pet, species, progress));
  else {
    pet.xp = progress.xp;
    touch(game, owner, pet);
  }
}

/** Makes a pet that the player has with them like `changed`, and brings their buffs and client up to date. */
export function updatePet(game: Game, owner: Owner, pet: Pet, changed: Partial<Pet>): void {
  const before = pet.level;
  Object.assign(pet, changed);
  touch(game, owner, pet);
  const body = bodyOf(owner, pet);
  if (body) applyBuffs(game, owner);
  if (pet.level > before) {
    owner.player.outbox.push({ type: "levelUp", petId: pet.id, level: pet.level, ...(body && { body: body.key }) });
    game.events.emit("grew", owner, pet, before);
    if (body) game.events.emit("levelled", body);
  }
}
