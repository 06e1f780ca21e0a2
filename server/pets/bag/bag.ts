// A player's inventory. Every change goes through here, so that `inventoryVersion` never misses one.
import { isRefusal, ok, type Refusal, type Result, refuse } from "../../../shared/protocol/results.ts";
import { ARMOR_SLOT, CARRY_SLOTS, GLIDER_SLOT, HOTBAR_SLOTS, type Stack } from "../../../shared/rules/slots.ts";
import type { Item } from "../../content/content.ts";
import { nameOf, t } from "../../content/text.ts";
import { deriveFor } from "../../survival/effects.ts";
import type { Player } from "../../survival/entities.ts";
import type { World } from "../../survival/world.ts";
import { extract, insert, less, roomFor, slotRange } from "./stacks.ts";

/** For what is handed to a player. */
export const HOTBAR_FIRST = slotRange(0, CARRY_SLOTS);
/** For what is picked up. */
export const STORAGE_FIRST = [...slotRange(HOTBAR_SLOTS, CARRY_SLOTS), ...slotRange(0, HOTBAR_SLOTS)];

export function setSlot(world: World, player: Player, slot: number, stack: Stack | null): void {
  player.slots[slot] = stack;
  player.inventoryVersion++;
  if (slot === ARMOR_SLOT) deriveFor(world, player);
}

/** Makes the inventory like a copy of it that was changed on trial. */
export function setSlots(world: World, player: Player, slots: Player["slots"]): void {
  slots.forEach((stack, slot) => {
    if (stack !== player.slots[slot]) setSlot(world, player, slot, stack);
  });
}

/** Returns how many went in. */
export function addItems(world: World, player: Player, stack: Stack, order = HOTBAR_FIRST): number {
  const added = insert(world.content, player.slots, order, stack);
  if (added > 0) player.inventoryVersion++;
  return added;
}

export function hasRoom(world: World, player: Player, stack: Stack): boolean {
  return roomFor(world.content, player.slots, HOTBAR_FIRST, stack) === stack.quantity;
}

export function inventoryFull(world: World, player: Player): Refusal {
  return refuse("no_room", t(world, "refused.inventoryFull", { player: player.name }));
}

/** Pays all of `cost` and receives all of `gains`, or does neither. */
export function exchange(world: World, player: Player, cost: Record<string, number>, ...gains: Stack[]): Result {
  const slots = [...player.slots];
  for (const [itemId, quantity] of Object.entries(cost)) {
    if (!extract(slots, itemId, quantity)) {
      return refuse("missing_items", t(world, "refused.needItems", { quantity, item: nameOf(world, "item", itemId) }));
    }
  }
  for (const gain of gains) {
    if (insert(world.content, slots, HOTBAR_FIRST, gain) < gain.quantity) return inventoryFull(world, player);
  }
  setSlots(world, player, slots);
  return ok(t(world, "done.exchanged"));
}

/** `quantity` of what a slot holds, or all of it, without taking it out. */
export function peek(world: World, slots: Player["slots"], slot: number, quantity?: number): Stack | Refusal {
  const stack = slots[slot];
  if (!stack) return refuse("empty_slot", t(world, "refused.slotEmpty", { slot }));
  if (quantity === undefined) return stack;
  if (quantity > stack.quantity)
    return refuse("missing_items", t(world, "refused.slotShort", { slot, quantity: stack.quantity }));
  return { ...stack, quantity };
}

export function takeFromSlot(world: World, player: Player, slot: number, quantity: number): void {
  const stack = player.slots[slot];
  if (stack) setSlot(world, player, slot, less(stack, quantity));
}

/** What a slot's item can do. A hatched pet item can do nothing of the sort, whatever content now says of its id. */
export function itemIn(world: World, player: Player, slot: number): Item | undefined {
  const stack = player.slots[slot];
  return stack && stack.petId === undefined ? world.content.items.get(stack.itemId) : undefined;
}

export function wornSlotFor(item: Item | undefined): number | undefined {
  if (item?.armor !== undefined) return ARMOR_SLOT;
  return item?.gliderDurability === undefined ? undefined : GLIDER_SLOT;
}

export function hold(player: Player, slot: number): void {
  player.held = slot;
  player.inventoryVersion++;
}

/** Merges one stack into another as far as it fits, and otherwise swaps them. */
export function moveItem(world: World, player: Player, from: number, to: number): Result {
  const stack = peek(world, player.slots, from);
  if (isRefusal(stack)) return stack;
  if (from === to) return ok(t(world, "done.moved"));
  const fits = (source: number, target: number) =>
    target < CARRY_SLOTS || !player.slots[source] || wornSlotFor(itemIn(world, player, source)) === target;
  if (!fits(from, to) || !fits(to, from)) return refuse("not_usable", t(world, "refused.notWearable"));

  const displaced = player.slots[to] ?? null;
  const merged = displaced && to < CARRY_SLOTS ? addItems(world, player, stack, [to]) : 0;
  if (merged === 0) setSlot(world, player, to, stack);
  setSlot(world, player, from, merged === 0 ? displaced : less(stack, merged));
  return ok(t(world, "done.moved"));
}
