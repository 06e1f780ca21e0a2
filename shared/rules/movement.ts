// One step of a player's movement, on foot or riding. The server runs it to decide, the client to predict.
import type { Position } from "./space.ts";
import type { Terrain } from "./terrain.ts";
import { TICK_SECONDS } from "./time.ts";

/** Speeds are in blocks a second. */
export const WALK_SPEED = 4.5;
export const SPRINT_SPEED = 7;
export const JUMP_BLOCKS = 1.25;
export const PLAYER_RADIUS = 0.3;
export const PLAYER_HEIGHT = 1.8;
const GRAVITY = 32;
const MAX_FALL_SPEED = 40;
const GLIDE_FALL_SPEED = 2;
const SNEAK_SHARE = 0.3;
/** With less flight than this left, a jump is only a jump. */
const TAKE_OFF_STEPS = 20;

export interface MoveInput {
  /** The direction of travel along the world's axes. Anything longer than 1 is shortened to 1. */
  moveX: number;
  moveZ: number;
  yaw: number;
  jump: boolean;
  sprint: boolean;
  glide: boolean;
  sneak: boolean;
}

export const NO_INPUT: Readonly<MoveInput> = {
  moveX: 0,
  moveZ: 0,
  yaw: 0,
  jump: false,
  sprint: false,
  glide: false,
  sneak: false,
};

/** Everything a step reads or writes. The server sets the speeds and limits, from the player's attributes and mount. */
export interface Mover extends Position {
  vy: number;
  walkSpeed: number;
  sprintSpeed: number;
  jumpSpeed: number;
  canGlide: boolean;
  /** From taking off until landing, even once out of stamina. This and the rest are unset until they ride a flier. */
  flying?: boolean | undefined;
  /** The steps of flight that their stamina pays for. */
  flightSteps?: number | undefined;
  /** In blocks a second, up or down. 0 for one who cannot fly. */
  climbSpeed?: number | undefined;
  /** The greatest `y` that they can fly to. */
  ceiling?: number | undefined;
}

export const MOVER_FIELDS = ["x", "y", "z", "vy", "walkSpeed", "sprintSpeed", "jumpSpeed", "canGlide"] as const;
export const FLIGHT_FIELDS = ["flying", "flightSteps", "climbSpeed", "ceiling"] as const;

export type Gait = "idle" | "walk" | "run" | "sneak" | "jump" | "fall" | "glide" | "fly";

export function jumpSpeedFor(blocks: number): number {
  return Math.sqrt(2 * GRAVITY * blocks);
}

export function isGrounded(terrain: Terrain, mover: Mover): boolean {
  return mover.vy <= 0 && Number.isInteger(mover.y) && layerIsSolid(terrain, mover.x, mover.y - 1, mover.z);
}

export function fitsAt(terrain: Terrain, x: number, y: number, z: number): boolean {
  return !touchesSolid(terrain, x, Math.floor(y), Math.ceil(y + PLAYER_HEIGHT) - 1, z);
}

export function stepMover(terrain: Terrain, mover: Mover, input: MoveInput): Gait {
  const grounded = isGrounded(terrain, mover);
  if (mover.climbSpeed && staysAloft(mover, input, grounded)) return stepFlier(terrain, mover, input);
  if (mover.flying) mover.flying = false;
  const gliding = input.glide && mover.canGlide && !grounded && mover.vy <= 0;
  const running = gliding || (input.sprint && !input.sneak);
  const speed = running ? mover.sprintSpeed : mover.walkSpeed * (input.sneak ? SNEAK_SHARE : 1);
  const moved = travel(terrain, mover, input, speed * TICK_SECONDS, grounded);

  if (grounded && input.jump) mover.vy = mover.jumpSpeed;
  if (!isGrounded(terrain, mover)) fall(terrain, mover, gliding ? GLIDE_FALL_SPEED : MAX_FALL_SPEED);
  else mover.vy = 0;

  if (gliding) return "glide";
  if (mover.vy !== 0) return mover.vy > 0 ? "jump" : "fall";
  if (input.sneak) return "sneak";
  if (!moved) return "idle";
  return running && mover.sprintSpeed > mover.walkSpeed ? "run" : "walk";
}

function staysAloft({ flying, flightSteps = 0, y, ceiling = 0 }: Mover, input: MoveInput, grounded: boolean): boolean {
  return (flying && !grounded) || (input.jump && !input.sneak && flightSteps >= TAKE_OFF_STEPS && y < ceiling);
}

