import type { GameEvent } from "../../shared/protocol/events.ts";
import type { Position } from "../../shared/rules/space.ts";
import { type Creature, isHidden, playerOf } from "./entities.ts";
import { announce, type World } from "./world.ts";

/** What a hidden player or their pet does is told to that player alone, since it would give them away. */
export function announceDeed(world: World, doer: Creature | undefined, at: Position, event: GameEvent): void {
  if (doer && doer.type !== "mob" && isHidden(playerOf(doer.owner))) doer.owner.outbox.push(event);
  else announce(world, at, event);
}
