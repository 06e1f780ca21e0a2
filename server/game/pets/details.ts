import type { PetDetails } from "../../../shared/protocol/details.ts";
import { ok, type Success } from "../../../shared/protocol/results.ts";
import { formatModifier } from "../../../shared/rules/attributes.ts";
import { xpToLeave } from "../../../shared/rules/progression.ts";
import type { Game, Owner } from "../game.ts";
import type { Pet } from "../records.ts";
import { activePowers, activeStats } from "./buffs.ts";
import { KIND_NAMES, kindOf } from "./select.ts";
import { bodyOf } from "./summon.ts";

export type PetAnswer = { pet: PetDetails };

export function describePet(game: Game, owner: Owner, pet: Pet): PetDetails {
  const { id, name, level, xp, filter, stance, kills, itemsCollected } = pet;
  const species = game.content.species.get(pet.species);
  const body = bodyOf(owner, pet);
  const kind = kindOf(pet.species);
  const rarity = species?.rarity ?? "common";
  const stats = species ? activeStats(species, pet) : [];
  const powers = species ? activePowers(species, pet) : [];
  const hiddenStats = species?.stats.unlockLevels.filter((unlock) => unlock > level) ?? [];
  return {
    id,
    species: pet.species,
    kind,
    rarity,
    name,
    level,
    maxLevel: species?.progression.maxLevel ?? level,
    xp,
    xpToNext: species ? xpToLeave(species.progression, level) : 0,
    summoned: body !== undefined,
    ...(body && { body: body.key }),
    stats,
    hiddenStats,
    powers,
    filter,
    stance,
    kills,
    itemsCollected,
    ...(pet.recoversAt > game.now && { recoversAt: pet.recoversAt }),
    tooltip: [
      name,
      `Level ${level} ${rarity} ${KIND_NAMES[kind]}`,
      ...[...stats, ...powers].map((power) => `${power.name} ${formatModifier(power)}`),
      ...hiddenStats.map((unlock) => `Hidden stat (level ${unlock})`),
    ],
  };
}

export function petAnswer(game: Game, owner: Owner, pet: Pet, text: string): Success<PetAnswer> {
  return ok(text, { pet: describePet(game, owner, pet) });
}

export function listPets(game: Game, owner: Owner, pets: Iterable<Pet>): Success<{ pets: PetDetails[] }> {
  const details = [...pets].map((pet) => describePet(game, owner, pet));
  const lines = details.map(
    ({ id, name, species, level, summoned }) => `${id}  ${name} (${species}), level ${level}${summoned ? ", out" : ""}`,
  );
  return ok(lines.join("\n") || "No pets.", { pets: details });
}
