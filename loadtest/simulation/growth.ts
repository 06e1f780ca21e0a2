// What the ledger says that each pet has become and learned, against what its row and its item say.
import type { LedgerRow, PetRow, PlacedItem } from "./rows.ts";

/** The one pick that an operator ever sets. */
export const ORDERED_SKILL = "keen_nose";

/** An operator's edit that can lower a level or XP. Another species can have a lower maximum. */
export function setsProgress({ event, detail }: LedgerRow): boolean {
  return event === "edited" && /^level set|^XP set| > /.test(detail);
}

export class GrowthBook {
  /** By pet id, for those that have changed species. */
  readonly #species = new Map<string, string>();
  /** By pet id. Every pick stays until a reset, unless the level falls. */
  readonly #picks = new Map<string, string[]>();
  /** Those whose level may have fallen, and which then drop the picks that no longer count when they next learn. */
  readonly #lowered = new Set<string>();

  read(entry: LedgerRow): void {
    const { petId, event, detail } = entry;
    const words = detail.split(" ");
    const edit = event === "edited" ? detail : "";
    if (event === "evolved" || edit.includes(" > ")) this.#species.set(petId, words.at(-1) ?? "");
    if (event === "learned") this.#picks.set(petId, [...(this.#picks.get(petId) ?? []), words[0] ?? ""]);
    if (event === "reset" || edit === "skills reset") this.#picks.delete(petId);
    if (edit === "skills set") this.#picks.set(petId, [ORDERED_SKILL]);
    if (setsProgress(entry)) this.#lowered.add(petId);
  }

  faultIn(pets: Map<string, PetRow>, items: PlacedItem[]): string | undefined {
    for (const { id, species, skills } of pets.values()) {
      const [became, picks] = [this.#species.get(id) ?? species, this.#picks.get(id) ?? []];
      if (species !== became) return `Pet ${id} is a ${species}, but by the ledger a ${became}.`;
      const due = picks.length === 0 ? "[]" : JSON.stringify(picks);
      if (skills === undefined || skills === due) continue;
      const kept: string[] = JSON.parse(skills);
      if (!this.#lowered.has(id) || !isThinned(kept, picks))
        return `Pet ${id} has the skills ${skills}, but by the ledger ${due}.`;
      this.#picks.set(id, kept);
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

/** Some of the picks in their order, the last among them. */
function isThinned(kept: string[], picks: string[]): boolean {
  const matched = picks.reduce((found, pick) => found + Number(pick === kept[found]), 0);
  return matched === kept.length && kept.at(-1) === picks.at(-1);
}
