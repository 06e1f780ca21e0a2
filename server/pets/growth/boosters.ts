import { type Power, valueAtLevel } from "../../../shared/rules/powers.ts";
import type { Owner } from "../owner.ts";

/** Of the boosters that share an identifier and an attribute, all but the strongest. The first wins a tie. */
export function outrankedBoosters(owner: Owner): Set<Power> {
  const outranked = new Set<Power>();
  const strongest = new Map<string, { power: Power; value: number }>();
  for (const { species, pet } of owner.out.values()) {
    for (const power of species.powers) {
      if (power.identifier === undefined) continue;
      const key = `${power.attribute} ${power.identifier}`;
      const [rival, value] = [strongest.get(key), valueAtLevel(power, pet.level)];
      if (rival) outranked.add(rival.value >= value ? power : rival.power);
      if (!rival || value > rival.value) strongest.set(key, { power, value });
    }
  }
  return outranked;
}
