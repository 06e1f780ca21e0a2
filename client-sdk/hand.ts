// Which slot is in the player's hand, ahead of the server. Requests run in order, so one that follows a `hold` must
// name the slot that was asked for, and not the one that the server last told of.
import type { SlotDetails } from "../shared/protocol/details.ts";
import type { Owner } from "./knowledge.ts";

export interface Hand {
  slot: number;
  /** Undefined if the slot is empty. */
  stack: SlotDetails | undefined;
}

export class HandPrediction {
  readonly #owner: () => Owner;
  readonly #changed: (hand: Hand) => void;
  /** The last `hold`, until the server has refused it or told of its effect. */
  #asked: { slot: number; accepted: boolean } | undefined;

  constructor(owner: () => Owner, changed: (hand: Hand) => void) {
    this.#owner = owner;
    this.#changed = changed;
  }

  get hand(): Hand {
    const { held, inventory } = this.#owner();
    const slot = this.#asked?.slot ?? held;
    return { slot, stack: inventory.find((stack) => stack.slot === slot) };
  }

  /** The answer can come before the inventory, which the server holds back while a later request awaits its commit. */
  async follow(slot: number, answer: Promise<{ ok: boolean }>): Promise<void> {
    const asked = { slot, accepted: false };
    this.#set(asked);
    asked.accepted = (await answer).ok;
    if (this.#asked === asked && (!asked.accepted || this.#owner().held === slot)) this.#set(undefined);
  }

  inventoryCame(): void {
    this.#set(this.#asked?.accepted ? undefined : this.#asked);
  }

  #set(asked: { slot: number; accepted: boolean } | undefined): void {
    this.#asked = asked;
    this.#changed(this.hand);
  }
}
