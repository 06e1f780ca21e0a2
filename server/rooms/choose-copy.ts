// Before matchmaking: decides which copy or instance a player goes to, and holds their seat there.
import { JOIN_REFUSALS } from "../../shared/protocol/connection.ts";
import { copyId, type Destination, isInstance, parseFullId } from "../../shared/protocol/copies.ts";
import type { WorldSettings } from "../content/content.ts";
import { JoinError } from "../errors.ts";
import { HeldElsewhere } from "../hosting/join-refusal.ts";
import type { WorldRegistry } from "../hosting/world-registry.ts";
import { allCopiesFull, noSuchCopy, noSuchFriend, noSuchInstance, requestedWorld, TooBusyToOpen } from "./admission.ts";

/** Holds the player's seat in the copy or instance with that full id, or throws the reason why not. */
export type HoldSeat<Seat> = (fullId: string) => Promise<Seat>;

export async function chooseCopy<Seat>(
  registry: WorldRegistry,
  playerId: string,
  { world, copy, friend, instance }: Destination,
  holdSeat: HoldSeat<Seat>,
): Promise<Seat> {
  if (friend === undefined && instance === undefined) {
    const settings = requestedWorld(registry, world);
    if (copy === undefined && settings.maxCopies > 1) return firstWithRoom(registry, playerId, settings, holdSeat);
    if (copy !== undefined && copy > settings.maxCopies) throw noSuchCopy(settings, copy);
    return holdSeat(copyId(settings.id, copy ?? 1));
  }

  const wanted = world === undefined ? undefined : requestedWorld(registry, world).id;
  const isWanted = (id: string) => wanted === undefined || parseFullId(id).world === wanted;
  if (friend === undefined) {
    if (!instance || !isInstance(instance) || !isWanted(instance)) throw noSuchInstance();
    return holdSeat(instance);
  }
  const id = await whereIs(registry, (await registry.accounts.findPlayer(friend))?.id);
  if (id === undefined || !isWanted(id)) throw noSuchFriend(friend);
  return holdSeat(id).catch((error) => {
    throw isRefused(error, "unknown_world") ? noSuchFriend(friend) : error;
  });
}

/** Undefined unless they are in one of our worlds: the offline world and other games' rooms are not in the content. */
async function whereIs({ content, deps }: WorldRegistry, playerId: string | undefined): Promise<string | undefined> {
  const lease = playerId === undefined ? null : await deps.store.leaseHolding(playerId);
  return lease && content.worlds.has(parseFullId(lease.world).world) ? lease.world : undefined;
}

/**
 * Their last copy, then those that are open, and only then one that has to be opened. Everyone tries the rest in the
 * same order, so a crowd fills one copy before it opens the next.
 */
async function firstWithRoom<Seat>(
  registry: WorldRegistry,
  playerId: string,
  settings: WorldSettings,
  holdSeat: HoldSeat<Seat>,
): Promise<Seat> {
  const [current, last, open] = await Promise.all([
    whereIs(registry, playerId),
    registry.deps.store.lastCopies(playerId),
    registry.directory.allOpen(),
  ]);
  const copies = Array.from({ length: settings.maxCopies }, (_, index) => copyId(settings.id, index + 1));
  // Where they are now may not have been saved yet.
  const own = [current, ...last].find((id) => id !== undefined && copies.includes(id)) ?? settings.id;
  let notReady: HeldElsewhere | undefined;
  let canOpen = true;
  for (const id of new Set([own, settings.id, ...copies.filter((each) => open.has(each)), ...copies])) {
    if (!canOpen && id !== settings.id && !open.has(id)) continue;
    try {
      return await holdSeat(id);
    } catch (error) {
      if (error instanceof HeldElsewhere) notReady = error;
      else if (error instanceof TooBusyToOpen) canOpen = false;
      else if (!isRefused(error, "world_full")) throw error;
    }
  }
  throw notReady ?? allCopiesFull(settings);
}

function isRefused(error: unknown, refusal: keyof typeof JOIN_REFUSALS): boolean {
  return error instanceof JoinError && error.code === JOIN_REFUSALS[refusal];
}
