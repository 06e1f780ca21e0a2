// Who sees what. A tick's work for one client is in proportion to what that client sees, never to the world.
import { CROWD_CAPS, VIEW_CELLS } from "../../shared/protocol/connection.ts";
import { cellsApart, cellsAround } from "../../shared/rules/space.ts";
import { ticksIn } from "../../shared/rules/time.ts";
import type { Crowd, Shown } from "./shown.ts";

/** How often a client in a crowd has the nearest chosen afresh. */
const REVIEW_TICKS = ticksIn(1);
/** What is already shown counts as this share of its squared distance, so that the edge of a crowd does not flicker. */
const INCUMBENT_SHARE = 0.5;
/** Stamps start again before they stop being small integers. */
const MAX_STAMP = 2 ** 29;
const CROWDS = Object.keys(CROWD_CAPS) as Crowd[];

export class Viewer {
  readonly self: Shown;
  /** What must show even in a crowd. Their own pets are among it. */
  readonly pinned: () => (Shown | undefined)[];
  /** After an update: first the `kept` that it already had, and then what has just come into view. */
  readonly seen: Shown[] = [];
  kept = 0;
  /** What the last update took out of view. */
  readonly left: Shown[] = [];
  /** Cells that have come into view, until their changed blocks are sent. */
  readonly newCells: number[] = [];
  /** What may have come into view since the last update. */
  readonly arrivals: Shown[] = [];
  /** What may have gone out of view since then. */
  readonly departures: Shown[] = [];
  /** This many more arrivals, of any kind, are sure to fit under the caps. */
  spare = 0;
  center = -1;
  /** Something in range was left out. */
  crowded = false;
  updates = 0;

  constructor(self: Shown, pinned: Viewer["pinned"]) {
    this.self = self;
    this.pinned = pinned;
  }

  /** Whether it has that, or had it until the last update. */
  justSaw(shown: Shown): boolean {
    return this.seen.includes(shown) || this.left.includes(shown);
  }
}

interface Cell {
  readonly shown: Set<Shown>;
  readonly viewers: Set<Viewer>;
}

const NOBODY: ReadonlySet<never> = new Set();

export class Interest {
  readonly #cells = new Map<number, Cell>();
  readonly #viewers = new Map<Shown, Viewer>();
  readonly #caps: Record<Crowd, number>;
  /** The number of the view update in hand, or of the last one. */
  #stamp = 0;

  constructor(caps: Record<Crowd, number> = CROWD_CAPS) {
    this.#caps = caps;
  }

  viewersOf(cell: number): ReadonlySet<Viewer> {
    return this.#cells.get(cell)?.viewers ?? NOBODY;
  }

  /** Call when it is new, has changed cell, or has been hidden or revealed. */
  place(shown: Shown, cell: number, hidden: boolean): void {
    const { cell: before, hidden: wasHidden } = shown;
    if (before === -1) this.#viewers.get(shown.lead)?.arrivals.push(shown);
    else {
      for (const viewer of this.viewersOf(before)) {
        if (hidden || cellsApart(cell, viewer.center) > VIEW_CELLS) viewer.departures.push(shown);
      }
      this.#vacate(before, (from) => from.shown.delete(shown));
    }
    shown.cell = cell;
    shown.hidden = hidden;
    const to = this.#cell(cell);
    to.shown.add(shown);
    if (hidden) return;
    for (const viewer of to.viewers) {
      if (wasHidden || before === -1 || cellsApart(before, viewer.center) > VIEW_CELLS) viewer.arrivals.push(shown);
    }
  }

  remove(shown: Shown): void {
    shown.gone = true;
    this.#viewers.get(shown.lead)?.departures.push(shown);
    for (const viewer of this.viewersOf(shown.cell)) viewer.departures.push(shown);
    this.#vacate(shown.cell, (from) => from.shown.delete(shown));
  }

  /** It sees nothing until its first update. */
  watch(self: Shown, pinned: Viewer["pinned"]): Viewer {
    const viewer = new Viewer(self, pinned);
    this.#viewers.set(self, viewer);
    return viewer;
  }

