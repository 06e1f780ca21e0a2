// Items on the ground.

import { isRefusal, ok, type Refusal, type Result, refuse } from "../../shared/protocol/results.ts";
import { every, newId, tickAfter } from "../../shared/rules/clock.ts";
import { centerOf } from "../../shared/rules/reach.ts";
import { INVENTORY_SLOTS, type Stack } from "../../shared/rules/slots.ts";
import { ahead, clamp, lengthOf, type Position } from "../../shared/rules/space.ts";
import { TICK_SECONDS } from "../../shared/rules/time.ts";
import { nameOf, t } from "../content/text.ts";
import { hasRoomToFetch, keepFetched } from "../pets/bag/backpack.ts";
import { addItems, hasRoom, peek, STORAGE_FIRST, takeFromSlot } from "../pets/bag/bag.ts";
import { isPetItem, isPlain, less, withQuantity } from "../pets/bag/stacks.ts";
import { holderOf, mayFetch, mayHave } from "../pets/behaviour/loot-rights.ts";
import type { Body } from "../pets/body.ts";
import type { Owner } from "../pets/owner.ts";
import { countHandOver, tooManyHandOvers } from "../pets/ownership/hand-overs.ts";
import { cancellation } from "../pets/scripts/verdict.ts";
import { attempt } from "./attempts.ts";
import { type Drop, isPresent, type Player } from "./entities.ts";
import type { SavedDrop } from "./saved.ts";
import { passageBetween } from "./sight.ts";
import type { World } from "./world.ts";

/** A player takes what they walk this near to. */
const GRAB_BLOCKS = 1;
const THROW_BLOCKS = 2;
const THROWN_WAIT_SECONDS = 2;
const MAGNET_SPEED = 10;
/** The most drops that count against one player. */
export const DROPS_PER_PLAYER = 500;
/** The ground is crowded where this many drops lie within this many blocks. */
export const CROWD = { drops: 24, blocks: 8 };
const MERGE_BLOCKS = { crowded: 4, handled: 1 };
/** What a player's own pickup may look at in a tick, on average. A drop in reach costs more than one that is only near. */
export const GATHER_BUDGET = { near: 256, inReach: 32 };

type Reservation = Pick<Drop, "reservedFor" | "reservedUntilTick">;
type DropOptions = Partial<Pick<Drop, "handled" | "droppedBy"> & Reservation> & { waitSeconds?: number };

/** Without `seconds`, it stays theirs until it despawns. */
export function reservation(world: World, { id }: Owner, seconds: number | undefined): Reservation {
  return { reservedFor: id, reservedUntilTick: seconds === undefined ? null : tickAfter(world, seconds) };
}

/** For what a player killed, mined or was rewarded with. */
export function earnedBy(world: World, owner: Owner | undefined): Partial<Reservation> {
  return owner ? reservation(world, owner, world.settings.lootOwnerSeconds) : {};
}

/** It comes to rest at once, on whatever is below. Returns the drop that holds it, which may be one that it joined. */
export function spawnDrop(world: World, stack: Stack, at: Position, options: DropOptions = {}): Drop {
  const { handled = false, droppedBy = null, reservedFor = null, reservedUntilTick = null, waitSeconds = 0 } = options;
  const edge = world.terrain.settings.radius - 1;
  const [x, z] = [clamp(at.x, -edge, edge), clamp(at.z, -edge, edge)];
  const drop: Drop = {
    key: newId(world, "d"),
    x,
    y: world.terrain.restingY({ x, y: at.y, z }, 1),
    z,
    stack,
    handled,
    droppedBy,
    reservedFor,
    reservedUntilTick,
    despawnsAtTick: tickAfter(world, world.settings.dropSeconds),
    readyAtTick: tickAfter(world, waitSeconds),
  };
  const like = dropToJoin(world, drop);
  if (like) {
    changeDrop(world, like, {
      stack: withQuantity(stack, like.stack.quantity + stack.quantity),
      despawnsAtTick: drop.despawnsAtTick,
      reservedUntilTick: laterEnd(world, like, drop),
      readyAtTick: Math.max(like.readyAtTick, drop.readyAtTick),
    });
    return like;
  }
  const own = droppedBy === null ? undefined : world.dropsBy.get(droppedBy);
  // However small their share is, what one death leaves must not push out itself.
  if (own && own.size >= Math.max(shareOfGround(world), INVENTORY_SLOTS)) evictOldest(world, own);
  if (world.drops.size >= world.settings.maxDrops) evictOldest(world, world.drops);
  addDrop(world, drop);
  world.unsaved.drops.set(drop.key, drop);
  return drop;
}

