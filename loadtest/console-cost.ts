// What an open console costs: `node dist/loadtest/console-cost.js [--owners 500] [--pairs 12] [--seconds 5]`.
// One server plays the reference workload throughout, with the console's polling on and off by turns.
import { setTimeout as sleep } from "node:timers/promises";
import { Command } from "commander";
import { defaultProcesses, Swarm } from "./bots/swarm.ts";
import { wholeNumber } from "./flags.ts";
import { readStatus, runCommand, type Target } from "./operator.ts";
import { OwnServer } from "./own-server.ts";
import { percentile, round } from "./statistics.ts";
import { WORLD_ID } from "./workload.ts";

const JOIN_SECONDS = 600;

const { owners, pairs, seconds } = new Command("console-cost")
  .option("--owners <count>", "how many bots play", wholeNumber(1, 10_000), 500)
  .option("--pairs <count>", "how many times to measure with and without", wholeNumber(1, 100), 12)
  .option("--seconds <count>", "how long each measurement is", wholeNumber(1, 60), 5)
  .parse()
  .opts<{ owners: number; pairs: number; seconds: number }>();

async function totals(target: Target) {
  const { worlds, cpuMs } = await readStatus(target);
  const world = worlds.find(({ id }) => id === WORLD_ID);
  if (!world) throw new Error("The world has closed.");
  return { ticks: world.ticks, tickMs: Object.values(world.phaseMs ?? {}).reduce((sum, ms) => sum + ms), cpuMs };
}

/** Per tick. The process's CPU time also has what the console costs between ticks, such as encoding its answers. */
async function measure(target: Target, polling: boolean): Promise<{ tickMs: number; cpuMs: number }> {
  const before = await totals(target);
  for (let second = 0; second < seconds; second++) {
    const polls = polling ? [readStatus(target), runCommand(target, `/petadmin map ${WORLD_ID}`)] : [];
    await Promise.all([...polls, sleep(1000)]);
  }
  const after = await totals(target);
  const ticks = after.ticks - before.ticks;
  return { tickMs: (after.tickMs - before.tickMs) / ticks, cpuMs: (after.cpuMs - before.cpuMs) / ticks };
}

async function allJoined(swarm: Swarm): Promise<void> {
  for (let second = 0; second < JOIN_SECONDS; second++) {
    const { joined, failedToJoin } = await swarm.tally();
    if (joined === owners) return;
    if (failedToJoin > 0) break;
    await sleep(1000);
  }
  throw new Error("Not every owner could join.");
}

const server = new OwnServer({ owners });
let swarm: Swarm | undefined;
try {
  const target = await server.ready();
  swarm = new Swarm({ ...target, world: WORLD_ID, owners, scenario: "spread", ramp: 0 }, defaultProcesses(owners));
  swarm.play();
  await allJoined(swarm);
  for (const warmUp of [true, false]) await measure(target, warmUp);
  const ratios = { tick: [] as number[], cpu: [] as number[] };
  for (let pair = 0; pair < pairs; pair++) {
    // Each comes first by turns, so that a drift in the load favours neither.
    const openFirst = pair % 2 === 0;
    const [first, second] = [await measure(target, openFirst), await measure(target, !openFirst)];
    const [open, closed] = openFirst ? [first, second] : [second, first];
    ratios.tick.push(open.tickMs / closed.tickMs);
    ratios.cpu.push(open.cpuMs / closed.cpuMs);
  }
  const quantile = (each: number[], share: number) =>
    round(
      percentile(
        each.map((ratio) => ratio * 100),
        share,
      ) / 100,
      3,
    );
  const tickRatioQuartiles = [0.25, 0.75].map((share) => quantile(ratios.tick, share));
  const [tickRatio, cpuRatio] = [quantile(ratios.tick, 0.5), quantile(ratios.cpu, 0.5)];
  console.log(JSON.stringify({ owners, pairs, tickRatio, tickRatioQuartiles, cpuRatio }));
} finally {
  await swarm?.stop();
  await server.stop();
}
