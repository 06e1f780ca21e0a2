// Who sees what. The work done is in proportion to what crosses a cell's edge, not to what there is.
import { type Schema, StateView } from "@colyseus/schema";
import { VIEW_CELLS } from "../../shared/protocol/connection.ts";
import { cellOf, cellsAround } from "../../shared/rules/space.ts";
import type { Player } from "../game/world/entities.ts";

/** An entity as clients have it. */
export interface Shown {
  readonly state: Schema;
  readonly keeper: Player | undefined;
  cell: number;
  hidden: boolean;
}

export class Viewer {
  readonly player: Player;
  readonly view = new StateView();
  readonly seen = new Set<Shown>();
  center: number | undefined;
  cells = new Set<number>();
  /** Cells that have come into view, until their changed blocks are sent. */
  readonly newCells: number[] = [];

  constructor(player: Player) {
    this.player = player;
  }
}

const NONE: ReadonlySet<never> = new Set();

class SetsByKey<K, V> {
  readonly #sets = new Map<K, Set<V>>();

  get(key: K): ReadonlySet<V> {
    return this.#sets.get(key) ?? NONE;
  }

  add(key: K, value: V): void {
    this.#sets.set(key, (this.#sets.get(key) ?? new Set<V>()).add(value));
  }

  delete(key: K, value: V): void {
    const set = this.#sets.get(key);
    if (set?.delete(value) && set.size === 0) this.#sets.delete(key);
  }
}

/**
 * Changes are recorded first and judged together in `settle`, from where everything ended up. A view is therefore
 * never told to add and to remove one entity in the same patch.
 */
export class Interest {
  readonly #shownIn = new SetsByKey<number, Shown>();
  readonly #keptBy = new SetsByKey<Player | undefined, Shown>();
  readonly #viewersOf = new SetsByKey<number, Viewer>();
  readonly #viewers = new Map<Player | undefined, Viewer>();
  /** What has appeared, moved or changed its visibility, with the cell that it was in before. */
  readonly #unsettled = new Map<Shown, number>();

  viewersOf(cell: number): ReadonlySet<Viewer> {
    return this.#viewersOf.get(cell);
  }

  show(shown: Shown): void {
    this.#shownIn.add(shown.cell, shown);
    if (shown.keeper) this.#keptBy.add(shown.keeper, shown);
    this.#unsettled.set(shown, shown.cell);
  }

  move(shown: Shown, cell: number, hidden: boolean): void {
    if (shown.cell === cell && shown.hidden === hidden) return;
    this.#unsettled.set(shown, shown.cell);
    this.#shownIn.delete(shown.cell, shown);
    this.#shownIn.add(cell, shown);
    shown.cell = cell;
    shown.hidden = hidden;
  }

  /** Deleting it from the state is what tells the clients. */
  forget(shown: Shown): void {
    this.#shownIn.delete(shown.cell, shown);
    this.#keptBy.delete(shown.keeper, shown);
    for (const viewer of this.#viewersOf.get(shown.cell)) viewer.seen.delete(shown);
    this.#viewers.get(shown.keeper)?.seen.delete(shown);
  }

  watch(player: Player): Viewer {
    this.unwatch(player);
    const viewer = new Viewer(player);
    this.#viewers.set(player, viewer);
    this.#recenter(viewer);
    for (const shown of this.#keptBy.get(player)) judge(viewer, shown);
    return viewer;
  }

  unwatch(player: Player): void {
    const viewer = this.#viewers.get(player);
    if (!viewer) return;
    this.#viewers.delete(player);
    for (const cell of viewer.cells) this.#viewersOf.delete(cell, viewer);
    viewer.view.dispose();
  }

  settle(): void {
    for (const viewer of this.#viewers.values()) this.#recenter(viewer);
    for (const [shown, previousCell] of this.#unsettled) {
      for (const viewer of this.#viewersOf.get(previousCell)) judge(viewer, shown);
      for (const viewer of this.#viewersOf.get(shown.cell)) judge(viewer, shown);
      const keeper = this.#viewers.get(shown.keeper);
      if (keeper) judge(keeper, shown);
    }
    this.#unsettled.clear();
  }

  #recenter(viewer: Viewer): void {
    const center = cellOf(viewer.player.x, viewer.player.z);
    if (center === viewer.center) return;
    const before = viewer.cells;
    viewer.center = center;
    viewer.cells = new Set(cellsAround(center, VIEW_CELLS));
    for (const cell of before) if (!viewer.cells.has(cell)) this.#viewersOf.delete(cell, viewer);
    for (const shown of viewer.seen) judge(viewer, shown);
    for (const cell of viewer.cells) {
      if (before.has(cell)) continue;
      this.#viewersOf.add(cell, viewer);
      viewer.newCells.push(cell);
      for (const shown of this.#shownIn.get(cell)) judge(viewer, shown);
    }
  }
}

function judge(viewer: Viewer, shown: Shown): void {
  const visible = shown.keeper === viewer.player || (!shown.hidden && viewer.cells.has(shown.cell));
  if (visible === viewer.seen.has(shown)) return;
  if (visible) {
    viewer.seen.add(shown);
    viewer.view.add(shown.state);
  } else {
    viewer.seen.delete(shown);
    viewer.view.remove(shown.state);
  }
}
