// Cells' changed blocks. A client keeps those that it has been sent, so a cell goes out again only if it changed
// while it was out of view. Each goes whole, nearest first, at a pace that a slow link can bear.
import { VIEW_CELLS } from "../../shared/protocol/connection.ts";
import { cellsApart, cellsAround } from "../../shared/rules/space.ts";
import { packEvent } from "../colyseus-internals/event-frames.ts";
import type { World } from "../survival/world.ts";
import type { Delivery } from "../transport/delivery.ts";
import type { Viewer } from "./viewer.ts";

export const CELL_LIMITS = {
  /** For one client. A cell that overdraws it is sent, and the next waits until it has been paid for. */
  bytesPerTick: 8 * 1024,
  burstBytes: 64 * 1024,
  /** Nothing is added while this much is on its way. */
  backlogBytes: 32 * 1024,
  /** For all of a world's clients. A cell of few changes does not wait for it, so the crowd cannot starve anyone. */
  worldBytesPerTick: 512 * 1024,
  fewChanges: 64,
  /** Out of one client's view. */
  remembered: 256,
  cachedBytes: 16 * 2 ** 20,
};

/** What all of a world's clients share: when each cell last changed, and its event, packed once. */
export class PackedCells {
  /** Counts the ticks that have been replicated. */
  syncs = 0;
  readonly #blocks: World["blocks"];
  readonly #changedAt = new Map<number, number>();
  readonly #packed = new Map<number, Uint8Array>();
  #cachedBytes = 0;
  #allowance = 0;

  constructor({ blocks }: World) {
    this.#blocks = blocks;
  }

  startTick(): void {
    this.syncs++;
    this.#allowance = Math.min(0, this.#allowance) + CELL_LIMITS.worldBytesPerTick;
    if (this.#cachedBytes <= CELL_LIMITS.cachedBytes) return;
    this.#packed.clear();
    this.#cachedBytes = 0;
  }

  changed(cell: number): void {
    this.#changedAt.set(cell, this.syncs);
    this.#packed.delete(cell);
  }

  /** For a client that had the cell right as of that sync, or never had it. */
  hasNews(cell: number, since: number | undefined): boolean {
    return this.#blocks.has(cell) && (since === undefined || (this.#changedAt.get(cell) ?? 0) > since);
  }

  /** Undefined if it must wait for a later tick. */
  take(cell: number): Uint8Array | undefined {
    const blocks = this.#blocks.get(cell);
    if (this.#allowance <= 0 && (blocks?.size ?? 0) > CELL_LIMITS.fewChanges) return undefined;
    let packed = this.#packed.get(cell);
    if (!packed) {
      const changes = Array.from(blocks?.values() ?? [], ({ x, y, z, block }) => ({ x, y, z, block }));
      packed = packEvent({ type: "cell", cell, changes });
      this.#packed.set(cell, packed);
      this.#cachedBytes += packed.length;
    }
    this.#allowance -= packed.length;
    return packed;
  }
}

/** One connection's side. While a cell is in view, `block` events keep it right. */
export class CellFeed {
  readonly #cells: PackedCells;
  readonly #delivery: Delivery;
  /** In view and not yet sent, with the nearest last. */
  #waiting: number[] = [];
  /** By cell that is out of view: the last sync at which the client had it right. Oldest first. */
  readonly #remembered = new Map<number, number>();
  #center = -1;
  #allowance = CELL_LIMITS.burstBytes;
  #paidUpTo: number;

  constructor(cells: PackedCells, delivery: Delivery) {
    this.#cells = cells;
    this.#delivery = delivery;
    this.#paidUpTo = cells.syncs;
  }

  /** Call after each update of the viewer, and after this tick's announcements have been added. */
  drainInto(packed: Uint8Array[], { center }: Viewer): void {
    if (center !== this.#center) this.#recenter(center);
    if (this.#waiting.length === 0 || this.#delivery.waiting() > CELL_LIMITS.backlogBytes) return;
    const earned = (this.#cells.syncs - this.#paidUpTo) * CELL_LIMITS.bytesPerTick;
    this.#allowance = Math.min(CELL_LIMITS.burstBytes, this.#allowance + earned);
    this.#paidUpTo = this.#cells.syncs;
    for (let index = this.#waiting.length - 1; index >= 0 && this.#allowance > 0; index--) {
      const event = this.#cells.take(this.#waiting[index] as number);
      if (!event) continue;
      this.#waiting.splice(index, 1);
      this.#allowance -= event.length;
      this.#delivery.countSent(event.length);
      packed.push(event);
    }
  }

  #recenter(center: number): void {
    const before = this.#center;
    const cells = this.#cells;
    const remembered = this.#remembered;
    const inView = (cell: number) => cellsApart(cell, center) <= VIEW_CELLS;
    this.#center = center;
    for (const cell of before === -1 ? [] : cellsAround(before, VIEW_CELLS)) {
      if (inView(cell) || this.#waiting.includes(cell) || !cells.hasNews(cell, undefined)) continue;
      remembered.set(cell, cells.syncs);
      if (remembered.size > CELL_LIMITS.remembered) remembered.delete(remembered.keys().next().value as number);
    }
    this.#waiting = this.#waiting.filter(inView);
    for (const cell of cellsAround(center, VIEW_CELLS)) {
      if (before !== -1 && cellsApart(cell, before) <= VIEW_CELLS) continue;
      if (cells.hasNews(cell, remembered.get(cell))) this.#waiting.push(cell);
      remembered.delete(cell);
    }
    this.#waiting.sort((a, b) => cellsApart(b, center) - cellsApart(a, center));
  }
}
