// Companions float about their owner, through walls, and come back by themselves.
import { isRefusal } from "../../../shared/protocol/results.ts";
import { every, tickAfter } from "../../../shared/rules/clock.ts";
import { between } from "../../../shared/rules/random.ts";
import { ahead, distance, flatDistance, yawToward } from "../../../shared/rules/space.ts";
import { TICK_SECONDS } from "../../../shared/rules/time.ts";
import type { Body } from "../body.ts";
import type { Owner } from "../owner.ts";
import type { PetSystem } from "../system.ts";
import { bodyOf, summon } from "./summon.ts";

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
  const goal = { x: avatar.x + perch.x, y: avatar.y + perch.y, z: avatar.z + perch.z };
  const away = distance(body, goal);
  body.animation = away < 0.01 ? "idle" : "walk";
  if (away < 0.01) return;
  if (flatDistance(body, goal) > 0.01) body.yaw = yawToward(body, goal);
  const share = Math.min(1, (Math.max(DRIFT_SPEED, away * EAGERNESS) * TICK_SECONDS) / away);
  body.x += (goal.x - body.x) * share;
  body.y += (goal.y - body.y) * share;
  body.z += (goal.z - body.z) * share;
}

export function recallCompanions(system: PetSystem): void {
  for (const owner of system.owners.values()) recallCompanion(system, owner);
}

/** Brings the chosen companions out whenever their owner can have them: after a join, a death or spectating. */
export function recallCompanion(system: PetSystem, owner: Owner): void {
  if (owner.companions.length === 0 || system.tick < owner.recallsAtTick || owner.offline) return;
  for (const id of owner.companions) {
    const pet = owner.pets.get(id);
    // One that has just come out may have taken this one's place.
    if (!pet || bodyOf(owner, pet) || !owner.companions.includes(id) || !system.host.isPresent(owner)) continue;
    if (isRefusal(summon(system, owner, pet))) owner.recallsAtTick = tickAfter(system, 1);
  }
}
