import { playerCommands } from "../requests/player-command.ts";
import {
  cancelTrade,
  confirmTrade,
  inviteToTrade,
  offerItem,
  offerPet,
  showTrade,
  withdrawLot,
} from "../trade/trade.ts";

export const TRADE_COMMANDS = playerCommands("game", {
  trade: {
    lines: ["/trade"],
    query: true,
    run: (system, owner) => showTrade(system, owner),
  },
  tradeInvite: {
    lines: ["/trade invite <player>", "/trade accept <player>"],
    physical: true,
    run: (system, owner, { player }) => inviteToTrade(system, owner, player),
  },
  tradeOffer: {
    lines: ["/trade offer <slot> [quantity]"],
    run: (system, owner, { slot, quantity }) => offerItem(system, owner, slot, quantity),
  },
  tradeOfferPet: {
    lines: ["/trade pet <pet>"],
    run: (system, owner, { pet }) => offerPet(system, owner, pet),
  },
  tradeWithdraw: {
    lines: ["/trade withdraw <index>"],
    run: (system, owner, { index, revision }) => withdrawLot(system, owner, index, revision),
  },
  tradeConfirm: {
    lines: ["/trade confirm <revision>"],
    run: (system, owner, { revision }) => confirmTrade(system, owner, revision),
  },
  tradeCancel: {
    lines: ["/trade cancel"],
    run: (_system, owner) => cancelTrade(owner),
  },
});
