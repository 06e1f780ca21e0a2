// How a bot spends its time: it roams round its home, and sets out now and then to hunt a mob or dig an ore.
// It never stands still. It circles what it fights or mines, which also leaves the drops to its collector.
import type { RefusalCode } from "../../shared/protocol/results.ts";
import { SKY_Y } from "../../shared/rules/landscape.ts";
import { between, type Random } from "../../shared/rules/random.ts";
import { REACH } from "../../shared/rules/slots.ts";
import { distance, flatDistance, type Position } from "../../shared/rules/space.ts";
import { DIG_EVERY_MS, HUNT_EVERY_MS, type Spot } from "../workload.ts";
import type { Actor, Reply } from "./actor.ts";
import { Legs } from "./legs.ts";

type Task =
  | { type: "roam"; to: Spot }
  | { type: "hunt"; mob: string; lastAt: Spot }
  | { type: "dig"; block: Position; started: boolean }
  | { type: "linger"; at: Spot };

const THINK_MS = 90;
const GIVE_UP_MS: Record<Task["type"], number> = { roam: 3000, hunt: 12_000, dig: 9000, linger: 1500 };
const ROAM_BLOCKS = 8;
const PROSPECT_BLOCKS = 10;
/** The server sees the bot a step or two behind where it predicts itself. */
const SAFE_REACH = REACH - 1;
const RETRY_MS = 500;
/** Others get there first, mobs walk off, and bots die: all of that is play, and no fault of the server's. */
const PART_OF_PLAY: readonly (RefusalCode | "no_answer")[] = [
  "out_of_reach",
  "cooldown",
  "unknown_mob",
  "not_usable",
  "incapacitated",
];

export interface RoutineOptions {
  complain(text: string): void;
  random: Random;
  /** In ms, on the clock that `update` is given. */
  now: number;
  /** A hunt is for the mob nearest to a random spot this near to home. */
  huntBlocks?: number | undefined;
}

export class Routine {
  readonly #game: Actor;
  readonly #home: Spot;
  readonly #legs: Legs;
  readonly #complain: (text: string) => void;
  readonly #random: Random;
  readonly #huntBlocks: number;
  #task: Task;
  #giveUpAt = 0;
  #thinkAt = 0;
  #requestAt = 0;
  #huntAt: number;
  #digAt: number;

  constructor(game: Actor, home: Spot, { complain, random, now, huntBlocks = 0 }: RoutineOptions) {
    // Out of phase from the start, so that the load is steady as soon as the first outings are over.
    this.#huntAt = now + random() * HUNT_EVERY_MS;
    this.#digAt = now + random() * DIG_EVERY_MS;
    this.#random = random;
    this.#game = game;
    this.#home = home;
    this.#huntBlocks = huntBlocks;
    this.#legs = new Legs(game, random);
    this.#complain = complain;
    this.#task = { type: "roam", to: home };
  }

  update(now: number): void {
    if (now < this.#thinkAt) return;
    this.#thinkAt = now + THINK_MS;
    if (now >= this.#giveUpAt) this.#begin(this.#choose(now), now);
    const task = this.#task;
    if (task.type === "hunt") this.#hunt(task, now);
    else if (task.type === "dig") this.#dig(task, now);
    else if (task.type === "linger") this.#legs.circle(task.at, now);
    else if (flatDistance(this.#game.predicted, task.to) < 1.5) this.#giveUpAt = now;
    else this.#legs.head(task.to, now);
  }

  #begin(task: Task, now: number): void {
    this.#task = task;
    this.#giveUpAt = now + GIVE_UP_MS[task.type];
  }

  /** A late outing does not delay the next, up to one whole period. */
  #choose(now: number): Task {
    const hunt = now >= this.#huntAt ? nearestMob(this.#game, this.#nearHome(this.#huntBlocks)) : undefined;
    if (hunt) {
      this.#huntAt = Math.max(this.#huntAt + HUNT_EVERY_MS, now);
      return hunt;
    }
    const block = now >= this.#digAt ? nearestOre(this.#game) : undefined;
    if (block) {
      this.#digAt = Math.max(this.#digAt + DIG_EVERY_MS, now);
      return { type: "dig", block, started: false };
    }
    return { type: "roam", to: this.#nearHome(ROAM_BLOCKS) };
  }

  #nearHome(blocks: number): Spot {
    const near = (coordinate: number) => coordinate + between(this.#random, -blocks, blocks);
    return { x: near(this.#home.x), z: near(this.#home.z) };
  }

  #hunt(task: Task & { type: "hunt" }, now: number): void {
    const mob = this.#game.state.mobs.get(task.mob);
    if (!mob) {
      this.#begin({ type: "linger", at: task.lastAt }, now);
      return;
    }
    task.lastAt = { x: mob.x, z: mob.z };
    this.#legs.circle(mob, now);
    if (now >= this.#requestAt && distance(this.#game.predicted, mob) <= SAFE_REACH) {
      void this.#ask(this.#game.attack({ mob: task.mob }), now);
    }
  }

  #dig(task: Task & { type: "dig" }, now: number): void {
    const { block } = task;
    const centre = { x: block.x + 0.5, y: block.y, z: block.z + 0.5 };
    if (!isOre(this.#game, block)) {
      this.#begin({ type: "linger", at: centre }, now);
      return;
    }
    this.#legs.circle(centre, now);
    const away = distance(this.#game.predicted, centre);
    if (away > REACH) task.started = false;
    if (task.started || now < this.#requestAt || away > SAFE_REACH) return;
    void this.#ask(this.#game.mine(block), now).then((accepted) => {
      task.started = accepted;
    });
  }

  async #ask(request: Promise<Reply>, askedAt: number): Promise<boolean> {
    this.#requestAt = Number.POSITIVE_INFINITY;
    const answer = await request;
    this.#requestAt = askedAt + RETRY_MS;
    if (!answer.ok && !PART_OF_PLAY.includes(answer.code)) this.#complain(`${answer.code}: ${answer.text}`);
    return answer.ok;
  }
}

/** Nearest to home and not to the bot, which would drift away kill by kill and thin out the crowd. */
function nearestMob(game: Actor, home: Spot): Task | undefined {
  let nearest: (Task & { type: "hunt" }) | undefined;
  game.state.mobs.forEach(({ x, z }, mob) => {
    if (!nearest || flatDistance(home, { x, z }) < flatDistance(home, nearest.lastAt)) {
      nearest = { type: "hunt", mob, lastAt: { x, z } };
    }
  });
  return nearest;
}

/** Outcrops only: digging down would leave pits for bots and pets to fall into. */
function nearestOre(game: Actor): Position | undefined {
  const { predicted: at, terrain } = game;
  let nearest: Position | undefined;
  for (let x = Math.floor(at.x) - PROSPECT_BLOCKS; x <= at.x + PROSPECT_BLOCKS; x++) {
    for (let z = Math.floor(at.z) - PROSPECT_BLOCKS; z <= at.z + PROSPECT_BLOCKS; z++) {
      if (terrain.plainHeightAt(x, z) !== undefined) continue;
      const block = { x, y: terrain.restingY({ x, y: SKY_Y, z }) - 1, z };
      if (isOre(game, block) && (!nearest || distance(at, block) < distance(at, nearest))) nearest = block;
    }
  }
  return nearest;
}

function isOre({ terrain }: Actor, { x, y, z }: Position): boolean {
  return terrain.blockAt(x, y, z).startsWith("Ore_");
}
