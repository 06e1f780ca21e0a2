// The moment of a trade. Both inventories and every pet's new owner go into one batch, so it commits whole or not at all.

import { isRefusal, ok, type Refusal, refuse } from "../../../shared/protocol/results.ts";
import { backpackDetail } from "../../../shared/rules/backpack.ts";
import type { Slots } from "../../../shared/rules/slots.ts";
import { t } from "../../content/text.ts";
import { HOTBAR_FIRST, inventoryFull, setSlots } from "../bag/bag.ts";
import { insert, less } from "../bag/stacks.ts";
import type { Owner } from "../owner.ts";
import { countHandOver, tooManyHandOvers } from "../ownership/hand-overs.ts";
import { letGo, takeIn } from "../ownership/holding.ts";
import { speciesOf } from "../ownership/select.ts";
import { handOverRefusal } from "../ownership/transfer.ts";
import { durably, lockUntilCommit, type Outcome } from "../requests/jobs.ts";
import { ledgerEntry, perform, touch } from "../saving/journal.ts";
import type { PetSystem } from "../system.ts";
import { asTraded, closeTable, goodsOf, type Lot, type Party, type Table } from "./trade-table.ts";

/** Why a lot may not go to that player, worded for `owner`. */
export function lotRefusal(owner: Owner, lot: Lot, taker: Owner): Refusal | undefined {
  if (!("pet" in lot)) return lot.stack.boundTo ? refuse("bound", t(owner, "refused.starterItem")) : undefined;
  const species = speciesOf(owner, lot.pet);
  if (isRefusal(species)) return species;
  if (lot.pet.binding === "account" && !owner.content.config.enableTransfers) {
    return refuse("disabled", t(owner, "refused.accountBound"));
  }
  return handOverRefusal(owner, lot.pet, species, taker, [...taker.pets.values()]);
}

/** Everything is checked before anything moves. */
export function swap(system: PetSystem, { trade, mine, theirs }: Table): Outcome<{ trade: null }> {
  const { owner } = mine;
  if (!system.content.config.enableTrading) return refuse("disabled", t(owner, "refused.tradingOff"));
  const forMe = inventoryAfter(system, owner, mine, theirs);
  if (isRefusal(forMe)) return forMe;
  const forThem = inventoryAfter(system, owner, theirs, mine);
  if (isRefusal(forThem)) return forThem;
  const veto = system.veto?.({ about: "trade", trade });
  if (veto !== undefined) return refuse("vetoed", veto);

  system.events.emit("swapping", trade);
  setSlots(mine.owner, forMe);
  setSlots(theirs.owner, forThem);
  handPetsOver(system, mine, theirs.owner);
  handPetsOver(system, theirs, mine.owner);
  closeTable(trade, "completed");
  lockUntilCommit(system, theirs.owner);
  return durably(ok(t(owner, "done.traded", { player: theirs.owner.name }), { trade: null }));
}

/** What a party gives up makes room for what they get. */
function inventoryAfter(system: PetSystem, asker: Owner, { owner, lots }: Party, other: Party): Slots | Refusal {
  if (!system.host.isPresent(owner))
    return refuse("incapacitated", t(asker, "refused.playerAbsent", { player: owner.name }));
  const tooMany = tooManyHandOvers(system, owner, lots.filter((lot) => "pet" in lot).length, asker);
  if (tooMany) return tooMany;
  const slots = [...owner.bag.slots];
  for (const { slot, stack } of lots.flatMap((lot) => goodsOf(owner, lot) ?? [])) {
    slots[slot] = less(slots[slot] ?? stack, stack.quantity);
  }
  for (const lot of other.lots) {
    const refusal = lotRefusal(asker, lot, owner);
    if (refusal) return refusal;
    const stack = goodsOf(other.owner, lot)?.stack;
    if (stack && insert(system.content, slots, HOTBAR_FIRST, stack) < stack.quantity) {
      // The one who confirmed first is waiting, and may be the one who has to make room.
      const waiting = asker === owner ? other.owner : owner;
      waiting.outbox.push({ type: "notice", text: inventoryFull(owner, waiting).text });
      return inventoryFull(owner, asker);
    }
  }
  return slots;
}

function handPetsOver(system: PetSystem, { owner: giver, lots }: Party, taker: Owner): void {
  for (const { pet } of lots.filter((lot) => "pet" in lot)) {
    countHandOver(system, giver);
    // Its script hears that it is going home, and what that changes goes with it.
    letGo(system, giver, pet, "item_left");
    const traded = { ...asTraded(system, pet), ownerId: taker.id };
    perform(system, {
      op: "tradePet",
      pet,
      entry: ledgerEntry(system, traded, "traded", backpackDetail(pet.backpack)),
    });
    takeIn(system, taker, traded);
    touch(system, taker, traded);
  }
}