  isWatching(self: Shown | undefined): boolean {
    return self !== undefined && this.#viewers.has(self);
  }

  unwatch(viewer: Viewer): void {
    if (this.#viewers.get(viewer.self) === viewer) this.#viewers.delete(viewer.self);
    for (const cell of cellsAround(viewer.center, VIEW_CELLS)) this.#vacate(cell, (it) => it.viewers.delete(viewer));
  }

  /** Judges from where everything ended up, so nothing both comes and goes in one update. */
  update(viewer: Viewer): void {
    if (viewer.left.length > 0) viewer.left.length = 0;
    const moved = viewer.self.cell !== viewer.center;
    if (moved || viewer.crowded || viewer.arrivals.length > viewer.spare) this.#reconsider(viewer, moved);
    else amend(viewer);
    if (viewer.arrivals.length > 0) viewer.arrivals.length = 0;
    if (viewer.departures.length > 0) viewer.departures.length = 0;
  }

  #reconsider(viewer: Viewer, moved: boolean): void {
    if (this.#stamp > MAX_STAMP) this.#restartStamps();
    this.#stamp++;
    if (moved) this.#recenter(viewer);
    const reviewing = moved || (viewer.crowded && (viewer.updates + viewer.self.refId) % REVIEW_TICKS === 0);
    viewer.updates++;
    const chosen = reviewing ? this.#choose(viewer) : undefined;
    this.#dropUnseen(viewer, reviewing);
    if (chosen) for (const shown of chosen) this.#show(viewer, shown);
    // A review has just considered all that is in range, though not one's own pets beyond it, which are pinned.
    if (!reviewing && viewer.arrivals.length > 0) this.#admitArrivals(viewer);
    if (!reviewing && !viewer.crowded) return;
    for (const shown of viewer.pinned()) if (shown && maySee(viewer, shown)) this.#show(viewer, shown);
  }

  #dropUnseen(viewer: Viewer, reviewing: boolean): void {
    const { seen, left, self } = viewer;
    const stamp = this.#stamp;
    let kept = 0;
    for (let index = 0; index < seen.length; index++) {
      const shown = seen[index] as Shown;
      shown.seenAt = stamp;
      if (!maySee(viewer, shown) || (reviewing && shown.wantedAt !== stamp && shown.lead !== self)) left.push(shown);
      else if (kept++ !== index) seen[kept - 1] = shown;
    }
    if (kept < seen.length) seen.length = kept;
    viewer.kept = kept;
  }

  #show(viewer: Viewer, shown: Shown): void {
    if (shown.seenAt === this.#stamp) return;
    shown.seenAt = this.#stamp;
    viewer.seen.push(shown);
  }

  /** Between reviews, a newcomer is shown if there is room, or if others of its owner's are shown. */
  #admitArrivals(viewer: Viewer): void {
    const { seen, arrivals, self } = viewer;
    const stamp = this.#stamp;
    const room = { ...this.#caps };
    self.countedAt = stamp;
    for (const { lead, map } of seen) {
      if (lead.countedAt === stamp) continue;
      lead.countedAt = stamp;
      if (map.crowd === "owners") room.owners--;
      else if (map.crowd === "mobs") room.mobs--;
      else room.drops--;
    }
    for (const shown of arrivals) {
      const { lead, map } = shown;
      if (shown.seenAt === stamp || !maySee(viewer, shown)) continue;
      if (lead.countedAt !== stamp && room[map.crowd]-- <= 0) {
        viewer.crowded = true;
        continue;
      }
      lead.countedAt = stamp;
      this.#show(viewer, shown);
    }
    viewer.spare = Math.min(room.owners, room.mobs, room.drops);
  }

  /** All that is in range; or of a kind that is over its cap, the nearest. An owner and their pets go together. */
  #choose(viewer: Viewer): Shown[] {
    const { self } = viewer;
    const found: Shown[] = [];
    const leads: Record<Crowd, Shown[]> = { owners: [], mobs: [], drops: [] };
    const counting = this.#stamp;
    self.countedAt = counting;
    for (const cell of cellsAround(viewer.center, VIEW_CELLS)) {
      for (const shown of this.#cell(cell).shown) {
        if (shown.hidden) continue;
        found.push(shown);
        if (shown.lead.countedAt === counting) continue;
        shown.lead.countedAt = counting;
        leads[shown.map.crowd].push(shown.lead);
      }
    }

