// Trading: invite, offer, inspect, and confirm on both sides.
import { isRefusal, ok, type Refusal, type Result, refuse, type Success } from "../../../shared/protocol/results.ts";
import { MAX_TRADE_LOTS, type TradeSide, type TradeView } from "../../../shared/protocol/trade.ts";
import { tickAfter } from "../../../shared/rules/clock.ts";
import { nameOf, t } from "../../content/text.ts";
import { peek } from "../bag/bag.ts";
import { bodyOf, sendHome } from "../behaviour/summon.ts";
import type { Owner } from "../owner.ts";
import { selectPet } from "../ownership/select.ts";
import type { Outcome } from "../requests/jobs.ts";
import type { PetSystem } from "../system.ts";
import { lotRefusal, swap } from "./trade-swap.ts";
import { closeTable, type Lot, openTable, review, showTable, type Table, tableOf, viewOf } from "./trade-table.ts";

/** `trade` is null when none is open. */
type TradeAnswer = { trade: TradeView | null };

const INVITATION_SECONDS = 60;
const TELL_AGAIN_SECONDS = 10;

/** A trade opens once each has invited the other. `name` is a player's name, or their key in the state. */
export function inviteToTrade(system: PetSystem, owner: Owner, name: string): Result<TradeAnswer> {
  if (!system.content.config.enableTrading) return refuse("disabled", t(owner, "refused.tradingOff"));
  const others = [...system.owners.values()];
  const other =
    others.find(({ key }) => key === name) ?? others.find((each) => each.name.toLowerCase() === name.toLowerCase());
  if (other === owner) return refuse("invalid_request", t(owner, "refused.tradeSelf"));
  const accepting = other !== undefined && hasInvited(system, other, owner);
  if (!other || (system.host.isHidden(other) && !accepting))
    return refuse("unknown_player", t(owner, "refused.notInWorld", { name }));
  if (owner.trade) return refuse("busy", t(owner, "refused.ownTrade"));
  if (other.trade) return refuse("busy", t(owner, "refused.otherTrade", { player: other.name }));

  if (accepting) {
    openTable(system, other, owner);
    return showTrade(system, owner);
  }
  // It is not sent again while it stands, so that holding a button pesters nobody.
  if (hasInvited(system, owner, other))
    return ok(t(owner, "done.invitedAlready", { player: other.name }), { trade: null });
  owner.tradeInvitation = { playerId: other.id, untilTick: tickAfter(system, INVITATION_SECONDS) };
  tellOfInvitation(system, owner, other);
  return ok(t(owner, "done.invited", { player: other.name }), { trade: null });
}

/** Cancelling and inviting again pesters nobody either. They can accept the new one from what they were last told. */
function tellOfInvitation(system: PetSystem, owner: Owner, other: Owner): void {
  owner.justInvited = owner.justInvited.filter(({ untilTick }) => system.tick < untilTick);
  if (owner.justInvited.some(({ playerId }) => playerId === other.id)) return;
  owner.justInvited.push({ playerId: other.id, untilTick: tickAfter(system, TELL_AGAIN_SECONDS) });
  other.outbox.push({ type: "tradeInvitation", from: owner.key, name: owner.name });
}

/** It is reviewed first, so that the revision in the answer is that of the offers in it. */
export function inspectTrade(system: PetSystem, owner: Owner): Success<TradeAnswer> {
  if (owner.trade) review(system, owner.trade);
  return showTrade(system, owner);
}

function showTrade(system: PetSystem, owner: Owner): Success<TradeAnswer> {
  const table = tableOf(owner);
  if (!table) return ok(t(owner, "listing.noTrade"), { trade: null });
  const trade = viewOf(system, table);
  const list = ({ name, lots, confirmed }: TradeSide) => [
    t(owner, lots.length === 0 ? "listing.offersNothing" : "listing.offers", { player: name, confirmed }),
    ...lots.map(({ pet, stack }, index) => {
      const item = stack && t(owner, "amount", { quantity: stack.quantity, item: nameOf(owner, "item", stack.itemId) });
      return `  ${index}: ${pet ? `[${pet.species}] ${pet.tooltip.join(", ")}` : item}`;
    }),
  ];
  return ok(
    [...list(trade.mine), ...list(trade.theirs), t(owner, "advice.confirmTrade", { revision: trade.revision })].join(
      "\n",
    ),
    {
      trade,
    },
  );
}

