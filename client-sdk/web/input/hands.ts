// What attacking, mining and using come to: requests, paced by the server's own answers.

import { BLOCKS } from "../../../shared/rules/landscape.ts";
import { isInReach } from "../../../shared/rules/reach.ts";
import { yawToward } from "../../../shared/rules/space.ts";
import type { Game, NoAnswer, Position, Result } from "../../index.ts";
import type { Index } from "../catalog-index.ts";
import { t } from "../messages.ts";
import type { Ui } from "../ui/index.tsx";
import type { BlockTarget, Target } from "../world/aim.ts";
import { centerOfBlock } from "../world/effects.ts";
import type { Figures } from "../world/figures.ts";
import type { Focus } from "../world/view.ts";

/** Before asking again after a refusal, while the button is still held. */
const RETRY_MS = 300;
const OPENABLE: readonly string[] = [BLOCKS.chest, BLOCKS.door, BLOCKS.openDoor];

export class Hands {
  /** The yaw towards what was last struck, until the player walks on. */
  facing: number | undefined;
  readonly #game: Game;
  readonly #index: Index;
  readonly #ui: Ui;
  readonly #figures: Figures;
  #readyAt = 0;
  /** Counted, so that the answer to a `mine` that was since stopped starts no cracks. */
  #stops = 0;
  #mining: (BlockTarget & { since: number; ms: number }) | undefined;

  constructor(game: Game, index: Index, ui: Ui, figures: Figures) {
    this.#game = game;
    this.#index = index;
    this.#ui = ui;
    this.#figures = figures;
  }

  isTrader(mobType: string): boolean {
    return this.#index.mobs.get(mobType)?.trader ?? false;
  }

  holdsBaitFor(mobType: string): boolean {
    const held = this.#game.hand.stack?.itemId;
    return [...this.#index.species.values()].some(({ taming }) => taming?.mob === mobType && taming.item === held);
  }

  /** May be called on every frame. The server goes on mining by itself, so one click breaks a block. */
  strike(target: Target | undefined): void {
    if (!target || performance.now() < this.#readyAt) return;
    if ("at" in target) void this.#mine(target);
    else if (target.figure.subject.kind !== "mob") return;
    else if (this.isTrader(target.figure.subject.state.type)) {
      this.#readyAt = performance.now() + RETRY_MS;
      this.#ui.openTrader(target.figure.key);
    } else void this.#attack(target.figure.key, target.figure);
  }

  /** What is aimed at comes before what is in the hand, unless the player sneaks. */
  use(target: Target | undefined, sneaking: boolean): void {
    const game = this.#game;
    const { slot, stack } = game.hand;
    const block = target && "at" in target ? target : undefined;
    const figure = target && "figure" in target ? target.figure : undefined;
    const opens = sneaking ? undefined : block?.block;
    this.#figures.swing(game.key);
    if (figure?.subject.kind === "mob" && this.isTrader(figure.subject.state.type)) this.#ui.openTrader(figure.key);
    else if (figure?.subject.kind === "mob" && this.holdsBaitFor(figure.subject.state.type)) this.#ui.tame(figure.key);
    else if (figure?.subject.kind === "player" && sneaking) this.#ui.inviteToTrade(figure.key);
    else if (block && opens === BLOCKS.chest) this.#ui.openChest(block.at);
    else if (block && (opens === BLOCKS.door || opens === BLOCKS.openDoor)) void this.#ask(game.door(block.at));
    else if (block && this.#holdsBlock()) void this.#ask(game.place({ slot, ...block.before }));
    else if (stack) this.#ui.useSlot(slot);
  }

  /** Whether a tap on it means `use`. One who would dig up a chest, or dig with a block in hand, holds instead. */
  tapUses(target: Target | undefined, sneaking: boolean): boolean {
    if (!target) return false;
    if ("figure" in target) {
      const { subject } = target.figure;
      return subject.kind === "mob" ? this.holdsBaitFor(subject.state.type) : sneaking && subject.kind === "player";
    }
    return OPENABLE.includes(target.block) || this.#holdsBlock();
  }

  /** Ends mining, and the charging of an egg. */
  letGo(): void {
    this.#stops++;
    this.#mining = undefined;
    this.#ui.letGo();
  }

  drop(wholeStack: boolean): void {
    const { slot, stack } = this.#game.hand;
    if (stack) this.#ui.drop(slot, wholeStack);
  }

  dismount(): void {
    if (this.#game.self.mount) void this.#ask(this.#game.dismiss({ kind: "mount" }));
  }

  /** Mining ends here for the same reasons as on the server, which says nothing when it does. */
  mining(now: number): Focus["mining"] {
    const { terrain, predicted, key } = this.#game;
    if (!this.#mining) return undefined;
    const { at, block, since, ms } = this.#mining;
    if (terrain.blockAt(at.x, at.y, at.z) !== block || !isInReach(predicted, at) || now > since + ms + 1000) {
      this.#mining = undefined;
      return undefined;
    }
    this.#figures.swing(key);
    return { at, block, progress: Math.min(1, (now - since) / ms) };
  }

  #holdsBlock(): boolean {
    return this.#index.items.get(this.#game.hand.stack?.itemId ?? "")?.kinds.includes("block") ?? false;
  }

  async #attack(mob: string, at: Position): Promise<void> {
    const sentAt = this.#begin(at);
    const answer = await this.#game.attack({ mob });
    this.#readyAt = sentAt + (answer.ok ? 1000 * answer.data.cooldownSeconds : RETRY_MS);
    // A swing that came early, or at a mob that had just died, is not worth a word.
    if (!answer.ok && answer.code !== "cooldown" && answer.code !== "unknown_mob") this.#explain(answer);
  }

  async #mine(target: BlockTarget): Promise<void> {
    const { x, y, z } = target.at;
    if (this.#mining?.at.x === x && this.#mining.at.y === y && this.#mining.at.z === z) return;
    const since = this.#begin(centerOfBlock(target.at));
    const stops = this.#stops;
    const answer = await this.#ask(this.#game.mine({ x, y, z }));
    this.#readyAt = since + RETRY_MS;
    if (answer.ok && stops === this.#stops)
      this.#mining = { ...target, since: performance.now(), ms: 1000 * answer.data.seconds };
  }

  /** Nothing more is sent until this one is answered. */
  #begin(toward: Position): number {
    this.#readyAt = Infinity;
    this.facing = yawToward(this.#game.predicted, toward);
    this.#figures.swing(this.#game.key);
    return performance.now();
  }

  async #ask<A extends Result<unknown> | NoAnswer>(request: Promise<A>): Promise<A> {
    const answer = await request;
    if (!answer.ok) this.#explain(answer);
    return answer;
  }

  #explain({ code, text }: { code: string; text: string }): void {
    this.#ui.notify(code === "no_answer" ? t("scene.noAnswer") : text, "bad");
  }
}
