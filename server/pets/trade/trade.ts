// Trading: invite, offer, inspect, and confirm on both sides.
import { isRefusal, ok, type Refusal, type Result, refuse, type Success } from "../../../shared/protocol/results.ts";
import { MAX_TRADE_LOTS, type TradeSide, type TradeView } from "../../../shared/protocol/trade.ts";
import { nameOf, t } from "../../content/text.ts";
import { isHidden } from "../../survival/entities.ts";
import { tickAfter } from "../../survival/world.ts";
import { peek } from "../bag/bag.ts";
import { bodyOf, sendHome } from "../behaviour/summon.ts";
import { selectPet } from "../ownership/select.ts";
import type { Outcome } from "../requests/jobs.ts";
import type { Game, Owner } from "../system.ts";
import { lotRefusal, swap } from "./trade-swap.ts";
import { closeTable, type Lot, openTable, review, showTable, type Table, tableOf, viewOf } from "./trade-table.ts";

/** `trade` is null when none is open. */
type TradeAnswer = { trade: TradeView | null };

const INVITATION_SECONDS = 60;

/** A trade opens once each has invited the other. `name` is a player's name, or their key in the state. */
export function inviteToTrade(game: Game, owner: Owner, name: string): Result<TradeAnswer> {
  if (!game.content.config.enableTrading) return refuse("disabled", t(game, "refused.tradingOff"));
  const player =
    game.players.get(name) ?? [...game.players].find((each) => each.name.toLowerCase() === name.toLowerCase());
  const other = game.owners.get(player?.id ?? "");
  if (other === owner) return refuse("invalid_request", t(game, "refused.tradeSelf"));
  const accepting = other !== undefined && hasInvited(game, other, owner);
  if (!other || (isHidden(other.player) && !accepting))
    return refuse("unknown_player", t(game, "refused.notInWorld", { name }));
  if (owner.trade) return refuse("busy", t(game, "refused.ownTrade"));
  if (other.trade) return refuse("busy", t(game, "refused.otherTrade", { player: other.player.name }));

  if (accepting) {
    openTable(game, other, owner);
    return showTrade(game, owner);
  }
  if (!hasInvited(game, owner, other)) {
    owner.tradeInvitation = { playerId: other.player.id, untilTick: tickAfter(game, INVITATION_SECONDS) };
    other.player.outbox.push({ type: "tradeInvitation", from: owner.player.key, name: owner.player.name });
  }
  return ok(t(game, "done.invited", { player: other.player.name }), { trade: null });
}

export function showTrade(game: Game, owner: Owner): Success<TradeAnswer> {
  const table = tableOf(owner);
  if (!table) return ok(t(game, "listing.noTrade"), { trade: null });
  const trade = viewOf(game, table);
  const list = ({ name, lots, confirmed }: TradeSide) => [
    t(game, lots.length === 0 ? "listing.offersNothing" : "listing.offers", { player: name, confirmed }),
    ...lots.map(({ pet, stack }, index) => {
      const item = stack && t(game, "amount", { quantity: stack.quantity, item: nameOf(game, "item", stack.itemId) });
      return `  ${index}: ${pet ? `[${pet.species}] ${pet.tooltip.join(", ")}` : item}`;
    }),
  ];
  return ok(
    [...list(trade.mine), ...list(trade.theirs), t(game, "advice.confirmTrade", { revision: trade.revision })].join(
      "\n",
    ),
    {
      trade,
    },
  );
}

/** Offering a slot again changes how much of it is offered. */
export function offerItem(game: Game, owner: Owner, slot: number, quantity: number | undefined): Outcome<TradeAnswer> {
  return atTable(game, owner, (table) => {
    const stack = peek(game, owner.player.slots, slot, quantity);
    if (isRefusal(stack)) return stack;
    if (stack.petId === undefined) return place(game, table, { slot, stack });
    const pet = owner.pets.get(stack.petId);
    if (pet && pet.generation === stack.generation) return place(game, table, { pet });
    return refuse("not_owned", t(game, "refused.notYourPetItem"));
  });
}

export function offerPet(game: Game, owner: Owner, name: string): Outcome<TradeAnswer> {
  return atTable(game, owner, (table) => {
    const pet = selectPet(game, owner, name);
    return isRefusal(pet) ? pet : place(game, table, { pet });
  });
}

export function withdrawLot(game: Game, owner: Owner, index: number): Outcome<TradeAnswer> {
  return atTable(game, owner, ({ trade, mine }) => {
    if (index >= mine.lots.length) return refuse("invalid_request", t(game, "refused.noLot", { index }));
    mine.lots.splice(index, 1);
    review(game, trade);
    return showTrade(game, owner);
  });
}

export function confirmTrade(game: Game, owner: Owner, revision: number): Outcome<TradeAnswer> {
  return atTable(game, owner, (table) => {
    const { trade, mine, theirs } = table;
    if (revision !== trade.revision) return refuse("trade_changed", t(game, "refused.offersChanged"));
    if (theirs.confirmed) return swap(game, table);
    mine.confirmed = true;
    showTable(game, trade);
    return ok(t(game, "done.confirmed", { player: theirs.owner.player.name }), { trade: viewOf(game, table) });
  });
}

export function cancelTrade(game: Game, owner: Owner): Result {
  if (!owner.trade && !owner.tradeInvitation) return notTrading(game);
  owner.tradeInvitation = undefined;
  if (owner.trade) closeTable(owner.trade, "cancelled");
  return ok(t(game, "done.tradeOff"));
}

function hasInvited(game: Game, { tradeInvitation }: Owner, invited: Owner): boolean {
  return tradeInvitation?.playerId === invited.player.id && game.tick < tradeInvitation.untilTick;
}

function notTrading(game: Game): Refusal {
  return refuse("not_trading", t(game, "refused.notTrading"));
}

/** Runs `act` on the table as it is now, and never while something of the other side's is half done. */
function atTable(game: Game, owner: Owner, act: (table: Table) => Outcome<TradeAnswer>): Outcome<TradeAnswer> {
  const table = tableOf(owner);
  if (!table) return notTrading(game);
  const other = table.theirs.owner;
  if (other.locked) return refuse("busy", t(game, "refused.otherBusy", { player: other.player.name }));
  review(game, table.trade);
  return act(table);
}

function place(game: Game, table: Table, lot: Lot): Result<TradeAnswer> {
  const { trade, mine, theirs } = table;
  const refusal = lotRefusal(game, lot, theirs.owner);
  if (refusal) return refusal;
  const sourceOf = (each: Lot) => ("pet" in each ? each.pet : each.slot);
  const known = mine.lots.findIndex((each) => sourceOf(each) === sourceOf(lot));
  if (known < 0 && mine.lots.length >= MAX_TRADE_LOTS)
    return refuse("no_room", t(game, "refused.sideFull", { count: MAX_TRADE_LOTS }));
  mine.lots[known < 0 ? mine.lots.length : known] = lot;
  // A pet that is out keeps earning XP, and each point would void the confirmations.
  const body = "pet" in lot ? bodyOf(mine.owner, lot.pet) : undefined;
  if (body) sendHome(game, body, "dismissed");
  review(game, trade);
  return showTrade(game, mine.owner);
}
