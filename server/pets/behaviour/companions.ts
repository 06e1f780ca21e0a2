// Companions float about their owner, through walls, and come back by themselves.
import { isRefusal } from "../../../shared/protocol/results.ts";
import { every, tickAfter } from "../../../shared/rules/clock.ts";
import { between } from "../../../shared/rules/random.ts";
import { ahead, flatLength, lengthOf } from "../../../shared/rules/space.ts";
import { TICK_SECONDS } from "../../../shared/rules/time.ts";
import type { Body } from "../body.ts";
import type { Owner } from "../owner.ts";
import type { PetSystem } from "../system.ts";
import { summon } from "./summon.ts";

const DRIFT_SPEED = 1.5;
/** For each block that it is from its perch, it goes this many blocks a second faster. */
const EAGERNESS = 2;

export function drift(system: PetSystem, body: Body): void {
  const { random } = system;
  const { perch } = body;
  const { avatar } = body.owner;
  if (every(system, 3, body.phase) && random() < 0.7) {
    const blocks = between(random, 1.2, 3) + body.species.followOffset;
    body.perch = ahead({ x: 0, y: between(random, 0.8, 2.4), z: 0 }, between(random, 0, 2 * Math.PI), blocks);
  }
  const dx = avatar.x + perch.x - body.x;
  const dy = avatar.y + perch.y - body.y;
  const dz = avatar.z + perch.z - body.z;
  const away = lengthOf(dx, dy, dz);
  body.animation = away < 0.01 ? "idle" : "walk";
  if (away < 0.01) return;
  if (flatLength(dx, dz) > 0.01) body.yaw = Math.atan2(dx, dz);
  const share = Math.min(1, (Math.max(DRIFT_SPEED, away * EAGERNESS) * TICK_SECONDS) / away);
  body.x += dx * share;
  body.y += dy * share;
  body.z += dz * share;
}

export function recallCompanions(system: PetSystem): void {
  for (const owner of system.owners.values()) recallCompanion(system, owner);
}

/** Brings the chosen companions out whenever their owner can have them: after a join, a death or spectating. */
export function recallCompanion(system: PetSystem, owner: Owner): void {
  if (system.tick < owner.recallsAtTick || owner.offline) return;
  // One that goes home ends this wait.
  if (owner.companions.every((id) => isOut(owner, id))) owner.recallsAtTick = tickAfter(system, 1);
  for (const id of owner.companions) {
    const pet = isOut(owner, id) ? undefined : owner.pets.get(id);
    // One that has just come out may have taken this one's place.
    if (!pet || !owner.companions.includes(id) || !system.host.isPresent(owner)) continue;
    if (isRefusal(summon(system, owner, pet))) owner.recallsAtTick = tickAfter(system, 1);
  }
}

function isOut(owner: Owner, petId: string): boolean {
  for (const { pet } of owner.out) if (pet.id === petId) return true;
  return false;
}
