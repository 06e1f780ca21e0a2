// Who sees what. A client's view is touched only when something enters or leaves it, and once a second in a crowd.
import { type CrowdRules, VIEW_CELLS } from "../../shared/protocol/connection.ts";
import { cellsApart, cellsAround } from "../../shared/rules/space.ts";
import { ticksIn } from "../../shared/rules/time.ts";
import { Cell } from "./cell.ts";
import { nearestReach, showNearest } from "./crowds.ts";
import { DropPiles } from "./drop-piles.ts";
import type { Crowd, ReplicatedEntity } from "./replicated-entity.ts";
import { NEAR_SQUARED, type Roster, Viewer } from "./viewer.ts";

/** How often a client in a crowd has the nearest chosen afresh. */
const REVIEW_TICKS = ticksIn(1);
/** What to add to a cell for each of those in its view, with the nearest first. */
const IN_VIEW = [...new Set([...cellsAround(0, 1), ...cellsAround(0, VIEW_CELLS)])];
const NOBODY: ReadonlySet<never> = new Set();

export class Interest {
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
        if (hidden || cellsApart(cell, viewer.center) > VIEW_CELLS) viewer.unsettled.push(creature);
      }
      this.#takeOut(creature, home);
    } else this.#viewers.get(creature.lead)?.unsettled.push(creature);
    creature.cell = cell;
    creature.hidden = hidden;
    creature.home = this.#cell(cell);
    membersOf(creature.home, creature).add(creature);
    if (hidden) return;
    for (const viewer of creature.home.viewers) {
      if (wasHidden || !home || cellsApart(before, viewer.center) > VIEW_CELLS) viewer.unsettled.push(creature);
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
    this.#viewers.get(replicated.lead)?.unsettled.push(replicated);
    this.#unsettle(replicated);
    if (replicated.home) this.#takeOut(replicated, replicated.home);
    else this.#dropPiles.remove(replicated);
  }

  /** It sees nothing until its first update. */
  watch(self: ReplicatedEntity, findPinned: Viewer["findPinned"]): Viewer {
    const viewer = new Viewer(self, this.#caps, findPinned);
    this.#viewers.set(self, viewer);
    for (const own of self.group) viewer.unsettled.push(own);
    return viewer;
  }

  isWatching(self: ReplicatedEntity | undefined): boolean {
    return self !== undefined && this.#viewers.has(self);
  }

  unwatch(viewer: Viewer): void {
    if (this.#viewers.get(viewer.self) === viewer) this.#viewers.delete(viewer.self);
    for (const cell of viewer.cells) this.#stopWatching(viewer, cell);
  }

  /** Judges from where everything ended up, so nothing both comes and goes in one update. */
  update(viewer: Viewer, tick: number): void {
    const { entered, left, changedDrops, unsettled, owners, mobs, drops } = viewer;
    if (entered.length > 0) entered.length = 0;
    if (left.length > 0) left.length = 0;
    if (changedDrops.length > 0) changedDrops.length = 0;
    const moved = viewer.self.cell !== viewer.center;
    if (!moved && !viewer.isInCrowd && unsettled.length === 0) return;

    if (moved) this.#recenter(viewer);
    const reviewing = moved || (viewer.isInCrowd && tick >= viewer.reviewsAt);
    const reviewed = reviewing ? [owners, mobs, drops].filter(({ isCapped }) => moved || isCapped) : [];
    for (const replicated of unsettled) settle(viewer, replicated, reviewed);
    unsettled.length = 0;

    if (reviewing || owners.isCapped || mobs.isCapped || drops.isCapped) viewer.pinned = viewer.findPinned();
    for (const roster of reviewed) showNearest(viewer, roster, this.#leadsInRange(viewer, roster));
    viewer.seesWholeCells = !owners.isCapped && !mobs.isCapped;
    viewer.isInCrowd = !viewer.seesWholeCells || drops.isCapped;
    if (viewer.isInCrowd) for (const pinned of viewer.pinned) if (viewer.maySee(pinned)) viewer.show(pinned);
    if (!reviewing) return;
    viewer.nearSquared = viewer.seesWholeCells ? NEAR_SQUARED : nearestReach(viewer, this.#crowds.nearCreatures);
    // Each has a tick of the second that is its own, so that a crowd's reviews do not fall together.
    viewer.reviewsAt = tick + REVIEW_TICKS - ((tick + viewer.self.refId) % REVIEW_TICKS);
  }

  #leadsInRange(viewer: Viewer, { crowd, entities }: Roster): ReplicatedEntity[] {
    const { self, cells } = viewer;
    if (crowd === "drops") {
      const ids = cells.map(({ id }) => id);
      const others = this.#dropPiles.nearest(ids, self, this.#caps.drops).filter((drop) => !entities.has(drop));
      return [...entities, ...others];
    }
    const leads = crowd === "owners" ? [self] : [];
    /** Owners who are out of range, though a pet of theirs is not. */
    const beyond = new Set<ReplicatedEntity>();
    for (const cell of cells) {
      for (const creature of crowd === "owners" ? cell.owners : cell.mobs) {
        const { lead } = creature;
        if (creature.hidden || lead === self) continue;
        if (lead === creature) leads.push(lead);
        else if (!viewer.maySee(lead)) beyond.add(lead);
      }
    }
    return beyond.size > 0 ? [...leads, ...beyond] : leads;
  }

  #recenter(viewer: Viewer): void {
    const { center: before, cells: watched } = viewer;
    const center = viewer.self.cell;
    viewer.center = center;
    viewer.cells = IN_VIEW.map((offset) => this.#cell(center + offset));
    for (const cell of viewer.cells) {
      if (before === -1 || cellsApart(cell.id, before) > VIEW_CELLS) cell.viewers.add(viewer);
    }
    for (const cell of watched) if (cellsApart(cell.id, center) > VIEW_CELLS) this.#stopWatching(viewer, cell);
    for (const { entities } of [viewer.owners, viewer.mobs, viewer.drops]) {
      for (const replicated of entities) if (!viewer.maySee(replicated)) viewer.hide(replicated);
    }
  }

  #unsettle(replicated: ReplicatedEntity): void {
    for (const viewer of this.viewersOf(replicated.cell)) viewer.unsettled.push(replicated);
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
    membersOf(cell, creature).delete(creature);
    if (cell.isEmpty) this.#cells.delete(cell.id);
  }

  #stopWatching(viewer: Viewer, cell: Cell): void {
    cell.viewers.delete(viewer);
    if (cell.isEmpty) this.#cells.delete(cell.id);
  }
}

function membersOf(cell: Cell, { map }: ReplicatedEntity): Set<ReplicatedEntity> {
  return map.crowd === "owners" ? cell.owners : cell.mobs;
}

/** A newcomer is shown if there is room, or if others of its owner's are shown. A roster's review decides for itself. */
function settle(viewer: Viewer, replicated: ReplicatedEntity, reviewed: readonly Roster[]): void {
  const roster = viewer.rosterOf(replicated);
  const { lead } = replicated;
  if (!viewer.maySee(replicated)) viewer.hide(replicated);
  else if (roster.entities.has(replicated)) {
    if (roster === viewer.drops) viewer.changedDrops.push(replicated);
  } else if (lead === viewer.self) viewer.show(replicated);
  else if (reviewed.includes(roster)) return;
  else if (roster.size < roster.cap || roster.hasLead(lead)) viewer.show(replicated);
  else roster.isCapped = true;
}
