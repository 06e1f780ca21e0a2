// What each pet decides to do this tick, and the step that it takes toward it.
import { flatDistance } from "../../../shared/rules/space.ts";
import { isWithin } from "../../navigation/pathfinding.ts";
import { standStill, walk } from "../../navigation/walking.ts";
import { every } from "../../survival/world.ts";
import type { Body, Game, Intent } from "../system.ts";
import { chase, wantsToFight } from "./combat.ts";
import { drift } from "./companions.ts";
import { carryRider } from "./mounts.ts";
import { fetchDrop, wantsToFetch } from "./pickup.ts";
import { spotBeside } from "./summon.ts";

const RECALL_CHECK_SECONDS = 2;
/** A pet at heel lets its owner get this much further before it sets off again. */
const SLACK_BLOCKS = 1;
/** Further behind than this, it hurries enough to keep up with its owner at full speed. */
const HURRY_BLOCKS = 6;

export function chooseIntents(game: Game): void {
  for (const body of game.bodies.values()) body.intent = intentOf(game, body);
}

export function movePets(game: Game): void {
  for (const body of game.bodies.values()) {
    if (body.species.kind === "mount") carryRider(game, body);
    else if (body.intent === "recall") recall(game, body);
    else if (body.species.kind === "companion") drift(game, body);
    else if (body.intent === "fight") chase(game, body);
    else if (body.intent === "fetch") fetchDrop(game, body);
    else if (body.intent === "follow") follow(game, body);
    else standStill(game, body);
  }
}

/** The first that applies. */
function intentOf(game: Game, body: Body): Intent {
  if (isLeftBehind(game, body)) return "recall";
  if (body.species.kind === "combat" && wantsToFight(game, body)) return "fight";
  if (body.species.kind === "collector" && wantsToFetch(game, body)) return "fetch";
  if (body.species.kind === "combat" && body.pet.stance === "stay") return "idle";
  const slack = body.intent === "follow" ? 0 : SLACK_BLOCKS;
  return isWithin(body, body.master, heelBlocks(body) + slack) ? "idle" : "follow";
}

/** Too far away, or walled off from an owner who stands on the ground. */
function isLeftBehind(game: Game, body: Body): boolean {
  if (!every(game, RECALL_CHECK_SECONDS, body.phase)) return false;
  const walledOff = body.intent === "follow" && game.tick < body.stuckUntilTick && body.master.vy === 0;
  return walledOff || flatDistance(body, body.master) > game.content.config.petTeleportDistance;
}

/** A combat pet keeps a step further back, so that the two do not stand in each other. */
function heelBlocks({ species }: Body): number {
  return (species.kind === "combat" ? 3 : 2) + species.followOffset;
}

function recall(game: Game, body: Body): void {
  Object.assign(body, spotBeside(game, body.master, body.species));
  body.target = undefined;
  body.fetching = undefined;
  body.stuckUntilTick = 0;
  standStill(game, body);
}

function follow(game: Game, body: Body): void {
  const { master, species } = body;
  const hurrying = flatDistance(body, master) > HURRY_BLOCKS + species.followOffset;
  const speed = hurrying ? Math.max(species.speed, master.sprintSpeed) : species.speed;
  // It makes for the ground under an owner who is jumping or gliding.
  const goal = master.vy === 0 ? master : { x: master.x, y: game.terrain.restingY(master), z: master.z };
  walk(game, body, { goal, speed, within: heelBlocks(body) });
}
