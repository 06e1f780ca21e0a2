// Kills the example dungeon again and again while bots raise and trade pets in its rooms, and audits what each kill leaves.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@colyseus/sdk";
import { petsOf } from "../../client-sdk/index.ts";
import {
  closeMarket,
  inspect,
  LONGEST_LIFE_MS,
  MARKET_FILES,
  newMarket,
  PAIRS,
  PATIENCE_MS,
  reportMarket,
  until,
} from "./market.ts";
import { keepTrading } from "./traders.ts";
import { DUNGEON, Victim } from "./victim.ts";

const RETRY_MS = 100;

type RoomBot = Awaited<ReturnType<typeof enter>>;

/** It throws for anything duplicated or lost. */
export async function runDungeonCrashTest(kills: number): Promise<void> {
  const server = new Victim(MARKET_FILES, DUNGEON);
  await server.start();
  const market = newMarket(server);
  const parties = Array.from({ length: PAIRS }, (_, index) => new Party(server, [`Seller${index}`, `Buyer${index}`]));
  const trading = Promise.all(parties.map((party) => keepTrading(market, () => party.gather())));
  /** Each life of the server must get somewhere before it ends. */
  const underWay = () => {
    const { trades } = market.totals;
    return Promise.race([trading, until(() => market.totals.trades > trades && parties.every(({ isIn }) => isIn))]);
  };

  let interrupted = 0;
  for (let kill = 1; kill <= kills; kill++) {
    await underWay();
    await sleep(Math.random() * LONGEST_LIFE_MS);
    interrupted += market.inFlight;
    await server.end("SIGKILL");
    await until(() => parties.every(({ isIn }) => !isIn));
    inspect(server, market);
    await server.start();
    console.error(`Kill ${kill} of ${kills}: the audit is clean.`);
  }

  await underWay();
  await closeMarket(market, trading);
  await server.end("SIGTERM");
  inspect(server, market);
  reportMarket(market, kills, interrupted);
}

/** Two bots with a room of their own. A kill ends the room, so they make another. */
class Party {
  readonly #server: Victim;
  readonly #accounts: { name: string; secret: string }[];
  #bots: RoomBot[] = [];

  constructor(server: Victim, names: [string, string]) {
    this.#server = server;
    this.#accounts = names.map((name) => ({ name, secret: randomUUID() }));
  }

  get isIn(): boolean {
    return this.#bots.length > 0 && this.#bots.every((bot) => bot.game.status === "here");
  }

  async gather() {
    const deadline = performance.now() + PATIENCE_MS;
    for (;;) {
      const [a, b] = this.#bots;
      if (a && b && this.isIn) return [a, b] as const;
      await this.#enter().catch((error) => (performance.now() < deadline ? sleep(RETRY_MS) : Promise.reject(error)));
    }
  }

  async #enter(): Promise<void> {
    const bots: RoomBot[] = [];
    this.#bots = [];
    for (const account of this.#accounts) bots.push(await enter(this.#server.url, account, bots[0]?.roomId));
    this.#bots = bots;
  }
}

async function enter(url: string, { name, secret }: { name: string; secret: string }, roomId: string | undefined) {
  const client = new Client(url);
  client.auth.token = secret;
  const room = await (roomId ? client.joinById(roomId, { name }) : client.create("dungeon", { name }));
  room.reconnection.enabled = false;
  const game = petsOf(room, { retrySeconds: 0 });
  await game.ready();
  return { id: game.me.playerId, name, game, roomId: room.roomId };
}
