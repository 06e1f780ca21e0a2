// A player's bag. Whatever is a pet or buys one is in it, and commits with the pet. Every change goes through here, so
// that its `version` never misses one.
import { isRefusal, ok, type Refusal, type Result, refuse } from "../../../shared/protocol/results.ts";
import {
  ARMOR_SLOT,
  CARRY_SLOTS,
  GLIDER_SLOT,
  HOTBAR_SLOTS,
  type Slots,
  type Stack,
} from "../../../shared/rules/slots.ts";
import type { Item } from "../../content/content.ts";
import { nameOf, type Reader, t } from "../../content/text.ts";
import type { Owner } from "../owner.ts";
import { extract, insert, less, roomFor, slotRange } from "./stacks.ts";

export interface Bag {
  readonly slots: Slots;
  /** The hotbar slot that is in their hand. */
  held: number;
  /** Rises with every change to `slots` or `held`. Each reader remembers the last one that it dealt with. */
  version: number;
  /** The version last checked for pets' items, and the one last saved. */
  trackedVersion: number;
  savedVersion: number;
}

/** For what is handed to a player. */
export const HOTBAR_FIRST = slotRange(0, CARRY_SLOTS);
/** For what is picked up. */
export const STORAGE_FIRST = [...slotRange(HOTBAR_SLOTS, CARRY_SLOTS), ...slotRange(0, HOTBAR_SLOTS)];

export function setSlot({ bag }: Owner, slot: number, stack: Stack | null): void {
  bag.slots[slot] = stack;
  bag.version++;
}

/** Makes the bag like a copy of it that was changed on trial. */
export function setSlots(owner: Owner, slots: Slots): void {
  slots.forEach((stack, slot) => {
    if (stack !== owner.bag.slots[slot]) setSlot(owner, slot, stack);
  });
}

/** Returns how many went in. */
export function addItems({ content, bag }: Owner, stack: Stack, order = HOTBAR_FIRST): number {
  const added = insert(content, bag.slots, order, stack);
  if (added > 0) bag.version++;
  return added;
}

export function hasRoom({ content, bag }: Owner, stack: Stack): boolean {
  return roomFor(content, bag.slots, HOTBAR_FIRST, stack) === stack.quantity;
}

export function inventoryFull(owner: Owner, reader: Reader = owner): Refusal {
  return refuse("no_room", t(reader, "refused.inventoryFull", { player: owner.name }));
}

/** Pays all of `cost` and receives all of `gains`, or does neither. */
export function exchange(
  owner: Owner,
  cost: Readonly<Record<string, number>>,
  gains: readonly Stack[] = [],
  reader: Reader = owner,
): Result {
  const slots = [...owner.bag.slots];
  const takes = Object.entries(cost).map(([itemId, quantity]) => ({ itemId, quantity }));
  const refusal = exchangeIn(owner, slots, takes, gains, reader);
  if (refusal) return refusal;
  setSlots(owner, slots);
  return ok(t(reader, "done.exchanged"));
}

/** The same on a copy of the bag, which is of no more use after a refusal. */
export function exchangeIn(
  owner: Owner,
  slots: Slots,
  cost: readonly Stack[],
  gains: readonly Stack[],
  reader: Reader,
): Refusal | undefined {
  for (const { itemId, quantity } of cost) {
    if (!extract(slots, itemId, quantity)) {
      const item = nameOf(reader, "item", itemId);
      return refuse("missing_items", t(reader, "refused.needItems", { quantity, item }));
    }
  }
  const fits = gains.every((gain) => insert(owner.content, slots, HOTBAR_FIRST, gain) === gain.quantity);
  return fits ? undefined : inventoryFull(owner, reader);
}

/** `quantity` of what a slot holds, or all of it, without taking it out. */
export function peek(reader: Reader, slots: Slots, slot: number, quantity?: number): Stack | Refusal {
  const stack = slots[slot];
  if (!stack) return refuse("empty_slot", t(reader, "refused.slotEmpty", { slot }));
  if (quantity === undefined) return stack;
  if (quantity > stack.quantity)
    return refuse("missing_items", t(reader, "refused.slotShort", { slot, quantity: stack.quantity }));
  return { ...stack, quantity };
}

export function takeFromSlot(owner: Owner, slot: number, quantity: number): void {
  const stack = owner.bag.slots[slot];
  if (stack) setSlot(owner, slot, less(stack, quantity));
}

/** What a slot's item can do. A hatched pet item can do nothing of the sort, whatever content now says of its id. */
export function itemIn({ content, bag }: Owner, slot: number): Item | undefined {
  const stack = bag.slots[slot];
  return stack && stack.petId === undefined ? content.items.get(stack.itemId) : undefined;
}

export function wornSlotFor(item: Item | undefined): number | undefined {
  if (item?.armor !== undefined) return ARMOR_SLOT;
  return item?.gliderDurability === undefined ? undefined : GLIDER_SLOT;
}

export function hold({ bag }: Owner, slot: number): void {
  bag.held = slot;
  bag.version++;
}

/** Merges one stack into another as far as it fits, and otherwise swaps them. */
export function moveItem(owner: Owner, from: number, to: number): Result {
  const { slots } = owner.bag;
  const stack = peek(owner, slots, from);
  if (isRefusal(stack)) return stack;
  if (from === to) return ok(t(owner, "done.moved"));
  const fits = (source: number, target: number) =>
    target < CARRY_SLOTS || !slots[source] || wornSlotFor(itemIn(owner, source)) === target;
  if (!fits(from, to) || !fits(to, from)) return refuse("not_usable", t(owner, "refused.notWearable"));

  const displaced = slots[to] ?? null;
  const merged = displaced && to < CARRY_SLOTS ? addItems(owner, stack, [to]) : 0;
  if (merged === 0) setSlot(owner, to, stack);
  setSlot(owner, from, merged === 0 ? displaced : less(stack, merged));
  return ok(t(owner, "done.moved"));
}
