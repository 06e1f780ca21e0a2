// What lies on the table in a trade. Nothing is held in escrow: a lot only points at something that its owner still
// has, so a trade that is cut short, even by a crash, has nothing to give back.

import { type Refusal, refuse } from "../../../shared/protocol/results.ts";
import type { TradeEnding, TradeLot, TradeSide, TradeView } from "../../../shared/protocol/trade.ts";
import type { Stack } from "../../../shared/rules/slots.ts";
import { ENGLISH, type Reader, t } from "../../content/text.ts";
import { bondAfterHandOver } from "../growth/bond.ts";
import type { Owner } from "../owner.ts";
import { describePet } from "../ownership/details.ts";
import { slotOfItem } from "../ownership/holding.ts";
import { afterTransfer } from "../ownership/transfer.ts";
import type { Pet } from "../saving/records.ts";
import type { PetSystem } from "../system.ts";

export type Lot = { pet: Pet } | { slot: number; stack: Stack };

export interface Party {
  readonly owner: Owner;
  lots: Lot[];
  confirmed: boolean;
}

export interface Trade {
  readonly parties: readonly [Party, Party];
  revision: number;
  /** Everything on offer at this revision, as text. */
  terms: string;
  /** When it is next reviewed, if neither side asks anything of it first. */
  reviewsAtTick: number;
}

export interface Trader {
  trade: Trade | undefined;
  tradeInvitation: { playerId: string; untilTick: number } | undefined;
  /** Those who have just been told of an invitation of theirs, and are not told of another until that tick. */
  justInvited: { playerId: string; untilTick: number }[];
}

/** A trade from one party's side. */
export interface Table {
  trade: Trade;
  mine: Party;
  theirs: Party;
}

const REVISIONS_PER_EPOCH = 1_000_000;

export function tableOf(owner: Owner): Table | undefined {
  const { trade } = owner;
  if (!trade) return undefined;
  const [first, second] = trade.parties;
  return first.owner === owner ? { trade, mine: first, theirs: second } : { trade, mine: second, theirs: first };
}

/** For what would make a pet worth less while the other side is looking at it. */
export function onOfferRefusal(owner: Owner, pet: Pet): Refusal | undefined {
  const isOnOffer = tableOf(owner)?.mine.lots.some((lot) => "pet" in lot && lot.pet === pet);
  return isOnOffer ? refuse("busy", t(owner, "refused.onOffer", { pet: pet.name })) : undefined;
}

export function openTable(system: PetSystem, a: Owner, b: Owner): void {
  const party = (owner: Owner): Party => ({ owner, lots: [], confirmed: false });
  const trade: Trade = { parties: [party(a), party(b)], revision: 0, terms: "", reviewsAtTick: 0 };
  for (const owner of [a, b]) Object.assign(owner, { trade, tradeInvitation: undefined, justInvited: [] });
  review(system, trade);
}

export function closeTable(trade: Trade, reason: TradeEnding): void {
  for (const { owner } of trade.parties) {
    owner.trade = undefined;
    owner.outbox.push({ type: "tradeEnded", reason });
  }
}

export function petsOnOffer(trade: Trade | undefined): number {
  return trade?.parties.flatMap(({ lots }) => lots.filter((lot) => "pet" in lot)).length ?? 0;
}

/** A review describes every pet on offer, so a trade that is left open waits one tick for each. */
export function reviewTrades(system: PetSystem): void {
  for (const owner of system.owners.values()) {
    const { trade } = owner;
    if (trade?.parties[0].owner === owner && system.tick >= trade.reviewsAtTick) review(system, trade);
  }
}

/**
 * Takes off the table whatever its owner no longer has. If anything on it then differs from the last revision, by
 * whatever cause, that is a new revision, and both confirmations are void.
 */
export function review(system: PetSystem, trade: Trade): void {
  // A reroll that is not yet durable must not be shown to the other side either.
  if (trade.parties.some(({ owner }) => owner.locked)) return;
  for (const party of trade.parties) party.lots = party.lots.filter((lot) => isStillHeld(party.owner, lot));
  trade.reviewsAtTick = system.tick + petsOnOffer(trade);
  const terms = JSON.stringify(trade.parties.map((party) => sideOf(system, party, ENGLISH).lots));
  if (terms === trade.terms) return;
  trade.terms = terms;
  // Not counted per trade: a confirmation that comes late, or again, must not fit a later trade, in any world.
  trade.revision = system.epoch * REVISIONS_PER_EPOCH + ++system.serial;
  for (const party of trade.parties) party.confirmed = false;
  showTable(system, trade);
}

export function showTable(system: PetSystem, trade: Trade): void {
  for (const { owner } of trade.parties) {
    const table = tableOf(owner);
    if (table) owner.outbox.push({ type: "trade", trade: viewOf(system, table) });
  }
}

export function viewOf(system: PetSystem, { trade, mine, theirs }: Table): TradeView {
  const reader = mine.owner;
  return { revision: trade.revision, mine: sideOf(system, mine, reader), theirs: sideOf(system, theirs, reader) };
}

/** The slot that a lot comes out of and the stack that changes hands; nothing for an account-bound pet. */
export function goodsOf(owner: Owner, lot: Lot): { slot: number; stack: Stack } | undefined {
  if (!("pet" in lot)) return lot;
  const slot = slotOfItem(owner, lot.pet);
  const stack = owner.bag.slots[slot ?? -1];
  return slot !== undefined && stack ? { slot, stack } : undefined;
}

/** An item can be dropped and picked up freely, so only an account-bound pet pays the transfer's price in levels. */
export function asTraded(system: PetSystem, pet: Pet): Pet {
  const bond = bondAfterHandOver(system, pet);
  return { ...pet, bond, bondedTo: null, ...(pet.binding === "account" && afterTransfer(system, pet)) };
}

function sideOf(system: PetSystem, { owner, lots, confirmed }: Party, reader: Reader): TradeSide {
  const show = (lot: Lot): TradeLot => {
    const goods = goodsOf(owner, lot);
    return {
      ...(goods && { stack: goods.stack }),
      ...("pet" in lot && { pet: describePet(system, owner, asTraded(system, lot.pet), reader) }),
    };
  };
  return { name: owner.name, lots: lots.map(show), confirmed };
}

function isStillHeld(owner: Owner, lot: Lot): boolean {
  if ("pet" in lot) return owner.pets.get(lot.pet.id) === lot.pet;
  const held = owner.bag.slots[lot.slot];
  if (!held || held.quantity < lot.stack.quantity) return false;
  return JSON.stringify({ ...held, quantity: lot.stack.quantity }) === JSON.stringify(lot.stack);
}
