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
    run: (game, owner) => showTrade(game, owner),
  },
  tradeInvite: {
    lines: ["/trade invite <player>", "/trade accept <player>"],
    physical: true,
    run: (game, owner, { player }) => inviteToTrade(game, owner, player),
  },
  tradeOffer: {
    lines: ["/trade offer <slot> [quantity]"],
    run: (game, owner, { slot, quantity }) => offerItem(game, owner, slot, quantity),
  },
  tradeOfferPet: {
    lines: ["/trade pet <pet>"],
    run: (game, owner, { pet }) => offerPet(game, owner, pet),
  },
  tradeWithdraw: {
    lines: ["/trade withdraw <index>"],
    run: (game, owner, { index }) => withdrawLot(game, owner, index),
  },
  tradeConfirm: {
    lines: ["/trade confirm <revision>"],
    run: (game, owner, { revision }) => confirmTrade(game, owner, revision),
  },
  tradeCancel: {
    lines: ["/trade cancel"],
    run: (game, owner) => cancelTrade(game, owner),
  },
});
