import {
  BEDROCK_Y,
  BLOCKS,
  blockIndex,
  columnIndex,
  heightOfIndex,
  isSolid,
  Landscape,
  type NaturalCell,
  SKY_Y,
  type TerrainSettings,
} from "./landscape.ts";
import { fitSpan, type OpenSpans, SPAN_BYTES, spanIndex, spansOver } from "./open-spans.ts";
import { cellOf, cellOrigin, type Position } from "./space.ts";

export interface BlockChange extends Position {
  block: string;
}

interface Cell extends NaturalCell {
  /** The very map that the terrain keeps, if the cell has changes. */
  changes: Map<number, string> | undefined;
  /** By column: its height, or `IRREGULAR` if it has a feature or a change. The rest answer from their height alone. */
  plain: Int8Array;
  spans: OpenSpans;
}

export { isSolid };

const IRREGULAR = -128;

/** The furthest that a mob or pet steps down. */
const MAX_DROP_BLOCKS = 3;

/** Of about 3 KB each. One that is evicted is generated again when it is next asked about. */
export const MAX_GENERATED_CELLS = 16_384;

/** The spans of the cells in use lie in one square, which repeats across the world every this many cells. */
const WINDOW_CELLS = 64;

function windowSlot(x: number, z: number): number {
  return ((x >> 4) & (WINDOW_CELLS - 1)) * WINDOW_CELLS + ((z >> 4) & (WINDOW_CELLS - 1));
}

/** The landscape plus the changes made to it. Block coordinates are whole numbers: a block's lowest corner. */
export class Terrain {
  readonly settings: TerrainSettings;
  readonly #landscape: Landscape;
  readonly #cells = new Map<number, Cell>();
  readonly #maxCells: number;
  /** By cell, and then by `blockIndex`. */
  readonly #changes = new Map<number, Map<number, string>>();
  /** A step asks about one cell many times in a row. */
  #latest: Cell | undefined;
  #latestId = -1;
  /** By `windowSlot`: a copy of a cell's spans, and which cell that is. Reading it follows no pointer. */
  readonly #window = new Int8Array(WINDOW_CELLS ** 2 * SPAN_BYTES);
  readonly #windowCells = new Int32Array(WINDOW_CELLS ** 2).fill(-1);

  constructor(settings: TerrainSettings, maxCells = MAX_GENERATED_CELLS) {
    this.#maxCells = maxCells;
    this.settings = settings;
    this.#landscape = new Landscape(settings);
  }

  contains(x: number, y: number, z: number): boolean {
    return this.#insideBorder(x, z) && y > BEDROCK_Y && y < SKY_Y;
  }

  blockAt(x: number, y: number, z: number): string {
    if (!this.contains(x, y, z)) return this.#beyond(x, y, z);
    const cell = this.#cellAt(x, z);
    const height = cell.plain[columnIndex(x, z)] ?? 0;
    if (height !== IRREGULAR) return this.#landscape.groundAt(x, y, z, height);
    return cell.changes?.get(blockIndex(x, y, z)) ?? this.naturalAt(x, y, z);
  }

  naturalAt(x: number, y: number, z: number): string {
    if (!this.contains(x, y, z)) return this.#beyond(x, y, z);
    const { features, heights } = this.#cellAt(x, z);
    return features.get(blockIndex(x, y, z)) ?? this.#landscape.groundAt(x, y, z, heights[columnIndex(x, z)] ?? 0);
  }

  /** The ground's height before any change, trees and huts aside. */
  naturalHeightAt(x: number, z: number): number {
    return this.#cellAt(x, z).heights[columnIndex(x, z)] ?? 0;
  }

  solidAt(x: number, y: number, z: number): boolean {
    return this.solidBetween(x, y, y, z);
  }

