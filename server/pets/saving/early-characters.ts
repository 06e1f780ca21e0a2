// Everyone's character is in each routine batch. They are taken a few at a time in the ticks before it, so that no one
// tick takes them all. A character holds no item, and one whose bag has changed is taken again with the bag.
import type { Owner } from "../owner.ts";
import type { PetSystem } from "../system.ts";

export class EarlyCharacters {
  readonly taken = new Map<Owner, string | undefined>();
  readonly #system: PetSystem;
  readonly #waiting: Owner[];

  constructor(system: PetSystem) {
    this.#system = system;
    this.#waiting = [...system.owners.values()];
  }

  /** Call between ticks. `turnsLeft` counts this one. */
  takeShare(turnsLeft: number): void {
    for (const owner of this.#waiting.splice(0, Math.ceil(this.#waiting.length / turnsLeft))) {
      if (!owner.left) this.taken.set(owner, this.#system.host.characterOf?.(owner));
    }
  }
}
