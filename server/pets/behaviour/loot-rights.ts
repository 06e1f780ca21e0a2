// Whose loot is. A host marks its loot, and can judge its players' own pickups by the same rules.
import type { Clock } from "../../../shared/rules/clock.ts";
import { isPetItem } from "../bag/stacks.ts";
import type { Loot } from "../host.ts";
import type { Owner } from "../owner.ts";

/** The id of the one player who may have it for now, if there is one. */
export function holderOf({ tick }: Pick<Clock, "tick">, loot: Loot): string | undefined {
  const { stack, reservedFor, reservedUntilTick } = loot;
  const isReserved = reservedFor && tick < (reservedUntilTick ?? Number.POSITIVE_INFINITY);
  // A starter item stays its owner's, whoever broke the chest that it was in.
  return stack.boundTo ?? (isReserved ? reservedFor : undefined);
}

export function mayHave(clock: Pick<Clock, "tick">, owner: Owner, loot: Loot): boolean {
  return (holderOf(clock, loot) ?? owner.id) === owner.id;
}

/** For a pet or a magnet. Another player's pet changes hands only when someone walks onto its item. */
export function mayFetch(clock: Pick<Clock, "tick">, owner: Owner, loot: Loot): boolean {
  const isOthersPet = loot.handled && loot.droppedBy !== owner.id && isPetItem(owner.content, loot.stack);
  return !isOthersPet && mayHave(clock, owner, loot);
}
