import { VIEW_CELLS } from "../../shared/protocol/connection.ts";
import type { GameEvent } from "../../shared/protocol/events.ts";
import { cellOf, cellsApart, type Position } from "../../shared/rules/space.ts";
import { type Creature, isHidden, playerOf } from "./entities.ts";
import { announce, type World } from "./world.ts";

/** Telling this many players of something costs its doer as much as one more request. */
const WITNESSES_PER_UNIT = 25;

/** For what a player can have announced as often as they like. */
export function costOfAnnouncing(world: World, at: Position): number {
  const cell = cellOf(at.x, at.z);
  let witnesses = 0;
  for (const { x, z } of world.players) if (cellsApart(cell, cellOf(x, z)) <= VIEW_CELLS) witnesses++;
  return Math.floor(witnesses / WITNESSES_PER_UNIT);
}

/** What a hidden player or their pet does is told to that player alone, since it would give them away. */
export function announceDeed(world: World, doer: Creature | undefined, at: Position, event: GameEvent): void {
  if (doer && doer.type !== "mob" && isHidden(playerOf(doer.owner))) doer.owner.outbox.push(event);
  else announce(world, at, event);
}
