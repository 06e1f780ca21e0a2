// The entry point of a process that plays a share of the bots.
import { TICK_MS } from "../shared/rules/time.ts";
import { Bot } from "./bot.ts";
import { allowSkimming } from "./skim.ts";
import { type Assignment, countError, emptyTally, type Order, type Tally } from "./tally.ts";

const JOINS_AT_ONCE = 32;
/** Each step is spread over this many turns, since real players' inputs do not all arrive in one burst. */
const TURNS_PER_STEP = 5;

const bots: Bot[] = [];
const running = emptyTally();
let stopping = false;

allowSkimming();
process.on("message", (order: Order) => {
  if (order.type === "play") play(order.assignment);
  else if (process.connected) process.send?.(tally());
});
process.on("disconnect", async () => {
  stopping = true;
  await Promise.all(bots.map((bot) => bot.leave()));
  process.exit();
});
// Ctrl-C reaches every process of the terminal. The load test answers it, by hanging up.
process.on("SIGINT", () => {});

function play(assignment: Assignment): void {
  const queue = [...assignment.share];
  for (let lane = 0; lane < JOINS_AT_ONCE; lane++) void joinInTurn(assignment, queue);
  let turn = 0;
  setInterval(() => {
    turn = (turn + 1) % TURNS_PER_STEP;
    const now = performance.now();
    for (let index = turn; index < bots.length; index += TURNS_PER_STEP) bots[index]?.update(now);
  }, TICK_MS / TURNS_PER_STEP);
}

async function joinInTurn(assignment: Assignment, queue: number[]): Promise<void> {
  for (let owner = queue.shift(); owner !== undefined && !stopping; owner = queue.shift()) {
    try {
      bots.push(await Bot.enter(assignment, owner, running));
      running.joined++;
    } catch (error) {
      running.failedToJoin++;
      countError(running, error);
    }
  }
}

function tally(): Tally {
  const { user, system } = process.cpuUsage();
  const now = { ...running, cpuMs: (user + system) / 1000 };
  for (const bot of bots) bot.addTo(now);
  return now;
}
