import type { ReplicatedEntity } from "./replicated-entity.ts";
import type { Viewer } from "./viewer.ts";

/** A square of the map, for as long as a creature is in it or a client has it in view. */
export class Cell {
  /** This tick's news of its creatures: what all its viewers are sent, and what only those near each one are. */
  farNews = 0;
  nearNews = 0;
  /** More clients have it in view than the crowd rules allow at the full rate. */
  isCrowded = false;
  readonly id: number;
  /** Drops are kept in piles. */
  readonly players = new Set<ReplicatedEntity>();
  readonly pets = new Set<ReplicatedEntity>();
  readonly mobs = new Set<ReplicatedEntity>();
  readonly viewers = new Set<Viewer>();

  constructor(id: number) {
    this.id = id;
  }

  get creatures(): ReplicatedEntity[] {
    return [...this.players, ...this.pets, ...this.mobs];
  }

  /** The set that this creature belongs in. */
  setFor({ map }: ReplicatedEntity): Set<ReplicatedEntity> {
    return map.name === "players" ? this.players : map.name === "mobs" ? this.mobs : this.pets;
  }

  get isEmpty(): boolean {
    return this.players.size + this.pets.size + this.mobs.size + this.viewers.size === 0;
  }
}
