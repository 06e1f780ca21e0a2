// Notices what a player has taken in hand or put on, whichever of the many ways it got there.
import { ARMOR_SLOT, GLIDER_SLOT, type Stack } from "../../shared/rules/slots.ts";
import type { Bag } from "../pets/bag/bag.ts";
import { deriveFor } from "../pets/growth/buffs.ts";
import type { Player } from "./entities.ts";
import type { World } from "./world.ts";

export interface Equipment {
  /** Of the bag. */
  version: number;
  held: number;
  /** The hand, then what is worn. */
  stacks: (Stack | null)[];
}

export function equipmentOf({ version, held, slots }: Bag): Equipment {
  return { version, held, stacks: [held, ARMOR_SLOT, GLIDER_SLOT].map((slot) => slots[slot] ?? null) };
}

export function noticeAllEquipment(world: World): void {
  for (const player of world.players) noticeEquipment(world, player);
}

/** A stack that only grew, shrank or wore is still the same thing. */
export function noticeEquipment(world: World, player: Player): void {
  const before = player.equipment;
  if (before.version === player.owner.bag.version) return;
  const after = equipmentOf(player.owner.bag);
  player.equipment = after;
  if (before.stacks[1] !== after.stacks[1]) deriveFor(world.pets, player.owner);
  if (before.held !== after.held) {
    world.events.emit("equipmentChanged", player, "selected", before.stacks[0] ?? null, false);
    world.events.emit("equipmentChanged", player, "selected", after.stacks[0] ?? null, true);
  }
  after.stacks.forEach((stack, index) => {
    const old = before.stacks[index];
    if (old?.itemId === stack?.itemId && old?.petId === stack?.petId) return;
    const place = index === 0 ? "hand" : "worn";
    if (old) world.events.emit("equipmentChanged", player, place, old, false);
    if (stack) world.events.emit("equipmentChanged", player, place, stack, true);
  });
}
