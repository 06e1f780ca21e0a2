import { ok, type Result, refuse } from "../../shared/protocol/results.ts";
import { nameOf, t } from "../content/text.ts";
import { itemIn, takeFromSlot } from "../pets/bag/bag.ts";
import { cancellation } from "../pets/scripts/verdict.ts";
import { attempt } from "./attempts.ts";
import { applyEffect } from "./effects.ts";
import type { Player } from "./entities.ts";
import type { Hunger } from "./saved.ts";
import type { World } from "./world.ts";

const MAX_FOOD = 20;
const EXHAUSTION_PER_FOOD = 4;

export function fullHunger(): Hunger {
  return { food: MAX_FOOD, saturation: 5, exhaustion: 0, carry: 0 };
}

/** Without a spread, whose copy would box each new value of `exhaustion`, at every step. */
export function copyHunger({ food, saturation, exhaustion, carry }: Hunger): Hunger {
  return { food, saturation, exhaustion, carry };
}

/** Effort uses up saturation first, and then food. */
export function exhaust(world: World, { hunger, attributes }: Player, amount: number): void {
  if (!world.settings.hunger) return;
  hunger.exhaustion += amount * Math.max(0, 1 - attributes.hungerSaving);
  for (; hunger.exhaustion >= EXHAUSTION_PER_FOOD; hunger.exhaustion -= EXHAUSTION_PER_FOOD) {
    if (hunger.saturation > 0) hunger.saturation = Math.max(0, hunger.saturation - 1);
    else hunger.food = Math.max(0, hunger.food - 1);
  }
}

export function eat(world: World, player: Player, slot: number): Result<{ action: "ate" }> {
  const item = itemIn(player.owner, slot);
  if (!item?.food) return refuse("not_usable", t(player.owner, "refused.notFood"));
  const { hunger } = player;
  if (hunger.food >= MAX_FOOD && !item.food.effect) return refuse("not_usable", t(player.owner, "refused.notHungry"));
  if (attempt(world, "eating", player, { itemId: item.id, quantity: 1 }).cancelled.event)
    return cancellation(player.owner);

  const boost = 1 + player.attributes.nutrition;
  // Kept to thousandths, so that ten carries of 0.1 make a whole point.
  const nutrition = Math.round((item.food.nutrition * boost + hunger.carry) * 1000) / 1000;
  hunger.carry = nutrition % 1;
  hunger.food = Math.min(MAX_FOOD, hunger.food + Math.floor(nutrition));
  hunger.saturation = Math.min(hunger.food, hunger.saturation + item.food.saturation * boost);
  if (item.food.effect) applyEffect(world, player, item.food.effect);
  takeFromSlot(player.owner, slot, 1);
  return ok(t(player.owner, "done.ate", { item: nameOf(player.owner, "item", item.id) }), { action: "ate" });
}
