// What the other side of a trade has changed. A loss is measured from the best that they ever offered, so that no run
// of further changes can hide it.
import type { TradeLot } from "../../../index.ts";

/** All that a side offers of one pet, or of one item in one state of wear. */
export interface Goods {
  lot: TradeLot;
  quantity: number;
}

export type Offer = ReadonlyMap<string, Goods>;

export interface Loss {
  kind: "removed" | "reduced" | "changed";
  was: Goods;
  quantity: number;
}

export function keyOf({ pet, stack }: TradeLot): string {
  return pet?.id ?? `${stack?.itemId} ${stack?.wear ?? 0}`;
}

export function offerOf(lots: readonly TradeLot[]): Offer {
  const offer = new Map<string, Goods>();
  for (const lot of lots) {
    const key = keyOf(lot);
    offer.set(key, { lot, quantity: (offer.get(key)?.quantity ?? 0) + (lot.stack?.quantity ?? 1) });
  }
  return offer;
}

/** The most of each item, and each pet as it was first shown. */
export function bestOf(earlier: Offer, offer: Offer): Offer {
  const better = [...offer].filter(([key, { quantity }]) => quantity > (earlier.get(key)?.quantity ?? 0));
  return new Map([...earlier, ...better]);
}

export function lossesSince(best: Offer, offer: Offer): Map<string, Loss> {
  const losses = new Map<string, Loss>();
  for (const [key, was] of best) {
    const { lot, quantity = 0 } = offer.get(key) ?? {};
    if (!lot) losses.set(key, { kind: "removed", was, quantity });
    else if (quantity < was.quantity) losses.set(key, { kind: "reduced", was, quantity });
    else if (worthOf(lot) !== worthOf(was.lot)) losses.set(key, { kind: "changed", was, quantity });
  }
  return losses;
}

/** Without its wording, which follows the reader's language, and without whether it is out. */
function worthOf({ pet }: TradeLot): string {
  const powers = pet && [...pet.stats, ...pet.powers].map(({ attribute, value }) => [attribute, value]);
  return JSON.stringify([pet?.species, pet?.name, pet?.level, pet?.backpack?.slots, pet?.breeding?.timesLeft, powers]);
}
