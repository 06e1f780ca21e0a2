// One owner: getting into the world with pets out, staying that way, and saying what it sees.
import type { PetKind } from "../../shared/rules/kinds.ts";
import { SKY_Y } from "../../shared/rules/landscape.ts";
import { flatDistance } from "../../shared/rules/space.ts";
import { runCommand, runOperation } from "../operator.ts";
import { SCENARIOS } from "../scenarios.ts";
import { petKindsOf, type Spot } from "../workload.ts";
import type { Puppet } from "./actor.ts";
import { LightPuppet } from "./light-puppet.ts";
import { Routine } from "./routine.ts";
import { joinWithSdk } from "./sdk-puppet.ts";
import { countError, type Plan, type Tally } from "./tally.ts";

/** Less than this between two tallies, which are a second apart, is not moving. */
const MOVED_BLOCKS = 0.5;
const RESETTLE_MS = 2000;
/** One bot in this many is the real client SDK, so that what the server sends under load is decoded in full. */
const SDK_EVERY = 50;
/** Each costs as much as ten of the others, and the server the same. */
const MOST_SDK_BOTS = 8;

/** What a bot process steps. */
export interface Player {
  step(now: number): void;
  addTo(tally: Tally): void;
  leave(): Promise<void>;
}

export class Bot implements Player {
  readonly #puppet: Puppet;
  readonly #plan: Plan;
  readonly #running: Tally;
  readonly #home: Spot;
  readonly #kinds: PetKind[];
  readonly #companion: string | undefined;
  readonly #routine: Routine;
  #lastSeenAt: Spot;
  #settleAfter = 0;

  static async enter(plan: Plan, owner: number, token: string, running: Tally): Promise<Bot> {
    const sdkEvery = Math.max(SDK_EVERY, Math.ceil(plan.owners / MOST_SDK_BOTS));
    const puppet = await (owner % sdkEvery === 1 ? joinWithSdk : LightPuppet.join)(plan, token, running);
    try {
      const bot = new Bot(puppet, plan, owner, running);
      if (puppet.me.pets.size === 0) await bot.#hatch();
      if (puppet.self.health > 0) await bot.#settle();
      return bot;
    } catch (error) {
      await puppet.leave();
      throw error;
    }
  }

  private constructor(puppet: Puppet, plan: Plan, owner: number, running: Tally) {
    this.#puppet = puppet;
    this.#plan = plan;
    this.#running = running;
    this.#home = SCENARIOS[plan.scenario].home(owner, plan.owners);
    this.#companion = SCENARIOS[plan.scenario].companion?.(owner);
    this.#kinds = [...petKindsOf(owner), ...(this.#companion ? ["companion" as const] : [])];
    this.#routine = new Routine(puppet, this.#home, {
      // What was asked just before leaving goes unanswered, and a lost connection is counted already.
      complain: (text) => puppet.connected && countError(running, text),
      random: Math.random,
      now: performance.now(),
      huntBlocks: SCENARIOS[plan.scenario].huntBlocks,
    });
    this.#lastSeenAt = this.#home;
  }

  step(now: number): void {
    if (!this.#puppet.connected) return;
    this.#routine.update(now);
    this.#puppet.update(now);
    if (now >= this.#settleAfter) void this.#keepSettled();
  }

  addTo(tally: Tally): void {
    const { connected, playersInView, self } = this.#puppet;
    if (!connected) return;
    tally.othersInView += playersInView - 1;
    if (self.mount) tally.riding++;
    if (flatDistance(self, this.#lastSeenAt) >= MOVED_BLOCKS) tally.moving++;
    if (this.#kinds.every((kind) => kind === "mount" || this.#isOut(kind))) tally.withPets++;
    this.#lastSeenAt = { x: self.x, z: self.z };
  }

  leave(): Promise<void> {
    return this.#puppet.leave();
  }

  /** The starter kit has a blank egg, rune and horn, in that order. */
  async #hatch(): Promise<void> {
    const eggs = this.#kinds.filter((kind) => kind !== "companion");
    const answers = await Promise.all(eggs.map((_, slot) => this.#puppet.use({ slot })));
    const refusal = answers.find((answer) => !answer.ok);
    if (refusal) throw new Error(`A bot could not hatch its starter kit: ${refusal.text}`);
    if (this.#companion) {
      await runOperation(this.#plan, "givePet", { player: this.#puppet.me.name, species: this.#companion });
    }
  }

  /** A teleport sends pets home, so it comes first. */
  async #settle(): Promise<void> {
    const puppet = this.#puppet;
    const { x, z } = this.#home;
    const y = puppet.terrain.restingY({ x, y: SKY_Y, z });
    await runCommand(this.#plan, `/tp ${puppet.me.name} ${x + 0.5} ${y} ${z + 0.5}`);
    const answers = await Promise.all(
      this.#kinds.map(async (kind) => {
        const pet = [...puppet.me.pets.values()].find((owned) => owned.kind === kind);
        if (!pet) throw new Error(`A bot was given no ${kind} pet.`);
        return puppet.summon({ pet: pet.id });
      }),
    );
    const refusal = answers.find((answer) => !answer.ok);
    if (refusal) throw new Error(`A bot could not summon a pet: ${refusal.text}`);
  }

  /** Death and rejoining send pets home, and would lighten the workload from then on. */
  async #keepSettled(): Promise<void> {
    this.#settleAfter = Number.POSITIVE_INFINITY;
    if (this.#puppet.self.health > 0 && !this.#kinds.every((kind) => this.#isOut(kind))) {
      await this.#settle().catch((error) => this.#puppet.connected && countError(this.#running, error));
    }
    this.#settleAfter = performance.now() + RESETTLE_MS;
  }

  #isOut(kind: PetKind): boolean {
    return [...this.#puppet.me.pets.values()].some((pet) => pet.kind === kind && pet.summoned);
  }
}
