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

/** How many of `stack` fit in the slots that `order` lists. */
export function roomFor(content: Content, slots: Slots, order: readonly number[], stack: Stack): number {
  let room = 0;
  for (const slot of order) {
    room += roomIn(content, slots[slot], stack);
    if (room >= stack.quantity) return stack.quantity;
  }
  return room;
}

/** Tops up stacks of the same item, then fills empty slots, both in `order`. Returns how many went in. */
export function insert(content: Content, slots: Slots, order: readonly number[], stack: Stack): number {
  let left = stack.quantity;
  for (const slot of [...order.filter((each) => slots[each]), ...order.filter((each) => !slots[each])]) {
    const moved = Math.min(left, roomIn(content, slots[slot], stack));
    if (moved === 0) continue;
    slots[slot] = { ...stack, quantity: (slots[slot]?.quantity ?? 0) + moved };
    left -= moved;
  }
  return stack.quantity - left;
}

/** What remains of a stack after `quantity` is taken. */
export function less(stack: Stack, quantity: number): Stack | null {
  return stack.quantity > quantity ? { ...stack, quantity: stack.quantity - quantity } : null;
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

function roomIn(content: Content, present: Stack | null | undefined, stack: Stack): number {
  const maxStack = isPlain(stack) ? (content.items.get(stack.itemId)?.maxStack ?? 1) : 1;
  if (!present) return maxStack;
  return present.itemId === stack.itemId && isPlain(present) ? Math.max(0, maxStack - present.quantity) : 0;
}
