// One owner: getting into the world with pets out, staying that way, and saying what it sees.
import { type Game, join, signInAsGuest } from "../client-sdk/index.ts";
import type { PetKind } from "../shared/rules/kinds.ts";
import { SKY_Y } from "../shared/rules/landscape.ts";
import { flatDistance } from "../shared/rules/space.ts";
import { runCommand } from "./operator.ts";
import { Routine } from "./routine.ts";
import { skimming } from "./skim.ts";
import { type Assignment, countError, type Tally } from "./tally.ts";
import { homeOf, rides, type Spot } from "./workload.ts";

/** Less than this between two tallies, which are a second apart, is not moving. */
const MOVED_BLOCKS = 0.5;
const RESETTLE_MS = 2000;
/** One bot in this many decodes every byte, as a real client does. */
const FULL_DECODE_EVERY = 25;

export class Bot {
  readonly #game: Game;
  readonly #assignment: Assignment;
  readonly #running: Tally;
  readonly #home: Spot;
  readonly #kinds: PetKind[];
  readonly #routine: Routine;
  readonly #skims: boolean;
  #lastSeenAt: Spot;
  #settleAfter = 0;

  static async enter(assignment: Assignment, owner: number, running: Tally): Promise<Bot> {
    const { url, world } = assignment;
    const { token } = await signInAsGuest(url, `Bot${owner}`);
    const game = await join(url, token, { world, autoUpdate: false, interpolationMs: 0 });
    try {
      const bot = new Bot(game, assignment, owner, running);
      await bot.#hatch();
      await bot.#settle();
      return bot;
    } catch (error) {
      await game.leave();
      throw error;
    }
  }

  private constructor(game: Game, assignment: Assignment, owner: number, running: Tally) {
    this.#game = game;
    this.#assignment = assignment;
    this.#running = running;
    this.#home = homeOf(owner, assignment.owners);
    this.#kinds = rides(owner) ? ["collector", "combat", "mount"] : ["collector", "combat"];
    this.#routine = new Routine(game, this.#home, {
      complain: (text) => countError(running, text),
      random: Math.random,
      now: performance.now(),
    });
    this.#skims = owner % FULL_DECODE_EVERY !== 0;
    this.#lastSeenAt = this.#home;
    this.#tap();
    game.on("connected", () => this.#tap());
    game.on("mined", () => running.blocksMined++);
    game.on("died", () => running.deaths++);
    game.on("reconnecting", ({ reason }) => countError(running, `A bot lost its connection (${reason}).`));
    game.on("closed", ({ reason, text }) => reason === "left" || countError(running, text));
  }

  update(now: number): void {
    const game = this.#game;
    if (game.status !== "connected") return;
    this.#routine.update(now);
    game.update(now);
    if (now >= this.#settleAfter) void this.#keepSettled();
  }

  addTo(tally: Tally): void {
    const { status, state, self } = this.#game;
    if (status !== "connected") return;
    tally.othersInView += state.players.size - 1;
    if (self.mount) tally.riding++;
    if (flatDistance(self, this.#lastSeenAt) >= MOVED_BLOCKS) tally.moving++;
    if (this.#isOut("collector") && this.#isOut("combat")) tally.withPets++;
    this.#lastSeenAt = { x: self.x, z: self.z };
  }

  leave(): Promise<void> {
    return this.#game.leave();
  }

  /** Stands between the socket and the SDK, to count every frame's payload and to skim it. */
  #tap(): void {
    const { room, self } = this.#game;
    const { events } = room.connection;
    const deliver = events.onmessage;
    events.onmessage = (frame: MessageEvent<ArrayBuffer>) => {
      this.#running.bytes += frame.data.byteLength;
      if (this.#skims) skimming(self, () => deliver?.(frame));
      else deliver?.(frame);
    };
  }

  /** The starter kit has a blank egg, rune and horn, in that order. */
  async #hatch(): Promise<void> {
    const answers = await Promise.all(this.#kinds.map((_, slot) => this.#game.use({ slot })));
    const refusal = answers.find((answer) => !answer.ok);
    if (refusal) throw new Error(`A bot could not hatch its starter kit: ${refusal.text}`);
  }

  /** A teleport sends pets home, so it comes first. */
  async #settle(): Promise<void> {
    const game = this.#game;
    const { x, z } = this.#home;
    const y = game.terrain.restingY({ x, y: SKY_Y, z });
    await runCommand(this.#assignment, `/tp ${game.me.name} ${x + 0.5} ${y} ${z + 0.5}`);
    const answers = await Promise.all(
      this.#kinds.map((kind) => {
        const pet = [...game.me.pets.values()].find((owned) => owned.kind === kind);
        if (!pet) throw new Error(`The starter kit gave a bot no ${kind} pet.`);
        return game.summon({ pet: pet.id });
      }),
    );
    const refusal = answers.find((answer) => !answer.ok);
    if (refusal) throw new Error(`A bot could not summon a pet: ${refusal.text}`);
  }

  /** Death and rejoining send pets home, and would lighten the workload from then on. */
  async #keepSettled(): Promise<void> {
    this.#settleAfter = Number.POSITIVE_INFINITY;
    if (this.#game.self.health > 0 && !this.#kinds.every((kind) => this.#isOut(kind))) {
      await this.#settle().catch((error) => countError(this.#running, error));
    }
    this.#settleAfter = performance.now() + RESETTLE_MS;
  }

  #isOut(kind: PetKind): boolean {
    return [...this.#game.me.pets.values()].some((pet) => pet.kind === kind && pet.summoned);
  }
}
