import { ticksIn } from "../../shared/rules/time.ts";
import type { Owner } from "./owner.ts";
import type { Outcome } from "./requests/jobs.ts";
import type { PetSystem } from "./system.ts";

export interface Activity {
  lastActiveTick: number;
  afk: boolean;
}

/** For deliberate input only: never for a ping, an empty input, a query or a pet's work. */
export function markActive(system: PetSystem, owner: Owner): void {
  owner.lastActiveTick = system.tick;
  owner.afk = false;
}

/** Runs a player's request, which is a sign of life only if it succeeds and changes something. */
export function watchForActivity<T>(
  system: PetSystem,
  owner: Owner,
  step: () => Outcome<T>,
  changesWorld = false,
): Outcome<T> {
  const before = changesWorld ? undefined : footprintOf(owner);
  const outcome = step();
  if ("code" in outcome) return outcome;
  if (!before || differs(footprintOf(owner), before)) markActive(system, owner);
  if (!("operation" in outcome)) return outcome;
  return { ...outcome, next: (answer) => watchForActivity(system, owner, () => outcome.next(answer)) };
}

/** What a player has in the world: their bag, and the pets that are out. */
function footprintOf({ bag, pets, out }: Owner): unknown[] {
  const footprint: unknown[] = [bag.slots[bag.held], pets.size, ...bag.slots];
  for (const { pet } of out) footprint.push(pet.id, pet.name, pet.stance, pet.filter);
  return footprint;
}

/** Stacks and filters are replaced, never edited, so only those that were replaced are read. */
function differs(after: unknown[], before: unknown[]): boolean {
  return (
    after.length !== before.length ||
    after.some((part, index) => part !== before[index] && JSON.stringify(part) !== JSON.stringify(before[index]))
  );
}

export function checkAfk(system: PetSystem): void {
  const limit = ticksIn(system.balance.afkSeconds);
  for (const owner of system.owners.values()) owner.afk = system.tick - owner.lastActiveTick >= limit;
}
