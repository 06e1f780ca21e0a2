// Bots in pairs, who hatch, pack, breed and trade without a pause. They leave reconnecting and retrying to the SDK.
import { setTimeout as sleep } from "node:timers/promises";
import { type Game, join, type RoomPets, signInAsGuest } from "../../client-sdk/index.ts";
import type { TradeSide } from "../../shared/protocol/trade.ts";
import type { Target } from "../operator.ts";
import type { Books, Confirmation } from "../simulation/books.ts";

export const EGG = "Pet_Egg_Fox";
export const COIN = "Ore_Gold";
/** In each copy of the world, within reach of its spawn point. */
export const CHEST = { x: 2, y: 0, z: 0 };
/** Past this a bot deletes a pet, so that its inventory never fills. */
const MAX_PETS = 4;

export interface Market {
  target: Target;
  books: Books;
  open: boolean;
  /** What has been confirmed since the last check. */
  confirmed: Confirmation[];
  /** Valuable requests that have no answer yet. */
  inFlight: number;
  requests: number;
  chestMoves: number;
  /** How many of each kind were confirmed. */
  totals: Record<"hatches" | "trades" | "packings" | "unpackings" | "breedings" | "gifts" | "deletions", number>;
}

interface Bot {
  id: string;
  name: string;
  game: Game | RoomPets;
}

export async function joinBot({ url }: Target, wanted: string, copy: number): Promise<Bot & { game: Game }> {
  const { token, playerId: id, name } = await signInAsGuest(url, wanted);
  return { id, name, game: await join(url, token, { world: "sandbox", copy, autoUpdate: false, interpolationMs: 0 }) };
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
    await Promise.all([keepHouse(market, a), keepHouse(market, b)]);
    await trade(market, a, b);
    if ("putInChest" in a.game && "putInChest" in b.game) await useChest(market, a.game, b.game);
    // So that the pairs do not fall into step.
    await sleep(Math.random() * 50);
  }
}

async function valuable<T>(market: Market, ask: (requestId: string) => Promise<T>): Promise<[T, string]> {
  const requestId = `r${++market.requests}`;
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
  if (given) confirm(market, "gifts", { requestId });
}

function slotOf({ game }: Bot, item: string): number | undefined {
  return game.me.inventory.find(({ itemId, petId }) => itemId === item && !petId)?.slot;
}

/** The coins stay in the backpack for some rounds, and so change hands with their pet. */
async function keepHouse(market: Market, bot: Bot): Promise<void> {
  const pets = () => [...bot.game.me.pets.keys()];
  if (slotOf(bot, COIN) === undefined) await give(market, bot, COIN, 20);
  await (Math.random() < 0.5 && pets().length >= 2 ? breed(market, bot, pets().slice(-2)) : hatch(market, bot));
  const [oldest, newest] = [pets()[0], pets().at(-1)];
  if (newest) await pack(market, bot, newest);
  if (!oldest || pets().length <= MAX_PETS) return;
  await unpack(market, bot, oldest);
  const [deleted, requestId] = await valuable(market, (requestId) => bot.game.deletePet({ petId: oldest, requestId }));
  if (deleted.ok) confirm(market, "deletions", { requestId, petId: oldest });
}

function confirm(market: Market, kind: keyof Market["totals"], ...promises: Confirmation[]): void {
  market.totals[kind]++;
  market.confirmed.push(...promises);
}

async function hatch(market: Market, bot: Bot): Promise<void> {
  if (slotOf(bot, EGG) === undefined) await give(market, bot, EGG, 1);
  const slot = slotOf(bot, EGG);
  if (slot === undefined) return;
  const [used, requestId] = await valuable(market, (requestId) => bot.game.use({ slot, requestId }));
  if (!used.ok || used.data.action !== "hatched") return;
  confirm(market, "hatches", { requestId, petId: used.data.pet.id, owner: bot.id });
}

async function breed(market: Market, { game, id: owner }: Bot, [pet = "", mate = ""]: string[]): Promise<void> {
  const [bred, requestId] = await valuable(market, (requestId) => game.breed({ pet, mate, requestId }));
  if (!bred.ok) return;
  confirm(market, "breedings", ...[bred.data.pet.id, pet, mate].map((petId) => ({ requestId, petId, owner })));
}

async function pack(market: Market, bot: Bot, pet: string): Promise<void> {
  const slot = slotOf(bot, COIN);
  if (slot === undefined) return;
  const payload = { pet, slot, quantity: 1 };
  const [packed, requestId] = await valuable(market, (requestId) => bot.game.putInBackpack({ ...payload, requestId }));
  if (packed.ok) confirm(market, "packings", { requestId });
}

async function unpack(market: Market, { game }: Bot, pet: string): Promise<void> {
  const [unpacked, requestId] = await valuable(market, (requestId) => game.takeFromBackpack({ pet, requestId }));
  if (unpacked.ok) confirm(market, "unpackings", { requestId });
}

/** Ordinary progress, which a kill may undo, but only in the bag and the chest together. Pairs share the chest. */
async function useChest(market: Market, giver: Game, taker: Game): Promise<void> {
  const item = giver.me.inventory[Math.floor(Math.random() * giver.me.inventory.length)];
  const put = item && (await giver.putInChest({ ...CHEST, slot: item.slot }));
  const opened = put?.ok ? put : await taker.openChest(CHEST);
  // One stack is left, so that a kill finds something in it.
  const [oldest, next] = opened.ok ? opened.data.slots : [];
  if (oldest && next && (await taker.takeFromChest({ ...CHEST, slot: oldest.slot })).ok) market.chestMoves++;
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
  confirm(market, "trades", { requestId }, ...handed(mine, a.id), ...handed(theirs, b.id));
}
