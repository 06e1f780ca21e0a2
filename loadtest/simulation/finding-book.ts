// What luck may not do: pass a mystery egg's guarantee, make two pets of one mob, or change a pet's variant.
import type { LedgerRow, PetRow } from "./rows.ts";

/** Its prize is the only species in it that is not a miss. */
export const MYSTERY_EGG = { item: "Lucky_Egg", miss: "collector/duck", prize: "collector/fox", after: 1 };

export class FindingBook {
  /** By player id. */
  readonly #misses = new Map<string, number>();
  /** By mob key: the pet that it became. */
  readonly #tamed = new Map<string, string>();
  /** By pet id: as it was first saved. */
  readonly #variants = new Map<string, string | undefined>();
  #fault: string | undefined;

  read({ event, playerId, detail }: LedgerRow): void {
    if (event !== "revealed") return;
    const misses = detail === MYSTERY_EGG.prize ? 0 : (this.#misses.get(playerId) ?? 0) + 1;
    this.#misses.set(playerId, misses);
    if (misses > MYSTERY_EGG.after) this.#fault ??= `${playerId} has had ${misses} misses, which passes the guarantee.`;
  }

  /** A client was told so. */
  tamed(mob: string, petId: string): void {
    const first = this.#tamed.get(mob) ?? petId;
    this.#tamed.set(mob, first);
    if (first !== petId) this.#fault ??= `Mob ${mob} has made two pets: ${first} and ${petId}.`;
  }

  faultIn(pets: Map<string, PetRow>): string | undefined {
    for (const { id, variant } of pets.values()) {
      const first = this.#variants.get(id) ?? variant;
      this.#variants.set(id, first);
      if (first !== variant) return `Pet ${id} was made with the variant "${first}", and has "${variant}".`;
    }
    return this.#fault;
  }
}
