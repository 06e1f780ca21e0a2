// What the player means by a click or a key. This only picks: the server checks reach and sight again.
import { Box3, type Ray, Vector3 } from "three";
import { BLOCKS } from "../../../shared/rules/landscape.ts";
import { REACH } from "../../../shared/rules/slots.ts";
import { ahead, distance, type Position } from "../../../shared/rules/space.ts";
import type { Game, Terrain } from "../../index.ts";
import type { Figure } from "./figures.ts";

export interface BlockTarget {
  block: string;
  at: Position;
  /** The place in front of the face that is aimed at. */
  before: Position;
}
export type Target = BlockTarget | { figure: Figure };

const SIGHT_BLOCKS = 45;
const AXES = ["x", "y", "z"] as const;
const isTangible = (block: string) => block !== BLOCKS.air && block !== BLOCKS.lava;
export const isTree = ({ settings }: Terrain, block: string) => block === settings.leaves || block === settings.trunk;
/** A tree more than this many blocks to the camera's side of the player is seen through, and clicked through. */
export const TREE_GAP = 1;

/** Visits each block that the ray passes through, in order. */
export function castAtBlocks(
  terrain: Terrain,
  { origin, direction }: Ray,
  maxBlocks: number,
  stops: (block: string, blocks: number) => boolean,
): (BlockTarget & { blocks: number }) | undefined {
  const at = { x: Math.floor(origin.x), y: Math.floor(origin.y), z: Math.floor(origin.z) };
  const exit = (axis: keyof Position) =>
    direction[axis] === 0 ? Infinity : (at[axis] + (direction[axis] > 0 ? 1 : 0) - origin[axis]) / direction[axis];
  for (;;) {
    const axis = AXES.reduce((a, b) => (exit(a) <= exit(b) ? a : b));
    const [blocks, before] = [exit(axis), { ...at }];
    if (!(blocks <= maxBlocks)) return undefined;
    at[axis] += Math.sign(direction[axis]);
    const block = terrain.blockAt(at.x, at.y, at.z);
    if (terrain.contains(at.x, at.y, at.z) && stops(block, blocks)) return { block, at, before, blocks };
  }
}

/** Mobs come before players and pets, which so often stand in front of them. A block may be out of reach. */
export function targetAlong(game: Game, figures: Iterable<Figure>, ray: Ray): Target | undefined {
  const { terrain, predicted } = game;
  const clearBlocks = distance(ray.origin, { x: predicted.x, y: predicted.y + 1.6, z: predicted.z }) - TREE_GAP;
  const isSeen = (block: string, blocks: number) =>
    isTangible(block) && (blocks > clearBlocks || !isTree(terrain, block));
  const ground = castAtBlocks(terrain, ray, SIGHT_BLOCKS, isSeen);
  const [box, hit] = [new Box3(), new Vector3()];
  let best: { figure: Figure; rank: number } | undefined;
  for (const figure of figures) {
    const { x, z, height, subject } = figure;
    if (figure.key === game.key || subject.kind === "mount") continue;
    const [y, half] = [
      figure.y + figure.lift,
      Math.max(0.5, height * (figure.body.look.body === "biped" ? 0.25 : 0.5)),
    ];
    box.min.set(x - half, y, z - half);
    box.max.set(x + half, y + Math.max(0.8, height), z + half);
    const blocks = ray.intersectBox(box, hit)?.distanceTo(ray.origin);
    if (blocks === undefined || blocks > (ground?.blocks ?? SIGHT_BLOCKS)) continue;
    const rank = blocks + (subject.kind === "mob" ? 0 : SIGHT_BLOCKS);
    if (!best || rank < best.rank) best = { figure, rank };
  }
  return best ? { figure: best.figure } : ground;
}

/** For the keyboard: the nearest mob in reach that `suits`, or else the first block ahead, down to the ground. */
export function targetAhead(
  game: Game,
  figures: Iterable<Figure>,
  suits: (mobType: string) => boolean,
): Target | undefined {
  const player = game.pose();
  const [figure] = [...figures]
    .filter(
      ({ subject }) => subject.kind === "mob" && suits(subject.state.type) && distance(subject.state, player) <= REACH,
    )
    .sort((a, b) => distance(a, player) - distance(b, player));
  if (figure) return { figure };
  for (const [blocks, up] of [
    [1, 1],
    [1, 0],
    [2, 1],
    [2, 0],
    [2, -1],
  ] as const) {
    const { x, y, z } = ahead(player, player.yaw, blocks);
    const at = { x: Math.floor(x), y: Math.floor(y) + up, z: Math.floor(z) };
    const block = game.terrain.blockAt(at.x, at.y, at.z);
    if (isTangible(block)) return { block, at, before: { ...at, y: at.y + 1 } };
  }
  return undefined;
}
