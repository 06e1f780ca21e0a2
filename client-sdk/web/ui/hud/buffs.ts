// What the pets that are out really grant.
import { ruleOf } from "../../../../shared/rules/attributes.ts";
import type { PetDetails, PowerDetails } from "../../../index.ts";

export type Buff = PowerDetails & { isCapped: boolean };

/** Pets share their owner's caps. Each gets what those before it leave, so that the cards add up to what applies. */
export function withinCaps(pets: readonly PetDetails[], caps: Record<string, number>): Map<PetDetails, Buff[]> {
  const used = new Map<string, number>();
  function grant(pet: PetDetails, power: PowerDetails): Buff {
    const { attribute } = power;
    const pool = ruleOf(attribute)?.scope === "pet" ? `${pet.id} ${attribute}` : attribute;
    const [before, cap] = [used.get(pool) ?? 0, caps[attribute] ?? Infinity];
    const after = before + power.value;
    used.set(pool, after);
    const isCapped = Math.max(before, after) > cap;
    return { ...power, isCapped, value: isCapped ? Math.min(after, cap) - Math.min(before, cap) : power.value };
  }
  return new Map(pets.map((pet) => [pet, addedUp([...pet.stats, ...pet.powers]).map((power) => grant(pet, power))]));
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
