// How bond and hunger change by themselves. Neither ever stops a pet's work.
import type { PetDetails } from "../../../shared/protocol/details.ts";
import { bondTier, MAX_BOND, MAX_HUNGER, moodOf } from "../../../shared/rules/bond.ts";
import { clamp } from "../../../shared/rules/space.ts";
import type { Owner } from "../owner.ts";
import { touch } from "../saving/journal.ts";
import type { Pet } from "../saving/records.ts";
import type { PetSystem } from "../system.ts";

/** Kept to thousandths, so that many small gains add up to a tier exactly. */
function within(value: number, most: number): number {
  return clamp(Math.round(value * 1000) / 1000, 0, most);
}

export function describeBond({ content }: PetSystem, pet: Pet): Pick<PetDetails, "bond" | "hunger" | "mood"> {
  return {
    bond: Math.floor(pet.bond),
    hunger: Math.floor(pet.hunger),
    mood: moodOf(pet, content.config.bond.hungryAt),
  };
}

/** For a pet that the player has with them. If it is out, the caller derives its buffs again. */
export function addBond(system: PetSystem, owner: Owner, pet: Pet, bond: number, hunger = 0): void {
  const before = bondTier(pet.bond);
  pet.bond = within(pet.bond + bond, MAX_BOND);
  pet.hunger = within(pet.hunger + hunger, MAX_HUNGER);
  const tier = bondTier(pet.bond);
  system.journal.pets.add(pet);
  // A tier changes its powers, and the text that a script gives its item may show either number.
  const isRetold = tier !== before || system.content.species.get(pet.species)?.script?.item !== undefined;
  if (isRetold) owner.changedPets.add(pet.id);
  else owner.changedBonds = (owner.changedBonds ?? new Set<string>()).add(pet.id);
  if (tier === before) return;
  owner.outbox.push({ type: "bondTier", petId: pet.id, tier: tier.name, rose: tier.from > before.from });
  system.events.emit("bondTier", owner, pet, before);
}

/**
 * Counts `seconds` for the pets that are out at this moment. A starving pet gains nothing, so with the usual settings
 * only feeding leads to a bonus. A trade stops the clock, as any change to a pet on the table voids its confirmations.
 */
export function spendTimeTogether(system: PetSystem, owner: Owner, seconds: number): void {
  if (owner.afk || !owner.connected || owner.trade || !system.host.isPresent(owner)) return;
  const { perMinute, hungerPerMinute, hungryAt } = system.content.config.bond;
  if (perMinute === 0 && hungerPerMinute === 0) return;
  for (const { pet } of [...owner.out]) {
    if (pet.hunger >= MAX_HUNGER) continue;
    const wasHungry = pet.hunger >= hungryAt;
    addBond(system, owner, pet, (perMinute * seconds) / 60, (hungerPerMinute * seconds) / 60);
    if (wasHungry || pet.hunger < hungryAt) continue;
    owner.outbox.push({ type: "hungry", petId: pet.id });
    system.events.emit("hungry", owner, pet);
  }
}

/** Every way of changing hands ends here. `bondedTo` is saved with the bond, so that a crash cannot lower it twice. */
export function meetOwner(system: PetSystem, owner: Owner, pet: Pet): void {
  if (pet.bondedTo === owner.id) return;
  if (pet.bondedTo !== null) pet.bond = bondAfterHandOver(system, pet);
  pet.bondedTo = owner.id;
  touch(system, owner, pet);
}

export function bondAfterHandOver({ content }: PetSystem, { bond }: Pet): number {
  return Math.floor(bond * content.config.bond.keptOnHandOver);
}
