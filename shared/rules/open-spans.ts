// Most questions about the terrain are about the air just above the ground, which two bytes a column can answer.
import { BLOCKS, columnIndex, isSolid } from "./landscape.ts";
import { CELL_BLOCKS } from "./space.ts";

/**
 * For each column of a cell, a floor and then a roof. Every block below the floor is solid, and every block from the
 * floor to below the roof can be walked through and is no lava. Nothing is known from the roof up.
 */
export type OpenSpans = Int8Array;

export const SPAN_BYTES = 2 * CELL_BLOCKS ** 2;
const NO_ROOF = 127;

/** Where a column's floor is. Its roof is the next byte. */
export function spanIndex(x: number, z: number): number {
  return 2 * columnIndex(x, z);
}

export function spansOver(heights: Int8Array): OpenSpans {
  const spans = new Int8Array(SPAN_BYTES).fill(NO_ROOF);
  heights.forEach((height, column) => {
    spans[2 * column] = height;
  });
  return spans;
}

/** Keeps a column's span true once it has that block at `y`, without looking at the rest of the column. */
export function fitSpan(spans: OpenSpans, column: number, y: number, block: string): void {
  let floor = spans[2 * column] ?? 0;
  let roof = spans[2 * column + 1] ?? 0;
  if (y >= roof) return;
  if (isSolid(block)) {
    if (y === floor) floor++;
    else if (y > floor) roof = y;
  } else {
    if (block === BLOCKS.lava) roof = y;
    else if (y < floor - 1) roof = y + 1;
    floor = Math.min(floor, y);
  }
  spans[2 * column] = floor;
  spans[2 * column + 1] = roof;
}
