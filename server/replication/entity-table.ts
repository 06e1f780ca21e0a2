import { Rows } from "../colyseus-internals/row.ts";
import type { ReplicatedEntity } from "./replicated-entity.ts";
import { SlotSet } from "./slot-set.ts";

/** All entities of one crowd. Each has a slot: the number of its row, and of its bit in a client's roster. */
export class EntityTable {
  readonly bySlot: (ReplicatedEntity | undefined)[] = [];
  readonly rows: Rows;
  /** The creatures whose news in this tick is for all who see them, and not only for those who are near. */
  readonly withNewsForAll = new SlotSet();
  readonly #free: number[] = [];

  constructor(fields: number) {
    this.rows = new Rows(fields);
  }

  add(replicated: ReplicatedEntity): number {
    const slot = this.#free.pop() ?? this.bySlot.length;
    this.bySlot[slot] = replicated;
    this.rows.clear(slot);
    return slot;
  }

  free(slot: number): void {
    this.bySlot[slot] = undefined;
    this.#free.push(slot);
  }
}
