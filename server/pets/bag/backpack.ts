// A pet's backpack. It is part of the pet's row, so it is wherever the pet is, and handing a pet over never moves it.
//
// It changes only while a player has the pet with them, and only through `setBackpack`. That write is in the same batch
// as the bag or the ground that the items came from, and no other write of a pet touches it.
import { listSlots, type PetDetails } from "../../../shared/protocol/details.ts";
import { isRefusal, ok, type Refusal, type Result, refuse } from "../../../shared/protocol/results.ts";
import { backpackSlotsAt, MAX_BACKPACK_SLOTS, totalsOf } from "../../../shared/rules/backpack.ts";
import type { Slots, Stack } from "../../../shared/rules/slots.ts";
import type { Species } from "../../content/content.ts";
import { listOf, nameOf, type Reader, t } from "../../content/text.ts";
import type { Body } from "../body.ts";
import { backpackSlotsFromSkills } from "../growth/grants.ts";
import type { Owner } from "../owner.ts";
import { writeCarried } from "../saving/journal.ts";
import type { Pet } from "../saving/records.ts";
import type { PetSystem } from "../system.ts";
import { addItems, hasRoom, inventoryFull, peek, STORAGE_FIRST, takeFromSlot } from "./bag.ts";
import { insert, isPetItem, less, roomFor, slotRange, withQuantity } from "./stacks.ts";

/** Slots past this may still be in use, if it has shrunk. Nothing more goes into those. */
function backpackSize(species: Species | undefined, pet: Pet): number {
  if (!species) return 0;
  const own = species.backpack ? backpackSlotsAt(species.backpack, pet.level) : 0;
  return Math.min(MAX_BACKPACK_SLOTS, own + backpackSlotsFromSkills(species, pet));
}

export function backpackDetails(species: Species | undefined, pet: Pet): PetDetails["backpack"] {
  const size = backpackSize(species, pet);
  return size > 0 || pet.backpack.length > 0 ? { size, slots: listSlots([...pet.backpack]) } : undefined;
}

export function amountsOf(reader: Reader, totals: readonly [itemId: string, quantity: number][]): string {
  return listOf(
    reader,
    totals.map(([id, quantity]) => t(reader, "amount", { quantity, item: nameOf(reader, "item", id) })),
  );
}

export function backpackLines(reader: Reader, { backpack }: Pet): string[] {
  return backpack.length > 0 ? [t(reader, "petTip.backpack", { items: amountsOf(reader, totalsOf(backpack)) })] : [];
}

export function notEmptyRefusal(reader: Reader, pet: Pet): Refusal | undefined {
  if (pet.backpack.length === 0) return undefined;
  return refuse("backpack_not_empty", t(reader, "refused.backpackNotEmpty", { pet: pet.name }));
}

/** Whether a collector has anywhere to put at least one of these: its owner's bag, or else its backpack. */
export function hasRoomToFetch({ owner, pet }: Body, stack: Stack): boolean {
  const one = withQuantity(stack, 1);
  if (hasRoom(owner, one)) return true;
  const open = openSlots(owner, pet);
  return open.length > 0 && mayHold(owner, one) && roomFor(owner.content, [...pet.backpack], open, one) > 0;
}

/** For a host whose loot goes into the bag. Returns how many found room. */
export function keepFetched(system: PetSystem, { owner, pet }: Body, stack: Stack): number {
  const bagged = addItems(owner, stack, STORAGE_FIRST);
  const rest = less(stack, bagged);
  const quantity = rest && mayHold(owner, rest) ? stow(system, owner, pet, rest, "fetched") : 0;
  if (quantity > 0) owner.outbox.push({ type: "stowed", petId: pet.id, itemId: stack.itemId, quantity });
  return bagged + quantity;
}

/** As much as fits. Answers with what it was. */
export function putInBackpack(system: PetSystem, owner: Owner, pet: Pet, slot: number, wanted?: number): Moved {
  const open = openSlots(owner, pet);
  if (open.length === 0) return noBackpack(owner, pet);
  const stack = peek(owner, owner.bag.slots, slot, wanted);
  if (isRefusal(stack)) return stack;
  if (!mayHold(owner, stack)) {
    return refuse(stack.boundTo === undefined ? "not_usable" : "bound", t(owner, "refused.notForBackpack"));
  }
  const quantity = roomFor(owner.content, [...pet.backpack], open, stack);
  if (quantity === 0) return refuse("no_room", t(owner, "refused.backpackFull", { pet: pet.name }));
  const moved = { ...stack, quantity };
  const veto = vetoOf(system, owner, pet, [moved], "put");
  if (veto) return veto;
  takeFromSlot(owner, slot, quantity);
  stow(system, owner, pet, moved, "put");
  return [moved];
}