/** Offering a slot again changes how much of it is offered. */
export function offerItem(
  system: PetSystem,
  owner: Owner,
  slot: number,
  quantity: number | undefined,
): Outcome<TradeAnswer> {
  return atTable(system, owner, (table) => {
    const stack = peek(owner, owner.bag.slots, slot, quantity);
    if (isRefusal(stack)) return stack;
    if (stack.petId === undefined) return place(system, table, { slot, stack });
    const pet = owner.pets.get(stack.petId);
    if (pet && pet.generation === stack.generation) return place(system, table, { pet });
    return refuse("not_owned", t(owner, "refused.notYourPetItem"));
  });
}

export function offerPet(system: PetSystem, owner: Owner, name: string): Outcome<TradeAnswer> {
  return atTable(system, owner, (table) => {
    const pet = selectPet(owner, name);
    return isRefusal(pet) ? pet : place(system, table, { pet });
  });
}

export function withdrawLot(
  system: PetSystem,
  owner: Owner,
  index: number,
  revision: number | undefined,
): Outcome<TradeAnswer> {
  return atTable(system, owner, ({ trade, mine }) => {
    if ((revision ?? trade.revision) !== trade.revision) return offersChanged(owner);
    if (index >= mine.lots.length) return refuse("invalid_request", t(owner, "refused.noLot", { index }));
    mine.lots.splice(index, 1);
    review(system, trade);
    return showTrade(system, owner);
  });
}

export function confirmTrade(system: PetSystem, owner: Owner, revision: number): Outcome<TradeAnswer> {
  return atTable(system, owner, (table) => {
    const { trade, mine, theirs } = table;
    if (revision !== trade.revision) return offersChanged(owner);
    if (theirs.confirmed) return swap(system, table);
    mine.confirmed = true;
    showTable(system, trade);
    return ok(t(owner, "done.confirmed", { player: theirs.owner.name }), { trade: viewOf(system, table) });
  });
}

export function cancelTrade(owner: Owner): Result {
  if (!owner.trade && !owner.tradeInvitation) return notTrading(owner);
  owner.tradeInvitation = undefined;
  if (owner.trade) closeTable(owner.trade, "cancelled");
  return ok(t(owner, "done.tradeOff"));
}

function hasInvited(system: PetSystem, { tradeInvitation }: Owner, invited: Owner): boolean {
  return tradeInvitation?.playerId === invited.id && system.tick < tradeInvitation.untilTick;
}

function offersChanged(owner: Owner): Refusal {
  return refuse("trade_changed", t(owner, "refused.offersChanged"));
}

function notTrading(owner: Owner): Refusal {
  return refuse("not_trading", t(owner, "refused.notTrading"));
}

/** Runs `act` on the table as it is now, and never while something of the other side's is half done. */
function atTable(system: PetSystem, owner: Owner, act: (table: Table) => Outcome<TradeAnswer>): Outcome<TradeAnswer> {
  const table = tableOf(owner);
  if (!table) return notTrading(owner);
  const other = table.theirs.owner;
  if (other.locked) return refuse("busy", t(owner, "refused.otherBusy", { player: other.name }));
  review(system, table.trade);
  return act(table);
}

function place(system: PetSystem, table: Table, lot: Lot): Result<TradeAnswer> {
  const { trade, mine, theirs } = table;
  const { owner } = mine;
  const refusal = lotRefusal(owner, lot, theirs.owner);
  if (refusal) return refusal;
  const sourceOf = (each: Lot) => ("pet" in each ? each.pet : each.slot);
  const known = mine.lots.findIndex((each) => sourceOf(each) === sourceOf(lot));
  if (known < 0 && mine.lots.length >= MAX_TRADE_LOTS)
    return refuse("no_room", t(owner, "refused.sideFull", { count: MAX_TRADE_LOTS }));
  mine.lots[known < 0 ? mine.lots.length : known] = lot;
  // A pet that is out keeps earning XP, and each point would void the confirmations.
  const body = "pet" in lot ? bodyOf(mine.owner, lot.pet) : undefined;
  if (body) sendHome(system, body, "dismissed");
  review(system, trade);
  return showTrade(system, mine.owner);
}
