// With mortality on: a combat pet's wounds, its defeat, and its recovery. Recovery runs on the wall clock and is
// stored with the pet, so no relog, world change, restart or trade shortens it.
import type { PetDetails } from "../../../shared/protocol/details.ts";
import { isRefusal, ok, refuse } from "../../../shared/protocol/results.ts";
import { t } from "../../content/text.ts";
import { every } from "../../survival/world.ts";
import { updatePet } from "../growth/progress.ts";
import { spendScroll } from "../growth/scrolls.ts";
import { describePet } from "../ownership/details.ts";
import { selectOfKind } from "../ownership/select.ts";
import { durably, type Outcome } from "../requests/jobs.ts";
import { record, touch } from "../saving/journal.ts";
import type { Body, Game, Owner } from "../system.ts";
import { sendHome } from "./summon.ts";

/** The share of its health that a pet gets back for each second out of a fight. */
const HEALING_PER_SECOND = 0.02;

export function noteWounds(game: Game, body: Body): void {
  body.pet.wounds = body.maxHealth - body.health;
  touch(game, body.owner, body.pet);
}

export function healPets(game: Game): void {
  for (const body of game.bodies.values()) {
    if (body.health >= body.maxHealth || body.target || !every(game, 1, body.phase)) continue;
    body.health = Math.min(body.maxHealth, body.health + body.maxHealth * HEALING_PER_SECOND);
    noteWounds(game, body);
  }
}

export function defeat(game: Game, body: Body): void {
  const { owner, pet, species } = body;
  const seconds = species.deathCooldown || game.settings.combatBalance.recoverySeconds;
  sendHome(game, body, "defeated");
  updatePet(game, owner, pet, { wounds: 0, recoversAt: Math.round(game.now + seconds * 1000) });
  owner.player.outbox.push({ type: "defeated", petId: pet.id, recoversAt: pet.recoversAt });
  game.events.emit("defeated", body);
}

export function reviveWithScroll(
  game: Game,
  owner: Owner,
  name: string | undefined,
): Outcome<{ action: "revived"; pet: PetDetails }> {
  const pet = selectOfKind(game, owner, "combat", name, (each) => each.recoversAt > game.now);
  if (isRefusal(pet)) return pet;
  if (pet.recoversAt <= game.now) return refuse("not_recovering", t(game, "refused.notRecovering", { pet: pet.name }));
  const spent = spendScroll(game, owner, "combat", "revive");
  if (!spent.ok) return spent;
  updatePet(game, owner, pet, { recoversAt: 0 });
  record(game, pet, "edited", "revived with a scroll");
  return durably(
    ok(t(game, "done.revived", { pet: pet.name }), { action: "revived", pet: describePet(game, owner, pet) }),
  );
}