/** Of two that have the same holder, or none: the whole is reserved for as long as either part was. */
function laterEnd(world: World, { reservedUntilTick: own }: Drop, joining: Drop): number | null {
  if (holderOf(world, joining) === undefined) return own;
  return own === null || joining.reservedUntilTick === null ? null : Math.max(own, joining.reservedUntilTick);
}

/** Field by field, in `spawnDrop`'s order: a spread would give each drop a shape of its own, and slow every search. */
export function loadDrop(world: World, saved: SavedDrop): void {
  const { key, x, y, z, stack, handled, droppedBy, reservedFor, reservedUntilTick, despawnsAtTick } = saved;
  addDrop(world, {
    key,
    x,
    y,
    z,
    stack,
    handled,
    droppedBy,
    reservedFor,
    reservedUntilTick,
    despawnsAtTick,
    readyAtTick: 0,
  });
}

function addDrop({ drops, dropsBy, events }: World, drop: Drop): void {
  drops.add(drop);
  events.emit("dropChanged", drop);
  if (drop.droppedBy !== null) dropsBy.set(drop.droppedBy, (dropsBy.get(drop.droppedBy) ?? new Set<Drop>()).add(drop));
}

/** A drop that is not handled earns one reward whatever its size, so those merge only where the ground is crowded. */
function dropToJoin(world: World, drop: Drop): Drop | undefined {
  const room = (world.content.items.get(drop.stack.itemId)?.maxStack ?? 1) - drop.stack.quantity;
  if (room <= 0 || !isPlain(drop.stack) || isPetItem(world.content, drop.stack)) return undefined;
  const isCrowded = world.drops.within(drop, CROWD.blocks).length >= CROWD.drops;
  if (!isCrowded && !drop.handled) return undefined;
  const blocks = MERGE_BLOCKS[isCrowded ? "crowded" : "handled"];
  return world.drops.nearest(drop, blocks, (other) => other.stack.quantity <= room && isLike(world, other, drop));
}

/** The same item at the same height, with the same marks and owner, and with no wall between. */
function isLike(world: World, other: Drop, drop: Drop): boolean {
  return (
    other.stack.itemId === drop.stack.itemId &&
    isPlain(other.stack) &&
    other.y === drop.y &&
    other.handled === drop.handled &&
    other.droppedBy === drop.droppedBy &&
    holderOf(world, other) === holderOf(world, drop) &&
    passageBetween(world.terrain, other, drop) !== undefined
  );
}

function shareOfGround({ settings }: World): number {
  return Math.min(DROPS_PER_PLAYER, settings.maxDrops / 2);
}

/** For what a player puts on the ground by choice. It may be a pet's item, which nothing would evict. */
export function groundFullRefusal(world: World, { owner }: Player): Refusal | undefined {
  const own = world.dropsBy.get(owner.id)?.size ?? 0;
  const fits = world.drops.size < world.settings.maxDrops && own < shareOfGround(world);
  return fits ? undefined : refuse("no_room", t(owner, "refused.groundFull"));
}

export function dropFromSlot(world: World, player: Player, slot: number, quantity?: number): Result<{ drop: string }> {
  const stack = peek(player.owner, player.owner.bag.slots, slot, quantity);
  if (isRefusal(stack)) return stack;
  const groundFull = groundFullRefusal(world, player);
  if (groundFull) return groundFull;
  const tooMany = stack.petId && tooManyHandOvers(world.pets, player.owner);
  if (tooMany) return tooMany;
  if (attempt(world, "dropping", player, stack).cancelled.event) return cancellation(player.owner);
  if (stack.petId) countHandOver(world.pets, player.owner);
  takeFromSlot(player.owner, slot, stack.quantity);
  const drop = spawnDrop(world, stack, throwFrom(world, player), {
    handled: true,
    droppedBy: player.owner.id,
    waitSeconds: THROWN_WAIT_SECONDS,
  });
  return ok(
    t(player.owner, "done.dropped", { quantity: stack.quantity, item: nameOf(player.owner, "item", stack.itemId) }),
    {
      drop: drop.key,
    },
  );
}

/** It is still there, it is ready, they may have it, and at least one of it fits. `by` is the pet that fetches it. */
export function canCollect(world: World, player: Player, drop: Drop, by?: Body): boolean {
  const { stack } = drop;
  if (world.drops.get(drop.key) !== drop || world.tick < drop.readyAtTick || !mayHave(world, player.owner, drop))
    return false;
  if ((stack.boundTo ?? player.owner.id) !== player.owner.id) return false;
  return by ? hasRoomToFetch(by, stack) : hasRoom(player.owner, withQuantity(stack, 1));
}

