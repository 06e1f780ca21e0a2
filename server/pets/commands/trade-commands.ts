import type { Owner } from "../owner.ts";
import { costOfDescribing } from "../ownership/listing.ts";
import { playerCommands } from "../requests/player-command.ts";
import {
  cancelTrade,
  confirmTrade,
  inspectTrade,
  inviteToTrade,
  offerItem,
  offerPet,
  withdrawLot,
} from "../trade/trade.ts";
import { petsOnOffer } from "../trade/trade-table.ts";

/** A request at the table describes its pets about four times: to review it, to show both sides, and to answer. */
function costOfTable({ trade }: Owner): number {
  return costOfDescribing(4 * petsOnOffer(trade));
}

export const TRADE_COMMANDS = playerCommands("game", {
  trade: {
    lines: ["/trade"],
    query: true,
    extraCost: costOfTable,
    run: (system, owner) => inspectTrade(system, owner),
  },
  tradeInvite: {
    lines: ["/trade invite <player>", "/trade accept <player>"],
    physical: true,
    run: (system, owner, { player }) => inviteToTrade(system, owner, player),
  },
  tradeOffer: {
    lines: ["/trade offer <slot> [quantity]"],
    extraCost: costOfTable,
    run: (system, owner, { slot, quantity }) => offerItem(system, owner, slot, quantity),
  },
  tradeOfferPet: {
    lines: ["/trade pet <pet>"],
    extraCost: costOfTable,
    run: (system, owner, { pet }) => offerPet(system, owner, pet),
  },
  tradeWithdraw: {
    lines: ["/trade withdraw <index>"],
    extraCost: costOfTable,
    run: (system, owner, { index, revision }) => withdrawLot(system, owner, index, revision),
  },
  tradeConfirm: {
    lines: ["/trade confirm <revision>"],
    extraCost: costOfTable,
    run: (system, owner, { revision }) => confirmTrade(system, owner, revision),
  },
  tradeCancel: {
    lines: ["/trade cancel"],
    run: (_system, owner) => cancelTrade(owner),
  },
});
