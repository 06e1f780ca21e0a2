// What a client has of one crowd: owners with their pets, mobs or drops.
import type { EntityTable } from "./entity-table.ts";
import type { ReplicatedEntity } from "./replicated-entity.ts";
import { SlotSet } from "./slot-set.ts";

export class Roster {
  /** Something in range was left out. */
  isCapped = false;
  /** How many count against the cap. An owner counts as one with their pets. */
  size = 0;
  readonly cap: number;
  readonly #table: EntityTable;
  readonly #shown = new SlotSet();
  readonly #leads = new SlotSet();

  constructor(table: EntityTable, cap: number) {
    this.#table = table;
    this.cap = cap;
  }

  get entities(): ReplicatedEntity[] {
    return this.#shown.pick(this.#table.bySlot);
  }

  get leads(): ReplicatedEntity[] {
    return this.#leads.pick(this.#table.bySlot);
  }

  /** Those whose news in this tick is for all who see them. */
  get withNewsForAll(): ReplicatedEntity[] {
    return this.#shown.pick(this.#table.bySlot, this.#table.withNewsForAll);
  }

  has({ slot, holders }: ReplicatedEntity): boolean {
    return holders > 0 && this.#shown.has(slot);
  }

  hasLead({ slot }: ReplicatedEntity): boolean {
    return this.#leads.has(slot);
  }

  /** False if it had that already. */
  add(replicated: ReplicatedEntity): boolean {
    if (this.has(replicated)) return false;
    const { lead } = replicated;
    this.#shown.toggle(replicated.slot);
    replicated.hold();
    if (this.hasLead(lead)) return true;
    this.#leads.toggle(lead.slot);
    this.size++;
    lead.hold();
    return true;
  }

  /** False if it did not have that. */
  delete(replicated: ReplicatedEntity): boolean {
    if (!this.has(replicated)) return false;
    const { lead, group } = replicated;
    this.#shown.toggle(replicated.slot);
    replicated.release();
    if (lead.holders === 0 || !this.hasLead(lead) || group.some((member) => this.has(member))) return true;
    this.#leads.toggle(lead.slot);
    this.size--;
    lead.release();
    return true;
  }
}
