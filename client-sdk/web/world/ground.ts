// The terrain round the player: a mesh for each cell, built a few at a time and again when a block changes.
import { Color, Group, Mesh } from "three";
import { BLOCKS } from "../../../shared/rules/landscape.ts";
import { cellOf, cellsApart, cellsAround, type Position } from "../../../shared/rules/space.ts";
import type { Terrain } from "../../index.ts";
import { sceneryOf, TUFTS } from "../art/scenery.ts";
import type { Index } from "../catalog-index.ts";
import { meshCell, type Palette } from "./cell-mesh.ts";
import { groundMaterial } from "./ground-material.ts";
import type { Mood } from "./moods.ts";

/** The blocks that are no item. */
const COLORS = new Map<string, string>([
  [BLOCKS.lava, "#f2440c"],
  [BLOCKS.bedrock, "#2b2a30"],
]);

export function colorOfBlock({ items }: Index, block: string): string {
  return COLORS.get(block) ?? items.get(block === BLOCKS.openDoor ? BLOCKS.door : block)?.color ?? "#999";
}

export class Ground {
  readonly group = new Group();
  /** Whether the last `update` found nothing left to build. */
  isBuilt = false;
  readonly #meshes = new Map<number, Mesh>();
  readonly #stale = new Set<number>();
  readonly #terrain: Terrain;
  readonly #palette: Palette;
  readonly #range: number;

  constructor(terrain: Terrain, index: Index, { tufts, patch }: Mood, range: number) {
    const known = new Map<string, ReturnType<Palette["of"]>>();
    const describe = (block: string) => {
      const color = new Color(colorOfBlock(index, block));
      const paint = { color, scenery: sceneryOf(block, color, terrain.settings) };
      known.set(block, paint);
      return paint;
    };
    this.#terrain = terrain;
    this.#range = range;
    this.#palette = {
      of: (block) => known.get(block) ?? describe(block),
      tufts: tufts.colors.map(TUFTS[tufts.kind]),
      tuftChance: tufts.chance,
      patch: { color: new Color(patch.color), share: patch.share },
    };
  }

  /** A block at the edge of a cell also shows or shades faces in the cells beside it. */
  blockChanged({ x, z }: Position): void {
    for (const dx of [-1, 1]) for (const dz of [-1, 1]) this.#markStale(cellOf(x + dx, z + dz));
  }

  cellChanged(cell: number): void {
    for (const each of cellsAround(cell, 1)) this.#markStale(each);
  }

  /** Nearest first. One cell is always built, and more while `budgetMs` lasts. */
  update({ x, z }: Position, budgetMs: number): void {
    const here = cellOf(x, z);
    for (const [cell, mesh] of this.#meshes) {
      const apart = cellsApart(cell, here);
      mesh.visible = apart <= this.#range;
      if (apart > this.#range + 1) this.#forget(cell);
    }
    const wanted = cellsAround(here, this.#range).filter((cell) => this.#stale.has(cell) || !this.#meshes.has(cell));
    this.isBuilt = wanted.length === 0;
    const deadline = performance.now() + budgetMs;
    for (const cell of wanted.sort((a, b) => cellsApart(a, here) - cellsApart(b, here))) {
      this.#forget(cell);
      const mesh = new Mesh(meshCell(this.#terrain, cell, this.#palette), groundMaterial);
      mesh.castShadow = mesh.receiveShadow = true;
      this.#meshes.set(cell, mesh);
      this.group.add(mesh);
      if (performance.now() > deadline) break;
    }
  }

  dispose(): void {
    for (const cell of this.#meshes.keys()) this.#forget(cell);
    this.group.removeFromParent();
  }

  #markStale(cell: number): void {
    if (this.#meshes.has(cell)) this.#stale.add(cell);
  }

  #forget(cell: number): void {
    this.#meshes.get(cell)?.removeFromParent().geometry.dispose();
    this.#meshes.delete(cell);
    this.#stale.delete(cell);
  }
}
