// Chests. Nobody holds one open: every request checks the chest and the reach again.
import { listSlots } from "../../shared/protocol/details.ts";
import type { RequestData } from "../../shared/protocol/requests.ts";
import { isRefusal, ok, type Refusal, type Result, refuse } from "../../shared/protocol/results.ts";
import { BLOCKS } from "../../shared/rules/landscape.ts";
import { centerOf } from "../../shared/rules/reach.ts";
import { CHEST_SLOTS, REACH, type Stack } from "../../shared/rules/slots.ts";
import { type Position, positionOf } from "../../shared/rules/space.ts";
import { nameOf, t } from "../content/text.ts";
import { addItems, hasRoom, inventoryFull, peek, takeFromSlot } from "../pets/bag/bag.ts";
import { emptySlots, insert, less, slotRange } from "../pets/bag/stacks.ts";
import { countHandOver, tooManyHandOvers } from "../pets/ownership/hand-overs.ts";
import { cancellation } from "../pets/scripts/verdict.ts";
import { attempt } from "./attempts.ts";
import { blockAt, blockKey, changeAt, reachRefusal } from "./blocks.ts";
import type { Player } from "./entities.ts";
import { rollLoot } from "./loot.ts";
import type { SavedChest } from "./saved.ts";
import type { World } from "./world.ts";

type Contents = Result<RequestData<"openChest">>;

interface Move extends Position {
  slot: number;
  quantity?: number | undefined;
  expect?: { itemId: string; petId?: string | undefined } | undefined;
}

const ALL_SLOTS = slotRange(0, CHEST_SLOTS);

export function openChest(world: World, player: Player, at: Position): Contents {
  const chest = chestInReach(world, player, at);
  if (isRefusal(chest)) return chest;
  const { cancelled } = attempt(world, "touching", player, { ...positionOf(at), block: BLOCKS.chest });
  return cancelled.event ? cancellation(player.owner) : show(player, chest);
}

export function putInChest(world: World, player: Player, move: Move): Contents {
  const chest = chestInReach(world, player, move);
  if (isRefusal(chest)) return chest;
  const stack = peek(player.owner, player.owner.bag.slots, move.slot, move.quantity);
  if (isRefusal(stack)) return stack;
  const slots = [...chest.slots];
  if (insert(world.content, slots, ALL_SLOTS, stack) < stack.quantity)
    return refuse("no_room", t(player.owner, "refused.chestFull"));
  const tooMany = stack.petId && tooManyHandOvers(world.pets, player.owner);
  if (tooMany) return tooMany;
  if (stack.petId) countHandOver(world.pets, player.owner);
  takeFromSlot(player.owner, move.slot, stack.quantity);
  return change(world, player, { ...chest, slots });
}

export function takeFromChest(world: World, player: Player, move: Move): Contents {
  const chest = chestInReach(world, player, move);
  if (isRefusal(chest)) return chest;
  const [there, { expect }] = [chest.slots[move.slot], move];
  if (there && expect && (there.itemId !== expect.itemId || there.petId !== expect.petId))
    return refuse("slot_changed", t(player.owner, "refused.slotChanged"));
  const stack = peek(player.owner, chest.slots, move.slot, move.quantity);
  if (isRefusal(stack)) return stack;
  if ((stack.boundTo ?? player.owner.id) !== player.owner.id)
    return refuse("bound", t(player.owner, "refused.othersStarter"));
  if (!hasRoom(player.owner, stack)) return inventoryFull(player.owner);
  addItems(player.owner, stack);
  const slots = chest.slots.map((held, slot) => (held && slot === move.slot ? less(held, stack.quantity) : held));
  return change(world, player, { ...chest, slots });
}

/** Forgets a chest that is being broken, and returns what it held. */
export function spillChest(world: World, at: Position): Stack[] {
  const { key, slots } = chestAt(world, at);
  world.chests.delete(key);
  world.unsaved.chests.set(key, null);
  return slots.filter((stack) => stack !== null);
}

function chestInReach(world: World, player: Player, at: Position): SavedChest | Refusal {
  const tooFar = reachRefusal(world, player, at);
  if (tooFar) return tooFar;
  // A stored chest still opens if new terrain settings have taken its block away.
  const exists = blockAt(world, at) === BLOCKS.chest || world.chests.has(blockKey(at));
  return exists ? chestAt(world, at) : refuse("not_usable", t(player.owner, "refused.noChest"));
}

/** A hut's chest is filled when it is first looked into. */
function chestAt(world: World, at: Position): SavedChest {
  const known = world.chests.get(blockKey(at));
  if (known) return known;
  const slots = emptySlots(CHEST_SLOTS);
  const loot = changeAt(world, at)?.placed ? [] : rollLoot(world, world.settings.chestLoot);
  for (const stack of loot) insert(world.content, slots, ALL_SLOTS, stack);
  return keep(world, { key: blockKey(at), ...positionOf(at), slots });
}

function keep(world: World, chest: SavedChest): SavedChest {
  world.chests.set(chest.key, chest);
  world.unsaved.chests.set(chest.key, chest);
  return chest;
}

function change(world: World, player: Player, chest: SavedChest): Contents {
  keep(world, chest);
  const event = { type: "chest", ...positionOf(chest), slots: listSlots(chest.slots) } as const;
  for (const other of world.players.within(centerOf(chest), REACH + 1)) {
    if (other !== player && other.browsing === chest.key) other.owner.outbox.push(event);
  }
  return show(player, chest);
}

function show(player: Player, chest: SavedChest): Contents {
  player.browsing = chest.key;
  const slots = listSlots(chest.slots);
  const lines = slots.map(
    ({ slot, quantity, itemId }) =>
      `${slot}: ${t(player.owner, "amount", { quantity, item: nameOf(player.owner, "item", itemId) })}`,
  );
  return ok(lines.join("\n") || t(player.owner, "listing.emptyChest"), { ...positionOf(chest), slots });
}