  /** Whether any block of a column is solid, from `lowest` to `highest`. */
  solidBetween(x: number, lowest: number, highest: number, z: number): boolean {
    if (!this.#insideBorder(x, z)) return true;
    const span = this.#spanAt(x, z);
    if (lowest < (this.#window[span] ?? 0)) return true;
    const roof = this.#window[span + 1] ?? 0;
    return highest >= roof && this.#solidAmongBlocks(x, Math.max(lowest, roof), highest, z);
  }

  lavaAt(x: number, y: number, z: number): boolean {
    if (!this.#insideBorder(x, z)) return false;
    return y >= (this.#window[this.#spanAt(x, z) + 1] ?? 0) && this.blockAt(x, y, z) === BLOCKS.lava;
  }

  /** The ground's height in a column of nothing but ground and air; undefined in any other. */
  plainHeightAt(x: number, z: number): number | undefined {
    if (!this.#insideBorder(x, z)) return undefined;
    const height = this.#cellAt(x, z).plain[columnIndex(x, z)];
    return height === IRREGULAR ? undefined : height;
  }

  /** The height at which a walker at `fromY` stands on entering a column; undefined for a wall, a cliff or lava. */
  footing(atX: number, fromY: number, atZ: number): number | undefined {
    const x = Math.floor(atX);
    const z = Math.floor(atZ);
    if (!this.#insideBorder(x, z)) return undefined;
    const span = this.#spanAt(x, z);
    const floor = this.#window[span] ?? 0;
    const hasHeadroom = Math.max(floor, fromY) + 1 < (this.#window[span + 1] ?? 0);
    if (!hasHeadroom) return this.#footingAmongBlocks(x, fromY, z);
    return floor <= fromY + 1 && floor >= fromY - MAX_DROP_BLOCKS ? floor : undefined;
  }

  #footingAmongBlocks(x: number, fromY: number, z: number): number | undefined {
    let y = this.solidAt(x, fromY, z) ? fromY + 1 : fromY;
    if (this.solidAt(x, y, z) || this.solidAt(x, y + 1, z)) return undefined;
    while (!this.solidAt(x, y - 1, z)) if (--y < fromY - MAX_DROP_BLOCKS) return undefined;
    return this.blockAt(x, y, z) === BLOCKS.lava ? undefined : y;
  }

  /** Where something `height` blocks tall comes to rest if let go at a point. It rises out of solid blocks. */
  restingY(point: Position, height = 2): number {
    const x = Math.floor(point.x);
    const z = Math.floor(point.z);
    let y = Math.min(SKY_Y, Math.max(BEDROCK_Y + 1, Math.floor(point.y)));
    while (y < SKY_Y && (this.solidAt(x, y, z) || (height > 1 && this.solidAt(x, y + 1, z)))) y++;
    while (!this.solidAt(x, y - 1, z)) y--;
    return y;
  }

  change({ x, y, z, block }: BlockChange): void {
    if (!this.contains(x, y, z)) return;
    const id = cellOf(x, z);
    const changes = this.#changes.get(id) ?? new Map<number, string>();
    this.#changes.set(id, changes.set(blockIndex(x, y, z), block));
    this.#windowCells[windowSlot(x, z)] = -1;
    const cell = this.#cells.get(id);
    if (!cell) return;
    cell.changes = changes;
    noteBlock(cell, blockIndex(x, y, z), block);
  }

  forgetChanges(cell: number): void {
    if (!this.#changes.delete(cell)) return;
    const { x, z } = cellOrigin(cell);
    this.#cells.delete(cell);
    this.#latestId = -1;
    this.#windowCells[windowSlot(x, z)] = -1;
  }

  #solidAmongBlocks(x: number, lowest: number, highest: number, z: number): boolean {
    for (let y = lowest; y <= highest; y++) if (isSolid(this.blockAt(x, y, z))) return true;
    return false;
  }

  #insideBorder(x: number, z: number): boolean {
    const { radius } = this.settings;
    return x >= -radius && x < radius && z >= -radius && z < radius;
  }

  #beyond(x: number, y: number, z: number): string {
    return y >= SKY_Y && this.#insideBorder(x, z) ? BLOCKS.air : BLOCKS.bedrock;
  }

  /** Where in the window that column's span is. */
  #spanAt(x: number, z: number): number {
    const slot = windowSlot(x, z);
    if (this.#windowCells[slot] !== cellOf(x, z)) this.#bringIntoWindow(x, z);
    return slot * SPAN_BYTES + spanIndex(x, z);
  }

  #bringIntoWindow(x: number, z: number): void {
    const slot = windowSlot(x, z);
    this.#window.set(this.#cellAt(x, z).spans, slot * SPAN_BYTES);
    this.#windowCells[slot] = cellOf(x, z);
  }

  #cellAt(x: number, z: number): Cell {
    const id = cellOf(x, z);
    if (id !== this.#latestId) {
      this.#latest = this.#cells.get(id) ?? this.#generate(id);
      this.#latestId = id;
    }
    return this.#latest as Cell;
  }

  #generate(id: number): Cell {
    const { heights, features } = this.#landscape.generate(id);
    const changes = this.#changes.get(id);
    const cell = { heights, features, changes, plain: heights.slice(), spans: spansOver(heights) };
    for (const [index, block] of features) noteBlock(cell, index, block);
    for (const [index, block] of changes ?? []) noteBlock(cell, index, block);
    if (this.#cells.size >= this.#maxCells) this.#cells.delete(this.#cells.keys().next().value as number);
    this.#cells.set(id, cell);
    return cell;
  }
}

/** For a feature or a change. */
function noteBlock({ plain, spans }: Cell, index: number, block: string): void {
  const column = index & 255;
  plain[column] = IRREGULAR;
  fitSpan(spans, column, heightOfIndex(index), block);
}
