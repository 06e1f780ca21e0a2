// What the pets that are out really grant.
import { ruleOf } from "../../../../shared/rules/attributes.ts";
import { type Capped, sharingCaps } from "../../../../shared/rules/caps.ts";
import type { PetDetails, PowerDetails } from "../../../index.ts";

export type Buff = Capped<PowerDetails>;

/** Pets share their owner's caps. Each gets what those before it leave, so that the cards add up to what applies. */
export function withinCaps(pets: readonly PetDetails[], caps: Record<string, number>): Map<PetDetails, Buff[]> {
  const grant = sharingCaps((attribute) => caps[attribute]);
  const buffsOf = ({ id, stats, powers }: PetDetails) =>
    addedUp([...stats, ...powers.filter(({ outranked }) => !outranked)]).map((power) =>
      grant(power, ruleOf(power.attribute)?.scope === "pet" ? id : ""),
    );
  return new Map(pets.map((pet) => [pet, buffsOf(pet)]));
}

/** A pet can roll one stat several times, and the values add up. */
function addedUp(powers: readonly PowerDetails[]): PowerDetails[] {
  const sums = new Map<string, PowerDetails>();
  for (const power of powers) {
    const key = `${power.attribute} ${power.name}`;
    sums.set(key, { ...power, value: power.value + (sums.get(key)?.value ?? 0) });
  }
  return [...sums.values()];
}
