// Puts each client's frames together from bytes that were encoded once.
import { Bytes } from "../colyseus-internals/bytes.ts";
import {
  beginFullState,
  beginPatch,
  type Timing,
  writeAddition,
  writeDeletion,
  writeFields,
} from "../colyseus-internals/state-frames.ts";
import type { Cell } from "./cell.ts";
import { News } from "./news.ts";
import { MAPS, NEAR_SQUARED, type ReplicatedEntity } from "./replicated-entity.ts";
import { NEAR_CELLS, type ViewChanges, type Viewer } from "./viewer.ts";

export class Wire {
  readonly news = new News();
  /** The bytes that add an entity to a view, and the entities that have them. */
  readonly #entries = new Bytes();
  readonly #entered: ReplicatedEntity[] = [];

  /** Call before the scene is synced. */
  startTick(): void {
    this.news.clear();
    this.#entries.offset = 0;
    for (const replicated of this.#entered.splice(0)) replicated.entry = 0;
  }

  /** Every map is named even if it is empty. That is also what makes a client that reconnects clear it. */
  fullState(out: Bytes, seen: readonly ReplicatedEntity[], timing: Timing): void {
    beginFullState(out, timing, Object.values(MAPS));
    for (const replicated of seen) this.#copyEntry(out, replicated);
  }

  /** Call once after each update of the viewer. */
  patch(out: Bytes, viewer: Viewer, timing: Timing): void {
    beginPatch(out, timing);
    if (viewer.changes) this.#writeChanges(out, viewer, viewer.changes);
    if (viewer.seesWholeCells) this.#copyCells(out, viewer);
    else this.#copyCrowd(out, viewer);
  }

  /** Deletions come first, since a key can pass to another entity within a tick. */
  #writeChanges(out: Bytes, viewer: Viewer, { left, entered, changedDrops }: ViewChanges): void {
    for (const replicated of left) writeDeletion(out, replicated);
    for (const replicated of entered) this.#copyEntry(out, replicated);
    for (const drop of changedDrops) if (drop.untold !== 0 && viewer.sees(drop)) writeFields(out, drop, drop.untold);
  }

  #copyCells(out: Bytes, { self, cells }: Viewer): void {
    const { news } = this;
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index] as Cell;
      news.copyFar(out, cell);
      if (index < NEAR_CELLS) news.copyNear(out, cell, self);
    }
    news.copyOwn(out, self);
  }

  #copyCrowd(out: Bytes, viewer: Viewer): void {
    const { news } = this;
    const { self, owners, mobs, pinned, nearest } = viewer;
    const lacks = (it: ReplicatedEntity) => it.news !== 0 && !it.isNewsForAll && viewer.sees(it);
    for (const creature of owners.withNewsForAll) news.copyOne(out, creature);
    for (const creature of mobs.withNewsForAll) news.copyOne(out, creature);
    for (const creature of pinned) if (lacks(creature)) news.copyOne(out, creature);
    for (const creature of nearest) {
      if (lacks(creature) && self.distanceTo(creature) <= NEAR_SQUARED) news.copyOne(out, creature);
    }
  }

  #copyEntry(out: Bytes, replicated: ReplicatedEntity): void {
    const entries = this.#entries;
    if (replicated.entry === 0) {
      const piece = entries.openPiece();
      writeAddition(entries, replicated);
      replicated.entry = entries.closePiece(piece);
      this.#entered.push(replicated);
    }
    out.append(entries, replicated.entry);
  }
}
