// Keeps the pets that a player has with them in step with the pet items in their inventory.
//
// A pet is in memory only while its valid item is. When an item arrives, the store is asked, in the same transaction
// that saves the inventory, whether it is the valid one; when it goes, the pet is written one last time and forgotten.

import type { HomeReason } from "../../../shared/protocol/events.ts";
import type { Stack } from "../../../shared/rules/slots.ts";
import { bodyOf, sendHome } from "../behaviour/summon.ts";
import { meetOwner } from "../growth/bond.ts";
import { fitIfWaiting, fitLater, fitToContent } from "../growth/fitting.ts";
import type { Owner } from "../owner.ts";
import { perform } from "../saving/journal.ts";
import type { Pet, PetRef } from "../saving/records.ts";
import type { PetSystem } from "../system.ts";

export interface Holdings {
  /** The pets that they have with them: account-bound, or with a valid item in their bag. */
  readonly pets: Map<string, Pet>;
  /** By pet id and generation: the items in their bag that the store is checking, or found to be stale. */
  readonly claims: Map<string, { stale: boolean }>;
  /** The species that they have ever hatched. */
  readonly discovered: Set<string>;
}

type Stamp = Pick<PetRef, "id" | "generation">;

export function stampOn(stack: Stack | null | undefined): Stamp | undefined {
  return stack?.petId === undefined ? undefined : { id: stack.petId, generation: stack.generation ?? 0 };
}

export function itemFor(pet: Pet, itemId: string, generation = pet.generation): Stack {
  return { itemId, quantity: 1, petId: pet.id, generation, ...(pet.starter && { boundTo: pet.ownerId }) };
}

export function slotOfItem(owner: Owner, { id, generation }: Stamp): number | undefined {
  const slot = owner.bag.slots.findIndex((stack) => stack?.petId === id && stack.generation === generation);
  return slot < 0 ? undefined : slot;
}

/** The pet that an item stands for, "stale" if it was replaced or removed, or "unchecked" until the store has said. */
export function petOfItem(owner: Owner, stamp: Stamp): Pet | "stale" | "unchecked" {
  const pet = owner.pets.get(stamp.id);
  if (pet?.generation === stamp.generation) return pet;
  return owner.claims.get(claimKey(stamp))?.stale ? "stale" : "unchecked";
}

export function isBeingClaimed(owner: Owner, stamp: Stamp): boolean {
  return owner.claims.get(claimKey(stamp))?.stale === false;
}

/** `inBulk` is for one of more pets than a tick should work on. */
export function takeIn(system: PetSystem, owner: Owner, pet: Pet, inBulk = false): void {
  owner.pets.set(pet.id, pet);
  // A collection in which no pet has met an owner yet would otherwise be saved whole.
  if (!inBulk || pet.bondedTo !== null) meetOwner(system, owner, pet);
  if (inBulk) fitLater(system, owner, pet);
  else fitToContent(system, owner, pet);
}

export function letGo(system: PetSystem, owner: Owner, pet: Pet, reason: HomeReason): void {
  if (reason === "owner_left") system.unfitted.delete(pet);
  else fitIfWaiting(system, pet);
  const body = bodyOf(owner, pet);
  if (body) sendHome(system, body, reason);
  owner.companions = owner.companions.filter((id) => id !== pet.id);
  if (system.journal.pets.delete(pet)) perform(system, { op: "writePet", pet: { ...pet } });
  owner.pets.delete(pet.id);
  owner.changedPets.add(pet.id);
}

/** For a restore of a pet that the player carries. Nobody else can have claimed it, so the restore cannot fail. */
export function voidItem(system: PetSystem, owner: Owner, pet: Pet): void {
  letGo(system, owner, pet, "item_left");
  owner.claims.set(claimKey(pet), { stale: true });
}

export function trackAllPetItems(system: PetSystem): void {
  for (const owner of system.owners.values()) trackPetItems(system, owner);
}

export function trackPetItems(system: PetSystem, owner: Owner): void {
  const { bag } = owner;
  if (bag.trackedVersion === bag.version) return;
  bag.trackedVersion = bag.version;
  for (const pet of owner.pets.values()) {
    if (pet.binding === "item" && slotOfItem(owner, pet) === undefined) letGo(system, owner, pet, "item_left");
  }
  const stamps = bag.slots.map(stampOn).filter((stamp) => stamp !== undefined);
  for (const key of owner.claims.keys()) if (!stamps.some((stamp) => claimKey(stamp) === key)) owner.claims.delete(key);
  for (const stamp of stamps) {
    if (petOfItem(owner, stamp) === "unchecked" && !isBeingClaimed(owner, stamp)) claimItem(system, owner, stamp);
  }
}

function claimItem(system: PetSystem, owner: Owner, stamp: Stamp): void {
  const claim = { stale: false };
  owner.claims.set(claimKey(stamp), claim);
  perform(system, { op: "claimPet", pet: { ...stamp, ownerId: owner.id }, at: system.now }, (pet) => {
    // If the item left in the meantime, even to come back, this answer is out of date and a later claim speaks.
    if (owner.left || owner.claims.get(claimKey(stamp)) !== claim) return;
    claim.stale = pet === null;
    if (!pet) return;
    owner.claims.delete(claimKey(stamp));
    takeIn(system, owner, pet);
  });
}

function claimKey({ id, generation }: Stamp): string {
  return `${id}/${generation}`;
}
