// The entry point of a process that plays a share of the bots.
import { performance } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { TICK_MS } from "../../shared/rules/time.ts";
import { enterBareRoom } from "../bare/player.ts";
import { postJson } from "../http.ts";
import { SCENARIOS } from "../scenarios.ts";
import { Bot, type Player } from "./bot.ts";
import { type Assignment, countError, emptyTally, OWNERS_PER_PROCESS, type SwarmRequest, type Tally } from "./tally.ts";

/** Each step is spread over this many turns, since real players' inputs do not all arrive in one burst. */
const TURNS_PER_STEP = 5;
const TURN_MS = TICK_MS / TURNS_PER_STEP;
/** After a longer stall the steps are given up, as a real client's are. */
const MAX_CATCH_UP_MS = 5 * TICK_MS;

/**
 * A process that waits on its sockets is woken for each frame, at a cost to both ends that players on other machines
 * would not cause. So it naps, and then reads all that came. The measured latency includes this wait.
 */
const NAP_MS = TURN_MS / 3;
const neverNotified = new Int32Array(new SharedArrayBuffer(4));

/** By position in the share. Undefined while that owner is not in the world. */
const players: (Player | undefined)[] = [];
const running = emptyTally();
let stopping = false;
let nappedMs = 0;

process.on("message", (request: SwarmRequest) => {
  if (request.type === "play") play(request.assignment);
  else if (process.connected) process.send?.(tally());
});
process.on("disconnect", async () => {
  stopping = true;
  await Promise.all(players.map((player) => player?.leave()));
  process.exit();
});
// Ctrl-C reaches every process of the terminal. The load test answers it, by hanging up.
process.on("SIGINT", () => {});

function play(assignment: Assignment): void {
  const { share, scenario, ramp } = assignment;
  const startedAt = performance.now();
  const queue = share.entries();
  const joinInTurn = async () => {
    for (const [place, owner] of queue) {
      if (ramp > 0) await sleep(Math.max(0, startedAt + (1000 * ramp * place) / share.length - performance.now()));
      const token = await enter(assignment, place, owner);
      if (!token) continue;
      running.joined++;
      void comeAndGo(assignment, place, owner, token);
    }
  };
  // A process with more than its share joins more at once, so that few cores do not make for slow joining.
  const lanes = SCENARIOS[scenario].joinsAtOnce * Math.max(1, share.length / OWNERS_PER_PROCESS);
  for (let lane = 0; lane < Math.min(share.length, lanes); lane++) void joinInTurn();
  keepStepping();
}

/** Resolves to the owner's token, or to undefined if they could not join. Without a token they are a new guest. */
async function enter(plan: Assignment, place: number, owner: number, token?: string): Promise<string | undefined> {
  if (stopping) return undefined;
  try {
    token ??= plan.bare ? "none" : await signInAsGuest(plan.url, `Bot${owner}`);
    players[place] = await (plan.bare
      ? enterBareRoom(plan, plan.bare, running)
      : Bot.enter(plan, owner, token, running));
    return token;
  } catch (error) {
    running.failedToJoin++;
    countError(running, error);
    return undefined;
  }
}

async function signInAsGuest(url: string, name: string): Promise<string> {
  const { status, body } = await postJson(`${url}/api/guest`, "", { name });
  const { token, text } = Object(body);
  if (token) return token;
  throw new Error(text ?? `Signing in as a guest got status ${status}.`);
}

/** Half of those who leave come back, and the others are replaced by someone new. */
async function comeAndGo(plan: Assignment, place: number, owner: number, firstToken: string): Promise<void> {
  const { staySeconds } = SCENARIOS[plan.scenario];
  let token: string | undefined = firstToken;
  while (staySeconds && !stopping) {
    await sleep(-Math.log(1 - Math.random()) * staySeconds * 1000);
    const leaving = players[place];
    players[place] = undefined;
    await leaving?.leave();
    // The server frees the seat just after it closes the socket.
    await sleep(2 * TICK_MS);
    token = await enter(plan, place, owner, Math.random() < 0.5 ? token : undefined);
    if (token) running.turnover++;
  }
}

/** Keeps to the clock, so that a late timer does not mean fewer inputs. */
function keepStepping(): void {
  let turn = 0;
  let dueAt = performance.now();
  const napAndStep = () => {
    const before = performance.now();
    if (before < dueAt) Atomics.wait(neverNotified, 0, 0, Math.min(NAP_MS, dueAt - before));
    const now = performance.now();
    nappedMs += now - before;
    for (dueAt = Math.max(dueAt, now - MAX_CATCH_UP_MS); dueAt <= now; dueAt += TURN_MS) {
      turn = (turn + 1) % TURNS_PER_STEP;
      for (let place = turn; place < players.length; place += TURNS_PER_STEP) {
        players[place]?.step(now);
        running.steps++;
        if (now - dueAt > TICK_MS) running.lateSteps++;
      }
    }
    setImmediate(napAndStep);
  };
  napAndStep();
}

function tally(): Tally {
  const { user, system } = process.cpuUsage();
  const now = {
    ...running,
    processes: 1,
    cpuMs: (user + system) / 1000,
    busyMs: performance.eventLoopUtilization().active - nappedMs,
  };
  for (const player of players) player?.addTo(now);
  return now;
}
