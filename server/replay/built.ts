// What players have built: changed blocks and chests. There is no bound on it, so a recording never goes through all
// of it in one tick. Its rows are replaced and never altered, which makes a list of them a snapshot.
import { createHash } from "node:crypto";
import { SCENERY_PAGE_ROWS } from "../store/store.ts";
import { loadBuilt } from "../survival/open.ts";
import type { SavedBlock, SavedChest } from "../survival/saved.ts";
import type { World } from "../survival/world.ts";

export const BUILT_FIELDS: ReadonlySet<string> = new Set(["blocks", "regrowing", "chests"]);

/** Each in the world's own order. */
export interface Built {
  /** One whose changes were all undone is still listed. */
  cells: number[];
  blocks: SavedBlock[];
  regrowing: SavedBlock[];
  chests: SavedChest[];
}

const PAGE_ROWS = { ...SCENERY_PAGE_ROWS, cells: SCENERY_PAGE_ROWS.blocks, regrowing: SCENERY_PAGE_ROWS.blocks };

export function builtIn(game: World): Built {
  const blocks: SavedBlock[] = [];
  for (const cell of game.blocks.values()) for (const block of cell.values()) blocks.push(block);
  const [regrowing, chests] = [[...game.regrowing.values()], [...game.chests.values()]];
  return { cells: [...game.blocks.keys()], blocks, regrowing, chests };
}

export function* pagesOf(built: Built): Generator<Partial<Built>> {
  for (const [kind, rows] of Object.entries(built) as [keyof Built, unknown[]][]) {
    for (let at = 0; at < rows.length; at += PAGE_ROWS[kind]) yield { [kind]: rows.slice(at, at + PAGE_ROWS[kind]) };
  }
}

export function restoreBuilt(game: World, pages: readonly Partial<Built>[]): void {
  for (const page of pages) {
    for (const cell of page.cells ?? []) game.blocks.set(cell, new Map());
    loadBuilt(game, page);
  }
  // Ores regrow in the order that they were mined, which is not that of their cells.
  game.regrowing.clear();
  for (const { regrowing = [] } of pages) for (const block of regrowing) game.regrowing.set(block.key, block);
}

/** Call just before a batch is taken. Every change passes through one, so comparing these compares them all. */
export function digestOfChanges({ unsaved: { blocks, chests } }: World): string | undefined {
  if (blocks.size + chests.size === 0) return undefined;
  return createHash("sha256")
    .update(JSON.stringify([...blocks, ...chests]))
    .digest("base64url")
    .slice(0, 16);
}
