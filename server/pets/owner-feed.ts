// What one connection has been told of its own player's pets and bag, and what it must be told next.
import { listSlots } from "../../shared/protocol/details.ts";
import type { SentEvent } from "../../shared/protocol/events.ts";
import type { Language } from "../../shared/protocol/languages.ts";
import type { Attributes } from "../../shared/rules/attributes.ts";
import { Differences, isSameData } from "./differences.ts";
import { describeBond } from "./growth/bond.ts";
import type { Owner } from "./owner.ts";
import { describePet } from "./ownership/details.ts";
import type { PetSystem } from "./system.ts";
import { tableOf, viewOf } from "./trade/trade-table.ts";

/** Events kept for a player whose connection is down; older ones are dropped. Their state is sent whole on return. */
export const MAX_WAITING_EVENTS = 100;
/** How many pets are described in a connection's first frame, and in each later one. The rest wait their turn. */
export const PETS_PER_FRAME = { first: 200, later: 20 };

export class OwnerFeed {
  readonly #system: PetSystem;
  readonly #owner: Owner;
  readonly #differences: Differences | undefined;
  /** The ids of changed pets that did not fit in their frame. Undefined while there are none. */
  #backlog: Set<string> | undefined;
  #petsThatFit = PETS_PER_FRAME.first;
  #bagVersion = -1;
  #attributes: Attributes | undefined;
  #language: Language | undefined;

  constructor(system: PetSystem, owner: Owner) {
    this.#system = system;
    this.#owner = owner;
    this.#differences = owner.wantsDifferences ? new Differences() : undefined;
    for (const petId of owner.pets.keys()) owner.changedPets.add(petId);
  }

  /**
   * State goes before the events that speak of it, and `addHostState` adds the game's own. Nothing goes while a
   * valuable operation awaits its commit.
   */
  drainInto(events: SentEvent[], addHostState?: (events: SentEvent[]) => void): void {
    const owner = this.#owner;
    const { bag, attributes, language } = owner;
    if (owner.locked) return;
    if (this.#language !== language) {
      this.#language = language;
      events.push({ type: "language", language });
    }
    const openTrade = this.#bagVersion < 0 && tableOf(owner);
    if (openTrade) events.push({ type: "trade", trade: viewOf(this.#system, openTrade) });
    if (this.#bagVersion !== bag.version) {
      this.#bagVersion = bag.version;
      events.push(this.#differences?.ofBag(bag) ?? { type: "inventory", slots: listSlots(bag.slots), held: bag.held });
    }
    if (this.#attributes !== attributes) {
      const same = isSameData(this.#attributes, attributes);
      this.#attributes = attributes;
      if (!same) events.push({ type: "attributes", attributes });
    }
    addHostState?.(events);
    if (owner.changedBonds) this.#drainBonds(events);
    if (owner.changedPets.size > 0 || this.#backlog) this.#drainPets(events);
    this.#petsThatFit = PETS_PER_FRAME.later;
    if (owner.outbox.length > 0) events.push(...owner.outbox.splice(0));
  }

  #drainBonds(events: SentEvent[]): void {
    const { pets, changedBonds = [], changedPets } = this.#owner;
    for (const petId of changedBonds) {
      const pet = changedPets.has(petId) ? undefined : pets.get(petId);
      if (!pet) continue;
      const bond = describeBond(this.#system, pet);
      this.#differences?.amend(petId, bond);
      events.push({ type: "petBond", petId, ...bond });
    }
    this.#owner.changedBonds = undefined;
  }

  /** Pets that are out never wait, and fresh news goes before the backlog. */
  #drainPets(events: SentEvent[]): void {
    const { changedPets, out } = this.#owner;
    let room = this.#petsThatFit;
    const tell = (petId: string) => {
      events.push(this.#newsOf(petId));
      this.#backlog?.delete(petId);
      room--;
    };
    if (changedPets.size > room) for (const { pet } of out.values()) if (changedPets.delete(pet.id)) tell(pet.id);
    for (const petId of changedPets) {
      if (room > 0) tell(petId);
      else this.#backlog = (this.#backlog ?? new Set<string>()).add(petId);
    }
    changedPets.clear();
    for (const petId of this.#backlog ?? []) {
      if (room <= 0) return;
      tell(petId);
    }
    this.#backlog = undefined;
  }

  #newsOf(petId: string): SentEvent {
    const pet = this.#owner.pets.get(petId);
    if (!pet) {
      this.#differences?.forget(petId);
      return { type: "petGone", petId };
    }
    const details = describePet(this.#system, this.#owner, pet);
    return this.#differences?.ofPet(details) ?? { type: "pet", pet: details };
  }
}
