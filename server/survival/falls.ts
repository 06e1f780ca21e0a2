// What a landing costs. Nobody is hurt by a fall that they did not choose.
import { isGrounded, JUMP_BLOCKS } from "../../shared/rules/movement.ts";
import type { Position } from "../../shared/rules/space.ts";
import { hurt } from "./damage.ts";
import { type Player, playerOf } from "./entities.ts";
import type { SavedFall } from "./saved.ts";
import type { World } from "./world.ts";

const SAFE_FALL_BLOCKS = 3;
const FALL_DAMAGE_PER_BLOCK = 5;
/** In blocks a second. It tells a glide in a save that does not say whether its fall is forgiven. */
const GLIDING_VY = -2;

export function isOnWings({ gait }: Player): boolean {
  return gait === "glide" || gait === "fly";
}

/** After each step. A glide or a flight starts the count again, and whoever ends one has chosen to. */
export function trackFall(world: World, player: Player): void {
  if (isOnWings(player)) {
    player.peakY = player.y;
    player.fallForgiven = false;
  } else player.peakY = Math.max(player.peakY, player.y);
  if ((player.peakY <= player.y && !player.fallForgiven) || !isGrounded(world.terrain, player)) return;
  const excess = player.fallForgiven ? 0 : excessBlocks(player, player.y);
  player.peakY = player.y;
  player.fallForgiven = false;
  if (excess > 0) hurt(world, player, { amount: excess * FALL_DAMAGE_PER_BLOCK, type: "fall" });
}

/** Whatever lets a player jump higher lets them fall that much further. */
function excessBlocks({ peakY, ride, attributes }: Player, groundY: number): number {
  return peakY - groundY - SAFE_FALL_BLOCKS - (ride?.jumpBlocks ?? JUMP_BLOCKS * attributes.jumpHeight);
}

export function forgiveFall({ terrain }: World, player: Player): void {
  if (!isGrounded(terrain, player)) player.fallForgiven = true;
}

/** For those who stood on a block that someone else has taken away. */
export function forgiveFallsFrom(world: World, block: Position, remover: Player | undefined): void {
  for (const player of world.players.within(block, 2)) {
    if (player !== remover && player.vy === 0 && player.y === block.y + 1) forgiveFall(world, player);
  }
}

/** They would come down unhurt, if left with their controls and their pets. */
function isSafe({ terrain }: World, player: Player): boolean {
  if (player.fallForgiven || isOnWings(player) || player.ride?.glides) return true;
  return player.attributes.fallResistance >= 1 || excessBlocks(player, terrain.restingY(player)) <= 0;
}

/** For one who leaves or is cut off. That makes no fall safe that was not, or it would be a way out of every one. */
export function keepFallSafe(world: World, player: Player): void {
  if (isSafe(world, player)) forgiveFall(world, player);
}

export function saveFall(world: World, player: Player): SavedFall | undefined {
  const { y, vy, peakY } = player;
  return vy === 0 && peakY <= y ? undefined : { vy, peakY, forgiven: isSafe(world, player) };
}

/** One who was saved standing, and finds nothing under them, did not choose that either. */
export function resumeFall(world: World, player: Player, fall: SavedFall | undefined): void {
  if (!fall || (fall.forgiven ?? fall.vy === GLIDING_VY)) forgiveFall(world, player);
  player.vy = fall?.vy ?? 0;
  player.peakY = fall?.peakY ?? player.y;
}

export function forgiveUnchosenFalls(world: World): void {
  const { pets } = world;
  pets.events.on("goingHome", ({ owner, species }, reason) => {
    const player = playerOf(owner);
    const { fallResistance, jumpHeight } = player.attributes;
    if (species.kind !== "mount" && fallResistance <= 0 && jumpHeight <= 0) return;
    // It goes before they are moved, so whether they stand now says nothing.
    if (reason === "teleported") player.fallForgiven = true;
    else if (reason === "owner_left") keepFallSafe(world, player);
    else if (reason === "disabled" || pets.currentJob?.request.actor !== owner.id) forgiveFall(world, player);
  });
}
