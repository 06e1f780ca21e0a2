// Whether a solid block lies between someone and what they reach for.
import { lengthOf, type Position } from "../../shared/rules/space.ts";
import type { Terrain } from "../../shared/rules/terrain.ts";

/** Sight lines run this far above the feet, which clears a one-block step and not a two-block wall. */
const EYE_HEIGHT = 1.5;
const AXES = ["x", "y", "z"] as const;
/** The points of a block's face that are looked for: its middle, and near each corner. */
const FACE_POINTS = [
  [0.5, 0.5],
  [0.05, 0.05],
  [0.05, 0.95],
  [0.95, 0.05],
  [0.95, 0.95],
] as const;

/** From eye to eye. */
export function isInSight(terrain: Terrain, from: Position, to: Position): boolean {
  return isClear(terrain, from, to, EYE_HEIGHT);
}

/** True if part of a face that is turned to them shows, or their head is in the block. */
export function seesBlock(terrain: Terrain, { x, y, z }: Position, block: Position): boolean {
  const eye = { x, y: y + EYE_HEIGHT, z };
  const facing = AXES.filter((axis) => Math.floor(eye[axis]) !== block[axis]);
  const shows = (axis: keyof Position) => {
    const side = eye[axis] < block[axis] ? -0.01 : 1.01;
    const before = { ...block, [axis]: Math.floor(block[axis] + side) };
    if (terrain.solidAt(before.x, before.y, before.z)) return false;
    return FACE_POINTS.some(([u, v]) => {
      const [dx, dy, dz] = ({ x: [side, u, v], y: [u, side, v], z: [u, v, side] } as const)[axis];
      return isClear(terrain, eye, { x: block.x + dx, y: block.y + dy, z: block.z + dz }, 0);
    });
  };
  return facing.length === 0 || facing.some(shows);
}

/**
 * The height at which a drop can pass between two points: up, across and down again, over a one-block step at most.
 * Undefined if solid blocks are in the way.
 */
export function passageBetween(terrain: Terrain, from: Position, to: Position): number | undefined {
  const lowest = Math.floor(Math.max(from.y, to.y));
  for (let level = lowest; level <= lowest + 1; level++) {
    if (!isOpenUpTo(terrain, from, level) || !isOpenUpTo(terrain, to, level)) return undefined;
    if (isOpenAcross(terrain, from, to, level)) return level;
  }
  return undefined;
}

function isOpenUpTo(terrain: Terrain, at: Position, level: number): boolean {
  for (let y = Math.floor(at.y); y <= level; y++)
    if (terrain.solidAt(Math.floor(at.x), y, Math.floor(at.z))) return false;
  return true;
}

/** It enters each column by a side, so it never slips between two blocks that meet at an edge. */
function isOpenAcross(terrain: Terrain, from: Position, to: Position, y: number): boolean {
  const [dx, dz] = [to.x - from.x, to.z - from.z];
  const [lastX, lastZ] = [Math.floor(to.x), Math.floor(to.z)];
  let [x, z] = [Math.floor(from.x), Math.floor(from.z)];
  while (x !== lastX || z !== lastZ) {
    const meetsXFirst = (x + Number(dx > 0) - from.x) / dx < (z + Number(dz > 0) - from.z) / dz;
    if (z === lastZ || (x !== lastX && meetsXFirst)) x += Math.sign(dx);
    else z += Math.sign(dz);
    if (terrain.solidAt(x, y, z)) return false;
  }
  return true;
}

/** The line runs `lift` above both points. */
function isClear(terrain: Terrain, from: Position, to: Position, lift: number): boolean {
  const { x: fromX, y: fromY, z: fromZ } = from;
  const dx = to.x - fromX;
  const dy = to.y - fromY;
  const dz = to.z - fromZ;
  const samples = Math.ceil(lengthOf(dx, dy, dz) * 3);
  for (let sample = 1; sample < samples; sample++) {
    const along = sample / samples;
    const x = Math.floor(fromX + dx * along);
    const y = Math.floor(fromY + dy * along + lift);
    const z = Math.floor(fromZ + dz * along);
    if (terrain.solidAt(x, y, z)) return false;
  }
  return true;
}
