// Collectors: choosing loot, fetching it, and Loot Luck.

import { every } from "../../../shared/rules/clock.ts";
import { matchesPattern } from "../../../shared/rules/pattern.ts";
import type { Stack } from "../../../shared/rules/slots.ts";
import { flatLength, positionOf } from "../../../shared/rules/space.ts";
import { ticksIn } from "../../../shared/rules/time.ts";
import { gapOf } from "../../navigation/pathfinding.ts";
import { isPetItem, withQuantity } from "../bag/stacks.ts";
import type { Body } from "../body.ts";
import { gainXp } from "../growth/progress.ts";
import type { Loot } from "../host.ts";
import type { Owner } from "../owner.ts";
import { touch } from "../saving/journal.ts";
import type { PetSystem } from "../system.ts";
import { giveUpOn, hasGivenUpOn } from "./giving-up.ts";
import { filterOf, type ItemFilter } from "./item-filter.ts";
import { mayFetch, mayHave } from "./loot-rights.ts";

/** Both are measured from the owner, not the pet. */
const SEARCH_BLOCKS = 15;
const SEARCH_HEIGHT = 5;
const SEARCH_EVERY_SECONDS = 0.25;
/** How much loot a collector may consider in a tick, on average. After a longer search it rests in proportion. */
export const SEARCH_BUDGET = 16;
/** A walk that takes longer than this is given up as well. */
const PATIENCE_SECONDS = 20;
const LEAST_RADIUS = 0.75;

export function wantsToFetch(system: PetSystem, body: Body): boolean {
  if (body.fetching && !qualifies(system, body, body.fetching, filterOf(body))) body.fetching = undefined;
  if (!body.fetching && system.tick >= body.searchesAtTick && every(system, SEARCH_EVERY_SECONDS, body.phase))
    searchForLoot(system, body);
  return body.fetching !== undefined;
}

function searchForLoot(system: PetSystem, body: Body): void {
  let considered = 0;
  let filter: ItemFilter | undefined;
  const accept = (loot: Loot) => {
    considered++;
    // In a crowd, most loot is somebody else's.
    if (!mayHave(system, body.owner, loot)) return false;
    filter ??= filterOf(body);
    return qualifies(system, body, loot, filter) && !isSpokenFor(body.owner, loot);
  };
  body.fetching = system.host.loot?.nearest(body.owner.avatar, SEARCH_BLOCKS, accept, body);
  body.searchesAtTick = system.tick + Math.floor(considered / SEARCH_BUDGET);
  if (!body.fetching) return;
  body.setOutAtTick = system.tick;
  body.stuckUntilTick = 0;
  body.route = undefined;
  system.events.emit("setOut", body);
}

export function fetchLoot(system: PetSystem, body: Body): void {
  const loot = body.fetching;
  if (!loot) return;
  const radius = pickupRadius(body);
  // Behind a wall, near is not enough: it looks for a way right up to it.
  const isWalledOff = isBeside(body, loot, radius) && !reaches(system, body, loot);
  const within = isWalledOff ? LEAST_RADIUS : radius;
  const progress = system.host.walk(body, { goal: positionOf(loot), speed: body.species.speed, within });
  if (
    progress === "stuck" ||
    (isWalledOff && progress === "arrived") ||
    system.tick - body.setOutAtTick > ticksIn(PATIENCE_SECONDS)
  ) {
    giveUpOn(system, body, loot);
    body.fetching = undefined;
  }
}

/** Pets take their turns one by one, so loot that several reach in one tick has one winner. */
export function petsPickUp(system: PetSystem): void {
  for (const body of system.bodies.values()) {
    const { owner, fetching: loot } = body;
    if (!loot || !isBeside(body, loot, pickupRadius(body)) || !reaches(system, body, loot)) continue;
    body.fetching = undefined;
    if (!mayFetch(system, owner, loot) || !system.host.loot?.canTake(owner, loot, body)) continue;
    const isVetoed = system.veto?.({ about: "pickup", owner, stack: loot.stack, by: body }) !== undefined;
    if (isVetoed || !pickUp(system, body, loot)) giveUpOn(system, body, loot);
  }
}

function isSpokenFor(owner: Owner, loot: Loot): boolean {
  for (const mate of owner.out) if (mate.fetching?.key === loot.key) return true;
  return false;
}

function reaches({ host }: PetSystem, body: Body, loot: Loot): boolean {
  return host.loot?.reaches?.(body, loot) ?? host.inSight(body, loot);
}

function pickupRadius({ species, owner }: Body): number {
  return Math.max(LEAST_RADIUS, species.pickupRadius + owner.attributes.pickupRange);
}

function isBeside(body: Body, loot: Loot, blocks: number): boolean {
  return gapOf(loot.x - body.x, loot.y - body.y, loot.z - body.z) <= blocks;
}

function qualifies(system: PetSystem, body: Body, loot: Loot, passes: ItemFilter): boolean {
  const { owner } = body;
  if (!owner.connected || !passes(loot.stack.itemId)) return false;
  const { x, y, z } = owner.avatar;
  if (flatLength(loot.x - x, loot.z - z) > SEARCH_BLOCKS || Math.abs(loot.y - y) > SEARCH_HEIGHT) return false;
  if (hasGivenUpOn(system, body, loot)) return false;
  return mayFetch(system, owner, loot) && (system.host.loot?.canTake(owner, loot, body) ?? false);
}

/** False if the game would not hand it over. */
function pickUp(system: PetSystem, body: Body, loot: Loot): boolean {
  const { owner, pet } = body;
  const { stack, handled } = loot;
  const doubled = !handled && rollLootLuck(system, owner, stack);
  const quantity = system.host.loot?.take(owner, loot, doubled, body);
  if (!quantity) return false;
  const extra = doubled ? quantity : 0;
  owner.outbox.push({ type: "pickup", itemId: stack.itemId, quantity, extra, petId: pet.id });
  system.totals.pickups++;
  system.events.emit("fetched", body, withQuantity(stack, quantity), !handled, extra);
  if (handled) return true;
  pet.itemsCollected += quantity;
  touch(system, owner, pet);
  gainXp(system, body, body.species.xpSources.itemPickup);
  return true;
}

function rollLootLuck({ content, random }: PetSystem, owner: Owner, stack: Stack): boolean {
  const barred = content.lootLuckBlacklist.some((pattern) => matchesPattern(pattern, stack.itemId));
  return !barred && !isPetItem(content, stack) && random() < owner.attributes.lootLuck;
}
