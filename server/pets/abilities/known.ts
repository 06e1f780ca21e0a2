// Which abilities a pet has, and what its owner is told of them.

import type { AbilityDetails } from "../../../shared/protocol/details.ts";
import type { Species } from "../../content/content.ts";
import type { Ability } from "../../content/script/tree.ts";
import { skillNeededFor } from "../growth/grants.ts";
import type { Owner } from "../owner.ts";
import type { Pet } from "../saving/records.ts";
import { cooldownEnd } from "../scripts/memory.ts";
import type { PetSystem } from "../system.ts";

/** All that its species' file has, whether or not a pet has them yet. */
export function abilitiesOfSpecies(species: Species | undefined): readonly Ability[] {
  return species?.script?.abilities ?? [];
}

/** Those that it can cast. Casting, self-casting and `PetDetails` all ask here. */
export function abilitiesOf(species: Species, pet: Pet): Ability[] {
  return abilitiesOfSpecies(species).filter(({ id, level }) => level <= pet.level && !skillNeededFor(species, pet, id));
}

/** Undefined for a pet that has none. */
export function describeAbilities(
  system: PetSystem,
  owner: Owner,
  pet: Pet,
  species: Species | undefined,
): AbilityDetails[] | undefined {
  const abilities = species?.script ? abilitiesOf(species, pet) : [];
  if (abilities.length === 0) return undefined;
  return abilities.map((ability) => {
    const details: AbilityDetails = { id: ability.id };
    const readyAt = cooldownEnd(owner, pet, ability);
    if (readyAt > system.now) details.readyAt = readyAt;
    if (owner.selfCast.includes(ability.id)) details.selfCast = true;
    return details;
  });
}

/** For what the owner's pets share: a cooldown, or the choice to self-cast. */
export function tellOfAbility({ content }: PetSystem, owner: Owner, id: string): void {
  for (const pet of owner.pets.values()) {
    if (abilitiesOfSpecies(content.species.get(pet.species)).some((each) => each.id === id))
      owner.changedPets.add(pet.id);
  }
}
