// Collectors: choosing a drop, fetching it, and Loot Luck.
import { passesFilter } from "../../../shared/rules/filter.ts";
import { matchesPattern } from "../../../shared/rules/pattern.ts";
import type { Stack } from "../../../shared/rules/slots.ts";
import { flatDistance } from "../../../shared/rules/space.ts";
import { ticksIn } from "../../../shared/rules/time.ts";
import { isWithin } from "../../navigation/pathfinding.ts";
import { walk } from "../../navigation/walking.ts";
import { canCollect, collect, isVetoed, spawnDrop } from "../../survival/drops.ts";
import type { Drop } from "../../survival/entities.ts";
import { every } from "../../survival/world.ts";
import { addItems, STORAGE_FIRST } from "../bag/bag.ts";
import { isPetItem, less } from "../bag/stacks.ts";
import { gainXp } from "../growth/progress.ts";
import { touch } from "../saving/journal.ts";
import type { Body, Game } from "../system.ts";
import { giveUpOn, hasGivenUpOn } from "./giving-up.ts";

/** Both are measured from the owner, not the pet. */
const SEARCH_BLOCKS = 15;
const SEARCH_HEIGHT = 5;
const SEARCH_EVERY_SECONDS = 0.25;
/** A walk that takes longer than this is given up as well. */
const PATIENCE_SECONDS = 20;

export function wantsToFetch(game: Game, body: Body): boolean {
  if (body.fetching && !qualifies(game, body, body.fetching)) body.fetching = undefined;
  if (!body.fetching && every(game, SEARCH_EVERY_SECONDS, body.phase)) {
    body.fetching = game.drops.nearest(body.master, SEARCH_BLOCKS, (drop) => qualifies(game, body, drop), body);
    if (body.fetching) Object.assign(body, { setOutAtTick: game.tick, stuckUntilTick: 0, route: undefined });
  }
  return body.fetching !== undefined;
}

export function fetchDrop(game: Game, body: Body): void {
  const drop = body.fetching;
  if (!drop) return;
  const progress = walk(game, body, { goal: drop, speed: body.species.speed, within: pickupRadius(body) });
  if (progress === "stuck" || game.tick - body.setOutAtTick > ticksIn(PATIENCE_SECONDS)) {
    giveUpOn(game, body, drop);
    body.fetching = undefined;
  }
}

/** Pets take their turns one by one, so a drop that several reach in one tick has one winner. */
export function petsPickUp(game: Game): void {
  for (const body of game.bodies.values()) {
    const drop = body.fetching;
    if (!drop || !isWithin(body, drop, pickupRadius(body))) continue;
    body.fetching = undefined;
    if (isVetoed(game, body.master, drop, body)) giveUpOn(game, body, drop);
    else pickUp(game, body, drop);
  }
}

function pickupRadius({ species, master }: Body): number {
  return Math.max(0.75, species.pickupRadius + master.attributes.pickupRange);
}

function qualifies(game: Game, body: Body, drop: Drop): boolean {
  const { master } = body;
  if (flatDistance(master, drop) > SEARCH_BLOCKS || Math.abs(master.y - drop.y) > SEARCH_HEIGHT) return false;
  const item = game.content.items.get(drop.stack.itemId) ?? { id: drop.stack.itemId, kinds: [], quality: 0 };
  return !hasGivenUpOn(game, body, drop) && passesFilter(body.pet.filter, item) && canCollect(game, master, drop);
}

function pickUp(game: Game, body: Body, drop: Drop): void {
  const { master, owner, pet } = body;
  const { stack, handled } = drop;
  const quantity = collect(game, master, drop);
  if (quantity === 0) return;
  const extra = !handled && rollLootLuck(game, body, stack) ? quantity : 0;
  if (extra > 0) {
    const copy = { itemId: stack.itemId, quantity: extra };
    const overflow = less(copy, addItems(game, master, copy, STORAGE_FIRST));
    if (overflow) spawnDrop(game, overflow, master, { handled: true });
  }
  master.outbox.push({ type: "pickup", itemId: stack.itemId, quantity, extra, petId: pet.id });
  game.totals.pickups++;
  game.events.emit("fetched", body, { ...stack, quantity }, !handled, extra);
  if (handled) return;
  pet.itemsCollected += quantity;
  touch(game, owner, pet);
  gainXp(game, body, body.species.xpSources.itemPickup);
}

function rollLootLuck({ content, random }: Game, { master }: Body, stack: Stack): boolean {
  const barred = content.lootLuckBlacklist.some((pattern) => matchesPattern(pattern, stack.itemId));
  return !barred && !isPetItem(content, stack) && random() < master.attributes.lootLuck;
}