/** Jump climbs, sneak sinks, and neither hovers. Out of stamina or above the ceiling it glides, whatever is held. */
function stepFlier(terrain: Terrain, mover: Mover, input: MoveInput): Gait {
  const { flightSteps = 0, climbSpeed = 0, ceiling = 0 } = mover;
  const gliding = flightSteps === 0 || mover.y > ceiling;
  travel(terrain, mover, input, mover.sprintSpeed * TICK_SECONDS, false);
  const wanted = climbSpeed * (Number(input.jump) - Number(input.sneak));
  mover.flying = true;
  mover.vy = gliding ? Math.min(wanted, -GLIDE_FALL_SPEED) : wanted;
  const y = snap(mover.y + mover.vy * TICK_SECONDS);
  moveVertically(terrain, mover, gliding ? y : Math.min(y, ceiling));
  if (gliding) return "glide";
  if (mover.y === ceiling) mover.vy = 0;
  mover.flightSteps = flightSteps - 1;
  return "fly";
}

/**
 * Rounds to a value that a 32-bit float holds exactly, so a client replays from just what the server had. The grid is
 * fine enough that a speed bonus of half a percent is a longer step.
 */
export function snap(value: number): number {
  return Math.fround(Math.round(value * 8192) / 8192);
}

/** Moves along the ground, sliding along walls and stepping up single blocks. */
function travel(terrain: Terrain, mover: Mover, input: MoveInput, blocks: number, canStepUp: boolean): boolean {
  const length = Math.sqrt(input.moveX ** 2 + input.moveZ ** 2);
  if (length === 0 || blocks === 0) return false;
  // No part of a step is longer than half a block, so no speed passes through a wall.
  const parts = Math.ceil(blocks * 2);
  const scale = blocks / Math.max(1, length) / parts;
  const { x, y, z } = mover;
  for (let part = 0; part < parts; part++) {
    slide(terrain, mover, snap(mover.x + input.moveX * scale), mover.z, canStepUp && mover.y === y);
    slide(terrain, mover, mover.x, snap(mover.z + input.moveZ * scale), canStepUp && mover.y === y);
  }
  return mover.x !== x || mover.z !== z;
}

function slide(terrain: Terrain, mover: Mover, x: number, z: number, canStepUp: boolean): void {
  if (!fitsAt(terrain, x, mover.y, z)) {
    if (!canStepUp || !fitsAt(terrain, x, mover.y + 1, z) || !fitsAt(terrain, mover.x, mover.y + 1, mover.z)) return;
    mover.y += 1;
  }
  mover.x = x;
  mover.z = z;
}

function fall(terrain: Terrain, mover: Mover, maxFallSpeed: number): void {
  const from = Math.max(mover.vy, -maxFallSpeed);
  mover.vy = snap(Math.max(from - GRAVITY * TICK_SECONDS, -maxFallSpeed));
  moveVertically(terrain, mover, snap(mover.y + ((from + mover.vy) / 2) * TICK_SECONDS));
}

/** It stops at a roof or a floor. */
function moveVertically(terrain: Terrain, mover: Mover, y: number): void {
  if (y > mover.y) {
    if (fitsAt(terrain, mover.x, y, mover.z)) mover.y = y;
    else mover.vy = 0;
    return;
  }
  for (let floor = Math.floor(mover.y); floor >= y; floor--) {
    if (layerIsSolid(terrain, mover.x, floor - 1, mover.z)) {
      mover.y = floor;
      mover.vy = 0;
      return;
    }
  }
  mover.y = y;
}

function layerIsSolid(terrain: Terrain, x: number, layer: number, z: number): boolean {
  return touchesSolid(terrain, x, layer, layer, z);
}

/** In the columns that a body there covers, from the layer `lowest` to `highest`. */
function touchesSolid(terrain: Terrain, x: number, lowest: number, highest: number, z: number): boolean {
  for (let blockX = Math.floor(x - PLAYER_RADIUS); blockX < x + PLAYER_RADIUS; blockX++) {
    for (let blockZ = Math.floor(z - PLAYER_RADIUS); blockZ < z + PLAYER_RADIUS; blockZ++) {
      if (terrain.solidBetween(blockX, lowest, highest, blockZ)) return true;
    }
  }
  return false;
}
