// Wandering traders. A trader's stock is rolled once, is saved with the world, and never refills.
import type { TraderOffer } from "../../shared/protocol/details.ts";
import { isRefusal, ok, type Refusal, type Result, refuse } from "../../shared/protocol/results.ts";
import { every, tickAfter } from "../../shared/rules/clock.ts";
import { pick, wholeBetween } from "../../shared/rules/random.ts";
import { REACH } from "../../shared/rules/slots.ts";
import { type Position, positionOf } from "../../shared/rules/space.ts";
import { ticksIn } from "../../shared/rules/time.ts";
import type { MobType } from "../content/content.ts";
import { nameOf, t } from "../content/text.ts";
import { exchange } from "../pets/bag/bag.ts";
import { cancellation } from "../pets/scripts/verdict.ts";
import { canStrike } from "./attack.ts";
import { attempt } from "./attempts.ts";
import { isPresent, type Mob, type Player } from "./entities.ts";
import type { SavedTrader } from "./saved.ts";
import { removeMob, spawnMob, spotNear } from "./spawns.ts";
import type { World } from "./world.ts";

type Offers = Result<{ offers: TraderOffer[] }>;

const DEFAULT_STAY_SECONDS = 1200;
/** How long a customer can keep a trader past its time. */
const OVERTIME_SECONDS = 300;

export function spawnTrader(world: World, kind: MobType, at: Position): Mob {
  const trader = spawnMob(world, kind, at);
  const leavesAtTick = tickAfter(world, world.settings.trader?.staySeconds ?? DEFAULT_STAY_SECONDS);
  setTrade(world, trader, { leavesAtTick, offers: null });
  return trader;
}

/** One whose mob type has left the content stays in the database until it is back. */
export function loadTrader(world: World, { key, type, leavesAtTick, offers, ...at }: SavedTrader): void {
  const kind = world.content.mobs.get(type);
  if (kind) spawnMob(world, kind, at, key).trade = { leavesAtTick, offers };
}

export function tradersComeAndGo(world: World): void {
  if (every(world, 1)) {
    for (const mob of world.mobs) {
      if (!mob.trade || world.tick < mob.trade.leavesAtTick) continue;
      if (world.tick < mob.trade.leavesAtTick + ticksIn(OVERTIME_SECONDS) && customersOf(world, mob).length > 0)
        continue;
      removeMob(world, mob);
      world.unsaved.traders.set(mob.key, null);
    }
  }
  const visits = world.settings.trader;
  if (!visits || !every(world, visits.everySeconds)) return;
  const host = pick(world.random, [...world.players].filter(isPresent));
  const kind = world.content.mobs.get(visits.mob);
  if (host && kind) spawnTrader(world, kind, spotNear(world, host) ?? host);
}

/** Those who have looked at its offers, and are still in reach. It stands still for them. */
export function customersOf(world: World, trader: Mob): Player[] {
  return world.players.within(trader, REACH).filter((player) => player.browsing === trader.key && isPresent(player));
}

export function showOffers(world: World, player: Player, key: string): Offers {
  const stall = stallInReach(world, player, key);
  if (isRefusal(stall)) return stall;
  return attempt(world, "interacting", player, stall.trader).cancelled.event
    ? cancellation(player.owner)
    : show(player, key, stall.offers);
}

export function buy(world: World, player: Player, key: string, itemId: string): Offers {
  const stall = stallInReach(world, player, key);
  if (isRefusal(stall)) return stall;
  const { trader, leavesAtTick } = stall;
  const offer = stall.offers.find((each) => each.itemId.toLowerCase() === itemId.toLowerCase());
  if (!offer || offer.remaining === 0)
    return refuse("sold_out", t(player.owner, "refused.soldOut", { item: nameOf(player.owner, "item", itemId) }));
  const paid = exchange(player.owner, { [offer.currency]: offer.price }, [{ itemId: offer.itemId, quantity: 1 }]);
  if (!paid.ok) return paid;
  const offers = stall.offers.map((each) => (each === offer ? { ...each, remaining: each.remaining - 1 } : each));
  setTrade(world, trader, { leavesAtTick, offers });
  for (const other of customersOf(world, trader)) {
    if (other !== player) other.owner.outbox.push({ type: "offers", trader: key, offers });
  }
  return show(player, key, offers);
}

function stallInReach(
  world: World,
  player: Player,
  key: string,
): { trader: Mob; leavesAtTick: number; offers: TraderOffer[] } | Refusal {
  const trader = world.mobs.get(key);
  if (!trader?.trade) return refuse("unknown_mob", t(player.owner, "refused.noTrader", { name: key }));
  if (!world.content.config.modules.companion) return refuse("disabled", t(player.owner, "refused.fragmentsOff"));
  if (!canStrike(world, player, trader, REACH)) return refuse("out_of_reach", t(player.owner, "refused.traderFar"));
  const trade = { ...trader.trade, offers: trader.trade.offers ?? rollOffers(world) };
  if (!trader.trade.offers) setTrade(world, trader, trade);
  return { trader, ...trade };
}

function rollOffers({ content, random }: World): TraderOffer[] {
  const { minStock, maxStock, price, currency } = content.trader;
  const wares = [...content.species.values()].flatMap(({ fragment }) => (fragment && !fragment.mob ? [fragment] : []));
  const stock = Array.from({ length: wholeBetween(random, minStock, maxStock) }, () => pick(random, wares));
  return wares
    .map((ware) => ({ itemId: ware.itemId, remaining: stock.filter((each) => each === ware).length, price, currency }))
    .filter((offer) => offer.remaining > 0);
}

function setTrade(world: World, trader: Mob, trade: NonNullable<Mob["trade"]>): void {
  trader.trade = trade;
  world.unsaved.traders.set(trader.key, { key: trader.key, type: trader.kind.id, ...positionOf(trader), ...trade });
}

function show(player: Player, traderKey: string, offers: TraderOffer[]): Offers {
  player.browsing = traderKey;
  const lines = offers.map(({ itemId, remaining, price, currency }) =>
    t(player.owner, "listing.offer", {
      item: itemId,
      remaining,
      price: t(player.owner, "amount", { quantity: price, item: nameOf(player.owner, "item", currency) }),
    }),
  );
  return ok(lines.join("\n") || t(player.owner, "listing.noOffers"), { offers });
}
