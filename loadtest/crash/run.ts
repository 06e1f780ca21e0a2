// Kills a real server again and again while bots play, and audits what each kill leaves on disk.
import { setTimeout as sleep } from "node:timers/promises";
import { readRecording, recordingsIn } from "../../server/replay/folder.ts";
import { decodeFrames } from "../../server/replay/frames.ts";
import { replay } from "../../server/replay/replay.ts";
import { runCommand } from "../operator.ts";
import { Violation } from "../simulation/books.ts";
import { Diarist, QUIET_WORLD } from "./diarist.ts";
import {
  closeMarket,
  inspect,
  LONGEST_LIFE_MS,
  MARKET_FILES,
  newMarket,
  PAIRS,
  reportMarket,
  until,
} from "./market.ts";
import { CHEST, joinBot, keepTrading, stillConnected } from "./traders.ts";
import { Victim } from "./victim.ts";

const COPIES = 2;
const MAX_LOST_MS = 2000;
const MAX_RESTART_MS = 5000;

/** Resolves to the bounds that were missed. It throws at once for anything duplicated or lost. */
export async function runCrashTest(kills: number, timed: boolean): Promise<string[]> {
  const server = new Victim({
    ...MARKET_FILES,
    "worlds/sandbox.json": { maxCopies: COPIES },
    [`worlds/${QUIET_WORLD}.json`]: { hunger: false },
  });
  await server.start();
  const market = newMarket(server);
  const diarist = await Diarist.create(server);
  await diarist.enter();
  for (let copy = 1; copy <= COPIES; copy++) {
    await runCommand(server, `/block set sandbox~${copy} Chest ${CHEST.x} ${CHEST.y} ${CHEST.z}`);
  }
  const copyOf = (pair: number) => 1 + (pair % COPIES);
  const pairs = await Promise.all(
    Array.from({ length: PAIRS }, (_, index) =>
      Promise.all([joinBot(server, `Seller${index}`, copyOf(index)), joinBot(server, `Buyer${index}`, copyOf(index))]),
    ),
  );
  const games = pairs.flat().map(({ game }) => game);
  const trading = Promise.all(pairs.map((pair) => keepTrading(market, async () => stillConnected(pair))));
  const everyoneBack = () =>
    Promise.race([trading, until(() => diarist.hasWritten && games.every(({ status }) => status === "connected"))]);

  const [losses, restarts]: [number[], number[]] = [[], []];
  let interrupted = 0;
  for (let kill = 1; kill <= kills; kill++) {
    await everyoneBack();
    await sleep(kill === 1 ? LONGEST_LIFE_MS : Math.random() * LONGEST_LIFE_MS);
    interrupted += market.inFlight;
    const killedAt = performance.now();
    await server.end("SIGKILL");
    await diarist.leave();
    const lostMs = diarist.lostMs(inspect(server, market, diarist.petId), killedAt);

    const startedAt = performance.now();
    await server.start();
    await diarist.enter();
    const restartMs = performance.now() - startedAt;
    losses.push(lostMs);
    restarts.push(restartMs);
    console.error(
      `Kill ${kill} of ${kills}: ${seconds(lostMs)} of progress lost; a player was back after ${seconds(restartMs)}`,
    );
  }

  await everyoneBack();
  await Promise.race([trading, until(() => market.chestMoves > 0, "Nothing had gone through a chest")]);
  await closeMarket(market, trading);
  if (!pairs.every((pair, index) => pair.every(({ game }) => game.copy === copyOf(index)))) {
    throw new Violation("A bot did not come back to its own copy of the world.");
  }
  await Promise.all([diarist.leave(), ...games.map((game) => game.leave())]);
  await server.end("SIGTERM");
  if (diarist.lostMs(inspect(server, market, diarist.petId), performance.now()) > 0) {
    throw new Violation("A clean stop lost progress.");
  }
  const replays = checkRecordings(server.recordings);

  reportMarket(market, kills, interrupted);
  console.log(`Stacks and pets that went through the chests of ${COPIES} copies of a world: ${market.chestMoves}.`);
  console.log(`Ordinary progress lost: ${spread(losses)}.`);
  console.log(`From starting the process to a player in a world: ${spread(restarts)}.`);
  console.log(`Recordings that replay as recorded: ${replays}.`);
  if (!timed) return [];
  return [
    ...missed(losses, MAX_LOST_MS, "kills lost more progress"),
    ...missed(restarts, MAX_RESTART_MS, "restarts took longer"),
  ];
}

/** A kill just after a world opens leaves a file that is empty, or has only the blocks that precede its snapshot. */
function checkRecordings(folder: string): number {
  const recordings = recordingsIn(folder).flatMap((file) => {
    const bytes = readRecording(file);
    return [...decodeFrames(bytes)].every(({ type }) => type === "built") ? [] : { file, bytes };
  });
  if (recordings.length === 0) throw new Violation("Nothing was recorded.");
  for (const { file, bytes } of recordings) {
    if (replay(bytes).diverged) throw new Violation(`The replay of ${file} differs from its recording.`);
  }
  return recordings.length;
}

function missed(times: number[], boundMs: number, what: string): string[] {
  const over = times.filter((ms) => ms > boundMs).length;
  return over === 0 ? [] : [`${over} of ${times.length} ${what} than ${seconds(boundMs)}.`];
}

function spread(times: number[]): string {
  const sorted = times.toSorted((a, b) => a - b);
  return `median ${seconds(sorted[sorted.length >> 1] ?? 0)}, worst ${seconds(sorted.at(-1) ?? 0)}`;
}

function seconds(ms: number): string {
  return `${(ms / 1000).toFixed(2)} s`;
}
