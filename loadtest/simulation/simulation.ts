// One seed: play under faults, then let the faults end, and require that everything comes right by itself.

import { createHash } from "node:crypto";
import { openSqliteStore, voidAllLeases } from "../../server/store/sqlite-store.ts";
import type { BlockingStore } from "../../server/store/store.ts";
import type { World } from "../../server/survival/world.ts";
import { between, seededRandom, wholeBetween } from "../../shared/rules/random.ts";
import { Auditor } from "./auditor.ts";
import { type Prices, Violation } from "./books.ts";
import { Clock } from "./clock.ts";
import { chooseFaults } from "./faults.ts";
import { MYSTERY_EGG } from "./finding-book.ts";
import { startInstances } from "./instances.ts";
import { startOperator } from "./operator.ts";
import { Player } from "./player.ts";
import { Process, type ProcessOptions } from "./process.ts";
import { recordInMemory } from "./replays.ts";
import { ROOM_NAMES } from "./rooms.ts";
import { rowsOf } from "./rows.ts";
import { oneOf, type Scene, strikes } from "./scene.ts";
import {
  BREEDING,
  COUNTED,
  EGGS,
  EVOLUTION_COST,
  FOOD,
  REVIVE_SCROLL,
  SCROLL,
  SKILL_SCROLL,
  STARTER_KIT,
  UNLOCK,
  WORLDS,
} from "./stage.ts";
import { startTakeovers } from "./takeovers.ts";

export interface SimulationOptions {
  seed: number;
  /** Faults go on until the worlds have run this many ticks between them. */
  ticks: number;
  /** Also record the run, and replay it. That changes nothing in the run. */
  replay?: boolean;
  trace?: ((line: string) => void) | undefined;
  /** To plant a fault, and see the auditor find it. `tamper` runs in every tick, before its save. */
  wrapStore?(store: BlockingStore): BlockingStore;
  tamper?(game: World): void;
}

export interface Outcome {
  failure: string | undefined;
  /** Of the whole trace: equal for two runs only if they did the same things at the same times. */
  digest: string;
  tally: Map<string, number>;
}

/** Once faults end: time for a lease to run out, even after the wall clock has jumped back, and for a world to reopen. */
const RECOVERY_MS = 40_000;
const LONGEST_OUTAGE_MS = 20_000;
const WEATHER_MS = 250;

const PRICES: Prices = {
  counted: COUNTED,
  starterKit: STARTER_KIT,
  maxBreedings: BREEDING.maxTimes,
  costOf(event, detail): Record<string, number> {
    if (event === "hatched") return { [EGGS[detail] ?? detail]: 1 };
    if (event === "evolved") return EVOLUTION_COST;
    if (detail === "revived with a scroll") return { [REVIVE_SCROLL]: 1 };
    if (event === "fed") return { [FOOD]: 1 };
    if (event === "reset") return { [SKILL_SCROLL]: 1 };
    if (event === "parented") return BREEDING.share;
    if (event === "revealed") return { [MYSTERY_EGG.item]: 1 };
    if (event === "unlocked") return { [UNLOCK.item]: UNLOCK.required };
    return event === "rerolled" ? { [SCROLL]: 1 } : {};
  },
};

export async function simulate(options: SimulationOptions): Promise<Outcome> {
  const random = seededRandom(options.seed);
  const clock = new Clock();
  const sqlite = openSqliteStore(":memory:", clock.now);
  const digest = createHash("sha256");
  const skipped = wholeBetween(random, 0, WORLDS.length);
  const scene: Scene = {
    random,
    clock,
    auditor: new Auditor(rowsOf(sqlite.db.$client), PRICES),
    worlds: WORLDS.filter((_, index) => index !== skipped),
    rates: chooseFaults(random),
    tally: new Map(),
    note(text) {
      const line = `${clock.elapsed} ${text}`;
      digest.update(line);
      options.trace?.(line);
    },
  };
  const recordings = options.replay ? recordInMemory(scene) : undefined;
  const errors: unknown[] = [];
  const runUntil = (done: () => boolean) =>
    clock.runUntil(() => {
      if (errors.length > 0) throw errors[0];
      return done();
    });

  let failure: string | undefined;
  try {
    const names = Array.from({ length: wholeBetween(random, 3, 7) }, (_, index) => `player${index}`);
    for (const name of names) sqlite.register({ id: name, name, roles: [] });
    const server = superviseServer(scene, () => voidAllLeases(sqlite.db), {
      store: options.wrapStore?.(sqlite) ?? sqlite,
      record: recordings?.record,
      tamper: options.tamper,
      fail: (error) => errors.push(error),
    });
    const players = names.map((name) => new Player(scene, name, names, server));
    startOperator(scene, names, server);
    startTakeovers(scene, players, server);
    startInstances(scene, players, server);
    await runUntil(() => (scene.tally.get("ticks") ?? 0) >= options.ticks || clock.elapsed > options.ticks * 1000);
    await recover(scene, players, server, runUntil);
    scene.auditor.checkAtEnd();
    recordings?.check();
  } catch (error) {
    const cause = error instanceof Violation ? error.message : error instanceof Error ? error.stack : error;
    failure = `at ${clock.elapsed} ms: ${cause}`;
  }
  sqlite.close();
  return { failure, digest: digest.digest("hex").slice(0, 16), tally: scene.tally };
}

