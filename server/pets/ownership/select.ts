// Which pet or species a command means.

import { type Refusal, refuse } from "../../../shared/protocol/results.ts";
import { isNamed } from "../../../shared/rules/collection.ts";
import { PET_KINDS, type PetKind } from "../../../shared/rules/kinds.ts";
import type { Content, Item, Species } from "../../content/content.ts";
import { didYouMean, lookUp } from "../../content/names.ts";
import { nameOf, nounOf, suggestion, t } from "../../content/text.ts";
import { firstOut, outOfKind, partyLimit } from "../behaviour/party.ts";
import type { Body } from "../body.ts";
import type { Asker, Owner } from "../owner.ts";
import type { Pet } from "../saving/records.ts";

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

export function selectSpecies(asker: Asker, name: string, kind?: PetKind): Species | Refusal {
  const [species] = meanings(name, kind).flatMap((id) => asker.content.species.get(id) ?? []);
  if (species) return species;
  const names = speciesNames(asker.content, name.includes("/") ? "id" : "shortName", kind);
  return refuse(
    "unknown_species",
    t(asker, "refused.noSpecies", { kind: nounOf(asker, kind ?? "species"), name }) + suggestion(asker, name, names),
  );
}

/** A player can mistype a name thirty times a second, so each list of names is made once. */
const SPECIES_NAMES = new WeakMap<Content, Map<string, string[]>>();

function speciesNames(content: Content, field: "id" | "shortName", kind: PetKind | undefined): string[] {
  const lists = SPECIES_NAMES.get(content) ?? new Map<string, string[]>();
  const key = `${field} ${kind}`;
  const names =
    lists.get(key) ??
    [...content.species.values()].filter((each) => !kind || each.kind === kind).map((each) => each[field]);
  SPECIES_NAMES.set(content, lists.set(key, names));
  return names;
}

/** By id; or else the highest level among the copies of the likeliest species, or among the pets of that name. */
export function matchPet(pets: readonly Pet[], name: string, kind?: PetKind): Pet | undefined {
  const byId = pets.find((pet) => pet.id === name && (!kind || kindOf(pet.species) === kind));
  const copies = (id: string) => pets.filter((pet) => pet.species === id).sort((a, b) => b.level - a.level);
  const named = () => pets.filter((pet) => (!kind || kindOf(pet.species) === kind) && isNamed(pet.name, name));
  return byId ?? meanings(name, kind).flatMap(copies)[0] ?? named().sort((a, b) => b.level - a.level)[0];
}

/** Only among the pets that the player has with them, so every request proves ownership afresh. */
export function selectPet(owner: Owner, name: string, kind?: PetKind): Pet | Refusal {
  const byId = owner.pets.get(name);
  const pet = matchPet(byId ? [byId] : [...owner.pets.values()], name, kind);
  if (pet) return pet;
  if (name.includes("-"))
    return refuse("not_owned", t(owner, "refused.notWithYou", { kind: nounOf(owner, kind ?? "pet"), name }));
  const species = selectSpecies(owner, name, kind);
  if ("ok" in species) return species;
  const blank = owner.bag.slots.findIndex((stack) => stack?.itemId === species.itemId && !stack.petId);
  const advice = blank < 0 ? "" : ` ${t(owner, "advice.hatch", { slot: blank })}`;
  return refuse(
    "not_owned",
    t(owner, "refused.noneOfSpecies", { species: nameOf(owner, "species", species.id) }) + advice,
  );
}

/** Among the pets that are out. */
export function selectOut(owner: Owner, name: string, kind?: PetKind): Body | Refusal {
  const out = [...owner.out];
  const pet =
    matchPet(
      out.map((body) => body.pet),
      name,
      kind,
    ) ?? selectPet(owner, name, kind);
  if ("ok" in pet) return pet;
  return out.find((body) => body.pet === pet) ?? refuse("not_summoned", t(owner, "refused.notOut", { pet: pet.name }));
}

/** While the party has room, a name means one that is not out yet, so that a second fox can be called as the first was. */
export function selectToSummon(owner: Owner, name: string, kind?: PetKind): Pet | Refusal {
  const named = selectPet(owner, name, kind);
  if ("ok" in named) return named;
  const out = outOfKind(owner, kindOf(named.species)).map(({ pet }) => pet);
  if (!out.includes(named) || out.length >= partyLimit(owner, kindOf(named.species))) return named;
  return (
    matchPet(
      [...owner.pets.values()].filter((pet) => !out.includes(pet)),
      name,
      kindOf(named.species),
    ) ?? named
  );
}

/** The named pet; or, with no name, the first that `prefer` likes, else the one that is out, else the first. */
export function selectOfKind(
  owner: Owner,
  kind: PetKind,
  name: string | undefined,
  prefer: (pet: Pet) => boolean = () => false,
): Pet | Refusal {
  if (name !== undefined) {
    const pet = selectPet(owner, name, name.includes("-") ? undefined : kind);
    return "ok" in pet || kindOf(pet.species) === kind
      ? pet
      : refuse("wrong_kind", t(owner, "refused.wrongKind", { pet: pet.name, kind: nounOf(owner, kind) }));
  }
  const owned = [...owner.pets.values()].filter((pet) => kindOf(pet.species) === kind);
  const pet = owned.find(prefer) ?? firstOut(owner, kind)?.pet ?? owned[0];
  return pet ?? refuse("not_owned", t(owner, "refused.noneOfKind", { kind: nounOf(owner, kind) }));
}

/** A pet outlives its species' file, and waits unchanged for it to come back. */
export function speciesOf(asker: Asker, pet: Pet): Species | Refusal {
  return (
    asker.content.species.get(pet.species) ??
    refuse("unknown_species", t(asker, "refused.speciesGone", { id: pet.species, pet: pet.name }))
  );
}

export function selectItem({ content: { items } }: Pick<Asker, "content">, id: string): Item | Refusal {
  return lookUp(items, id) ?? refuse("unknown_item", `There is no item "${id}".${didYouMean(id, items.keys())}`);
}
