// Who sees what. A client's view is touched only when something enters or leaves it, and once a second in a crowd.
import { type CrowdRules, VIEW_CELLS } from "../../shared/protocol/connection.ts";
import { cellsApart, cellsAround } from "../../shared/rules/space.ts";
import { ticksIn } from "../../shared/rules/time.ts";
import { Cell } from "./cell.ts";
import { nearestCreatures, showNearest } from "./crowds.ts";
import { DropPiles } from "./drop-piles.ts";
import { EntityTable } from "./entity-table.ts";
import { type Crowd, MAPS, type ReplicatedEntity } from "./replicated-entity.ts";
import type { Roster } from "./roster.ts";
import { Viewer } from "./viewer.ts";

/** How often a client in a crowd has the nearest chosen afresh. */
const REVIEW_TICKS = ticksIn(1);
/** The most drops that take the places of further ones in a review. */
const DROP_SWAPS = 48;
/** What to add to a cell for each of those in its view, with the nearest first. */
const IN_VIEW = [...new Set([...cellsAround(0, 1), ...cellsAround(0, VIEW_CELLS)])];
const NOBODY: ReadonlySet<never> = new Set();

function tableFor(...maps: (keyof typeof MAPS)[]): EntityTable {
  return new EntityTable(Math.max(...maps.map((map) => MAPS[map].layout.names.length)));
}

export class Interest {
  readonly tables = { owners: tableFor("players", "pets"), mobs: tableFor("mobs"), drops: tableFor("drops") };
  readonly #dropPiles = new DropPiles();
  readonly #cells = new Map<number, Cell>();
  readonly #viewers = new Map<ReplicatedEntity, Viewer>();
  readonly #caps: Record<Crowd, number>;
  readonly #crowds: CrowdRules;

  constructor(caps: Record<Crowd, number>, crowds: CrowdRules) {
    this.#caps = caps;
    this.#crowds = crowds;
  }

  viewersOf(cell: number): ReadonlySet<Viewer> {
    return this.#cells.get(cell)?.viewers ?? NOBODY;
  }

  /** Call when a creature is new, has changed cell, or has been hidden or revealed. */
  placeCreature(creature: ReplicatedEntity, cell: number, hidden: boolean): void {
    const { cell: before, hidden: wasHidden, home } = creature;
    if (home) {
      for (const viewer of home.viewers) {
        if (hidden || cellsApart(cell, viewer.center) > VIEW_CELLS) viewer.unsettle(creature);
      }
      this.#takeOut(creature, home);
    } else this.#viewers.get(creature.lead)?.unsettle(creature);
    creature.cell = cell;
    creature.hidden = hidden;
    creature.home = this.#cell(cell);
    creature.home.setFor(creature).add(creature);
    if (hidden) return;
    for (const viewer of creature.home.viewers) {
      if (wasHidden || !home || cellsApart(before, viewer.center) > VIEW_CELLS) viewer.unsettle(creature);
    }
  }

  /** Call when a drop is new, or has changed in any way. */
  placeDrop(drop: ReplicatedEntity, cell: number): void {
    if (cell !== drop.cell) this.#unsettle(drop);
    drop.cell = cell;
    this.#unsettle(drop);
    this.#dropPiles.place(drop);
  }

  remove(replicated: ReplicatedEntity): void {
    replicated.gone = true;
    this.#viewers.get(replicated.lead)?.unsettle(replicated);
    this.#unsettle(replicated);
    if (replicated.home) this.#takeOut(replicated, replicated.home);
    else this.#dropPiles.remove(replicated);
  }

