// What one client has been shown.
import { NEAR_BLOCKS, VIEW_CELLS } from "../../shared/protocol/connection.ts";
import { cellsApart } from "../../shared/rules/space.ts";
import type { Cell } from "./cell.ts";
import { type Crowd, type ReplicatedEntity, STEPS_PER_BLOCK } from "./replicated-entity.ts";

/** Two steps more, for what rounding can add to a distance. */
export const NEAR_SQUARED = (NEAR_BLOCKS * STEPS_PER_BLOCK + 2) ** 2;

/** The cells that can hold something near: a viewer's own, and the eight around it. */
export const NEAR_CELLS = 9;

/** What a client has of one kind: owners with their pets, mobs or drops. */
export class Roster {
  readonly entities = new Set<ReplicatedEntity>();
  /** Something in range was left out. */
  isCapped = false;
  readonly crowd: Crowd;
  readonly cap: number;

  constructor(crowd: Crowd, cap: number) {
    this.crowd = crowd;
    this.cap = cap;
  }

  /** How many count against the cap. */
  get size(): number {
    return this.entities.size;
  }

  hasLead(lead: ReplicatedEntity): boolean {
    return this.entities.has(lead);
  }

  add(replicated: ReplicatedEntity): void {
    this.entities.add(replicated);
  }

  delete(replicated: ReplicatedEntity): boolean {
    return this.entities.delete(replicated);
  }
}

/** An owner counts as one with their pets. */
class OwnersRoster extends Roster {
  /** By owner: how many of them and their pets are shown. */
  readonly #shown = new Map<ReplicatedEntity, number>();

  override get size(): number {
    return this.#shown.size;
  }

  override hasLead(lead: ReplicatedEntity): boolean {
    return this.#shown.has(lead);
  }

  override add(replicated: ReplicatedEntity): void {
    super.add(replicated);
    this.#shown.set(replicated.lead, (this.#shown.get(replicated.lead) ?? 0) + 1);
  }

  override delete(replicated: ReplicatedEntity): boolean {
    if (!super.delete(replicated)) return false;
    const rest = (this.#shown.get(replicated.lead) as number) - 1;
    if (rest === 0) this.#shown.delete(replicated.lead);
    else this.#shown.set(replicated.lead, rest);
    return true;
  }
}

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
  /** What is this near is updated in every patch. In steps, squared. */
  nearSquared = NEAR_SQUARED;
  /** What may have come into view or gone out of it since the last update, and the drops that have changed. */
  readonly unsettled: ReplicatedEntity[] = [];
  /** What the last update brought into view, and took out of it. */
  readonly entered: ReplicatedEntity[] = [];
  readonly left: ReplicatedEntity[] = [];
  /** The drops that it already had, and which the last update found changed. */
  readonly changedDrops: ReplicatedEntity[] = [];
  /** In a crowd, as of the last update: its player, their pets, and whatever these are after. */
  pinned: readonly ReplicatedEntity[] = [];
  readonly findPinned: () => ReplicatedEntity[];
  /** The tick at which it next has the nearest chosen afresh, if it is in a crowd. */
  reviewsAt = 0;
  readonly owners: Roster;
  readonly mobs: Roster;
  readonly drops: Roster;

  constructor(self: ReplicatedEntity, caps: Record<Crowd, number>, findPinned: Viewer["findPinned"]) {
    this.self = self;
    this.findPinned = findPinned;
    // One more, for its own player.
    this.owners = new OwnersRoster("owners", caps.owners + 1);
    this.mobs = new Roster("mobs", caps.mobs);
    this.drops = new Roster("drops", caps.drops);
  }

  get seen(): ReplicatedEntity[] {
    return [...this.owners.entities, ...this.mobs.entities, ...this.drops.entities];
  }

  rosterOf({ map }: ReplicatedEntity): Roster {
    return map.crowd === "owners" ? this.owners : map.crowd === "mobs" ? this.mobs : this.drops;
  }

  sees(replicated: ReplicatedEntity): boolean {
    return this.rosterOf(replicated).entities.has(replicated);
  }

  /** Whether it has that, or had it until the last update. */
  justSaw(replicated: ReplicatedEntity): boolean {
    return this.sees(replicated) || this.left.includes(replicated);
  }

  /** Whether the rules allow it, leaving aside the caps. */
  maySee(replicated: ReplicatedEntity): boolean {
    if (replicated.gone) return false;
    return (
      replicated.lead === this.self || (!replicated.hidden && cellsApart(replicated.cell, this.center) <= VIEW_CELLS)
    );
  }

  show(replicated: ReplicatedEntity): void {
    if (this.sees(replicated)) return;
    this.rosterOf(replicated).add(replicated);
    this.entered.push(replicated);
  }

  hide(replicated: ReplicatedEntity): void {
    if (this.rosterOf(replicated).delete(replicated)) this.left.push(replicated);
  }

  /** In steps, squared. */
  distanceTo({ x, z }: ReplicatedEntity): number {
    return (x - this.self.x) ** 2 + (z - this.self.z) ** 2;
  }
}