    viewer.spare = Math.min(...CROWDS.map((crowd) => this.#caps[crowd] - leads[crowd].length));
    viewer.crowded = viewer.spare < 0;
    if (viewer.crowded) for (const shown of viewer.seen) shown.lead.wantedAt = counting;
    const taking = ++this.#stamp;
    for (const crowd of CROWDS) {
      for (const lead of nearest(leads[crowd], this.#caps[crowd], self, counting)) lead.countedAt = taking;
    }
    const chosen = viewer.crowded ? found.filter(({ lead }) => lead.countedAt === taking) : found;
    const stamp = ++this.#stamp;
    for (const shown of chosen) shown.wantedAt = stamp;
    for (const shown of viewer.pinned()) if (shown) shown.wantedAt = stamp;
    return chosen;
  }

  #recenter(viewer: Viewer): void {
    const before = viewer.center;
    const center = viewer.self.cell;
    viewer.center = center;
    for (const cell of before === -1 ? [] : cellsAround(before, VIEW_CELLS)) {
      if (cellsApart(cell, center) > VIEW_CELLS) this.#vacate(cell, (it) => it.viewers.delete(viewer));
    }
    for (const cell of cellsAround(center, VIEW_CELLS)) {
      if (before !== -1 && cellsApart(cell, before) <= VIEW_CELLS) continue;
      this.#cell(cell).viewers.add(viewer);
      viewer.newCells.push(cell);
    }
  }

  #restartStamps(): void {
    this.#stamp = 0;
    for (const { shown } of this.#cells.values()) shown.forEach(clearStamps);
  }

  #cell(id: number): Cell {
    let cell = this.#cells.get(id);
    if (!cell) {
      cell = { shown: new Set(), viewers: new Set() };
      this.#cells.set(id, cell);
    }
    return cell;
  }

  #vacate(id: number, leave: (cell: Cell) => void): void {
    const cell = this.#cells.get(id);
    if (!cell) return;
    leave(cell);
    if (cell.shown.size === 0 && cell.viewers.size === 0) this.#cells.delete(id);
  }
}

/** The usual update, of a viewer who is in the same cell and under every cap: it looks only at what came and went. */
function amend(viewer: Viewer): void {
  const { seen, left, arrivals, departures } = viewer;
  for (const shown of departures) {
    const index = maySee(viewer, shown) ? -1 : seen.indexOf(shown);
    if (index === -1) continue;
    const last = seen.pop() as Shown;
    if (last !== shown) seen[index] = last;
    left.push(shown);
  }
  viewer.kept = seen.length;
  viewer.spare -= arrivals.length;
  for (const shown of arrivals) if (maySee(viewer, shown) && !seen.includes(shown)) seen.push(shown);
}

function maySee({ self, center }: Viewer, shown: Shown): boolean {
  return !shown.gone && (shown.lead === self || (!shown.hidden && cellsApart(shown.cell, center) <= VIEW_CELLS));
}

function nearest(leads: Shown[], cap: number, to: Shown, incumbentStamp: number): Shown[] {
  if (leads.length <= cap) return leads;
  const rank = ({ x, z, wantedAt }: Shown) =>
    ((x - to.x) ** 2 + (z - to.z) ** 2 + 1) * (wantedAt === incumbentStamp ? INCUMBENT_SHARE : 1);
  const limit = Float64Array.from(leads, rank).sort()[cap - 1] ?? 0;
  const nearer = leads.filter((lead) => rank(lead) < limit);
  return [...nearer, ...leads.filter((lead) => rank(lead) === limit)].slice(0, cap);
}

function clearStamps(shown: Shown): void {
  shown.seenAt = 0;
  shown.wantedAt = 0;
  shown.countedAt = 0;
}
