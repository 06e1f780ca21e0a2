// Drops by the small square that they lie in, so that choosing the nearest does not cost more where there are thousands.
import { type ReplicatedEntity, STEPS_PER_BLOCK } from "./replicated-entity.ts";

/** A square's side. It divides a cell's. */
const PILE_STEPS = 4 * STEPS_PER_BLOCK;
/** A choice considers at most this many times the drops that can be shown. Four squares meet at a corner. */
export const CANDIDATES_PER_PLACE = 4;

interface Pile {
  readonly cell: number;
  /** Its lowest corner, in steps. */
  readonly x: number;
  readonly z: number;
  readonly drops: Set<ReplicatedEntity>;
}

export class DropPiles {
  readonly #byCell = new Map<number, Pile[]>();
  readonly #pileOf = new Map<ReplicatedEntity, Pile>();

  /** Call when it is new, or may have moved. */
  place(drop: ReplicatedEntity): void {
    const [x, z] = [Math.floor(drop.x / PILE_STEPS) * PILE_STEPS, Math.floor(drop.z / PILE_STEPS) * PILE_STEPS];
    const isHere = (pile: Pile | undefined) => pile?.x === x && pile.z === z;
    if (isHere(this.#pileOf.get(drop))) return;
    this.remove(drop);
    const { cell } = drop;
    const piles = this.#byCell.get(cell) ?? [];
    const pile = piles.find(isHere) ?? { cell, x, z, drops: new Set() };
    if (pile.drops.size === 0) this.#byCell.set(cell, [...piles, pile]);
    pile.drops.add(drop);
    this.#pileOf.set(drop, pile);
  }

  remove(drop: ReplicatedEntity): void {
    const pile = this.#pileOf.get(drop);
    if (!pile) return;
    this.#pileOf.delete(drop);
    pile.drops.delete(drop);
    if (pile.drops.size > 0) return;
    const others = this.#byCell.get(pile.cell)?.filter((each) => each !== pile) ?? [];
    if (others.length > 0) this.#byCell.set(pile.cell, others);
    else this.#byCell.delete(pile.cell);
  }

  /**
   * Every drop in those cells; or, of too many, those of the nearest piles, which are more than `cap`. Piles further than
   * `within`, in steps squared, are left out.
   */
  nearest(
    cells: readonly number[],
    to: Pick<ReplicatedEntity, "x" | "z">,
    cap: number,
    within = Number.POSITIVE_INFINITY,
  ): ReplicatedEntity[] {
    const gap = (from: number, at: number) => Math.max(0, from - at, at - from - PILE_STEPS);
    const away = ({ x, z }: Pile) => gap(x, to.x) ** 2 + gap(z, to.z) ** 2;
    const piles: Pile[] = [];
    for (const cell of cells)
      for (const pile of this.#byCell.get(cell) ?? []) if (away(pile) < within) piles.push(pile);
    const most = CANDIDATES_PER_PLACE * cap;
    const isTooMany = piles.reduce((sum, { drops }) => sum + drops.size, 0) > most;
    if (isTooMany) piles.sort((a, b) => away(a) - away(b));
    const found: ReplicatedEntity[] = [];
    for (const { drops } of piles) {
      // One heap must not take the place of all that lies around it.
      const until = isTooMany ? Math.min(most, found.length + cap + 1) : most;
      for (const drop of drops) {
        if (found.length >= until) break;
        found.push(drop);
      }
    }
    return found;
  }
}