/** Starts the server, brings on the faults that strike it as a whole, and starts it again whenever it dies. */
function superviseServer(scene: Scene, reopenDatabase: () => void, options: ProcessOptions): () => Process | undefined {
  const { clock, random } = scene;
  let process = new Process(scene, options);
  let stopping: Process | undefined;
  const kill = () => {
    if (!process.alive) return;
    process.kill();
    clock.after(between(random, 100, 1500), () => {
      reopenDatabase();
      process = new Process(scene, options);
    });
  };
  const trouble = () => clock.elapsed + LONGEST_OUTAGE_MS * random() ** 2;
  clock.repeat(
    () => between(random, 0, 2 * WEATHER_MS),
    () => {
      const seconds = WEATHER_MS / 1000;
      const { disk, registry, alive } = process;
      if (!alive) return;
      if (strikes(scene, "outage", seconds)) disk.failingUntil = trouble();
      if (strikes(scene, "stall", seconds)) disk.busyUntil = Math.max(disk.busyUntil, trouble());
      if (strikes(scene, "clockJump", seconds)) clock.origin += Math.round(between(random, -10_000, 30_000));
      if (strikes(scene, "reload", seconds)) process.request("operator", "reload", {}, () => {});
      if (stopping !== process && strikes(scene, "restart", seconds)) {
        stopping = process;
        process.watch("a shutdown", registry.close(), kill);
      }
      if (strikes(scene, "crash", seconds)) kill();
    },
  );
  return () => (process.alive ? process : undefined);
}

async function recover(
  scene: Scene,
  players: Player[],
  server: () => Process | undefined,
  runUntil: (done: () => boolean) => Promise<void>,
): Promise<void> {
  const { clock } = scene;
  const within = async (done: () => boolean, complaint: () => string) => {
    const deadline = clock.elapsed + RECOVERY_MS;
    await runUntil(() => done() || clock.elapsed > deadline);
    if (!done()) throw new Violation(`${RECOVERY_MS / 1000} s after the faults ended, ${complaint()}.`);
  };
  scene.rates = undefined;
  scene.note("the faults end");
  const { failingUntil = 0, busyUntil = 0 } = server()?.disk ?? {};
  await runUntil(() => clock.elapsed > Math.max(failingUntil, busyUntil));
  for (const player of players) player.destination = { world: oneOf(scene, [...scene.worlds, ...ROOM_NAMES]) };
  const abandoned = () => scene.auditor.instances.find((id) => !server()?.registry.hosts.has(id));
  await within(
    () =>
      players.every((player) => player.isWhereWanted) &&
      !abandoned() &&
      server()?.unanswered.size === 0 &&
      !!server()?.registry.ready,
    () => {
      const [waiting] = server()?.unanswered ?? [];
      const player = players.find((each) => !each.isWhereWanted);
      if (player) return `${player.id} is still locked out of ${player.destination.world}`;
      if (abandoned()) return `nobody has ended ${abandoned()}`;
      return waiting ? `"${waiting.what}" has no answer` : "the server is not ready";
    },
  );

  let saved: boolean | undefined;
  const process = server();
  process?.watch("the last shutdown", process.registry.close(), (result) => {
    saved = result;
  });
  await within(
    () => saved === true,
    () => "a shutdown does not save everything",
  );
}
