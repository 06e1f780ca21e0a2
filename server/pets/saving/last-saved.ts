// What the store already has of one world's players and pets, so that a batch can leave it out. Every batch commits in
// the end, or the world stops, so what has been taken counts as saved. None of this is the game's state.
import type { Owner } from "../owner.ts";
import { COUNTS, GAINS, type Gains, type Pet } from "./records.ts";

const IN_GAINS: ReadonlySet<string> = new Set([...GAINS, ...COUNTS]);

/** The parts of a `Collection`. All but `discovered`, which only grows, are replaced and never changed. */
function collectionBasis(owner: Owner): unknown[] {
  const { discovered, companions, cooldowns, selfCast, misses, chosenLanguage, handOversWholeAt } = owner;
  return [discovered.size, companions, cooldowns, selfCast, misses, chosenLanguage, handOversWholeAt];
}

export class LastSaved {
  readonly #characters = new WeakMap<Owner, string>();
  readonly #collections = new WeakMap<Owner, unknown[]>();
  readonly #pets = new WeakMap<Pet, Pet>();

  /** Whether it must be written. From now on it counts as written. */
  takeCharacter(owner: Owner, character: string): boolean {
    if (this.#characters.get(owner) === character) return false;
    this.#characters.set(owner, character);
    return true;
  }

  /** The same for their collection. */
  takeCollection(owner: Owner): boolean {
    const basis = collectionBasis(owner);
    if (this.#collections.get(owner)?.every((part, index) => part === basis[index])) return false;
    this.#collections.set(owner, basis);
    return true;
  }

  /** Undefined if the pet must be written whole. Either way it counts as written from now on. */
  takeGains(pet: Pet): Gains | undefined {
    const saved = this.#pets.get(pet);
    if (!saved || differsBeyondGains(pet, saved)) {
      this.#pets.set(pet, { ...pet });
      return undefined;
    }
    const { id, ownerId, generation, xp, wounds, bond, hunger } = pet;
    const gains: Gains = { id, ownerId, generation, xp, wounds, bond, hunger };
    for (const count of COUNTS) {
      if (pet[count] !== saved[count]) gains[count] = saved[count] = pet[count];
    }
    return gains;
  }

  /** Something else has written its row. */
  forget(pet: Pet): void {
    this.#pets.delete(pet);
  }
}

function differsBeyondGains(pet: Pet, saved: Pet): boolean {
  for (const key in pet) if (pet[key as keyof Pet] !== saved[key as keyof Pet] && !IN_GAINS.has(key)) return true;
  return false;
}
