import type { Stack } from "../rules/slots.ts";
import type { PetDetails } from "./details.ts";

export const MAX_TRADE_LOTS = 12;

/** One thing on offer. An item-bound pet has both parts, an account-bound one no `stack`, and an item no `pet`. */
export interface TradeLot {
  stack?: Stack;
  /** The server's own record, as the pet will arrive. */
  pet?: PetDetails;
}

export interface TradeSide {
  name: string;
  lots: TradeLot[];
  confirmed: boolean;
}

export interface TradeView {
  /** New with every change to what is on offer, and with every trade. A confirmation names the one that it is for. */
  revision: number;
  mine: TradeSide;
  theirs: TradeSide;
}

export type TradeEnding = "completed" | "cancelled" | "left";
