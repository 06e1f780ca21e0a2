// Which blocks a player's hands reach.
import { REACH } from "./slots.ts";
import { distance, type Position } from "./space.ts";

export function centerOf({ x, y, z }: Position): Position {
  return { x: x + 0.5, y: y + 0.5, z: z + 0.5 };
}

export function isInReach(player: Position, block: Position): boolean {
  return distance({ x: player.x, y: player.y + 1, z: player.z }, centerOf(block)) <= REACH;
}
