// A pet becomes another species. It is still the same row, and its new item is in the same commit.
import type { Evolution } from "../../../shared/protocol/catalog.ts";
import { LANGUAGES } from "../../../shared/protocol/languages.ts";
import { isRefusal, type Refusal, type Result, refuse } from "../../../shared/protocol/results.ts";
import { isNamed } from "../../../shared/rules/collection.ts";
import type { Species } from "../../content/content.ts";
import { listOf, nameOf, t } from "../../content/text.ts";
import { exchange, setSlot } from "../bag/bag.ts";
import { bodyOf, summonRefusal } from "../behaviour/summon.ts";
import type { Owner } from "../owner.ts";
import { type PetAnswer, petAnswer } from "../ownership/details.ts";
import { duplicateRefusal } from "../ownership/eggs.ts";
import { itemFor, slotOfItem } from "../ownership/holding.ts";
import { speciesOf } from "../ownership/select.ts";
import { durably, type Outcome } from "../requests/jobs.ts";
import { record } from "../saving/journal.ts";
import type { Pet } from "../saving/records.ts";
import type { PetSystem } from "../system.ts";
import { fitToContent } from "./fitting.ts";
import { updatePet } from "./progress.ts";

const shortName = ({ into }: Evolution) => into.slice(into.indexOf("/") + 1);

/** A pet that lives in an item stays in one, and an account-bound pet stays bound. */
function evolutionsOf(owner: Owner, pet: Pet): Evolution[] | Refusal {
  const species = speciesOf(owner, pet);
  if (isRefusal(species)) return species;
  const open = species.evolutions.filter(({ into }) => owner.content.species.get(into)?.binding === pet.binding);
  return open.length > 0 ? open : refuse("cannot_evolve", t(owner, "refused.finalForm", { pet: pet.name }));
}

/** A branch cannot be undone, so it is never chosen for the owner, even if they can afford only one. */
function choose(owner: Owner, pet: Pet, name: string | undefined): Evolution | Refusal {
  const evolutions = evolutionsOf(owner, pet);
  if (isRefusal(evolutions)) return evolutions;
  const isMeant = (each: Evolution) =>
    name === undefined
      ? evolutions.length === 1
      : [each.into, shortName(each)].includes(name.toLowerCase()) || isNamed(nameOf(owner, "species", each.into), name);
  const text = () => t(owner, "refused.chooseForm", { pet: pet.name, choices: evolutions.map(shortName).join(", ") });
  return evolutions.find(isMeant) ?? refuse(name === undefined ? "invalid_request" : "cannot_evolve", text());
}

export function evolve(system: PetSystem, owner: Owner, pet: Pet, name: string | undefined): Outcome<PetAnswer> {
  if (owner.trade) return refuse("busy", t(owner, "refused.evolveInTrade"));
  const evolution = choose(owner, pet, name);
  if (isRefusal(evolution)) return evolution;
  const into = speciesOf(owner, { ...pet, species: evolution.into });
  if (isRefusal(into)) return into;
  const refusal = summonRefusal(owner, into) ?? duplicateRefusal(owner, into);
  if (refusal) return refusal;
  const { level, bond, items } = evolution;
  if (pet.level < level) return refuse("not_ready", t(owner, "refused.evolveLevel", { pet: pet.name, level }));
  if (pet.bond < bond) return refuse("not_ready", t(owner, "refused.evolveBond", { pet: pet.name, bond }));
  const paid = exchange(owner, items);
  if (!paid.ok) return paid;

  const { species: from, name: formerName } = pet;
  changeSpecies(system, owner, pet, into);
  record(system, pet, "evolved", `${from} > ${into.id}`);
  const body = bodyOf(owner, pet);
  const discovered = !owner.discovered.has(into.id);
  owner.discovered.add(into.id);
  owner.outbox.push({
    type: "evolved",
    petId: pet.id,
    from,
    into: into.id,
    discovered,
    ...(body && { body: body.key }),
  });
  system.events.emit("evolved", owner, pet, from);
  const text = t(owner, "done.evolved", { pet: formerName, species: nameOf(owner, "species", into.id) });
  return durably(petAnswer(system, owner, pet, text));
}

/** For a pet that the player has with them. A name that is only its species', in any language, follows the species. */
export function changeSpecies(system: PetSystem, owner: Owner, pet: Pet, into: Species): void {
  const { content } = owner;
  const isUnnamed = LANGUAGES.some((language) => nameOf({ content, language }, "species", pet.species) === pet.name);
  const slot = slotOfItem(owner, pet);
  if (slot !== undefined) setSlot(owner, slot, itemFor(pet, into.itemId));
  const body = bodyOf(owner, pet);
  if (body) body.species = into;
  pet.species = into.id;
  fitToContent(system, owner, pet);
  updatePet(system, owner, pet, isUnnamed ? { name: nameOf(owner, "species", into.id) } : {});
  if (body) system.events.emit("transformed", body);
}

export function showEvolutions(system: PetSystem, owner: Owner, pet: Pet): Result<PetAnswer> {
  const evolutions = evolutionsOf(owner, pet);
  if (isRefusal(evolutions)) return evolutions;
  const lines = evolutions.map((evolution) => {
    const { into, level, bond, items } = evolution;
    const cost = Object.entries(items).map(([id, quantity]) =>
      t(owner, "amount", { quantity, item: nameOf(owner, "item", id) }),
    );
    const needs = t(owner, "listing.evolution", { species: nameOf(owner, "species", into), level, bond });
    return [shortName(evolution), needs, listOf(owner, cost)].join("  ").trim();
  });
  return petAnswer(system, owner, pet, lines.join("\n"));
}
