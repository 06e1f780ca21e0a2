// What a connection that asked for differences last heard of its bag and its pets, and how it differs from now.
import { listSlots, type PetDetails, type SlotDetails } from "../../shared/protocol/details.ts";
import type { SentEvent } from "../../shared/protocol/events.ts";
import type { Slots } from "../../shared/rules/slots.ts";
import type { Bag } from "./bag/bag.ts";

export function asksForDifferences(joinOptions: unknown): boolean {
  return Object(joinOptions).differences === true;
}

export class Differences {
  #slots: Slots | undefined;
  /** By id. Only pets that are out, since they are the ones that change often, and there are few of them. */
  readonly #pets = new Map<string, PetDetails>();

  /** Stacks are replaced, never changed, so a slot that holds the same object is as it was. */
  ofBag({ slots, held }: Bag): SentEvent {
    const told = this.#slots;
    if (!told) {
      this.#slots = [...slots];
      return { type: "inventory", slots: listSlots(slots), held };
    }
    const changed: SlotDetails[] = [];
    const emptied: number[] = [];
    slots.forEach((stack, slot) => {
      if (stack === told[slot]) return;
      told[slot] = stack;
      if (stack) changed.push({ slot, ...stack });
      else emptied.push(slot);
    });
    return { type: "inventoryChange", slots: changed, ...(emptied.length > 0 && { emptied }), held };
  }

  ofPet(pet: PetDetails): SentEvent {
    const told = this.#pets.get(pet.id);
    if (pet.summoned) this.#pets.set(pet.id, pet);
    else this.#pets.delete(pet.id);
    if (!told) return { type: "pet", pet };
    const set: Partial<Record<keyof PetDetails, unknown>> = {};
    for (const field of fieldsOf(pet)) {
      if (!isSameData(pet[field], told[field])) set[field] = pet[field];
    }
    const unset = fieldsOf(told).filter((field) => !(field in pet));
    return { type: "petChange", petId: pet.id, set: set as Partial<PetDetails>, ...(unset.length > 0 && { unset }) };
  }

  /** The client has heard these in another event. */
  amend(petId: string, fields: Partial<PetDetails>): void {
    const told = this.#pets.get(petId);
    if (told) this.#pets.set(petId, { ...told, ...fields });
  }

  forget(petId: string): void {
    this.#pets.delete(petId);
  }
}

export function isSameData(a: unknown, b: unknown): boolean {
  return a === b || (typeof a === "object" && JSON.stringify(a) === JSON.stringify(b));
}

function fieldsOf(pet: PetDetails): (keyof PetDetails)[] {
  return Object.keys(pet) as (keyof PetDetails)[];
}
