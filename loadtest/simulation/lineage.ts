// Holds breeding to the ledger: every young has two parents, and each of those has counted it.
import type { LedgerRow, PetRow } from "./rows.ts";

export class Lineage {
  /** By pet id. */
  readonly #litters = new Map<string, number>();
  #young = 0;
  #parents = 0;

  read({ event, petId }: LedgerRow): void {
    if (event === "bred") this.#young++;
    if (event !== "parented") return;
    this.#parents++;
    this.#litters.set(petId, (this.#litters.get(petId) ?? 0) + 1);
  }

  /** The first thing that is wrong, if any. */
  faultIn(pets: Iterable<PetRow>, maxTimes = Number.POSITIVE_INFINITY): string | undefined {
    if (this.#parents !== 2 * this.#young) return `${this.#young} young have ${this.#parents} parents in the ledger.`;
    for (const { id, timesBred = 0, starter } of pets) {
      const due = this.#litters.get(id) ?? 0;
      if (timesBred !== due) return `Pet ${id} has bred ${timesBred} times, but by the ledger ${due}.`;
      if (due > (starter ? 0 : maxTimes)) return `Pet ${id} has bred ${due} times, which is more than it may.`;
    }
    return undefined;
  }
}
