// What each pet decides to do this tick, and the step that it takes toward it.

import { every } from "../../../shared/rules/clock.ts";
import { flatLength } from "../../../shared/rules/space.ts";
import { gapOf } from "../../navigation/pathfinding.ts";
import type { Body, Intent } from "../body.ts";
import type { PetSystem } from "../system.ts";
import { chase, wantsToFight } from "./combat.ts";
import { drift } from "./companions.ts";
import { carryRider } from "./mounts.ts";
import { ELBOW_ROOM, rest } from "./party.ts";
import { fetchLoot, wantsToFetch } from "./pickup.ts";
import { spotBeside } from "./summon.ts";

const RECALL_CHECK_SECONDS = 2;
/** A pet at heel lets its owner get this much further before it sets off again. */
const SLACK_BLOCKS = 1;
/** Further behind than this, it hurries enough to keep up with its owner at full speed. */
const HURRY_BLOCKS = 6;

export function chooseIntents(system: PetSystem): void {
  for (const body of system.bodies.values()) body.intent = intentOf(system, body);
}

export function moveBodies(system: PetSystem): void {
  for (const body of system.bodies.values()) {
    const { kind } = body.species;
    if (kind === "mount") carryRider(system, body);
    else if (body.intent === "recall") recall(system, body);
    else if (kind === "companion") drift(system, body);
    else if (body.intent === "fight") chase(system, body);
    else if (body.intent === "fetch") fetchLoot(system, body);
    else if (body.intent === "follow") follow(system, body);
    else rest(system, body);
  }
}

/** The first that applies. */
function intentOf(system: PetSystem, body: Body): Intent {
  if (isLeftBehind(system, body)) return "recall";
  if (body.species.kind === "combat" && wantsToFight(system, body)) return "fight";
  if (body.species.kind === "collector" && wantsToFetch(system, body)) return "fetch";
  if (body.species.kind === "combat" && body.pet.stance === "stay") return "idle";
  const slack = body.intent === "follow" ? 0 : SLACK_BLOCKS;
  const { x, y, z } = body.owner.avatar;
  return gapOf(x - body.x, y - body.y, z - body.z) <= heelBlocks(body) + slack ? "idle" : "follow";
}

/** Too far away, or walled off from an owner who stands on the ground. */
function isLeftBehind(system: PetSystem, body: Body): boolean {
  if (!every(system, RECALL_CHECK_SECONDS, body.phase)) return false;
  const walledOff = body.intent === "follow" && system.tick < body.stuckUntilTick && body.owner.avatar.vy === 0;
  return walledOff || blocksBehind(body) > system.content.config.petTeleportDistance;
}

function blocksBehind({ x, z, owner: { avatar } }: Body): number {
  return flatLength(avatar.x - x, avatar.z - z);
}

/** A combat pet keeps a step further back, and the rest of a party string out behind, so that none stand in each other. */
function heelBlocks({ species, place }: Body): number {
  return (species.kind === "combat" || place > 0 ? 3 : 2) + place * ELBOW_ROOM + species.followOffset;
}

function recall(system: PetSystem, body: Body): void {
  Object.assign(body, spotBeside(system, body.owner.avatar, body.species, body.place));
  body.target = undefined;
  body.fetching = undefined;
  body.stuckUntilTick = 0;
  system.host.standStill(body);
}

function follow(system: PetSystem, body: Body): void {
  const { species } = body;
  const { avatar } = body.owner;
  const hurrying = blocksBehind(body) > HURRY_BLOCKS + body.place * ELBOW_ROOM + species.followOffset;
  const speed = hurrying ? Math.max(species.speed, avatar.sprintSpeed) : species.speed;
  // It makes for the ground under an owner who is jumping or gliding.
  const goal = avatar.vy === 0 ? avatar : { x: avatar.x, y: system.host.ground.restingY(avatar), z: avatar.z };
  system.host.walk(body, { goal, speed, within: heelBlocks(body) });
}
