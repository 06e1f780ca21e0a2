// Who sees what. A tick's work for one client is in proportion to what that client sees, never to the world.
import { CROWD_CAPS, VIEW_CELLS } from "../../shared/protocol/connection.ts";
import { cellsApart, cellsAround } from "../../shared/rules/space.ts";
import { ticksIn } from "../../shared/rules/time.ts";
import { DropPiles } from "./drop-piles.ts";
import type { Crowd, ReplicatedEntity } from "./replicated-entity.ts";

/** How often a client in a crowd has the nearest chosen afresh. */
const REVIEW_TICKS = ticksIn(1);
/** What is already shown counts as this share of its squared distance, so that the edge of a crowd does not flicker. */
const INCUMBENT_SHARE = 0.5;
/** Stamps start again before they stop being small integers. */
const MAX_STAMP = 2 ** 29;
const CROWDS = Object.keys(CROWD_CAPS) as Crowd[];

export class Viewer {
  readonly self: ReplicatedEntity;
  /** What must show even in a crowd. Their own pets are among it. */
  readonly pinned: () => (ReplicatedEntity | undefined)[];
  /** After an update: first the `kept` that it already had, and then what has just come into view. */
  readonly seen: ReplicatedEntity[] = [];
  kept = 0;
  /** What the last update took out of view. */
  readonly left: ReplicatedEntity[] = [];
  /** What may have come into view since the last update. */
  readonly arrivals: ReplicatedEntity[] = [];
  /** What may have gone out of view since then. */
  readonly departures: ReplicatedEntity[] = [];
  /** This many more arrivals, of any kind, are sure to fit under the caps. */
  spare = 0;
  center = -1;
  /** Something in range was left out. */
  crowded = false;
  updates = 0;

  constructor(self: ReplicatedEntity, pinned: Viewer["pinned"]) {
    this.self = self;
    this.pinned = pinned;
  }

  /** Whether it has that, or had it until the last update. */
  justSaw(replicated: ReplicatedEntity): boolean {
    return this.seen.includes(replicated) || this.left.includes(replicated);
  }
}

interface Cell {
  /** All but the drops, which are in piles. */
  readonly replicated: Set<ReplicatedEntity>;
  readonly viewers: Set<Viewer>;
}

const NOBODY: ReadonlySet<never> = new Set();

export class Interest {
  readonly dropPiles = new DropPiles();
  readonly #cells = new Map<number, Cell>();
  readonly #viewers = new Map<ReplicatedEntity, Viewer>();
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
  place(replicated: ReplicatedEntity, cell: number, hidden: boolean): void {
    const { cell: before, hidden: wasHidden } = replicated;
    if (before === -1) this.#viewers.get(replicated.lead)?.arrivals.push(replicated);
    else {
      for (const viewer of this.viewersOf(before)) {
        if (hidden || cellsApart(cell, viewer.center) > VIEW_CELLS) viewer.departures.push(replicated);
      }
      this.#vacate(before, (from) => from.replicated.delete(replicated));
    }
    replicated.cell = cell;
    replicated.hidden = hidden;
    if (replicated.map.crowd !== "drops") this.#cell(cell).replicated.add(replicated);
    if (hidden) return;
    for (const viewer of this.viewersOf(cell)) {
      if (wasHidden || before === -1 || cellsApart(before, viewer.center) > VIEW_CELLS)
        viewer.arrivals.push(replicated);
    }
  }

  remove(replicated: ReplicatedEntity): void {
    replicated.gone = true;
    this.dropPiles.remove(replicated);
    this.#viewers.get(replicated.lead)?.departures.push(replicated);
    for (const viewer of this.viewersOf(replicated.cell)) viewer.departures.push(replicated);
    this.#vacate(replicated.cell, (from) => from.replicated.delete(replicated));
  }

  /** It sees nothing until its first update. */
  watch(self: ReplicatedEntity, pinned: Viewer["pinned"]): Viewer {
    const viewer = new Viewer(self, pinned);
    this.#viewers.set(self, viewer);
    return viewer;
  }

  isWatching(self: ReplicatedEntity | undefined): boolean {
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
    if (!reviewing && isSettled(viewer)) {
      viewer.kept = viewer.seen.length;
      return;
    }
    const chosen = reviewing ? this.#choose(viewer) : undefined;
    this.#dropUnseen(viewer, reviewing);
    if (chosen) for (const replicated of chosen) this.#show(viewer, replicated);
    // A review has just considered all that is in range, though not one's own pets beyond it, which are pinned.
    if (!reviewing && viewer.arrivals.length > 0) this.#admitArrivals(viewer);
    if (!reviewing && !viewer.crowded) return;
    for (const replicated of viewer.pinned())
      if (replicated && maySee(viewer, replicated)) this.#show(viewer, replicated);
  }

