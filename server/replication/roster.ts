// What a client has of one crowd: owners with their pets, mobs or drops.
import type { EntityTable } from "./entity-table.ts";
import type { ReplicatedEntity } from "./replicated-entity.ts";

/** A set of slots, as one bit each. */
class SlotSet {
  readonly #words: number[] = [];

  has(slot: number): boolean {
    const word = slot >> 5;
    return word < this.#words.length && ((this.#words[word] as number) & (1 << slot)) !== 0;
  }

  toggle(slot: number): void {
    const words = this.#words;
    const word = slot >> 5;
    while (words.length <= word) words.push(0);
    words[word] = (words[word] as number) ^ (1 << slot);
  }

  entitiesIn({ bySlot }: EntityTable): ReplicatedEntity[] {
    const words = this.#words;
    const found: ReplicatedEntity[] = [];
    for (let word = 0; word < words.length; word++) {
      for (let rest = words[word] as number; rest !== 0; rest &= rest - 1) {
        found.push(bySlot[32 * word + 31 - Math.clz32(rest & -rest)] as ReplicatedEntity);
      }
    }
    return found;
  }
}

export class Roster {
  /** Something in range was left out. */
  isCapped = false;
  /** How many count against the cap. An owner counts as one with their pets. */
  size = 0;
  readonly cap: number;
  readonly #table: EntityTable;
  readonly #shown = new SlotSet();
  readonly #leads = new SlotSet();
  #listed: ReplicatedEntity[] | undefined;

  constructor(table: EntityTable, cap: number) {
    this.#table = table;
    this.cap = cap;
  }

  /** A change to the roster leaves a list that was taken before it as it is. */
  get entities(): readonly ReplicatedEntity[] {
    this.#listed ??= this.#shown.entitiesIn(this.#table);
    return this.#listed;
  }

  get leads(): ReplicatedEntity[] {
    return this.#leads.entitiesIn(this.#table);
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
    this.#listed = undefined;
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
    this.#listed = undefined;
    replicated.release();
    if (lead.holders === 0 || !this.hasLead(lead) || group.some((member) => this.has(member))) return true;
    this.#leads.toggle(lead.slot);
    this.size--;
    lead.release();
    return true;
  }
}
