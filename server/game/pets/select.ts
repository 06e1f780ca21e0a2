// Which pet or species a command means.
import { type Refusal, refuse } from "../../../shared/protocol/results.ts";
import { PET_KINDS, type PetKind } from "../../../shared/rules/kinds.ts";
import type { Content, Species } from "../../content/content.ts";
import { didYouMean } from "../../content/names.ts";
import type { Game, Owner } from "../game.ts";
import type { Pet } from "../records.ts";

export const KIND_NAMES: Record<PetKind, string> = {
  collector: "collector pet",
  combat: "combat pet",
  mount: "mount",
  companion: "companion",
};

/** Known from the id alone, so it outlasts the species' file. */
export function kindOf(speciesId: string): PetKind {
  return PET_KINDS.find((kind) => speciesId.startsWith(`${kind}/`)) ?? "companion";
}

/** The species ids that `kind/name` or a bare name can mean, the likeliest first. */
function meanings(name: string, kind?: PetKind): string[] {
  const typed = name.toLowerCase();
  const ids = typed.includes("/") ? [typed] : PET_KINDS.map((each) => `${each}/${typed}`);
  return ids.filter((id) => !kind || kindOf(id) === kind);
}

export function selectSpecies(content: Content, name: string, kind?: PetKind): Species | Refusal {
  const [species] = meanings(name, kind).flatMap((id) => content.species.get(id) ?? []);
  if (species) return species;
  const names = [...content.species.values()]
    .filter((each) => !kind || each.kind === kind)
    .map((each) => (name.includes("/") ? each.id : each.shortName));
  return refuse(
    "unknown_species",
    `There is no ${kind ? KIND_NAMES[kind] : "species"} "${name}".${didYouMean(name, names)}`,
  );
}

/** By id, or else the highest level among the copies of the likeliest species. */
export function matchPet(pets: readonly Pet[], name: string, kind?: PetKind): Pet | undefined {
  const byId = pets.find((pet) => pet.id === name && (!kind || kindOf(pet.species) === kind));
  const copies = (id: string) => pets.filter((pet) => pet.species === id).sort((a, b) => b.level - a.level);
  return byId ?? meanings(name, kind).flatMap(copies)[0];
}

/** Only among the pets that the player has with them, so every request proves ownership afresh. */
export function selectPet(game: Game, owner: Owner, name: string, kind?: PetKind): Pet | Refusal {
  const pet = matchPet([...owner.pets.values()], name, kind);
  if (pet) return pet;
  if (name.includes("-"))
    return refuse("not_owned", `You have no ${kind ? KIND_NAMES[kind] : "pet"} ${name} with you.`);
  const species = selectSpecies(game.content, name, kind);
  if ("ok" in species) return species;
  const blank = owner.player.slots.findIndex((stack) => stack?.itemId === species.itemId && !stack.petId);
  return refuse(
    "not_owned",
    `You have no ${species.name} with you.${blank < 0 ? "" : ` Hatch one with /use ${blank}.`}`,
  );
}

/** The named pet; or, with no name, the first that `prefer` likes, else the one that is out, else the first. */
export function selectOfKind(
  game: Game,
  owner: Owner,
  kind: PetKind,
  name: string | undefined,
  prefer: (pet: Pet) => boolean = () => false,
): Pet | Refusal {
  if (name !== undefined) {
    const pet = selectPet(game, owner, name, name.includes("-") ? undefined : kind);
    return "ok" in pet || kindOf(pet.species) === kind
      ? pet
      : refuse("wrong_kind", `${pet.name} is not a ${KIND_NAMES[kind]}.`);
  }
  const owned = [...owner.pets.values()].filter((pet) => kindOf(pet.species) === kind);
  const pet = owned.find(prefer) ?? owner.out.get(kind)?.pet ?? owned[0];
  return pet ?? refuse("not_owned", `You have no ${KIND_NAMES[kind]} with you.`);
}

/** A pet outlives its species' file, and waits unchanged for it to come back. */
export function speciesOf(content: Content, pet: Pet): Species | Refusal {
  return (
    content.species.get(pet.species) ??
    refuse("unknown_species", `This server no longer has the species ${pet.species}. ${pet.name} is kept as it is.`)
  );
}
