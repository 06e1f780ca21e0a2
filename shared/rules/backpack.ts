import type { Stack } from "./slots.ts";

export const MAX_BACKPACK_SLOTS = 54;

export interface BackpackRules {
  /** At level 1. */
  slots: number;
  slotsPerLevel: number;
  /** The most that levels can bring it to. Skills add to this. */
  maxSlots: number;
}

/** Before skills. */
export function backpackSlotsAt({ slots, slotsPerLevel, maxSlots }: BackpackRules, level: number): number {
  // The epsilon keeps 0.29 x 100, which is a hair under 29 in binary, from losing a slot.
  return Math.min(maxSlots, slots + Math.floor(slotsPerLevel * (level - 1) + 1e-9));
}

/** How many of each item, by id. */
export function totalsOf(stacks: readonly (Stack | null)[]): [itemId: string, quantity: number][] {
  const totals = new Map<string, number>();
  for (const stack of stacks) if (stack) totals.set(stack.itemId, (totals.get(stack.itemId) ?? 0) + stack.quantity);
  return [...totals];
}

const DETAIL = "backpack: ";

/** The `detail` of a history entry in which a pet changes hands, such as "backpack: 3 Dirt, 1 Stone". */
export function backpackDetail(backpack: readonly (Stack | null)[]): string {
  const amounts = totalsOf(backpack).map(([itemId, quantity]) => `${quantity} ${itemId}`);
  return amounts.length > 0 ? DETAIL + amounts.join(", ") : "";
}

/** The reverse. Empty for any other detail. */
export function backpackInDetail(detail: string): Stack[] {
  if (!detail.startsWith(DETAIL)) return [];
  return [...detail.matchAll(/ (\d+) ([^,]+)/g)].map(([, count, itemId = ""]) => ({ itemId, quantity: Number(count) }));
}
