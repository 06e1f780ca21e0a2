import type { BreedingDetails } from "../../../shared/protocol/breeding.ts";
import type { BreedingRules } from "../../../shared/rules/breeding.ts";
import type { Pet } from "../saving/records.ts";

/** How often, and how soon, a pet can breed again. */
export function fertilityOf(rules: BreedingRules, { starter, timesBred, bredAt }: Pet, now: number): BreedingDetails {
  const readyAt = bredAt + Math.ceil(rules.cooldownSeconds * 1000);
  return {
    timesBred,
    timesLeft: starter ? 0 : Math.max(0, rules.maxTimes - timesBred),
    ...(timesBred > 0 && readyAt > now && { readyAt }),
  };
}