/** Takes as much as fits, and returns how much that was. What stays counts as handled: one drop, one reward. */
export function collect(world: World, player: Player, drop: Drop, by?: Body): number {
  if (!canCollect(world, player, drop, by)) return 0;
  const taken = by ? keepFetched(world.pets, by, drop.stack) : addItems(player.owner, drop.stack, STORAGE_FIRST);
  const rest = less(drop.stack, taken);
  if (rest) changeDrop(world, drop, { stack: rest, handled: true });
  else removeDrop(world, drop);
  return taken;
}

/** Only the nearest magnet pulls a drop, or two on opposite sides would hold it between them for ever. */
export function playersPickUp(world: World): void {
  const pulls = new Map<Drop, { player: Player; away: number }>();
  for (const player of world.players) {
    if (world.tick < player.gathersAtTick || !isPresent(player) || !player.owner.connected) continue;
    const range = Math.max(GRAB_BLOCKS, player.attributes.magnetRange);
    const inReach: Drop[] = [];
    const near = world.drops.scan(player, range, inReach);
    player.gathersAtTick = world.tick + Math.ceil(near / GATHER_BUDGET.near + inReach.length / GATHER_BUDGET.inReach);
    for (const drop of inReach) {
      const away = lengthOf(player.x - drop.x, player.y - drop.y, player.z - drop.z);
      if (away > range || !canCollect(world, player, drop)) continue;
      if (away > GRAB_BLOCKS && !mayFetch(world, player.owner, drop)) continue;
      if (passageBetween(world.terrain, player, drop) === undefined) continue;
      if (away <= GRAB_BLOCKS) {
        const { stack, handled } = drop;
        if (world.pets.veto?.({ about: "pickup", owner: player.owner, stack, by: undefined }) !== undefined) continue;
        const quantity = collect(world, player, drop);
        player.owner.outbox.push({ type: "pickup", itemId: stack.itemId, quantity, extra: 0 });
        world.pets.events.emit("pickedUp", player.owner, withQuantity(stack, quantity), !handled);
      } else if (away < (pulls.get(drop)?.away ?? Number.POSITIVE_INFINITY)) pulls.set(drop, { player, away });
    }
  }
  for (const [drop, { player, away }] of pulls) {
    const blocks = MAGNET_SPEED * TICK_SECONDS * (player.gathersAtTick - world.tick);
    if (canCollect(world, player, drop)) pull(world, drop, player, Math.min(1, blocks / away));
  }
}

export function despawnDrops(world: World): void {
  if (!every(world, 1)) return;
  for (const drop of world.drops) if (world.tick >= drop.despawnsAtTick) expire(world, drop);
}

/** After a block changes: what lay on it falls, and what lay in it rises. */
export function resettleDrops(world: World, block: Position): void {
  for (const drop of world.drops.within(centerOf(block), 1)) {
    const y = world.terrain.restingY(drop, 1);
    if (y !== drop.y) changeDrop(world, drop, { y });
  }
}

function throwFrom(world: World, player: Player): Position {
  let landing: Position = player;
  for (let blocks = 0.5; blocks <= THROW_BLOCKS; blocks += 0.5) {
    const next = ahead(player, player.yaw, blocks);
    if (world.terrain.solidAt(Math.floor(next.x), Math.floor(next.y) + 1, Math.floor(next.z))) break;
    landing = next;
  }
  return landing;
}

function pull(world: World, drop: Drop, to: Position, share: number): void {
  const along = (axis: keyof Position) => drop[axis] + (to[axis] - drop[axis]) * share;
  const next = { x: along("x"), y: along("y"), z: along("z") };
  // Where the straight way leads into a block, it goes over.
  if (passageBetween(world.terrain, to, next) === undefined) next.y = passageBetween(world.terrain, to, drop) ?? drop.y;
  changeDrop(world, drop, next);
}

function changeDrop(world: World, drop: Drop, change: Partial<Drop>): void {
  Object.assign(drop, change);
  world.drops.moved(drop);
  world.events.emit("dropChanged", drop);
  world.unsaved.drops.set(drop.key, drop);
}

function removeDrop(world: World, drop: Drop): void {
  world.drops.delete(drop);
  world.events.emit("dropChanged", drop);
  if (drop.droppedBy !== null) {
    const own = world.dropsBy.get(drop.droppedBy);
    own?.delete(drop);
    if (own?.size === 0) world.dropsBy.delete(drop.droppedBy);
  }
  world.unsaved.drops.set(drop.key, null);
}

function expire(world: World, drop: Drop): void {
  removeDrop(world, drop);
  world.events.emit("expired", drop.stack);
}

function evictOldest(world: World, among: Iterable<Drop>): void {
  for (const drop of among) {
    if (isPetItem(world.content, drop.stack)) continue;
    expire(world, drop);
    return;
  }
}
