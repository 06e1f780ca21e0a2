// Companions float about their owner, through walls, and come back by themselves.
import { isRefusal } from "../../../shared/protocol/results.ts";
import { between } from "../../../shared/rules/random.ts";
import { ahead, distance, flatDistance, yawToward } from "../../../shared/rules/space.ts";
import { TICK_SECONDS } from "../../../shared/rules/time.ts";
import { isPresent } from "../../survival/entities.ts";
import { every, tickAfter } from "../../survival/world.ts";
import type { Body, Game, Owner } from "../system.ts";
import { summon } from "./summon.ts";

const DRIFT_SPEED = 1.5;
/** For each block that it is from its perch, it goes this many blocks a second faster. */
const EAGERNESS = 2;

export function drift(game: Game, body: Body): void {
  const { random } = game;
  const { master, perch } = body;
  if (every(game, 3, body.phase) && random() < 0.7) {
    const blocks = between(random, 1.2, 3) + body.species.followOffset;
    body.perch = ahead({ x: 0, y: between(random, 0.8, 2.4), z: 0 }, between(random, 0, 2 * Math.PI), blocks);
  }
  const goal = { x: master.x + perch.x, y: master.y + perch.y, z: master.z + perch.z };
  const away = distance(body, goal);
  body.animation = away < 0.01 ? "idle" : "walk";
  if (away < 0.01) return;
  if (flatDistance(body, goal) > 0.01) body.yaw = yawToward(body, goal);
  const share = Math.min(1, (Math.max(DRIFT_SPEED, away * EAGERNESS) * TICK_SECONDS) / away);
  body.x += (goal.x - body.x) * share;
  body.y += (goal.y - body.y) * share;
  body.z += (goal.z - body.z) * share;
}

export function recallCompanions(game: Game): void {
  for (const owner of game.owners.values()) recallCompanion(game, owner);
}

/** Brings the chosen companion out whenever its owner can have it: after a join, a death or spectating. */
export function recallCompanion(game: Game, owner: Owner): void {
  if (owner.companion === null || owner.out.has("companion") || owner.offline || !isPresent(owner.player)) return;
  const pet = owner.pets.get(owner.companion);
  if (!pet || game.tick < owner.recallsAtTick) return;
  if (isRefusal(summon(game, owner, pet))) owner.recallsAtTick = tickAfter(game, 1);
}
