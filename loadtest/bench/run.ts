// One world, played on with our serializer, then with ours at the full rate for what is far, and then with the stock one.

import { EventEmitter } from "node:events";
import { type Client, ClientState } from "@colyseus/core";
import { REFRESH_SECONDS } from "../../server/pets/growth/buffs.ts";
import { type Encoding, SERIALIZERS } from "../../server/replication/encodings.ts";
import type { ReplicationRules } from "../../server/replication/replicator.ts";
import { CROWD_RULES } from "../../shared/protocol/connection.ts";
import { WorldState } from "../../shared/protocol/state.ts";
import { tickAfter } from "../../shared/rules/clock.ts";
import { seededRandom } from "../../shared/rules/random.ts";
import { TICK_SECONDS } from "../../shared/rules/time.ts";
import { thinningLabel } from "../report/summary.ts";
import { SCENARIOS } from "../scenarios.ts";
import { percentile, round } from "../statistics.ts";
import { PARTY } from "../workload.ts";
import { openStage, type Stage } from "./stage.ts";
import { StandIn } from "./stand-in.ts";

export interface BenchOptions {
  owners: number;
  ticks: number;
  warmup: number;
  seed: number;
  stock: boolean;
  /** Plays the party workload in place of the reference. */
  party?: boolean;
  /** Plays the load test's scenario `town` in place of the reference. */
  town?: boolean;
  /** An index of `THINNING_STEPS`. */
  thinning: number;
}

export type BenchReport = Awaited<ReturnType<typeof runBench>>;

/** After the same warm-up as ours, the stock encoding is timed for this many ticks, or fewer once it has had its time. */
const STOCK = { ticks: 40, fewestTicks: 3, measuringMs: 15_000 };
/** Our encoder, with every far change sent at once, as the stock encoding sends it. */
const UNSLOWED: ReplicationRules = {
  steps: [{ farEveryTicks: 1, patchEveryTicks: 1 }],
  crowds: { ...CROWD_RULES, farEveryTicks: 1 },
};

export async function runBench({ owners, ticks, warmup, seed, stock, thinning, party = false, town }: BenchOptions) {
  const scenario = SCENARIOS[town ? "town" : "spread"];
  const stage = await openStage(owners, seed, party ? { "config.json": PARTY.config } : {}, scenario.world);
  const { saver } = stage.host;
  const game = stage.world;
  const casting = { owners, scenario, party, random: seededRandom(seed + 1) };
  const entering = Array.from({ length: owners }, (_, number) => StandIn.enter(stage, number, casting));
  const cast = await stage.during(Promise.all(entering));
  // They all joined at once, so their bonds would all grow in one tick, which a median leaves out.
  if (party) {
    for (const [number, { owner }] of cast.entries()) {
      owner.nextRefreshTick = tickAfter(game.pets, (REFRESH_SECONDS * (number + 1)) / owners);
    }
  }

  const ours = await audienceOf(stage, cast, "direct", thinning);
  await ours.play(warmup);
  const before = { ...game.pets.totals, saves: saver.saves, bond: bondOf(cast) };
  let casts = 0;
  game.pets.events.on("cast", () => casts++);
  const { tickMs, replicationMs, bytes } = await ours.play(ticks);
  const perOwner = (count: number, digits = 2) => round(count / owners, digits);
  const perMinute = (count: number) => perOwner((count * 60) / (ticks * TICK_SECONDS), 1);
  const achieved = {
    bytesPerOwnerPerSecond: perOwner(bytes / (ticks * TICK_SECONDS), 0),
    ownersInView: perOwner(ours.othersInView(), 1),
    mobsPerOwner: perOwner(game.mobs.size),
    petsPerOwner: perOwner(game.pets.bodies.size),
    pickupsPerOwnerPerMinute: perMinute(game.pets.totals.pickups - before.pickups),
    killsPerOwnerPerMinute: perMinute(game.pets.totals.kills - before.kills),
    castsPerOwnerPerMinute: perMinute(casts),
    bondPerOwnerPerMinute: perMinute(bondOf(cast) - before.bond),
    microsecondsPerPet: round((percentile(tickMs, 0.5) * 1000) / game.pets.bodies.size, 2),
    saves: saver.saves - before.saves,
  };

  let stockTimes: number[] = [];
  let unslowed: Awaited<ReturnType<typeof ours.play>> | undefined;
  if (stock) {
    const eager = await audienceOf(stage, cast, "direct", 0, UNSLOWED);
    await eager.play(warmup);
    unslowed = await eager.play(ticks);
    const theirs = await audienceOf(stage, cast, "stock", thinning);
    await theirs.play(warmup);
    stockTimes = (await theirs.play(Math.min(ticks, STOCK.ticks), STOCK.measuringMs, STOCK.fewestTicks)).tickMs;
  }
  await stage.close();
  return {
    owners,
    thinningStep: thinning,
    tickMs: percentile(tickMs, 0.5),
    stockTickMs: stock ? percentile(stockTimes, 0.5) : null,
    unslowedTickMs: unslowed ? percentile(unslowed.tickMs, 0.5) : null,
    unslowedBytesPerOwnerPerSecond: unslowed ? perOwner(unslowed.bytes / (ticks * TICK_SECONDS), 0) : null,
    tickP99Ms: percentile(tickMs, 0.99),
    replicationMs: percentile(replicationMs, 0.5),
    ticks,
    stockTicks: stockTimes.length,
    ...achieved,
  };
}

