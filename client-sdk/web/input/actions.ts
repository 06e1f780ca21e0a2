// What the player is asking for, whichever key, button or finger asks it.
import type { Game } from "../../index.ts";
import { targetAhead } from "../world/aim.ts";
import { toggleSound } from "../world/sound.ts";
import type { View } from "../world/view.ts";
import type { Hands } from "./hands.ts";

/** These do nothing but last. The rest also do something at the moment of the press. */
export const MOVEMENTS = [
  "forward",
  "back",
  "left",
  "right",
  "jump",
  "sprint",
  "sneak",
  "lookLeft",
  "lookRight",
  "lookUp",
  "lookDown",
] as const;
export type Action = (typeof MOVEMENTS)[number] | "strike" | "use" | "drop" | "dropStack" | "dismount" | "mute";

/** A key's code, or a pointer's id. */
type Source = string | number;

export class Actions {
  /** The joystick's lean, of length 1 at most. */
  stick = { forward: 0, left: 0 };
  readonly #held = new Map<Source, Action>();
  /** Pressed since the last frame, so that a tap between two frames still counts. */
  readonly #tapped = new Set<Action>();
  readonly #game: Game;
  readonly #view: View;
  readonly #hands: Hands;

  constructor(game: Game, view: View, hands: Hands) {
    this.#game = game;
    this.#view = view;
    this.#hands = hands;
  }

  is(action: Action): boolean {
    return this.#tapped.has(action) || [...this.#held.values()].includes(action);
  }

  axis(plus: Action, minus: Action): number {
    return Number(this.is(plus)) - Number(this.is(minus));
  }

  press(source: Source, action: Action): void {
    const hands = this.#hands;
    this.#held.set(source, action);
    this.#tapped.add(action);
    if (action === "use")
      hands.use(
        this.#ahead((type) => hands.isTrader(type) || hands.holdsBaitFor(type)),
        this.is("sneak"),
      );
    else if (action === "drop" || action === "dropStack") hands.drop(action === "dropStack");
    else if (action === "dismount") hands.dismount();
    else if (action === "mute") toggleSound();
  }

  /** False if it held nothing. */
  release(source: Source): boolean {
    if (this.#held.get(source) === "use") this.#hands.letGo();
    return this.#held.delete(source);
  }

  releaseAll(): void {
    for (const source of this.#held.keys()) this.release(source);
    this.#tapped.clear();
    this.stick = { forward: 0, left: 0 };
  }

  strikeAhead(): void {
    this.#hands.strike(this.#ahead((type) => !this.#hands.isTrader(type)));
  }

  endFrame(): void {
    this.#tapped.clear();
  }

  #ahead(suits: (mobType: string) => boolean) {
    return targetAhead(this.#game, this.#view.figures.all.values(), suits);
  }
}
