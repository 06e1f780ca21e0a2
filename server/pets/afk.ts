import { ticksIn } from "../../shared/rules/time.ts";
import type { Owner } from "./owner.ts";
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

export function checkAfk(system: PetSystem): void {
  const limit = ticksIn(system.balance.afkSeconds);
  for (const owner of system.owners.values()) owner.afk = system.tick - owner.lastActiveTick >= limit;
}
