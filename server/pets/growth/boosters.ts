import type { PowerDetails } from "../../../shared/protocol/details.ts";
import { type Power, valueAtLevel } from "../../../shared/rules/powers.ts";
import type { Body } from "../body.ts";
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

export function canBeOutranked({ species }: Body): boolean {
  return species.powers.some(({ identifier }) => identifier !== undefined);
}

/** Tells the owner, if they are other boosters than before. */
export function noteOutranked(body: Body, outranked: ReadonlySet<Power>): void {
  const which = body.species.powers.flatMap((power, index) => (outranked.has(power) ? index : [])).join();
  if (which === (body.outranked ?? "")) return;
  body.outranked = which;
  body.owner.changedPets.add(body.pet.id);
}

/** `details` are the pet's `activePowers`, which begin with those of its species. */
export function markOutranked(body: Body, details: PowerDetails[]): PowerDetails[] {
  if (!canBeOutranked(body)) return details;
  const outranked = outrankedBoosters(body.owner, body.pet);
  return details.map((each, index) => {
    const power = body.species.powers[index];
    return power && outranked.has(power) ? { ...each, outranked: true } : each;
  });
}
