// A pet remembers what it could not reach, so that it does not stand at a wall for ever.

import type { Entity } from "../../survival/entities.ts";
import { tickAfter } from "../../survival/world.ts";
import type { Body, Game } from "../system.ts";

const RETRY_SECONDS = 30;

export function giveUpOn(game: Game, body: Body, entity: Entity): void {
  for (const [key, retryAtTick] of body.givenUp) if (retryAtTick <= game.tick) body.givenUp.delete(key);
  body.givenUp.set(entity.key, tickAfter(game, RETRY_SECONDS));
  // The failed search was about that goal, and says nothing of the next.
  body.stuckUntilTick = 0;
}

export function hasGivenUpOn(game: Game, body: Body, entity: Entity): boolean {
  return game.tick < (body.givenUp.get(entity.key) ?? 0);
}
