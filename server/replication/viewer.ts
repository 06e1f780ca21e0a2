// What one client has been shown.
import { VIEW_CELLS } from "../../shared/protocol/connection.ts";
import { cellsApart } from "../../shared/rules/space.ts";
import type { Cell } from "./cell.ts";
import type { EntityTable } from "./entity-table.ts";
import type { Crowd, ReplicatedEntity } from "./replicated-entity.ts";
import { Roster } from "./roster.ts";

/** The cells that can hold something near: a viewer's own, and the eight around it. */
export const NEAR_CELLS = 9;

/** What one update did to a view. */
export interface ViewChanges {
  readonly entered: ReplicatedEntity[];
  readonly left: ReplicatedEntity[];
  /** Those that it already had. */
  readonly changedDrops: ReplicatedEntity[];
}

/** A public event, packed once for all who hear it. */
export interface Announcement {
  packed: Uint8Array;
  /** If it is about one entity, only those who see that entity hear it. */
  subject: ReplicatedEntity | undefined;
}

/** Its lists are undefined while they are empty, as they are on most ticks, so that nothing more has to be read. */
export class Viewer {
  readonly self: ReplicatedEntity;
  /** The cell that it was in at its last update. */
  center = -1;
  /** Those in view, beginning with the `NEAR_CELLS`. */
  cells: readonly Cell[] = [];
  /** It has every creature in those cells that is not hidden, so it can be sent their news whole. */
  seesWholeCells = true;
  /** Some roster is capped. */
  isInCrowd = false;
  /** If it does not see whole cells: the few creatures that it counts as near, while they are. */
  nearest: readonly ReplicatedEntity[] = [];
  /** What may have come into view or gone out of it since the last update, and the drops that have changed. */
  unsettled: ReplicatedEntity[] | undefined;
  announcements: Announcement[] | undefined;
  /** Of the last update. */
  changes: ViewChanges | undefined;
  readonly owners: Roster;
  readonly mobs: Roster;
  readonly drops: Roster;
  /** In a crowd, as of the last update: its player, their pets, whatever these are after, and a trade's partner. */
  pinned: readonly ReplicatedEntity[] = [];
  readonly findPinned: () => ReplicatedEntity[];
  /** A pet of its player's has set out for a drop since the last update. */
  hasNewFetch = false;
  /** The tick at which it next has the nearest chosen afresh, if it is in a crowd. */
  reviewsAt = 0;

  constructor(
    self: ReplicatedEntity,
    tables: Record<Crowd, EntityTable>,
    caps: Record<Crowd, number>,
    findPinned: Viewer["findPinned"],
  ) {
    this.self = self;
    this.findPinned = findPinned;
    // One more, for its own player.
    this.owners = new Roster(tables.owners, caps.owners + 1);
    this.mobs = new Roster(tables.mobs, caps.mobs);
    this.drops = new Roster(tables.drops, caps.drops);
  }

  get seen(): ReplicatedEntity[] {
    return [...this.owners.entities, ...this.mobs.entities, ...this.drops.entities];
  }

  rosterOf({ map }: ReplicatedEntity): Roster {
    return map.crowd === "owners" ? this.owners : map.crowd === "mobs" ? this.mobs : this.drops;
  }

  sees(replicated: ReplicatedEntity): boolean {
    return this.rosterOf(replicated).has(replicated);
  }

  /** Whether it has that, or had it until the last update. */
  justSaw(replicated: ReplicatedEntity): boolean {
    return this.sees(replicated) || (this.changes?.left.includes(replicated) ?? false);
  }

  /** Whether the rules allow it, leaving aside the caps. */
  maySee({ gone, lead, hidden, cell }: ReplicatedEntity): boolean {
    return !gone && (lead === this.self || (!hidden && cellsApart(cell, this.center) <= VIEW_CELLS));
  }

  unsettle(replicated: ReplicatedEntity): void {
    this.unsettled ??= [];
    this.unsettled.push(replicated);
  }

  announce(announcement: Announcement): void {
    this.announcements ??= [];
    this.announcements.push(announcement);
  }

  show(replicated: ReplicatedEntity): void {
    if (this.rosterOf(replicated).add(replicated)) this.#change().entered.push(replicated);
  }

  hide(replicated: ReplicatedEntity): void {
    if (!this.rosterOf(replicated).delete(replicated)) return;
    const { entered, left } = this.#change();
    // What comes and goes in one update is never sent.
    const index = entered.indexOf(replicated);
    if (index === -1) left.push(replicated);
    else entered.splice(index, 1);
  }

  refresh(drop: ReplicatedEntity): void {
    this.#change().changedDrops.push(drop);
  }

  #change(): ViewChanges {
    this.changes ??= { entered: [], left: [], changedDrops: [] };
    return this.changes;
  }
}
