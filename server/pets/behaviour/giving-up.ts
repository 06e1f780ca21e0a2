// A pet remembers what it could not reach, so that it does not stand at a wall for ever.

import { tickAfter } from "../../../shared/rules/clock.ts";
import type { Body } from "../body.ts";
import type { Loot, Monster } from "../host.ts";
import type { PetSystem } from "../system.ts";

const RETRY_SECONDS = 30;

export function giveUpOn(system: PetSystem, body: Body, goal: Loot | Monster): void {
  for (const [key, retryAtTick] of body.givenUp) if (retryAtTick <= system.tick) body.givenUp.delete(key);
  body.givenUp.set(goal.key, tickAfter(system, RETRY_SECONDS));
  // The failed search was about that goal, and says nothing of the next.
  body.stuckUntilTick = 0;
}

export function hasGivenUpOn(system: PetSystem, body: Body, goal: Loot | Monster): boolean {
  return system.tick < (body.givenUp.get(goal.key) ?? 0);
}
