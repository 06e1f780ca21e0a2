// Collectors: choosing loot, fetching it, and Loot Luck.

import { every } from "../../../shared/rules/clock.ts";
import { isForPets, type PickupFilter, passesFilter } from "../../../shared/rules/filter.ts";
import { matchesPattern } from "../../../shared/rules/pattern.ts";
import type { Stack } from "../../../shared/rules/slots.ts";
import { flatDistance } from "../../../shared/rules/space.ts";
import { ticksIn } from "../../../shared/rules/time.ts";
import { initialFilter } from "../../content/settings.ts";
import { nameOf } from "../../content/text.ts";
import { isWithin } from "../../navigation/pathfinding.ts";
import { isPetItem } from "../bag/stacks.ts";
import type { Body } from "../body.ts";
import { gainXp } from "../growth/progress.ts";
import type { Loot } from "../host.ts";
import type { Owner } from "../owner.ts";
import { touch } from "../saving/journal.ts";
import type { PetSystem } from "../system.ts";
import { giveUpOn, hasGivenUpOn } from "./giving-up.ts";
import { mayFetch } from "./loot-rights.ts";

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
  if (body.fetching && !qualifies(system, body, body.fetching)) body.fetching = undefined;
  if (!body.fetching && system.tick >= body.searchesAtTick && every(system, SEARCH_EVERY_SECONDS, body.phase)) {
    let considered = 0;
    const accept = (loot: Loot) => {
      considered++;
      return qualifies(system, body, loot) && !isSpokenFor(body.owner, loot);
    };
    body.fetching = system.host.loot?.nearest(body.owner.avatar, SEARCH_BLOCKS, accept, body);
    body.searchesAtTick = system.tick + Math.floor(considered / SEARCH_BUDGET);
    if (body.fetching) Object.assign(body, { setOutAtTick: system.tick, stuckUntilTick: 0, route: undefined });
  }
  return body.fetching !== undefined;
}

export function fetchLoot(system: PetSystem, body: Body): void {
  const loot = body.fetching;
  if (!loot) return;
  const radius = pickupRadius(body);
  // Behind a wall, near is not enough: it looks for a way right up to it.
  const isWalledOff = isWithin(body, loot, radius) && !reaches(system, body, loot);
  const within = isWalledOff ? LEAST_RADIUS : radius;
  const progress = system.host.walk(body, { goal: loot, speed: body.species.speed, within });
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
    if (!loot || !isWithin(body, loot, pickupRadius(body)) || !reaches(system, body, loot)) continue;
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

function qualifies(system: PetSystem, body: Body, loot: Loot): boolean {
  const { owner, pet } = body;
  if (!owner.connected) return false;
  const { avatar } = owner;
  if (flatDistance(avatar, loot) > SEARCH_BLOCKS || Math.abs(avatar.y - loot.y) > SEARCH_HEIGHT) return false;
  if (!isWanted(owner, pet.filter, loot.stack.itemId) || hasGivenUpOn(system, body, loot)) return false;
  return mayFetch(system, owner, loot) && (system.host.loot?.canTake(owner, loot, body) ?? false);
}

/** An edit replaces a filter, so its verdicts hold for as long as the content and its owner's language do. */
const VERDICTS = new WeakMap<PickupFilter, Pick<Owner, "content" | "language"> & { byItem: Map<string, boolean> }>();

function isWanted(owner: Owner, filter: PickupFilter, id: string): boolean {
  const { content, language } = owner;
  let verdicts = VERDICTS.get(filter);
  if (verdicts?.content !== content || verdicts.language !== language) {
    verdicts = { content, language, byItem: new Map() };
    VERDICTS.set(filter, verdicts);
  }
  let passes = verdicts.byItem.get(id);
  if (passes === undefined) {
    const { kinds = [], quality = 0, mysteryEgg } = content.items.get(id) ?? {};
    const item = {
      id,
      name: nameOf(owner, "item", id),
      kinds,
      quality,
      isForPets: isForPets(content.species.values(), { id, mysteryEgg }),
    };
    passes = passesFilter(filter, item, initialFilter(owner));
    verdicts.byItem.set(id, passes);
  }
  return passes;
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
  system.events.emit("fetched", body, { ...stack, quantity }, !handled, extra);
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
