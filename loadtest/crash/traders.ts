// Bots in pairs, who hatch and trade without a pause. They leave reconnecting and retrying to the SDK.
import { setTimeout as sleep } from "node:timers/promises";
import { type Game, join, type RoomPets, signInAsGuest } from "../../client-sdk/index.ts";
import type { TradeSide } from "../../shared/protocol/trade.ts";
import type { Target } from "../operator.ts";
import type { Books, Confirmation } from "../simulation/books.ts";

export const EGG = "Pet_Egg_Fox";
export const COIN = "Ore_Gold";
/** Past this a bot deletes a pet, so that its inventory never fills. */
const MAX_PETS = 6;

export interface Market {
  target: Target;
  books: Books;
  open: boolean;
  /** What has been confirmed since the last check. */
  confirmed: Confirmation[];
  /** Valuable requests that have no answer yet. */
  inFlight: number;
  totals: { requests: number; gifts: number; hatches: number; trades: number; deletions: number };
}

interface Bot {
  id: string;
  name: string;
  game: Game | RoomPets;
}

export async function joinBot({ url }: Target, wanted: string): Promise<Bot & { game: Game }> {
  const { token, playerId: id, name } = await signInAsGuest(url, wanted);
  return { id, name, game: await join(url, token, { world: "sandbox", autoUpdate: false, interpolationMs: 0 }) };
}

export function stillConnected([a, b]: readonly [Bot, Bot]): readonly [Bot, Bot] {
  if ([a, b].some(({ game }) => game.status === "closed"))
    throw new Error(`${a.name} or ${b.name} gave up reconnecting.`);
  return [a, b];
}

/** `pair` gives the two who play the next round. */
export async function keepTrading(market: Market, pair: () => Promise<readonly [Bot, Bot]>): Promise<void> {
  while (market.open) {
    const [a, b] = await pair();
    await Promise.all([hatch(market, a), hatch(market, b)]);
    await trade(market, a, b);
    // So that the pairs do not fall into step.
    await sleep(Math.random() * 50);
  }
}

async function valuable<T>(market: Market, ask: (requestId: string) => Promise<T>): Promise<[T, string]> {
  const requestId = `r${++market.totals.requests}`;
  market.inFlight++;
  const answer = await ask(requestId);
  market.inFlight--;
  return [answer, requestId];
}

async function give(market: Market, { name }: Bot, item: string, quantity: number): Promise<void> {
  const { url, adminToken } = market.target;
  const [given, requestId] = await valuable(market, (requestId) => {
    market.books.ordered(requestId, { [item]: quantity });
    const body = JSON.stringify({ line: `/give ${name} ${item} ${quantity}`, requestId });
    const headers = { authorization: `Bearer ${adminToken}` };
    return fetch(`${url}/api/admin/command`, { method: "POST", headers, body, signal: AbortSignal.timeout(30_000) })
      .then((response) => response.json())
      .then(
        ({ ok }) => ok === true,
        () => false,
      );
  });
  if (!given) return;
  market.totals.gifts++;
  market.confirmed.push({ requestId });
}

async function hatch(market: Market, bot: Bot): Promise<void> {
  const { game } = bot;
  const slotOf = (item: string) => game.me.inventory.find(({ itemId, petId }) => itemId === item && !petId)?.slot;
  if (slotOf(COIN) === undefined) await give(market, bot, COIN, 20);
  if (slotOf(EGG) === undefined) await give(market, bot, EGG, 1);
  const slot = slotOf(EGG);
  if (slot === undefined) return;
  const [used, requestId] = await valuable(market, (requestId) => game.use({ slot, requestId }));
  if (used.ok && used.data.action === "hatched") {
    market.totals.hatches++;
    market.confirmed.push({ requestId, petId: used.data.pet.id, owner: bot.id });
  }

  const [petId] = game.me.pets.keys();
  if (petId === undefined || game.me.pets.size <= MAX_PETS) return;
  const [deleted, deletion] = await valuable(market, (requestId) => game.deletePet({ petId, requestId }));
  if (!deleted.ok) return;
  market.totals.deletions++;
  market.confirmed.push({ requestId: deletion, petId });
}

/** Any step may be refused, as a kill ends the trade that is open. The next round starts afresh. */
async function trade(market: Market, a: Bot, b: Bot): Promise<void> {
  await Promise.all([a.game.tradeCancel(), a.game.tradeInvite({ player: b.name })]);
  await b.game.tradeInvite({ player: a.name });
  await Promise.all(
    [a, b].flatMap(({ game }) => {
      const pet = [...game.me.pets.keys()].at(-1);
      const coins = game.me.inventory.find(({ itemId }) => itemId === COIN);
      return [
        pet && game.tradeOfferPet({ pet }),
        coins && game.tradeOffer({ slot: coins.slot, quantity: Math.ceil(Math.random() * coins.quantity) }),
      ];
    }),
  );
  const shown = await b.game.trade();
  if (!shown.ok || !shown.data.trade) return;
  const { revision, mine, theirs } = shown.data.trade;
  if (!(await a.game.tradeConfirm({ revision })).ok) return;
  const [done, requestId] = await valuable(market, (requestId) => b.game.tradeConfirm({ revision, requestId }));
  if (!done.ok || done.data.trade) return;
  const handed = ({ lots }: TradeSide, owner: string) =>
    lots.flatMap(({ pet }) => (pet ? { requestId, petId: pet.id, owner } : []));
  market.totals.trades++;
  market.confirmed.push({ requestId }, ...handed(mine, a.id), ...handed(theirs, b.id));
}
