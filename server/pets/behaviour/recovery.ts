// With mortality on: a combat pet's wounds, its defeat, and its recovery. Recovery runs on the wall clock and is
// stored with the pet, so no relog, world change, restart or trade shortens it.

import type { PetDetails } from "../../../shared/protocol/details.ts";
import { isRefusal, ok, refuse } from "../../../shared/protocol/results.ts";
import { every } from "../../../shared/rules/clock.ts";
import { t } from "../../content/text.ts";
import type { Body } from "../body.ts";
import { addBond } from "../growth/bond.ts";
import { updatePet } from "../growth/progress.ts";
import { spendScroll } from "../growth/scrolls.ts";
import type { Owner } from "../owner.ts";
import { describePet } from "../ownership/details.ts";
import { selectOfKind } from "../ownership/select.ts";
import { durably, type Outcome } from "../requests/jobs.ts";
import { record, touch } from "../saving/journal.ts";
import type { PetSystem } from "../system.ts";
import { sendHome } from "./summon.ts";

/** The share of its health that a pet gets back for each second out of a fight. */
const HEALING_PER_SECOND = 0.02;

export function noteWounds(system: PetSystem, body: Body): void {
  body.pet.wounds = body.maxHealth - body.health;
  touch(system, body.owner, body.pet);
}

export function healPets(system: PetSystem): void {
  for (const body of system.bodies.values()) {
    if (body.health >= body.maxHealth || body.target || !body.owner.connected || !every(system, 1, body.phase))
      continue;
    body.health = Math.min(body.maxHealth, body.health + body.maxHealth * HEALING_PER_SECOND);
    noteWounds(system, body);
  }
}

export function defeat(system: PetSystem, body: Body): void {
  const { owner, pet, species } = body;
  const seconds = species.deathCooldown || system.balance.recoverySeconds;
  sendHome(system, body, "defeated");
  addBond(system, owner, pet, -system.content.config.bond.lostOnDefeat);
  updatePet(system, owner, pet, { wounds: 0, recoversAt: Math.round(system.now + seconds * 1000) });
  owner.outbox.push({ type: "defeated", petId: pet.id, recoversAt: pet.recoversAt });
  system.events.emit("defeated", body);
}

export function reviveWithScroll(
  system: PetSystem,
  owner: Owner,
  name: string | undefined,
): Outcome<{ action: "revived"; pet: PetDetails }> {
  const pet = selectOfKind(owner, "combat", name, (each) => each.recoversAt > system.now);
  if (isRefusal(pet)) return pet;
  if (pet.recoversAt <= system.now)
    return refuse("not_recovering", t(owner, "refused.notRecovering", { pet: pet.name }));
  const spent = spendScroll(owner, "combat", "revive");
  if (!spent.ok) return spent;
  updatePet(system, owner, pet, { recoversAt: 0 });
  record(system, pet, "edited", "revived with a scroll");
  return durably(
    ok(t(owner, "done.revived", { pet: pet.name }), { action: "revived", pet: describePet(system, owner, pet) }),
  );
}
