// Which process has each copy and instance, and which should open one that nobody has.
import type { HeldLease } from "../store/store.ts";
import { onceAtATime } from "./once-at-a-time.ts";
import type { WorldRegistry } from "./world-registry.ts";

export class LeaseDirectory {
  /** Set where there are several processes. It answers as `chooseProcess` does. */
  placement: ((fullId: string) => Promise<string | undefined>) | undefined;
  readonly #registry: WorldRegistry;
  readonly #choosing = new Map<string, Promise<string | undefined>>();
  #lastRead: Promise<unknown> = Promise.resolve();
  #nextRead: Promise<HeldLease[]> | undefined;

  constructor(registry: WorldRegistry) {
    this.#registry = registry;
  }

  /** The full ids of all that is open, in any process. */
  async allOpen(): Promise<Set<string>> {
    const inForce = await this.#inForce();
    return new Set([...inForce.map(({ world }) => world), ...this.#registry.hosts.keys()]);
  }

  /** Undefined if no process has it. */
  async holderOf(fullId: string): Promise<string | undefined> {
    const { hosts, holder } = this.#registry;
    return hosts.has(fullId) ? holder : ((await this.leaseOn(fullId))?.holder ?? undefined);
  }

  /** Undefined unless it is in force, and there are other processes. */
  async leaseOn(fullId: string): Promise<HeldLease | undefined> {
    return (await this.#inForce()).find(({ world }) => world === fullId);
  }

  /** The process that should open it. Undefined if none is willing. */
  async chooseProcess(fullId: string): Promise<string | undefined> {
    const { placement } = this;
    return placement ? onceAtATime(this.#choosing, fullId, () => placement(fullId)) : this.#registry.holder;
  }

  /** A crowd of joins shares one read. It starts after they asked, so it shows every lease that they know of. */
  async #inForce(): Promise<HeldLease[]> {
    const { store, peers } = this.#registry.deps;
    if (!peers) return [];
    this.#nextRead ??= this.#lastRead.then(() => {
      this.#nextRead = undefined;
      return store.heldLeases();
    });
    this.#lastRead = this.#nextRead.catch(() => {});
    return (await this.#nextRead).filter(({ expired }) => !expired);
  }
}
