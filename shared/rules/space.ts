/** In blocks; y is up. */
export interface Position {
  x: number;
  y: number;
  z: number;
}

/** The side of a cell: the unit of terrain storage, of spatial searches and of who sees what. */
export const CELL_BLOCKS = 16;
const CELLS_ACROSS = 4096;
export const MAX_WORLD_RADIUS = 30_000;

export function cellOf(x: number, z: number): number {
  return ((Math.floor(x) >> 4) + CELLS_ACROSS / 2) * CELLS_ACROSS + (Math.floor(z) >> 4) + CELLS_ACROSS / 2;
}

export function cellOrigin(cell: number): { x: number; z: number } {
  return {
    x: (Math.floor(cell / CELLS_ACROSS) - CELLS_ACROSS / 2) * CELL_BLOCKS,
    z: ((cell % CELLS_ACROSS) - CELLS_ACROSS / 2) * CELL_BLOCKS,
  };
}

/** The square of cells that reaches `range` cells out from `cell`. */
export function cellsAround(cell: number, range: number): number[] {
  const cells: number[] = [];
  for (let dx = -range; dx <= range; dx++) {
    for (let dz = -range; dz <= range; dz++) cells.push(cell + dx * CELLS_ACROSS + dz);
  }
  return cells;
}

/** How many cells lie between two, along the axis on which they are further apart. */
export function cellsApart(a: number, b: number): number {
  const across = ((a / CELLS_ACROSS) | 0) - ((b / CELLS_ACROSS) | 0);
  return Math.max(Math.abs(across), Math.abs(a - b - across * CELLS_ACROSS));
}

/**
 * For code that runs for every entity in every tick. V8 reads a field slowly in a function that is handed objects of
 * more than four shapes, as `flatDistance` is, so such code subtracts for itself.
 */
export function flatLength(dx: number, dz: number): number {
  return Math.sqrt(dx * dx + dz * dz);
}

export function lengthOf(dx: number, dy: number, dz: number): number {
  return Math.sqrt(dx * dx + dy * dy + dz * dz);
}

export function flatDistance(a: Pick<Position, "x" | "z">, b: Pick<Position, "x" | "z">): number {
  return flatLength(a.x - b.x, a.z - b.z);
}

export function distance(a: Position, b: Position): number {
  return lengthOf(a.x - b.x, a.y - b.y, a.z - b.z);
}

/** Yaw is in radians: 0 faces +z, and a quarter turn faces +x. */
export function yawToward(from: Pick<Position, "x" | "z">, to: Pick<Position, "x" | "z">): number {
  return Math.atan2(to.x - from.x, to.z - from.z);
}

export function ahead(from: Position, yaw: number, blocks: number): Position {
  return { x: from.x + Math.sin(yaw) * blocks, y: from.y, z: from.z + Math.cos(yaw) * blocks };
}

export function positionOf({ x, y, z }: Position): Position {
  return { x, y, z };
}

export function clamp(value: number, min: number, max: number): number {
  return Math.min(max, Math.max(min, value));
}
