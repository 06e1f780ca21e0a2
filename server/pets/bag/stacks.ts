// Moving items in and out of an array of slots, be it an inventory or a chest.
import type { Slots, Stack } from "../../../shared/rules/slots.ts";
import type { Content } from "../../content/content.ts";

export function slotRange(from: number, until: number): number[] {
  return Array.from({ length: until - from }, (_, index) => from + index);
}

export function emptySlots(count: number): Slots {
  return Array.from({ length: count }, () => null);
}

/** An egg, rune or horn, blank or not, even if its species has since left the content. */
export function isPetItem(content: Content, stack: Stack): boolean {
  const item = content.items.get(stack.itemId);
  return stack.petId !== undefined || item?.species !== undefined || item?.mysteryEgg !== undefined;
}

/** Has nothing of its own, so it is as good as any other of its item. */
export function isPlain(stack: Stack): boolean {
  return stack.petId === undefined && stack.boundTo === undefined && stack.wear === undefined;
}

/** Plain stacks are built without a spread, so that they all have one shape, which V8 reads faster. */
export function withQuantity(stack: Stack, quantity: number): Stack {
  return isPlain(stack) ? { itemId: stack.itemId, quantity } : { ...stack, quantity };
}

/** How many of `stack` fit in the slots that `order` lists. */
export function roomFor(content: Content, slots: Slots, order: readonly number[], stack: Stack): number {
  const { itemId, quantity } = stack;
  const limit = stackLimit(content, stack);
  let room = 0;
  for (const slot of order) {
    room += roomIn(slots[slot], itemId, limit);
    if (room >= quantity) return quantity;
  }
  return room;
}

/** Tops up stacks of the same item, then fills empty slots, both in `order`. Returns how many went in. */
export function insert(content: Content, slots: Slots, order: readonly number[], stack: Stack): number {
  const limit = stackLimit(content, stack);
  let left = stack.quantity;
  const fill = (slot: number) => {
    const moved = Math.min(left, roomIn(slots[slot], stack.itemId, limit));
    if (moved > 0) slots[slot] = withQuantity(stack, (slots[slot]?.quantity ?? 0) + moved);
    left -= moved;
  };
  for (const slot of order) if (left > 0 && slots[slot]) fill(slot);
  for (const slot of order) if (left > 0 && !slots[slot]) fill(slot);
  return stack.quantity - left;
}

/** What remains of a stack after `quantity` is taken. */
export function less(stack: Stack, quantity: number): Stack | null {
  return stack.quantity > quantity ? withQuantity(stack, stack.quantity - quantity) : null;
}

/** Counts plain stacks only: a pet is never an ingredient, whatever its item is called. */
export function countOf(slots: Slots, itemId: string): number {
  return slots.reduce((total, stack) => total + (stack?.itemId === itemId && isPlain(stack) ? stack.quantity : 0), 0);
}

/** Removes exactly `quantity`, or nothing. */
export function extract(slots: Slots, itemId: string, quantity: number): boolean {
  if (countOf(slots, itemId) < quantity) return false;
  let left = quantity;
  slots.forEach((stack, slot) => {
    if (left === 0 || stack?.itemId !== itemId || !isPlain(stack)) return;
    slots[slot] = less(stack, left);
    left -= Math.min(left, stack.quantity);
  });
  return true;
}

function stackLimit(content: Content, stack: Stack): number {
  return isPlain(stack) ? (content.items.get(stack.itemId)?.maxStack ?? 1) : 1;
}

function roomIn(present: Stack | null | undefined, itemId: string, limit: number): number {
  if (!present) return limit;
  return limit > 1 && present.itemId === itemId && isPlain(present) ? Math.max(0, limit - present.quantity) : 0;
}
