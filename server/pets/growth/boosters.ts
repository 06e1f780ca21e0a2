import { type Power, valueAtLevel } from "../../../shared/rules/powers.ts";
import type { Owner } from "../owner.ts";
import type { Pet } from "../saving/records.ts";

/** That pet's boosters which another of the same identifier and attribute outdoes. The first wins a tie. */
export function outrankedBoosters(owner: Owner, of: Pet): Set<Power> {
  const outranked = new Set<Power>();
  const strongest = new Map<string, { pet: Pet; power: Power; value: number }>();
  for (const { species, pet } of owner.out) {
    for (const power of species.powers) {
      if (power.identifier === undefined) continue;
      const key = `${power.attribute} ${power.identifier}`;
      const [rival, own] = [strongest.get(key), { pet, power, value: valueAtLevel(power, pet.level) }];
      const loser = rival && rival.value >= own.value ? own : rival;
      if (loser?.pet === of) outranked.add(loser.power);
      if (loser !== own) strongest.set(key, own);
    }
  }
  return outranked;
}
