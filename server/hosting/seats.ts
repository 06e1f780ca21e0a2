// Which world each player is in. Everything that moves a player's lease goes through that player's queue.
import type { CloseReason } from "../../shared/protocol/connection.ts";
import type { Language } from "../../shared/protocol/languages.ts";
import type { Owner } from "../game/game.ts";
import { HeldElsewhere } from "./join-refusal.ts";
import type { Peers } from "./peers.ts";
import type { WorldHost } from "./world-host.ts";

export interface Seat {
  readonly host: WorldHost;
  readonly owner: Owner;
  /** Closes the connection, because the account has signed in elsewhere or an operator says so. */
  evict(reason: CloseReason): void;
}

export class Seats {
  readonly #seats = new Map<string, Seat>();
  readonly #queues = new Map<string, Promise<unknown>>();
  readonly #peers: Peers | undefined;

  constructor(peers?: Peers) {
    this.#peers = peers;
  }

  /** A second sign-in replaces the first, and loads only after the first's final save. */
  take(playerId: string, host: WorldHost, key: string, evict: Seat["evict"], language?: Language): Promise<Seat> {
    return this.#inTurn(playerId, async () => {
      const previous = this.#seats.get(playerId);
      previous?.evict(previous.host === host ? "replaced" : "changed_world");
      if (previous) await this.#vacate(playerId, previous);
      const admit = () => host.admit(playerId, key, false, language);
      const owner = await admit().catch(async (error) => {
        if (!(error instanceof HeldElsewhere) || !this.#peers) throw error;
        const { holder, world } = error;
        if (holder && world && holder !== this.#peers.self) await this.#peers.ask(holder, "recall", playerId, world);
        return admit();
      });
      const seat = { host, owner, evict };
      this.#seats.set(playerId, seat);
      return seat;
    });
  }

  /** Does nothing for a seat that has been replaced. */
  leave(seat: Seat): Promise<void> {
    const { id } = seat.owner.player;
    return this.#inTurn(id, async () => (this.#seats.get(id) === seat ? this.#vacate(id, seat) : undefined));
  }

  /** Ends the player's visit, if they are on one. They leave the world even if their client ignores it. */
  evict(playerId: string, reason: CloseReason): Promise<void> {
    return this.#inTurn(playerId, async () => {
      const seat = this.#seats.get(playerId);
      seat?.evict(reason);
      if (seat) await this.#vacate(playerId, seat);
    });
  }

  /** For a player who is joining on another process. `holder` may have their lease without their having a seat. */
  async surrender(playerId: string, holder: WorldHost | undefined): Promise<void> {
    await this.evict(playerId, "changed_world");
    await this.#inTurn(playerId, async () => (this.#seats.has(playerId) ? undefined : holder?.release(playerId)));
  }

  /** Runs `work` on the world that the player is in. If they are offline, it lends them to `spare` meanwhile. */
  visit<T>(playerId: string, spare: () => Promise<WorldHost>, work: (host: WorldHost) => Promise<T>): Promise<T> {
    return this.#inTurn(playerId, async () => {
      const seat = this.#seats.get(playerId);
      if (seat?.host.state === "open") return work(seat.host);
      if (seat) await this.#vacate(playerId, seat);
      const host = await spare();
      await host.admit(playerId, playerId, true);
      try {
        return await work(host);
      } finally {
        await host.release(playerId);
      }
    });
  }

  async #vacate(playerId: string, seat: Seat): Promise<void> {
    await seat.host.release(playerId);
    this.#seats.delete(playerId);
  }

  #inTurn<T>(playerId: string, work: () => Promise<T>): Promise<T> {
    const result = (this.#queues.get(playerId) ?? Promise.resolve()).then(work);
    const tail = result
      .catch(() => {})
      .then(() => {
        if (this.#queues.get(playerId) === tail) this.#queues.delete(playerId);
      });
    this.#queues.set(playerId, tail);
    return result;
  }
}