type Moved = Stack[] | Refusal;

export interface Taking {
  slot?: number | undefined;
  quantity?: number | undefined;
  expect?: { itemId: string } | undefined;
}

/** As much as fits, of one slot or of all. It needs no species, so that no content can lock things in. */
export function takeFromBackpack(system: PetSystem, owner: Owner, pet: Pet, taking: Taking): Moved {
  const { slot, quantity: wanted, expect } = taking;
  const backpack = [...pet.backpack];
  if (slot === undefined && (wanted !== undefined || expect)) {
    return refuse("invalid_request", t(owner, "refused.backpackWhichSlot"));
  }
  if (backpack.length === 0) return refuse("empty_slot", t(owner, "refused.backpackEmpty", { pet: pet.name }));
  const trial = [...owner.bag.slots];
  const moved: Stack[] = [];
  for (const each of slot === undefined ? listSlots(backpack).map((stack) => stack.slot) : [slot]) {
    const stack = peek(owner, backpack, each, wanted);
    if (isRefusal(stack)) return stack;
    if (expect && expect.itemId !== stack.itemId) return refuse("slot_changed", t(owner, "refused.backpackChanged"));
    const quantity = insert(owner.content, trial, STORAGE_FIRST, stack);
    if (quantity > 0) moved.push({ ...stack, quantity });
    backpack[each] = less(backpack[each] ?? stack, quantity);
  }
  if (moved.length === 0) return inventoryFull(owner);
  const veto = vetoOf(system, owner, pet, moved, "taken");
  if (veto) return veto;
  for (const stack of moved) addItems(owner, stack, STORAGE_FIRST);
  setBackpack(system, owner, pet, backpack);
  system.events.emit("backpackChanged", owner, pet, moved, "taken");
  return moved;
}

export function listBackpack(owner: Owner, pet: Pet): Result {
  const details = backpackDetails(owner.content.species.get(pet.species), pet);
  if (!details) return noBackpack(owner, pet);
  const { size, slots } = details;
  const lines = slots.map(({ slot, itemId, quantity }) => `${slot}: ${amountsOf(owner, [[itemId, quantity]])}`);
  const heading = t(owner, "listing.backpack", { pet: pet.name, used: slots.length, size });
  return ok([heading, ...lines].join("\n"));
}

function noBackpack(owner: Owner, pet: Pet): Refusal {
  return refuse("no_backpack", t(owner, "refused.noBackpack", { pet: pet.name }));
}

function vetoOf(system: PetSystem, owner: Owner, pet: Pet, stacks: Stack[], how: "put" | "taken"): Refusal | undefined {
  const reason = system.veto?.({ about: "backpack", owner, pet, stacks, how });
  return reason === undefined ? undefined : refuse("vetoed", reason);
}

/** A pet's item in a backpack would be a pet with no holder, and a bound one would change hands with the carrier. */
function mayHold({ content }: Owner, stack: Stack): boolean {
  return stack.boundTo === undefined && !isPetItem(content, stack);
}

function openSlots({ content }: Owner, pet: Pet): number[] {
  return slotRange(0, backpackSize(content.species.get(pet.species), pet));
}

function stow(system: PetSystem, owner: Owner, pet: Pet, stack: Stack, how: "put" | "fetched"): number {
  const backpack = [...pet.backpack];
  const quantity = insert(owner.content, backpack, openSlots(owner, pet), stack);
  if (quantity === 0) return 0;
  setBackpack(system, owner, pet, backpack);
  system.events.emit("backpackChanged", owner, pet, [{ ...stack, quantity }], how);
  return quantity;
}

function setBackpack(system: PetSystem, owner: Owner, pet: Pet, slots: Slots): void {
  writeCarried(system, owner, pet, { backpack: slots.slice(0, slots.findLastIndex(Boolean) + 1) });
}
