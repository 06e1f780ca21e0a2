// The pets' steps, in their order. A game either calls `tickPets`, or calls the same steps between its own.
// Nothing in them waits, reads a clock, or draws from anything but the system's own seed.

import type { TickPhase } from "../../shared/protocol/status.ts";
import { petsSelfCast } from "./abilities/cast.ts";
import { checkAfk } from "./afk.ts";
import { admitArrivals, releaseDepartures } from "./arrivals.ts";
import { petsStrike } from "./behaviour/combat.ts";
import { recallCompanions } from "./behaviour/companions.ts";
import { chooseIntents, moveBodies } from "./behaviour/intent.ts";
import { petsPickUp } from "./behaviour/pickup.ts";
import { healPets } from "./behaviour/recovery.ts";
import { applyConnectionChanges } from "./connection.ts";
import { refreshBuffs } from "./growth/buffs.ts";
import { fitWaitingPets } from "./growth/fitting.ts";
import { chargeEggs } from "./ownership/eggs.ts";
import { trackAllPetItems } from "./ownership/holding.ts";
import { deliverAllMail } from "./ownership/mail.ts";
import { applyCommits, runJobs } from "./requests/jobs.ts";
import { runScripts, startScripts } from "./scripts/steps.ts";
import type { PetSystem } from "./system.ts";
import { reviewTrades } from "./trade/trade-table.ts";

export { petsPickUp, petsStrike };

/** Told of each phase as it ends, so that it can be timed from outside. */
export type Lap = (phase: TickPhase) => void;

/** One twentieth of a second. */
export function tickPets(system: PetSystem, now: number, lap?: Lap): void {
  runRequests(system, now);
  lap?.("requests");
  movePets(system);
  lap?.("movement");
  petsStrike(system);
  lap?.("combat");
  petsPickUp(system);
  settleBags(system);
  lap?.("items");
  carePets(system);
  admitAndRelease(system);
  lap?.("upkeep");
}

/** Begins the tick. */
export function runRequests(system: PetSystem, now: number): void {
  system.tick++;
  system.now = now;
  applyConnectionChanges(system);
  applyCommits(system);
  startScripts(system);
  runJobs(system);
}

export function movePets(system: PetSystem): void {
  checkAfk(system);
  chooseIntents(system);
  moveBodies(system);
}

/** After anything that can move an item into a bag or out of one. */
export function settleBags(system: PetSystem): void {
  deliverAllMail(system);
  trackAllPetItems(system);
}

export function carePets(system: PetSystem): void {
  healPets(system);
  fitWaitingPets(system);
  refreshBuffs(system);
  chargeEggs(system);
  recallCompanions(system);
  petsSelfCast(system);
  runScripts(system);
}

export function admitAndRelease(system: PetSystem): void {
  reviewTrades(system);
  releaseDepartures(system);
  admitArrivals(system);
}
