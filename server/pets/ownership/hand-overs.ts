// The rate at which a player may part with pets: by transfer, by trade, or by leaving an item on the ground or in a
// chest. Each of those can add a row to the ledger, which is kept for ever.
import { type Refusal, refuse } from "../../../shared/protocol/results.ts";
import { t } from "../../content/text.ts";
import type { Asker, Owner } from "../owner.ts";
import type { PetSystem } from "../system.ts";

/** This many minutes' worth may be used at once. */
const HAND_OVER_BURST_MINUTES = 5;
const BURST_MS = HAND_OVER_BURST_MINUTES * 60_000;

export interface Giver {
  /** When their allowance will be whole again, in ms since 1970. It is saved, so that rejoining does not refill it. */
  handOversWholeAt: number | undefined;
}

export function tooManyHandOvers(system: PetSystem, giver: Owner, pets = 1, asker: Asker = giver): Refusal | undefined {
  if (pets === 0) return undefined;
  // A clock that was set back must not make the wait any longer.
  giver.handOversWholeAt &&= Math.min(giver.handOversWholeAt, system.now + BURST_MS);
  // A trade of more pets than the whole allowance needs only the whole of it.
  const needed = Math.min(pets, HAND_OVER_BURST_MINUTES * system.content.config.limits.handOversPerMinute);
  const seconds = Math.ceil((wholeAfter(system, giver, needed) - system.now - BURST_MS) / 1000);
  if (seconds <= 0) return undefined;
  return refuse("rate_limited", t(asker, "refused.handOvers", { player: giver.name, seconds }));
}

export function countHandOver(system: PetSystem, giver: Owner): void {
  giver.handOversWholeAt = wholeAfter(system, giver, 1);
}

function wholeAfter({ now, content }: PetSystem, { handOversWholeAt = 0 }: Owner, pets: number): number {
  return Math.max(now, handOversWholeAt) + Math.floor((pets * 60_000) / content.config.limits.handOversPerMinute);
}
