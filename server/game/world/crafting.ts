import { ok, type Result, refuse } from "../../../shared/protocol/results.ts";
import { didYouMean, lookUp } from "../../content/names.ts";
import type { Player } from "./entities.ts";
import { exchange } from "./inventory.ts";
import { itemName } from "./stacks.ts";
import type { World } from "./world.ts";

export function craft(world: World, player: Player, recipeId: string, times: number): Result {
  const { recipes } = world.content;
  const recipe = lookUp(recipes, recipeId);
  if (!recipe)
    return refuse("unknown_item", `There is no recipe "${recipeId}".${didYouMean(recipeId, recipes.keys())}`);
  const cost = Object.fromEntries(Object.entries(recipe.ingredients).map(([item, count]) => [item, count * times]));
  const made = { itemId: recipe.makes, quantity: recipe.quantity * times };
  const exchanged = exchange(world, player, cost, made);
  if (!exchanged.ok) return exchanged;
  world.events.emit("crafted", player, recipe, times);
  return ok(`Crafted ${made.quantity} ${itemName(world.content, made.itemId)}.`);
}
