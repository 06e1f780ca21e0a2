import type { ReplicatedEntity } from "./replicated-entity.ts";
import type { Viewer } from "./viewer.ts";

/** A square of the map, for as long as a creature is in it or a client has it in view. */
export class Cell {
  /** This tick's news of its creatures: what all its viewers are sent, and what only those near each one are. */
  farNews = 0;
  nearNews = 0;
  readonly id: number;
  /** Players, pets and mounts. Drops are kept in piles. */
  readonly owners = new Set<ReplicatedEntity>();
  readonly mobs = new Set<ReplicatedEntity>();
  readonly viewers = new Set<Viewer>();

  constructor(id: number) {
    this.id = id;
  }

  get isEmpty(): boolean {
    return this.owners.size + this.mobs.size + this.viewers.size === 0;
  }
}
