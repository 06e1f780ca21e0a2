// What operators do to a pet, whether or not its item is in its owner's inventory.

import type { PetDetails } from "../../../shared/protocol/details.ts";
import { isRefusal, ok, type Refusal, refuse } from "../../../shared/protocol/results.ts";
import { newId } from "../../../shared/rules/clock.ts";
import type { Species } from "../../content/content.ts";
import { t } from "../../content/text.ts";
import { notEmptyRefusal } from "../bag/backpack.ts";
import { hasRoom, inventoryFull, setSlot } from "../bag/bag.ts";
import { updatePet } from "../growth/progress.ts";
import type { Asker, Owner } from "../owner.ts";
import { ask, attempt, durably, type Outcome } from "../requests/jobs.ts";
import { ledgerEntry, record } from "../saving/journal.ts";
import type { Pet } from "../saving/records.ts";
import type { PetSystem } from "../system.ts";
import { type PetAnswer, petAnswer } from "./details.ts";
import { isBeingClaimed, itemFor, letGo, petOfItem, slotOfItem, stampOn, voidItem } from "./holding.ts";
import { listPets } from "./listing.ts";
import { matchPet, speciesOf } from "./select.ts";

export type PetEdit = (system: PetSystem, pet: Pet, species: Species, asker: Asker) => Partial<Pet> | Refusal;

function changedHands(asker: Asker): Refusal {
  return refuse("not_owned", t(asker, "refused.changedHands"));
}

/** Every pet that the player owns, read afresh. Those that they have with them are the live ones. */
export function withOwnedPets<T>(owner: Owner, then: (pets: Pet[]) => Outcome<T>): Outcome<T> {
  return ask({ op: "petsOwnedBy", playerId: owner.id }, (stored) => {
    // A pet that is just arriving would bring in its own copy, over whatever is done to this one.
    const isArriving = (pet: Pet) => (pet.binding === "account" ? !owner.pets.has(pet.id) : isBeingClaimed(owner, pet));
    if (stored.some(isArriving)) return withOwnedPets(owner, then);
    return then(stored.map((pet) => owner.pets.get(pet.id) ?? pet));
  });
}

export function withPet<T>(owner: Owner, asker: Asker, petId: string, then: (pet: Pet) => Outcome<T>): Outcome<T> {
  const carried = owner.pets.get(petId);
  if (carried) return then(carried);
  return withOwnedPets(owner, (pets) => {
    const pet = pets.find(({ id }) => id === petId);
    return pet ? then(pet) : changedHands(asker);
  });
}

export function editPet(
  system: PetSystem,
  owner: Owner,
  asker: Asker,
  petId: string,
  what: string,
  edit: PetEdit,
): Outcome<PetAnswer> {
  return withPet(owner, asker, petId, (pet) => {
    const species = speciesOf(asker, pet);
    if (isRefusal(species)) return species;
    const changes = edit(system, pet, species, asker);
    if (isRefusal(changes)) return changes;
    const answer = (edited: Pet) =>
      petAnswer(system, owner, edited, `${edited.name} (${petId}): ${what}; level ${edited.level}.`, asker);
    if (owner.pets.get(petId) === pet) {
      updatePet(system, owner, pet, changes);
      record(system, pet, "edited", what);
      return durably(answer(pet));
    }
    const edited = { ...pet, ...changes };
    const entry = ledgerEntry(system, pet, "edited", what);
    return attempt({ op: "writePet", pet: edited, entry }, answer(edited), changedHands(asker));
  });
}

/** Takes the pet, its item and its mail from the player. The caller tells the store where it has gone. */
export function partWith(system: PetSystem, owner: Owner, pet: Pet): void {
  const slot = slotOfItem(owner, pet);
  if (owner.pets.has(pet.id)) letGo(system, owner, pet, "item_left");
  if (slot !== undefined) setSlot(owner, slot, null);
  owner.mailbox.waiting = owner.mailbox.waiting.filter((mail) => mail.petId !== pet.id);
}

/** Any item that is left of it elsewhere is stale from then on. */
export function removePet(system: PetSystem, owner: Owner, asker: Asker, petId: string): Outcome<undefined> {
  return withPet(owner, asker, petId, (pet) => {
    const notEmpty = notEmptyRefusal(asker, pet);
    if (notEmpty) return notEmpty;
    partWith(system, owner, pet);
    const entry = ledgerEntry(system, pet, "removed", pet.species);
    return attempt(
      { op: "removePet", pet, entry },
      ok(t(asker, "done.deleted", { pet: pet.name, id: petId })),
      changedHands(asker),
    );
  });
}

/** Without a name, lists the player's pets whose item is missing. A name prefers one of those to one that they carry. */
export function restorePet(
  system: PetSystem,
  owner: Owner,
  asker: Asker,
  name?: string,
): Outcome<PetAnswer | { pets: PetDetails[] }> {
  return withOwnedPets<PetAnswer | { pets: PetDetails[] }>(owner, (owned) => {
    const restorable = owned.filter((pet) => pet.binding === "item");
    const missing = restorable.filter((pet) => !owner.pets.has(pet.id));
    if (name === undefined) return listPets(system, owner, missing, asker, (list) => list);
    const pet = matchPet(missing, name) ?? matchPet(restorable, name);
    return pet
      ? reissue(system, owner, asker, pet)
      : refuse("unknown_pet", `${owner.name} owns no item-bound "${name}".`);
  });
}

/** The new generation and the mail that holds its item commit together, or neither does. */
function reissue(system: PetSystem, owner: Owner, asker: Asker, pet: Pet): Outcome<PetAnswer> {
  const species = speciesOf(asker, pet);
  if (isRefusal(species)) return species;
  const generation = pet.generation + 1;
  const stack = itemFor(pet, species.itemId, generation);
  if (!hasRoom(owner, stack)) return inventoryFull(owner, asker);
  if (owner.pets.has(pet.id)) voidItem(system, owner, pet);
  const mail = { id: newId(system, "t"), playerId: owner.id, petId: pet.id, generation, stack };
  const entry = ledgerEntry(system, pet, "restored", `generation ${generation}`);
  const text = `${owner.name} has a new item for ${pet.name}; every older one is void.`;
  return attempt({ op: "mailPet", pet, mail, entry }, petAnswer(system, owner, pet, text, asker), changedHands(asker));
}

export function inspectHand(
  owner: Owner,
): Outcome<{ itemId: string; petId?: string; generation?: number; stale: boolean }> {
  const stack = owner.bag.slots[owner.bag.held];
  if (!stack) return refuse("empty_slot", `${owner.name} is holding nothing.`);
  const stamp = stampOn(stack);
  if (!stamp) return ok(`${stack.itemId}: it stands for no pet.`, { itemId: stack.itemId, stale: false });
  const pet = petOfItem(owner, stamp);
  if (pet === "unchecked") return ask({ op: "confirm" }, () => inspectHand(owner));
  const text = `${stack.itemId}: pet ${stamp.id}, generation ${stamp.generation}, ${pet === "stale" ? "stale" : "valid"}.`;
  return ok(text, { itemId: stack.itemId, petId: stamp.id, generation: stamp.generation, stale: pet === "stale" });
}
