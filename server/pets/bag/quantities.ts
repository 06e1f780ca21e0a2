import { isRefusal, type Refusal } from "../../../shared/protocol/results.ts";
import type { Stack } from "../../../shared/rules/slots.ts";
import { selectItem } from "../ownership/select.ts";
import type { PetSystem } from "../system.ts";

/** From a request's `{Bait: 2}`. Ids that differ only in case make one stack. */
export function stacksOf(system: PetSystem, quantities: Record<string, number> = {}): Stack[] | Refusal {
  const totals = new Map<string, number>();
  for (const [id, quantity] of Object.entries(quantities)) {
    const item = selectItem(system, id);
    if (isRefusal(item)) return item;
    totals.set(item.id, (totals.get(item.id) ?? 0) + quantity);
  }
  return [...totals].map(([itemId, quantity]) => ({ itemId, quantity }));
}
