import { ok, type Result, refuse } from "../../shared/protocol/results.ts";
import { lookUp } from "../content/names.ts";
import { nameOf, suggestion, t } from "../content/text.ts";
import { exchange } from "../pets/bag/bag.ts";
import type { Player } from "./entities.ts";
import type { World } from "./world.ts";

export function craft(world: World, player: Player, recipeId: string, times: number): Result {
  const { recipes } = world.content;
  const recipe = lookUp(recipes, recipeId);
  if (!recipe)
    return refuse(
      "unknown_item",
      t(player.owner, "refused.noRecipe", { name: recipeId }) + suggestion(player.owner, recipeId, recipes.keys()),
    );
  const cost = Object.fromEntries(Object.entries(recipe.ingredients).map(([item, count]) => [item, count * times]));
  const made = { itemId: recipe.makes, quantity: recipe.quantity * times };
  const exchanged = exchange(player.owner, cost, [made]);
  if (!exchanged.ok) return exchanged;
  world.events.emit("crafted", player, recipe, times);
  return ok(
    t(player.owner, "done.crafted", { quantity: made.quantity, item: nameOf(player.owner, "item", made.itemId) }),
  );
}
