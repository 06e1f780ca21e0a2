import { CELL_BLOCKS, cellOf, flatLength, type Position } from "../../shared/rules/space.ts";
import type { Entity } from "./entities.ts";

/** Entities by key and by place. Distances are horizontal. Call `moved` after changing an entity's x or z. */
export class Grid<T extends Entity> {
  // Not `#` fields: a snapshot copies them, since the order within a cell decides ties.
  private readonly byKey = new Map<string, T>();
  private readonly byCell = new Map<number, Set<T>>();
  private readonly cellOf = new Map<T, number>();

  get size(): number {
    return this.byKey.size;
  }

  get(key: string): T | undefined {
    return this.byKey.get(key);
  }

  /** Oldest first. */
  [Symbol.iterator](): IterableIterator<T> {
    return this.byKey.values();
  }

  add(entity: T): void {
    this.byKey.set(entity.key, entity);
    this.#enterCell(entity);
  }

  delete(entity: T): void {
    this.byKey.delete(entity.key);
    this.#leaveCell(entity);
  }

  moved(entity: T): void {
    const cell = this.cellOf.get(entity);
    if (cell === undefined || cell === cellOf(entity.x, entity.z)) return;
    this.#leaveCell(entity);
    this.#enterCell(entity);
  }

  within(center: Position, radius: number): T[] {
    const found: T[] = [];
    this.scan(center, radius, found);
    return found;
  }

  /** Adds what `within` gives to `found`, and returns how many entities it had to look at. */
  scan(center: Position, radius: number, found: T[]): number {
    let scanned = 0;
    const { x: centerX, z: centerZ } = center;
    const firstX = Math.floor((centerX - radius) / CELL_BLOCKS) * CELL_BLOCKS;
    const firstZ = Math.floor((centerZ - radius) / CELL_BLOCKS) * CELL_BLOCKS;
    for (let x = firstX; x <= centerX + radius; x += CELL_BLOCKS) {
      for (let z = firstZ; z <= centerZ + radius; z += CELL_BLOCKS) {
        const cell = this.byCell.get(cellOf(x, z));
        if (!cell || flatLength(gapTo(x, centerX), gapTo(z, centerZ)) > radius) continue;
        scanned += cell.size;
        for (const entity of cell) if (flatLength(entity.x - centerX, entity.z - centerZ) <= radius) found.push(entity);
      }
    }
    return scanned;
  }

  /** Of the accepted entities within `radius` of `center`, the nearest to `from`. */
  nearest(center: Position, radius: number, accept: (entity: T) => boolean, from = center): T | undefined {
    const { x, z } = from;
    let best: T | undefined;
    let least = Number.POSITIVE_INFINITY;
    for (const entity of this.within(center, radius)) {
      const away = flatLength(entity.x - x, entity.z - z);
      if (away >= least || !accept(entity)) continue;
      best = entity;
      least = away;
    }
    return best;
  }

  #enterCell(entity: T): void {
    const cell = cellOf(entity.x, entity.z);
    this.cellOf.set(entity, cell);
    this.byCell.set(cell, (this.byCell.get(cell) ?? new Set<T>()).add(entity));
  }

  #leaveCell(entity: T): void {
    const cell = this.cellOf.get(entity);
    if (cell === undefined) return;
    this.cellOf.delete(entity);
    const entities = this.byCell.get(cell);
    entities?.delete(entity);
    if (entities?.size === 0) this.byCell.delete(cell);
  }
}

/** Along one axis: from a point to the nearest part of the cell that begins at `edge`. */
function gapTo(edge: number, point: number): number {
  return Math.max(0, edge - point, point - (edge + CELL_BLOCKS));
}