  #dropUnseen(viewer: Viewer, reviewing: boolean): void {
    const { seen, left, self } = viewer;
    const stamp = this.#stamp;
    let kept = 0;
    for (let index = 0; index < seen.length; index++) {
      const replicated = seen[index] as ReplicatedEntity;
      replicated.seenAt = stamp;
      if (!maySee(viewer, replicated) || (reviewing && replicated.wantedAt !== stamp && replicated.lead !== self))
        left.push(replicated);
      else if (kept++ !== index) seen[kept - 1] = replicated;
    }
    if (kept < seen.length) seen.length = kept;
    viewer.kept = kept;
  }

  #show(viewer: Viewer, replicated: ReplicatedEntity): void {
    if (replicated.seenAt === this.#stamp) return;
    replicated.seenAt = this.#stamp;
    viewer.seen.push(replicated);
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
    for (const replicated of arrivals) {
      const { lead, map } = replicated;
      if (replicated.seenAt === stamp || !maySee(viewer, replicated)) continue;
      if (lead.countedAt !== stamp && room[map.crowd]-- <= 0) {
        viewer.crowded = true;
        continue;
      }
      lead.countedAt = stamp;
      this.#show(viewer, replicated);
    }
    viewer.spare = Math.min(room.owners, room.mobs, room.drops);
  }

  /** All that is in range; or of a kind that is over its cap, the nearest. An owner and their pets go together. */
  #choose(viewer: Viewer): ReplicatedEntity[] {
    const { self } = viewer;
    const found: ReplicatedEntity[] = [];
    const leads: Record<Crowd, ReplicatedEntity[]> = { owners: [], mobs: [], drops: [] };
    const counting = this.#stamp;
    self.countedAt = counting;
    const consider = (replicated: ReplicatedEntity) => {
      if (replicated.hidden) return;
      found.push(replicated);
      if (replicated.lead.countedAt === counting) return;
      replicated.lead.countedAt = counting;
      leads[replicated.map.crowd].push(replicated.lead);
    };
    const cells = cellsAround(viewer.center, VIEW_CELLS);
    for (const cell of cells) this.#cell(cell).replicated.forEach(consider);
    this.dropPiles.nearest(cells, self, this.#caps.drops).forEach(consider);
    for (const shown of viewer.seen) {
      if (shown.map.crowd === "drops" && shown.countedAt !== counting && maySee(viewer, shown)) consider(shown);
    }

    viewer.spare = Math.min(...CROWDS.map((crowd) => this.#caps[crowd] - leads[crowd].length));
    viewer.crowded = viewer.spare < 0;
    if (viewer.crowded) for (const replicated of viewer.seen) replicated.lead.wantedAt = counting;
    const taking = ++this.#stamp;
    for (const crowd of CROWDS) {
      for (const lead of nearest(leads[crowd], this.#caps[crowd], self, counting)) lead.countedAt = taking;
    }
    const chosen = viewer.crowded ? found.filter(({ lead }) => lead.countedAt === taking) : found;
    const stamp = ++this.#stamp;
    for (const replicated of chosen) replicated.wantedAt = stamp;
    for (const replicated of viewer.pinned()) if (replicated) replicated.wantedAt = stamp;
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
    }
  }

  #restartStamps(): void {
    this.#stamp = 0;
    for (const { replicated } of this.#cells.values()) replicated.forEach(clearStamps);
    for (const drop of this.dropPiles) clearStamps(drop);
  }

  #cell(id: number): Cell {
    let cell = this.#cells.get(id);
    if (!cell) {
      cell = { replicated: new Set(), viewers: new Set() };
      this.#cells.set(id, cell);
    }
    return cell;
  }

  #vacate(id: number, leave: (cell: Cell) => void): void {
    const cell = this.#cells.get(id);
    if (!cell) return;
    leave(cell);
    if (cell.replicated.size === 0 && cell.viewers.size === 0) this.#cells.delete(id);
  }
}

/** The usual update, of a viewer who is in the same cell and under every cap: it looks only at what came and went. */
function amend(viewer: Viewer): void {
  const { seen, left, arrivals, departures } = viewer;
  for (const replicated of departures) {
    const index = maySee(viewer, replicated) ? -1 : seen.indexOf(replicated);
    if (index === -1) continue;
    const last = seen.pop() as ReplicatedEntity;
    if (last !== replicated) seen[index] = last;
    left.push(replicated);
  }
  viewer.kept = seen.length;
  viewer.spare -= arrivals.length;
  for (const replicated of arrivals)
    if (maySee(viewer, replicated) && !seen.includes(replicated)) seen.push(replicated);
}

/** Nothing came or went, and all that must show does. Most updates in a crowd of drops are so. */
function isSettled(viewer: Viewer): boolean {
  const { seen, arrivals, departures } = viewer;
  if (arrivals.length > 0 || departures.length > 0) return false;
  return viewer.pinned().every((pinned) => !pinned || seen.includes(pinned) || !maySee(viewer, pinned));
}

function maySee({ self, center }: Viewer, replicated: ReplicatedEntity): boolean {
  return (
    !replicated.gone &&
    (replicated.lead === self || (!replicated.hidden && cellsApart(replicated.cell, center) <= VIEW_CELLS))
  );
}

function nearest(
  leads: ReplicatedEntity[],
  cap: number,
  to: ReplicatedEntity,
  incumbentStamp: number,
): ReplicatedEntity[] {
  if (leads.length <= cap) return leads;
  const rank = ({ x, z, wantedAt }: ReplicatedEntity) =>
    ((x - to.x) ** 2 + (z - to.z) ** 2 + 1) * (wantedAt === incumbentStamp ? INCUMBENT_SHARE : 1);
  const ranks = leads.map(rank);
  const limit = new Float64Array(ranks).sort()[cap - 1] ?? 0;
  const nearer = leads.filter((_, index) => (ranks[index] as number) < limit);
  return nearer.concat(leads.filter((_, index) => ranks[index] === limit)).slice(0, cap);
}

function clearStamps(replicated: ReplicatedEntity): void {
  replicated.seenAt = 0;
  replicated.wantedAt = 0;
  replicated.countedAt = 0;
}