function bondOf(cast: StandIn[]): number {
  return cast.flatMap(({ owner }) => [...owner.pets.values()]).reduce((sum, { bond }) => sum + bond, 0);
}

/** Both workloads, one after the other, and what a pet of a party costs as a multiple of one of the reference's. */
export async function compareWithParty(options: BenchOptions) {
  const reference = await runBench({ ...options, stock: false, party: false });
  const party = await runBench({ ...options, stock: false, party: true });
  return { reference, party, costPerPetRatio: round(party.microsecondsPerPet / reference.microsecondsPerPet, 2) };
}

export function comparisonOf({
  reference,
  party,
  costPerPetRatio,
}: Awaited<ReturnType<typeof compareWithParty>>): string {
  const verdict = `A pet of a party costs ${costPerPetRatio} times one of the reference's.`;
  return [`Reference. ${summaryOf(reference)}`, `Party. ${summaryOf(party)}`, verdict].join("\n");
}

/** Gives every owner a connection that counts what it is sent. */
async function audienceOf(
  stage: Stage,
  cast: StandIn[],
  encoding: Encoding,
  thinningStep: number,
  rules: ReplicationRules = {},
) {
  let bytes = 0;
  const raw = (frame: Uint8Array) => {
    bytes += frame.length;
  };
  const owners = new Map(
    cast.map(({ owner }) => [
      { state: ClientState.JOINED, readyState: 1, ref: new EventEmitter(), raw } as unknown as Client,
      owner,
    ]),
  );
  const serializer = new SERIALIZERS[encoding]({
    ...rules,
    game: stage.world,
    ownerOf: (client) => owners.get(client),
  });
  serializer.thinningStep = thinningStep;
  serializer.reset(new WorldState());
  let clients: Client[] = [];
  let replicatedIn = 0;
  const publish = () => {
    const start = performance.now();
    serializer.applyPatches(clients, undefined, { sNow: stage.now() });
    replicatedIn = performance.now() - start;
  };
  await stage.step(publish);
  clients = [...owners.keys()];
  const viewers = clients.flatMap((client) => serializer.connect(client)?.viewer ?? []);

  return {
    othersInView: () =>
      viewers.flatMap(({ seen }) => seen.filter(({ map }) => map.name === "players")).length - cast.length,
    async play(ticks: number, budgetMs = Number.POSITIVE_INFINITY, fewestTicks = ticks) {
      const tickMs: number[] = [];
      const replicationMs: number[] = [];
      const deadline = performance.now() + budgetMs;
      bytes = 0;
      while (tickMs.length < ticks && (tickMs.length < fewestTicks || performance.now() < deadline)) {
        for (const standIn of cast) standIn.update(stage.now());
        tickMs.push(await stage.step(publish));
        replicationMs.push(replicatedIn);
        if (stage.host.state !== "open") throw new Error("The world stopped on a fault.");
      }
      return { tickMs, replicationMs, bytes };
    },
  };
}

export function summaryOf(report: BenchReport): string {
  const { owners, tickMs, stockTickMs, tickP99Ms, replicationMs, ticks, stockTicks } = report;
  const stock = stockTickMs && `${stockTickMs} ms, ${round(stockTickMs / tickMs, 1)} times ours (${stockTicks} ticks)`;
  const unslowedKb = round((report.unslowedBytesPerOwnerPerSecond ?? 0) / 1000, 1);
  const unslowed = report.unslowedTickMs && `${report.unslowedTickMs} ms and ${unslowedKb} KB/s with our encoder`;
  return [
    `Owners: ${owners}, ${ticks} ticks${thinningLabel(report)}`,
    `  Median tick       ${tickMs} ms, of which replication ${replicationMs} ms; p99 ${tickP99Ms} ms`,
    `  For each pet      ${report.microsecondsPerPet} µs of that`,
    `  Far at full rate  ${unslowed ?? "not run"}`,
    `  Stock encoding    ${stock ?? "not run"}`,
    `  Traffic           ${round(report.bytesPerOwnerPerSecond / 1000, 1)} KB/s to an owner`,
    `  For each owner    ${report.ownersInView} others in view, ${report.petsPerOwner} pets and mounts, ${report.mobsPerOwner} mobs`,
    `  In each minute    ${report.pickupsPerOwnerPerMinute} pickups, ${report.castsPerOwnerPerMinute} casts, ${report.bondPerOwnerPerMinute} bond and ${report.killsPerOwnerPerMinute} kills an owner`,
    `  Saves             ${report.saves}`,
  ].join("\n");
}
