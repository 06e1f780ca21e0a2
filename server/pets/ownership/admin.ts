// What operators do to a pet, whether or not its item is in its owner's inventory.
import type { PetDetails } from "../../../shared/protocol/details.ts";
import { isRefusal, ok, type Refusal, refuse } from "../../../shared/protocol/results.ts";
import type { Species } from "../../content/content.ts";
import { t } from "../../content/text.ts";
import { newId } from "../../survival/world.ts";
import { hasRoom, inventoryFull, setSlot } from "../bag/bag.ts";
import { updatePet } from "../growth/progress.ts";
import { ask, attempt, durably, type Outcome } from "../requests/jobs.ts";
import { ledgerEntry, record } from "../saving/journal.ts";
import type { Pet } from "../saving/records.ts";
import type { Game, Owner } from "../system.ts";
import { listPets, type PetAnswer, petAnswer } from "./details.ts";
import { isBeingClaimed, itemFor, letGo, petOfItem, slotOfItem, stampOn, voidItem } from "./holding.ts";
import { matchPet, speciesOf } from "./select.ts";

export type PetEdit = (game: Game, pet: Pet, species: Species) => Partial<Pet> | Refusal;

function changedHands(game: Game): Refusal {
  return refuse("not_owned", t(game, "refused.changedHands"));
}

/** Every pet that the player owns, read afresh. Those that they have with them are the live ones. */
function withOwnedPets<T>(owner: Owner, then: (pets: Pet[]) => Outcome<T>): Outcome<T> {
  return ask({ op: "petsOwnedBy", playerId: owner.player.id }, (stored) => {
    // A pet that is just arriving would bring in its own copy, over whatever is done to this one.
    const isArriving = (pet: Pet) => (pet.binding === "account" ? !owner.pets.has(pet.id) : isBeingClaimed(owner, pet));
    if (stored.some(isArriving)) return withOwnedPets(owner, then);
    return then(stored.map((pet) => owner.pets.get(pet.id) ?? pet));
  });
}

function withPet<T>(game: Game, owner: Owner, petId: string, then: (pet: Pet) => Outcome<T>): Outcome<T> {
  const carried = owner.pets.get(petId);
  if (carried) return then(carried);
  return withOwnedPets(owner, (pets) => {
    const pet = pets.find(({ id }) => id === petId);
    return pet ? then(pet) : changedHands(game);
  });
}

export function editPet(game: Game, owner: Owner, petId: string, what: string, edit: PetEdit): Outcome<PetAnswer> {
  return withPet(game, owner, petId, (pet) => {
    const species = speciesOf(game, pet);
    if (isRefusal(species)) return species;
    const changes = edit(game, pet, species);
    if (isRefusal(changes)) return changes;
    const answer = (edited: Pet) =>
      petAnswer(game, owner, edited, `${edited.name} (${petId}): ${what}; level ${edited.level}.`);
    if (owner.pets.get(petId) === pet) {
      updatePet(game, owner, pet, changes);
      record(game, pet, "edited", what);
      return durably(answer(pet));
    }
    const edited = { ...pet, ...changes };
    const entry = ledgerEntry(game, pet, "edited", what);
    return attempt({ op: "writePet", pet: edited, entry }, answer(edited), changedHands(game));
  });
}

/** Any item that is left of it elsewhere is stale from then on. */
export function removePet(game: Game, owner: Owner, petId: string): Outcome<undefined> {
  return withPet(game, owner, petId, (pet) => {
    const slot = slotOfItem(owner, pet);
    if (owner.pets.has(petId)) letGo(game, owner, pet, "item_left");
    if (slot !== undefined) setSlot(game, owner.player, slot, null);
    owner.mail = owner.mail.filter((mail) => mail.petId !== petId);
    const entry = ledgerEntry(game, pet, "removed", pet.species);
    return attempt(
      { op: "removePet", pet, entry },
      ok(t(game, "done.deleted", { pet: pet.name, id: petId })),
      changedHands(game),
    );
  });
}

/** Without a name, lists the player's pets whose item is missing. A name prefers one of those to one that they carry. */
export function restorePet(game: Game, owner: Owner, name?: string): Outcome<PetAnswer | { pets: PetDetails[] }> {
  return withOwnedPets<PetAnswer | { pets: PetDetails[] }>(owner, (owned) => {
    const restorable = owned.filter((pet) => pet.binding === "item");
    const missing = restorable.filter((pet) => !owner.pets.has(pet.id));
    if (name === undefined) return listPets(game, owner, missing);
    const pet = matchPet(missing, name) ?? matchPet(restorable, name);
    return pet
      ? reissue(game, owner, pet)
      : refuse("unknown_pet", `${owner.player.name} owns no item-bound "${name}".`);
  });
}

/** The new generation and the mail that holds its item commit together, or neither does. */
function reissue(game: Game, owner: Owner, pet: Pet): Outcome<PetAnswer> {
  const { player } = owner;
  const species = speciesOf(game, pet);
  if (isRefusal(species)) return species;
  const generation = pet.generation + 1;
  const stack = itemFor(pet, species.itemId, generation);
  if (!hasRoom(game, player, stack)) return inventoryFull(game, player);
  if (owner.pets.has(pet.id)) voidItem(game, owner, pet);
  const mail = { id: newId(game, "t"), playerId: player.id, petId: pet.id, generation, stack };
  const entry = ledgerEntry(game, pet, "restored", `generation ${generation}`);
  const text = `${player.name} has a new item for ${pet.name}; every older one is void.`;
  return attempt({ op: "mailPet", pet, mail, entry }, petAnswer(game, owner, pet, text), changedHands(game));
}

export function inspectHand(
  owner: Owner,
): Outcome<{ itemId: string; petId?: string; generation?: number; stale: boolean }> {
  const stack = owner.player.slots[owner.player.held];
  if (!stack) return refuse("empty_slot", `${owner.player.name} is holding nothing.`);
  const stamp = stampOn(stack);
  if (!stamp) return ok(`${stack.itemId}: it stands for no pet.`, { itemId: stack.itemId, stale: false });
  const pet = petOfItem(owner, stamp);
  if (pet === "unchecked") return ask({ op: "confirm" }, () => inspectHand(owner));
  const text = `${stack.itemId}: pet ${stamp.id}, generation ${stamp.generation}, ${pet === "stale" ? "stale" : "valid"}.`;
  return ok(text, { itemId: stack.itemId, petId: stamp.id, generation: stamp.generation, stale: pet === "stale" });
}
