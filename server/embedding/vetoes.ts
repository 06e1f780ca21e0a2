// Puts a world's questions to an embedding game's judges. These are the only code of its own that runs inside a tick.
import { ENGLISH, readerOf, t } from "../content/text.ts";
import type { WorldHost } from "../hosting/world-host.ts";
import type { WorldRegistry } from "../hosting/world-registry.ts";
import type { Question } from "../pets/events.ts";
import type { PetSystem } from "../pets/system.ts";
import type { Attempts } from "./api.ts";
import { itemsOf, matingOf, monsterOf, pairOf, petOf, playerOf, tradeOf } from "./copies.ts";

type Judge<A extends keyof Attempts> = (attempt: Attempts[A]) => string | undefined;

const MAX_REASON_LENGTH = 300;

export class Vetoes {
  readonly #registry: WorldRegistry;
  readonly #judges: { [A in keyof Attempts]: Set<Judge<A>> } = {
    summon: new Set(),
    pickup: new Set(),
    trade: new Set(),
    tame: new Set(),
    openEgg: new Set(),
    breed: new Set(),
    backpack: new Set(),
  };

  constructor(registry: WorldRegistry) {
    this.#registry = registry;
    registry.events.on("opened", (host) => this.#appoint(host));
  }

  add<A extends keyof Attempts>(attempt: A, judge: Judge<A>): () => void {
    if (!Object.hasOwn(this.#judges, attempt)) {
      throw new TypeError(`"${attempt}" cannot be vetoed. These can: ${Object.keys(this.#judges).join(", ")}.`);
    }
    this.#judges[attempt].add(judge);
    for (const host of this.#registry.hosts.values()) this.#appoint(host);
    return () => void this.#judges[attempt].delete(judge);
  }

  /** Until there is a judge, a world asks nothing. */
  #appoint({ pets: system }: WorldHost): void {
    const isWanted = Object.values(this.#judges).some(({ size }) => size > 0);
    if (isWanted) system.veto ??= (question) => this.#answer(system, question);
  }

  #answer(system: PetSystem, question: Question): string | undefined {
    if (question.about === "summon") return this.#ask(system, "summon", () => pairOf(system, question));
    if (question.about === "tame") {
      const { owner, monster, species } = question;
      return this.#ask(system, "tame", () => ({
        player: playerOf(system, owner),
        monster: monsterOf(system, monster),
        species,
      }));
    }
    if (question.about === "openEgg") {
      return this.#ask(system, "openEgg", () => ({
        player: playerOf(system, question.owner),
        itemId: question.itemId,
      }));
    }
    if (question.about === "trade") return this.#ask(system, "trade", () => tradeOf(system, question.trade));
    if (question.about === "breed") {
      return this.#ask(system, "breed", () => matingOf(system, question.owner, question.parents));
    }
    if (question.about === "backpack") {
      const { stacks, how } = question;
      return this.#ask(system, "backpack", () => ({ ...pairOf(system, question), items: itemsOf(stacks), how }));
    }
    const { owner, stack, by } = question;
    const { itemId, quantity } = stack;
    return this.#ask(system, "pickup", () => ({
      player: playerOf(system, owner),
      pet: by && petOf(by.pet),
      itemId,
      quantity,
    }));
  }

  /** A judge that fails refuses, since what it guards might otherwise get through. */
  #ask<A extends keyof Attempts>(system: PetSystem, attempt: A, copy: () => Attempts[A]): string | undefined {
    for (const judge of this.#judges[attempt]) {
      try {
        const reason: unknown = judge(copy());
        if (reason instanceof Promise) reason.catch(() => {});
        if (typeof reason === "string" && reason) return reason.slice(0, MAX_REASON_LENGTH);
        if (reason) throw new TypeError("A veto returns its reason as text, or nothing. It cannot be async.");
      } catch (error) {
        this.#registry.deps.log.error({ world: system.id, err: error }, `A veto on ${attempt} threw`);
        return t(system.currentJob ? readerOf(system, system.currentJob.request) : ENGLISH, "refused.serverFault");
      }
    }
    return undefined;
  }
}
