// Runs the shared movement rule on each player's inputs, and charges for what they did.
import {
  JUMP_BLOCKS,
  jumpSpeedFor,
  type MoveInput,
  NO_INPUT,
  SPRINT_SPEED,
  stepMover,
  WALK_SPEED,
} from "../../shared/rules/movement.ts";
import { GLIDER_SLOT } from "../../shared/rules/slots.ts";
import { cellOf } from "../../shared/rules/space.ts";
import { TICK_SECONDS } from "../../shared/rules/time.ts";
import { markActive } from "../pets/afk.ts";
import { itemIn, setSlot } from "../pets/bag/bag.ts";
import { isInCombat } from "./damage.ts";
import { isAlive, type Player, type Posture } from "./entities.ts";
import { forgiveFall, isOnWings, trackFall } from "./falls.ts";
import { payForFlight, setFlight } from "./flight.ts";
import { exhaust } from "./hunger.ts";
import { isProtected } from "./spawn-point.ts";
import type { World } from "./world.ts";

/** Steps that a player may save up, so that inputs which arrive bunched together still all count. */
const RESERVE_STEPS = 4;
const GALLOP = 1.2;
const SPRINT_STAMINA_PER_SECOND = 10;
const EXHAUSTION_PER_STEP = { idle: 0, sneak: 0, fall: 0, glide: 0, fly: 0, walk: 0.002, jump: 0.02, run: 0.03 };

/** A player earns one step a tick, however fast they send. One who sends nothing still falls. */
export function movePlayers(world: World): void {
  for (const player of world.players) setSpeeds(world, player);
  for (const player of world.players) {
    // A fall that they chose waits for their return, as it does through a logout.
    if (!player.owner.connected && !player.fallForgiven && player.vy !== 0) continue;
    const cell = cellOf(player.x, player.z);
    player.steps++;
    while (player.steps > 0) {
      const input = player.inputs?.next();
      if (!input && player.steps <= RESERVE_STEPS) break;
      if (input) steer(world, player, input);
      // One who stops gliding says so. Silence is a line that is cut, or a tab that is hidden.
      else if (player.gait === "glide") forgiveFall(world, player);
      step(world, player, input ?? NO_INPUT);
      player.steps--;
    }
    if (cellOf(player.x, player.z) !== cell) world.players.moved(player);
    player.sheltered &&= isProtected(world, player);
  }
}

/** Rounded to 32 bits, as the client that predicts with them will get them. */
export function setSpeeds(world: World, player: Player): void {
  const { attributes, ride } = player;
  const alive = isAlive(player) ? 1 : 0;
  const pace = Math.max(0, 1 + attributes.speed + (isInCombat(world, player) ? 0 : attributes.calmSpeed));
  const walk = ride ? ride.speed : WALK_SPEED * pace;
  const sprint = ride ? ride.speed * GALLOP : SPRINT_SPEED * pace;
  const canSprint = !player.winded && (ride !== undefined || player.hunger.food > 0);
  player.walkSpeed = Math.fround(alive * walk);
  player.sprintSpeed = Math.fround(alive * (canSprint ? sprint : walk));
  player.jumpSpeed = Math.fround(alive * jumpSpeedFor(ride?.jumpBlocks ?? JUMP_BLOCKS * (1 + attributes.jumpHeight)));
  player.canGlide = ride ? ride.glides : itemIn(player.owner, GLIDER_SLOT)?.gliderDurability !== undefined;
  setFlight(player);
}

/** A key that is only held down is no sign of life, unless it takes them somewhere. */
function steer(world: World, player: Player, input: MoveInput): void {
  if (input.yaw !== player.yaw || (input.jump && !player.holdsJump)) markActive(world.pets, player.owner);
  player.yaw = input.yaw;
  player.holdsJump = input.jump;
}

function step(world: World, player: Player, input: MoveInput): void {
  const { x, z } = player;
  player.gait = stepMover(world.terrain, player, input);
  if (player.climbSpeed !== undefined || player.awaitsLanding) payForFlight(world, player);
  const onWings = isOnWings(player);
  // The gait does not tell: a sprint is as fast, and as tiring, through the air.
  const hurried = input.sprint && !input.sneak && !onWings && player.sprintSpeed > player.walkSpeed;
  const moved = player.x !== x || player.z !== z;
  if (moved && (input.moveX !== 0 || input.moveZ !== 0)) markActive(world.pets, player.owner);
  const sprinted = hurried && moved;
  if (sprinted) tire(player);
  takePosture(world, player, onWings ? "glide" : sprinted ? "sprint" : input.sneak ? "sneak" : undefined);
  trackFall(world, player);
  if (!player.ride) {
    exhaust(world, player, EXHAUSTION_PER_STEP[sprinted ? "run" : player.gait]);
    if (player.gait === "glide") wearGlider(world, player);
  }
}

function takePosture(world: World, player: Player, posture: Posture | undefined): void {
  const before = player.posture;
  if (posture === before) return;
  player.posture = posture;
  if (before) world.events.emit("postureChanged", player, before, false);
  if (posture) world.events.emit("postureChanged", player, posture, true);
}

/** Each step also pays back a tick's regeneration, so that a sprint costs the same however its inputs are bunched. */
function tire(player: Player): void {
  const cost = (SPRINT_STAMINA_PER_SECOND + player.attributes.staminaRegen) * TICK_SECONDS;
  player.stamina = Math.max(0, player.stamina - cost);
  if (player.stamina === 0) player.winded = true;
}

function wearGlider(world: World, player: Player): void {
  const glider = player.owner.bag.slots[GLIDER_SLOT];
  const durability = itemIn(player.owner, GLIDER_SLOT)?.gliderDurability;
  if (!glider || durability === undefined) return;
  const before = glider.wear ?? 0;
  const wear = before + TICK_SECONDS * Math.max(0, 1 - player.attributes.gliderSaving);
  const worn = wear >= durability ? null : { ...glider, wear };
  // Only a whole point of wear is news, or a flight would send the inventory twenty times a second.
  if (worn && Math.floor(wear) === Math.floor(before)) player.owner.bag.slots[GLIDER_SLOT] = worn;
  else setSlot(player.owner, GLIDER_SLOT, worn);
  if (worn) return;
  player.canGlide = false;
  forgiveFall(world, player);
  world.events.emit("wornOut", player, glider);
}
