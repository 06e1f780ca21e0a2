import {
  cancelTrade,
  confirmTrade,
  inviteToTrade,
  offerItem,
  offerPet,
  showTrade,
  withdrawLot,
} from "../pets/trade.ts";
import { playerCommands } from "./player-command.ts";

export const TRADE_COMMANDS = playerCommands("game", {
  trade: {
    help: "Look at both offers, with each pet's real stats",
    lines: ["/trade"],
    query: true,
    run: (game, owner) => showTrade(game, owner),
  },
  tradeInvite: {
    help: "Invite a player in this world to trade, or accept their invitation",
    lines: ["/trade invite <player>", "/trade accept <player>"],
    physical: true,
    run: (game, owner, { player }) => inviteToTrade(game, owner, player),
  },
  tradeOffer: {
    help: "Offer a stack, or part of it",
    lines: ["/trade offer <slot> [quantity]"],
    run: (game, owner, { slot, quantity }) => offerItem(game, owner, slot, quantity),
  },
  tradeOfferPet: {
    help: "Offer a pet, with its item if it has one",
    lines: ["/trade pet <pet>"],
    run: (game, owner, { pet }) => offerPet(game, owner, pet),
  },
  tradeWithdraw: {
    help: "Take back one of your lots, counted from 0",
    lines: ["/trade withdraw <index>"],
    run: (game, owner, { index }) => withdrawLot(game, owner, index),
  },
  tradeConfirm: {
    help: "Accept the offers as they stand at that revision",
    lines: ["/trade confirm <revision>"],
    run: (game, owner, { revision }) => confirmTrade(game, owner, revision),
  },
  tradeCancel: {
    help: "Call the trade off",
    lines: ["/trade cancel"],
    run: (_game, owner) => cancelTrade(owner),
  },
});
