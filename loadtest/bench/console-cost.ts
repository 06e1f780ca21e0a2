// What an open console costs. One server plays the reference workload throughout, and is polled in every other window.
import { setTimeout as sleep } from "node:timers/promises";
import { defaultProcesses, Swarm } from "../bots/swarm.ts";
import { readStatus, type Target } from "../operator.ts";
import { OwnServer } from "../own-server.ts";
import { percentile, round } from "../statistics.ts";
import { WORLD_ID } from "../workload.ts";

const JOIN_SECONDS = 600;

export interface ConsoleCostOptions {
  owners: number;
  pairs: number;
  seconds: number;
}

/** With the console open, over with it closed: the median of the pairs, and their quartiles. */
export interface ConsoleCost extends ConsoleCostOptions {
  tickRatio: number;
  tickRatioQuartiles: number[];
  /** Of the whole process, so it also has what happens between ticks, such as encoding the answers. */
  cpuRatio: number;
  cpuRatioQuartiles: number[];
}

type Poll = () => Promise<unknown>;

export async function measureConsoleCost(options: ConsoleCostOptions): Promise<ConsoleCost> {
  const { owners, pairs, seconds } = options;
  const server = new OwnServer({ owners });
  let swarm: Swarm | undefined;
  try {
    const target = await server.ready();
    swarm = new Swarm({ ...target, world: WORLD_ID, owners, scenario: "spread", ramp: 0 }, defaultProcesses(owners));
    swarm.play();
    await allJoined(swarm, owners);
    const poll = await openConsole(target);
    const window = (isOpen: boolean) => perTick(target, seconds, isOpen ? poll : undefined);
    for (const warmUp of [true, false]) await window(warmUp);

    const ratios: Record<"tick" | "cpu", number[]> = { tick: [], cpu: [] };
    for (let pair = 0; pair < pairs; pair++) {
      // Each comes first by turns, so that a drift in the load favours neither.
      const openFirst = pair % 2 === 0;
      const [first, second] = [await window(openFirst), await window(!openFirst)];
      const [open, closed] = openFirst ? [first, second] : [second, first];
      ratios.tick.push(open.tickMs / closed.tickMs);
      ratios.cpu.push(open.cpuMs / closed.cpuMs);
    }
    const [tickRatio = 0, ...tickRatioQuartiles] = medianAndQuartiles(ratios.tick);
    const [cpuRatio = 0, ...cpuRatioQuartiles] = medianAndQuartiles(ratios.cpu);
    return { ...options, tickRatio, tickRatioQuartiles, cpuRatio, cpuRatioQuartiles };
  } finally {
    await swarm?.stop();
    await server.stop();
  }
}

async function allJoined(swarm: Swarm, owners: number): Promise<void> {
  for (let second = 0; second < JOIN_SECONDS; second++) {
    const { joined, failedToJoin } = await swarm.tally();
    if (joined === owners) return;
    if (failedToJoin > 0) break;
    await sleep(1000);
  }
  throw new Error("Not every owner could join.");
}

/** Signs in as the page does, and returns the requests that its overview makes each second. */
async function openConsole({ url, adminToken }: Target): Promise<Poll> {
  const send = async (path: string, cookie: string, body?: object) => {
    const response = await fetch(`${url}/api/admin/${path}`, {
      headers: { cookie, origin: url },
      ...(body && { method: "POST", body: JSON.stringify(body) }),
    });
    const answer = Object(await response.json());
    if (answer.ok === false) throw new Error(`${path} was refused: ${answer.text}`);
    return response.headers;
  };
  const signedIn = await send("session", "", { token: adminToken });
  const [cookie = ""] = signedIn.get("set-cookie")?.split(";") ?? [];
  return () => Promise.all([send("status", cookie), send("operations/worldMap", cookie, { world: WORLD_ID })]);
}

async function perTick(target: Target, seconds: number, poll?: Poll): Promise<{ tickMs: number; cpuMs: number }> {
  const before = await totals(target);
  for (let second = 0; second < seconds; second++) await Promise.all([poll?.(), sleep(1000)]);
  const after = await totals(target);
  const ticks = after.ticks - before.ticks;
  return { tickMs: (after.tickMs - before.tickMs) / ticks, cpuMs: (after.cpuMs - before.cpuMs) / ticks };
}

async function totals(target: Target): Promise<{ ticks: number; tickMs: number; cpuMs: number }> {
  const { worlds, cpuMs } = await readStatus(target);
  const world = worlds.find(({ id }) => id === WORLD_ID);
  if (!world?.phaseMs) throw new Error("The world has closed.");
  return { ticks: world.ticks, tickMs: Object.values(world.phaseMs).reduce((sum, ms) => sum + ms), cpuMs };
}

function medianAndQuartiles(ratios: number[]): number[] {
  const percents = ratios.map((ratio) => ratio * 100);
  return [0.5, 0.25, 0.75].map((share) => round(percentile(percents, share) / 100, 3));
}
