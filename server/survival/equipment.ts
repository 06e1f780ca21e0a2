// Notices what a player has taken in hand or put on, whichever of the many ways it got there.
import { ARMOR_SLOT, GLIDER_SLOT, type Stack } from "../../shared/rules/slots.ts";
import type { Player } from "./entities.ts";
import type { World } from "./world.ts";

export interface Equipment {
  inventoryVersion: number;
  held: number;
  /** The hand, then what is worn. */
  stacks: (Stack | null)[];
}

export function equipmentOf({ inventoryVersion, held, slots }: Pick<Player, "inventoryVersion" | "held" | "slots">) {
  return { inventoryVersion, held, stacks: [held, ARMOR_SLOT, GLIDER_SLOT].map((slot) => slots[slot] ?? null) };
}

export function noticeAllEquipment(world: World): void {
  for (const player of world.players) noticeEquipment(world, player);
}

/** A stack that only grew, shrank or wore is still the same thing. */
export function noticeEquipment(world: World, player: Player): void {
  const before = player.equipment;
  if (before.inventoryVersion === player.inventoryVersion) return;
  const after = equipmentOf(player);
  player.equipment = after;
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
