// Tells listeners what has happened, in order, once the batch that holds it has committed. So nothing is told that a
// crash could take back, and no listener runs inside a tick.

import { bondTier } from "../../shared/rules/bond.ts";
import type { WorldHost } from "../hosting/world-host.ts";
import type { WorldRegistry } from "../hosting/world-registry.ts";
import type { PetSystem } from "../pets/system.ts";
import type { Events, RewardDefinition } from "./api.ts";
import { blowOf, itemsOf, matingOf, monsterOf, pairOf, petOf, playerOf, tradeOf } from "./copies.ts";

type Off = () => void;
type Tap<T> = (system: PetSystem, tell: (event: T) => void) => Off[];

const TAPS: { [E in keyof Events]: Tap<Events[E]> } = {
  hatched: (system, tell) => [
    system.events.on("hatched", (owner, pet, how) => tell({ ...pairOf(system, { owner, pet }), how })),
  ],
  eggOpened: (system, tell) => [
    system.events.on("eggOpened", (owner, pet, egg) => tell({ ...pairOf(system, { owner, pet }), ...egg })),
  ],
  taming: (system, tell) => [
    system.events.on("taming", (owner, monster, species, pet) =>
      tell({ player: playerOf(system, owner), monster: monsterOf(system, monster), species, pet: pet && petOf(pet) }),
    ),
  ],
  summoned: (system, tell) => [system.events.on("summoned", (body) => tell(pairOf(system, body)))],
  sentHome: (system, tell) => [
    system.events.on("goingHome", (body, reason) => tell({ ...pairOf(system, body), reason })),
  ],
  xpGained: (system, tell) => [
    system.events.on("earning", (body, amount) => tell({ ...pairOf(system, body), amount })),
  ],
  levelUp: (system, tell) => [
    system.events.on("grew", (owner, pet, fromLevel) => tell({ ...pairOf(system, { owner, pet }), fromLevel })),
  ],
  skillLearned: (system, tell) => [
    system.events.on("learned", (owner, pet, skill, rank) => tell({ ...pairOf(system, { owner, pet }), skill, rank })),
  ],
  skillsReset: (system, tell) => [
    system.events.on("skillsReset", (owner, pet) => tell(pairOf(system, { owner, pet }))),
  ],
  evolved: (system, tell) => [
    system.events.on("evolved", (owner, pet, fromSpecies) => tell({ ...pairOf(system, { owner, pet }), fromSpecies })),
  ],
  hungry: (system, tell) => [system.events.on("hungry", (owner, pet) => tell(pairOf(system, { owner, pet })))],
  fed: (system, tell) => [
    system.events.on("fed", (owner, pet, itemId, favourite) =>
      tell({ ...pairOf(system, { owner, pet }), itemId, favourite }),
    ),
  ],
  bondTier: (system, tell) => [
    system.events.on("bondTier", (owner, pet, from) =>
      tell({ ...pairOf(system, { owner, pet }), tier: bondTier(pet.bond).name, fromTier: from.name }),
    ),
  ],
  pickup: (system, tell) => [
    system.events.on("fetched", (body, { itemId, quantity }, natural, extra) =>
      tell({ ...pairOf(system, body), itemId, quantity, extra, natural }),
    ),
    system.events.on("pickedUp", (owner, { itemId, quantity }, natural) =>
      tell({ player: playerOf(system, owner), pet: undefined, itemId, quantity, extra: 0, natural }),
    ),
  ],
  defeated: (system, tell) => [
    system.events.on("defeated", (body) => tell({ ...pairOf(system, body), recoversAt: body.pet.recoversAt })),
  ],
  dealt: (system, tell) => [
    system.events.on("dealt", (owner, by, monster, amount) => tell({ ...blowOf(system, owner, by, monster), amount })),
  ],
  killed: (system, tell) => [system.events.on("killed", (...blow) => tell(blowOf(system, ...blow)))],
  cast: (system, tell) => [
    system.events.on("cast", (body, ability, by, targets) =>
      tell({ ...pairOf(system, body), ability, by, targets: [...targets] }),
    ),
  ],
  bred: (system, tell) => [
    system.events.on("bred", (owner, pet, parents) =>
      tell({ ...matingOf(system, owner, parents), ...pairOf(system, { owner, pet }) }),
    ),
  ],
  backpackChanged: (system, tell) => [
    system.events.on("backpackChanged", (owner, pet, stacks, how) =>
      tell({ ...pairOf(system, { owner, pet }), items: itemsOf(stacks), how }),
    ),
  ],
  traded: (system, tell) => [system.events.on("swapping", (trade) => tell(tradeOf(system, trade)))],
};

export class News {
  readonly #registry: WorldRegistry;
  /** Each listener's taps in each world. Without a listener, a world has none. */
  readonly #listeners = new Map<(host: WorldHost) => Off[], WeakMap<WorldHost, Off[]>>();
  /** By the list of operations that is to be their batch's. What waits on a batch that never commits is dropped. */
  readonly #waiting = new WeakMap<object, (() => void)[]>();

  constructor(registry: WorldRegistry) {
    this.#registry = registry;
    registry.events.on("opened", (host) => {
      for (const [tap, taps] of this.#listeners) if (!taps.has(host)) taps.set(host, tap(host));
      host.events.on("committed", ({ operations }) => {
        const calls = this.#waiting.get(operations) ?? [];
        this.#waiting.delete(operations);
        for (const call of calls) call();
      });
    });
  }

  on<E extends keyof Events>(event: E, listener: (event: Events[E]) => unknown): Off {
    if (!Object.hasOwn(TAPS, event)) {
      throw new TypeError(`There is no event "${event}". The events are: ${Object.keys(TAPS).join(", ")}.`);
    }
    return this.#listen(`A listener for ${event}`, TAPS[event], listener);
  }

  onReward(name: string, reward: RewardDefinition): Off {
    const tap: Tap<Parameters<RewardDefinition["grant"]>[0]> = (system, tell) => [
      system.events.on("rewarded", (body, given, args) => given === name && tell({ ...pairOf(system, body), args })),
    ];
    return this.#listen(`The reward ${name}`, tap, (call) => reward.grant(call));
  }

  #listen<T>(what: string, tap: Tap<T>, listener: (event: T) => unknown): Off {
    const { hosts, deps } = this.#registry;
    const call = async (world: string, event: T) => {
      try {
        if (this.#listeners.has(tapWorld)) await listener(event);
      } catch (error) {
        deps.log.error({ world, err: error }, `${what} threw`);
      }
    };
    const tapWorld = ({ pets: system }: WorldHost) =>
      tap(system, (event) => this.#afterCommit(system, () => call(system.id, event)));
    const taps = new WeakMap([...hosts.values()].map((host) => [host, tapWorld(host)]));
    this.#listeners.set(tapWorld, taps);
    return () => {
      this.#listeners.delete(tapWorld);
      for (const host of hosts.values()) for (const off of taps.get(host) ?? []) off();
    };
  }

  #afterCommit({ journal }: PetSystem, call: () => void): void {
    const calls = this.#waiting.get(journal.operations);
    if (calls) calls.push(call);
    else this.#waiting.set(journal.operations, [call]);
  }
}
