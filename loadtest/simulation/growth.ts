// What the ledger says that each pet has become and learned, against what its row and its item say.
import type { LedgerRow, PetRow, PlacedItem } from "./rows.ts";

export class GrowthBook {
  /** By pet id, for those that have evolved. */
  readonly #species = new Map<string, string>();
  /** By pet id. No level falls under an auditor, so every pick stays until a reset. */
  readonly #picks = new Map<string, string[]>();

  read({ petId, event, detail }: LedgerRow): void {
    const words = detail.split(" ");
    if (event === "evolved") this.#species.set(petId, words.at(-1) ?? "");
    if (event === "learned") this.#picks.set(petId, [...(this.#picks.get(petId) ?? []), words[0] ?? ""]);
    if (event === "reset") this.#picks.delete(petId);
  }

  faultIn(pets: Map<string, PetRow>, items: PlacedItem[]): string | undefined {
    for (const { id, species, skills } of pets.values()) {
      const [became, picks] = [this.#species.get(id) ?? species, JSON.stringify(this.#picks.get(id) ?? [])];
      if (species !== became) return `Pet ${id} is a ${species}, but by the ledger a ${became}.`;
      if ((skills ?? picks) !== picks) return `Pet ${id} has the skills ${skills}, but by the ledger ${picks}.`;
    }
    for (const { petId = "", generation, itemId } of items) {
      // The items of the species that are evolved into are all named after them.
      const name = this.#species.get(petId)?.split("/")[1];
      if (name && generation === pets.get(petId)?.generation && !itemId.toLowerCase().endsWith(name)) {
        return `Pet ${petId} has evolved into a ${name}, but its item is a ${itemId}.`;
      }
    }
    return undefined;
  }
}