  /** It sees nothing until its first update. */
  watch(self: ReplicatedEntity, findPinned: Viewer["findPinned"]): Viewer {
    const viewer = new Viewer(self, this.tables, this.#caps, findPinned);
    this.#viewers.set(self, viewer);
    for (const own of self.group) viewer.unsettle(own);
    return viewer;
  }

  /** Call when a pet of that player's sets out for a drop, which they must see however many others lie about. */
  pinFetch(self: ReplicatedEntity): void {
    const viewer = this.#viewers.get(self);
    if (viewer) viewer.hasNewFetch = true;
  }

  isWatching(self: ReplicatedEntity | undefined): boolean {
    return self !== undefined && this.#viewers.has(self);
  }

  unwatch(viewer: Viewer): void {
    if (this.#viewers.get(viewer.self) === viewer) this.#viewers.delete(viewer.self);
    for (const cell of viewer.cells) this.#stopWatching(viewer, cell);
    for (const replicated of viewer.seen) viewer.hide(replicated);
  }

  /** Judges from where everything ended up, however many ticks have passed. */
  update(viewer: Viewer, tick: number): void {
    viewer.changes = undefined;
    const { center, self, owners, mobs, drops, hasNewFetch } = viewer;
    const isDue = viewer.isInCrowd && tick >= viewer.reviewsAt;
    if (self.cell === center && !viewer.unsettled && viewer.seesWholeCells && !isDue && !hasNewFetch) return;

    viewer.hasNewFetch = false;
    const hasJumped = center === -1 || cellsApart(self.cell, center) > 1;
    const isReviewing = hasJumped || isDue;
    const reviewed = isReviewing ? [owners, mobs, drops].filter(({ isCapped }) => hasJumped || isCapped) : [];
    if (self.cell !== center) this.#recenter(viewer);
    for (const replicated of viewer.unsettled ?? []) settle(viewer, replicated, reviewed);
    viewer.unsettled = undefined;

    // What a player is after among creatures can change on any tick. Among drops it changes only with a new fetch.
    const isPinning = isReviewing || owners.isCapped || mobs.isCapped || (drops.isCapped && hasNewFetch);
    if (isPinning) viewer.pinned = viewer.findPinned();
    for (const roster of reviewed) {
      const swaps = hasJumped ? roster.cap : roster === drops ? DROP_SWAPS : this.#crowds.swapsPerSecond;
      showNearest(viewer, roster, (within) => this.#leadsInRange(viewer, roster, within), swaps);
    }
    viewer.seesWholeCells = !owners.isCapped && !mobs.isCapped;
    viewer.isInCrowd = !viewer.seesWholeCells || drops.isCapped;
    if (isPinning) for (const pinned of viewer.pinned) if (viewer.maySee(pinned)) viewer.show(pinned);
    const { nearCreatures } = this.#crowds;
    if (!viewer.seesWholeCells && (isReviewing || viewer.nearest.length < nearCreatures)) {
      viewer.nearest = nearestCreatures(viewer, nearCreatures);
    }
    if (!isReviewing) return;
    // Each has a tick of the second that is its own, so that a crowd's reviews do not fall together.
    viewer.reviewsAt = tick + REVIEW_TICKS - ((tick + self.refId) % REVIEW_TICKS);
  }

  #leadsInRange(viewer: Viewer, roster: Roster, within: number): ReplicatedEntity[] {
    const { cells } = viewer;
    if (roster === viewer.drops) return this.#dropsIn(cells, viewer, within);
    const leads: ReplicatedEntity[] = [];
    for (const cell of cells) {
      for (const lead of roster === viewer.mobs ? cell.mobs : cell.players) if (!lead.hidden) leads.push(lead);
    }
    if (roster === viewer.mobs || leads.length > roster.cap) return leads;
    // A pet may be in range though its owner is not.
    const owners = new Set(leads);
    for (const { pets } of cells) for (const { hidden, lead } of pets) if (!hidden) owners.add(lead);
    return [...owners];
  }

  #dropsIn(cells: readonly Cell[], { self }: Viewer, within?: number): ReplicatedEntity[] {
    const ids = cells.map(({ id }) => id);
    return this.#dropPiles.nearest(ids, self, this.#caps.drops, within);
  }

  /** Unsettles what is in the cells that it leaves behind, and in those that it comes to. */
  #recenter(viewer: Viewer): void {
    const { center: before, cells: watched, drops } = viewer;
    const center = viewer.self.cell;
    viewer.center = center;
    viewer.cells = IN_VIEW.map((offset) => this.#cell(center + offset));
    const gained = viewer.cells.filter(({ id }) => before === -1 || cellsApart(id, before) > VIEW_CELLS);
    const lost = watched.filter(({ id }) => cellsApart(id, center) > VIEW_CELLS);
    for (const cell of gained) {
      cell.viewers.add(viewer);
      cell.isCrowded = cell.viewers.size > this.#crowds.viewers;
    }
    for (const cell of lost) this.#stopWatching(viewer, cell);
    for (const cell of [...lost, ...gained]) for (const creature of cell.creatures) viewer.unsettle(creature);
    for (const drop of drops.entities) if (!viewer.maySee(drop)) viewer.hide(drop);
    if (!drops.isCapped) for (const drop of this.#dropsIn(gained, viewer)) viewer.unsettle(drop);
  }

  #unsettle(replicated: ReplicatedEntity): void {
    for (const viewer of this.viewersOf(replicated.cell)) viewer.unsettle(replicated);
  }

  #cell(id: number): Cell {
    let cell = this.#cells.get(id);
    if (!cell) {
      cell = new Cell(id);
      this.#cells.set(id, cell);
    }
    return cell;
  }

  #takeOut(creature: ReplicatedEntity, cell: Cell): void {
    cell.setFor(creature).delete(creature);
    if (cell.isEmpty) this.#cells.delete(cell.id);
  }

  #stopWatching(viewer: Viewer, cell: Cell): void {
    cell.viewers.delete(viewer);
    cell.isCrowded = cell.viewers.size > this.#crowds.viewers;
    if (cell.isEmpty) this.#cells.delete(cell.id);
  }
}

/** A newcomer is shown if others of its owner's are, or if there is room and no review is about to fill that. */
function settle(viewer: Viewer, replicated: ReplicatedEntity, reviewed: readonly Roster[]): void {
  const roster = viewer.rosterOf(replicated);
  const { lead } = replicated;
  if (!viewer.maySee(replicated)) viewer.hide(replicated);
  else if (roster.has(replicated)) {
    if (roster === viewer.drops) viewer.refresh(replicated);
  } else if (lead === viewer.self || roster.hasLead(lead)) viewer.show(replicated);
  else if (reviewed.includes(roster)) return;
  else if (roster.size < roster.cap && !roster.isCapped) viewer.show(replicated);
  else roster.isCapped = true;
}
