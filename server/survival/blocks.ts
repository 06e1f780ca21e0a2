// Changes to the terrain: placing, doors and regrowth.

import { isRefusal, ok, type Refusal, type Result, refuse } from "../../shared/protocol/results.ts";
import { every } from "../../shared/rules/clock.ts";
import { BLOCKS } from "../../shared/rules/landscape.ts";
import { PLAYER_HEIGHT, PLAYER_RADIUS } from "../../shared/rules/movement.ts";
import { centerOf, isInReach } from "../../shared/rules/reach.ts";
import { cellOf, type Position } from "../../shared/rules/space.ts";
import { isSolid } from "../../shared/rules/terrain.ts";
import { nameOf, t } from "../content/text.ts";
import { itemIn, peek, takeFromSlot } from "../pets/bag/bag.ts";
import { cancellation } from "../pets/scripts/verdict.ts";
import { attempt } from "./attempts.ts";
import { resettleDrops } from "./drops.ts";
import { isPresent, type Player } from "./entities.ts";
import { forgiveFallsFrom } from "./falls.ts";
import type { SavedBlock } from "./saved.ts";
import { seesBlock } from "./sight.ts";
import { protectionRefusal } from "./spawn-point.ts";
import { announce, type World } from "./world.ts";

/** How many places operators' commands may go through in one tick, between them. */
export const BLOCK_EDITS_PER_TICK = 512;

export function blockKey({ x, y, z }: Position): string {
  return `${x},${y},${z}`;
}

export function blockAt(world: World, { x, y, z }: Position): string {
  return world.terrain.blockAt(x, y, z);
}

export function changeAt(world: World, at: Position): SavedBlock | undefined {
  return world.blocks.get(cellOf(at.x, at.z))?.get(blockKey(at));
}

export function reachRefusal(world: World, player: Player, at: Position): Refusal | undefined {
  if (!isInReach(player, at)) return refuse("out_of_reach", t(player.owner, "refused.blockFar"));
  return seesBlock(world.terrain, player, at)
    ? undefined
    : refuse("out_of_reach", t(player.owner, "refused.blockHidden"));
}

/** Takes in a change without saving or announcing it. */
export function loadBlock(world: World, change: SavedBlock): void {
  const cell = cellOf(change.x, change.z);
  world.terrain.change(change);
  world.blocks.set(cell, (world.blocks.get(cell) ?? new Map<string, SavedBlock>()).set(change.key, change));
  if (change.regrowsAtTick === null) world.regrowing.delete(change.key);
  else world.regrowing.set(change.key, change);
}

/** The place keeps its player-origin mark and its regrowth unless `marks` says otherwise. */
export function setBlock(
  world: World,
  { x, y, z }: Position,
  block: string,
  marks?: Partial<Pick<SavedBlock, "placed" | "regrowsAtTick">>,
  by?: Player,
): void {
  const at = { x, y, z };
  const before = changeAt(world, at) ?? { x, y, z, block, key: blockKey(at), placed: false, regrowsAtTick: null };
  const change = { ...before, ...marks, block };
  loadBlock(world, change);
  world.unsaved.blocks.set(change.key, change);
  announce(world, at, { type: "block", x, y, z, block });
  if (!isSolid(block)) forgiveFallsFrom(world, at, by);
  resettleDrops(world, at);
}

/** The place is as the terrain made it, and nothing is stored of it. */
export function resetBlock(world: World, at: Position): void {
  const { x, y, z } = at;
  const key = blockKey(at);
  setBlock(world, at, world.terrain.naturalAt(x, y, z), { regrowsAtTick: null });
  // The cell's own entry stays, even empty: it tells returning clients to forget what they knew of the cell.
  world.blocks.get(cellOf(x, z))?.delete(key);
  world.unsaved.blocks.set(key, null);
}

export function placeBlock(world: World, player: Player, slot: number, at: Position): Result {
  const stack = peek(player.owner, player.owner.bag.slots, slot);
  if (isRefusal(stack)) return stack;
  const item = itemIn(player.owner, slot);
  if (!item?.block) return refuse("not_usable", t(player.owner, "refused.notBlock"));
  const tooFar = reachRefusal(world, player, at);
  if (tooFar) return tooFar;
  const protection = protectionRefusal(world, player, at);
  if (protection) return protection;
  const free = world.terrain.contains(at.x, at.y, at.z) && blockAt(world, at) === BLOCKS.air;
  if (!free || (isSolid(item.id) && isOccupied(world, at)))
    return refuse("blocked", t(player.owner, "refused.inTheWay"));
  if (attempt(world, "placing", player, { ...at, block: item.id }, stack).cancelled.event)
    return cancellation(player.owner);
  takeFromSlot(player.owner, slot, 1);
  setBlock(world, at, item.id, { placed: true });
  return ok(t(player.owner, "done.placed", { item: nameOf(player.owner, "item", item.id) }));
}

/** Door blocks on top of each other swing together. */
export function swingDoor(world: World, player: Player, at: Position): Result {
  const tooFar = reachRefusal(world, player, at);
  if (tooFar) return tooFar;
  const current = blockAt(world, at);
  if (current !== BLOCKS.door && current !== BLOCKS.openDoor)
    return refuse("not_usable", t(player.owner, "refused.noDoor"));
  const opening = current === BLOCKS.door;
  const parts = [-1, 0, 1].map((dy) => ({ ...at, y: at.y + dy })).filter((part) => blockAt(world, part) === current);
  if (!opening && parts.some((part) => isOccupied(world, part)))
    return refuse("blocked", t(player.owner, "refused.doorway"));
  if (attempt(world, "touching", player, { ...at, block: BLOCKS.door }).cancelled.event)
    return cancellation(player.owner);
  for (const part of parts) setBlock(world, part, opening ? BLOCKS.openDoor : BLOCKS.door, {}, player);
  return ok(opening ? t(player.owner, "done.doorOpens") : t(player.owner, "done.doorShuts"));
}

/** An ore waits while a block or a player is in its place. */
export function regrowOres(world: World): void {
  if (!every(world, 1)) return;
  for (const change of world.regrowing.values()) {
    if (world.tick < (change.regrowsAtTick ?? 0) || change.block !== BLOCKS.air || isOccupied(world, change)) continue;
    resetBlock(world, change);
  }
}

function isOccupied(world: World, at: Position): boolean {
  const center = centerOf(at);
  const overlaps = (player: Player) =>
    Math.max(Math.abs(player.x - center.x), Math.abs(player.z - center.z)) < 0.5 + PLAYER_RADIUS &&
    player.y < at.y + 1 &&
    player.y + PLAYER_HEIGHT > at.y;
  return world.players.within(center, 2).some((player) => isPresent(player) && overlaps(player));
}
