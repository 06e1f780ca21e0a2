import { pickWeighted, type Random, wholeBetween } from "../../shared/rules/random.ts";
import type { Stack } from "../../shared/rules/slots.ts";
import type { LootContainer } from "../content/schemas/loot.ts";
import { isPetItem } from "../pets/bag/stacks.ts";
import type { Player } from "./entities.ts";
import type { World } from "./world.ts";

/** Nothing, if there is no such table. */
export function rollLoot(world: World, table: string | undefined): Stack[] {
  const container = table === undefined ? undefined : world.content.lootTables.get(table);
  return container ? roll(world.random, container) : [];
}

/** A player's More Drops, rounded up or down by chance. It never multiplies an egg, rune or horn. */
export function boostLoot(world: World, player: Player | undefined, stacks: Stack[]): Stack[] {
  const share = player?.attributes.drops;
  if (!share) return stacks;
  return stacks.map((stack) => {
    if (isPetItem(world.content, stack)) return stack;
    return { ...stack, quantity: Math.floor(stack.quantity * (1 + share) + world.random()) };
  });
}

function roll(random: Random, { Type, Item, Containers = [] }: LootContainer): Stack[] {
  if (Type === "Multiple") {
    return Containers.flatMap((child) => (random() * 100 < child.Weight ? roll(random, child) : []));
  }
  if (Type === "Choice") {
    const winner = pickWeighted(random, Containers, (child) => child.Weight);
    return winner ? roll(random, winner) : [];
  }
  if (Type === "Empty" || !Item) return [];
  const quantity = wholeBetween(random, Item.QuantityMin, Item.QuantityMax ?? Item.QuantityMin);
  return quantity > 0 ? [{ itemId: Item.ItemId, quantity }] : [];
}
