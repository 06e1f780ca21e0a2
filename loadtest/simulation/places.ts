// The only places where blocks change, so that players share their chests and race for the same ore.
import type { World } from "../../server/survival/world.ts";
import type { Position } from "../../shared/rules/space.ts";

const PLOTS = [
  { x: 2, z: 2 },
  { x: -3, z: 1 },
  { x: 0, z: -3 },
];
const VEINS = [
  { x: 3, z: -2 },
  { x: -2, z: 3 },
];

/** Just above the natural ground: blocks are placed here. Another game's room has no ground. */
export function plotsOf(game: World | undefined): Position[] {
  return PLOTS.map((column) => ({ ...column, y: heightAt(game, column) }));
}

/** In the natural ground's surface. */
export function veinsOf(game: World | undefined): Position[] {
  return VEINS.map((column) => ({ ...column, y: heightAt(game, column) - 1 }));
}

function heightAt(game: World | undefined, { x, z }: { x: number; z: number }): number {
  let y = 0;
  while (game && game.terrain.naturalAt(x, y, z) !== "Air") y++;
  return y;
}
