// The moment of a trade. Both inventories and every pet's new owner go into one batch, so it commits whole or not at all.
import { isRefusal, ok, type Refusal, refuse } from "../../../shared/protocol/results.ts";
import type { Slots } from "../../../shared/rules/slots.ts";
import { t } from "../../content/text.ts";
import { isPresent } from "../../survival/entities.ts";
import { HOTBAR_FIRST, inventoryFull, setSlots } from "../bag/bag.ts";
import { insert, less } from "../bag/stacks.ts";
import { letGo, takeIn } from "../ownership/holding.ts";
import { speciesOf } from "../ownership/select.ts";
import { handOverRefusal } from "../ownership/transfer.ts";
import { durably, lockUntilCommit, type Outcome } from "../requests/jobs.ts";
import { ledgerEntry, perform, touch } from "../saving/journal.ts";
import type { Game, Owner } from "../system.ts";
import { asTraded, closeTable, goodsOf, type Lot, type Party, type Table } from "./trade-table.ts";

/** Why a lot may not go to that player. */
export function lotRefusal(game: Game, lot: Lot, taker: Owner): Refusal | undefined {
  if (!("pet" in lot)) return lot.stack.boundTo ? refuse("bound", t(game, "refused.starterItem")) : undefined;
  const species = speciesOf(game, lot.pet);
  if (isRefusal(species)) return species;
  if (lot.pet.binding === "account" && !game.content.config.enableTransfers) {
    return refuse("disabled", t(game, "refused.accountBound"));
  }
  const { id, name } = taker.player;
  return handOverRefusal(game, lot.pet, species, { id, name, roles: taker.roles }, [...taker.pets.values()]);
}

/** Everything is checked before anything moves. */
export function swap(game: Game, { trade, mine, theirs }: Table): Outcome<{ trade: null }> {
  if (!game.content.config.enableTrading) return refuse("disabled", t(game, "refused.tradingOff"));
  const forMe = inventoryAfter(game, mine, theirs);
  if (isRefusal(forMe)) return forMe;
  const forThem = inventoryAfter(game, theirs, mine);
  if (isRefusal(forThem)) return forThem;
  const veto = game.veto?.({ about: "trade", trade });
  if (veto !== undefined) return refuse("vetoed", veto);

  game.events.emit("swapping", trade);
  setSlots(game, mine.owner.player, forMe);
  setSlots(game, theirs.owner.player, forThem);
  handPetsOver(game, mine, theirs.owner);
  handPetsOver(game, theirs, mine.owner);
  closeTable(trade, "completed");
  lockUntilCommit(game, theirs.owner);
  return durably(ok(t(game, "done.traded", { player: theirs.owner.player.name }), { trade: null }));
}

/** What a party gives up makes room for what they get. */
function inventoryAfter(game: Game, { owner, lots }: Party, other: Party): Slots | Refusal {
  const { player } = owner;
  if (!isPresent(player)) return refuse("incapacitated", t(game, "refused.playerAbsent", { player: player.name }));
  const slots = [...player.slots];
  for (const { slot, stack } of lots.flatMap((lot) => goodsOf(owner, lot) ?? [])) {
    slots[slot] = less(slots[slot] ?? stack, stack.quantity);
  }
  for (const lot of other.lots) {
    const refusal = lotRefusal(game, lot, owner);
    if (refusal) return refusal;
    const stack = goodsOf(other.owner, lot)?.stack;
    if (stack && insert(game.content, slots, HOTBAR_FIRST, stack) < stack.quantity) return inventoryFull(game, player);
  }
  return slots;
}

function handPetsOver(game: Game, { owner: giver, lots }: Party, taker: Owner): void {
  for (const { pet } of lots.filter((lot) => "pet" in lot)) {
    // Its script hears that it is going home, and what that changes goes with it.
    letGo(game, giver, pet, "item_left");
    const traded = { ...asTraded(game, pet), ownerId: taker.player.id };
    perform(game, { op: "tradePet", pet, entry: ledgerEntry(game, traded, "traded", "") });
    takeIn(game, taker, traded);
    touch(game, taker, traded);
  }
}
