// Which world each player is in. Everything that moves a player's lease goes through that player's queue.
import type { CloseReason } from "../../shared/protocol/connection.ts";
import type { Language } from "../../shared/protocol/languages.ts";
import { t } from "../content/text.ts";
import type { Owner } from "../pets/owner.ts";
import { Allowances } from "./allowances.ts";
import { HeldElsewhere, PlayerJoinError } from "./join-refusal.ts";
import type { Peers } from "./peers.ts";
import type { WorldHost } from "./world-host.ts";

export interface Session {
  readonly host: WorldHost;
  readonly owner: Owner;
  /** Closes the connection, because the account has signed in elsewhere or an operator says so. `successor` says where they are signing in. */
  evict(reason: CloseReason, successor?: { host: WorldHost; key: string }): void;
}

export class Sessions {
  readonly allowances = new Allowances();
  readonly #elapsed: () => number;
  readonly #sessions = new Map<string, Session>();
  readonly #queues = new Map<string, Promise<unknown>>();
  readonly #peers: Peers | undefined;

  constructor(elapsed: () => number, peers?: Peers) {
    this.#elapsed = elapsed;
    this.#peers = peers;
  }

  /** A second sign-in replaces the first, and loads only after the first's final save. */
  take(playerId: string, host: WorldHost, key: string, evict: Session["evict"], language?: Language): Promise<Session> {
    return this.#inTurn(playerId, async () => {
      const loadedPets = () => this.allowances.of(playerId, this.#elapsed()).loadedPets;
      if (!loadedPets().allows(this.#elapsed())) {
        throw new PlayerJoinError("rate_limited", (reader) => t(reader, "refused.rateLimited"));
      }
      const previous = this.#sessions.get(playerId);
      previous?.evict(previous.host === host ? "replaced" : "changed_world", { host, key });
      if (previous) await this.#vacate(playerId, previous);
      const admit = () => host.admit(playerId, key, false, language);
      const owner = await admit().catch(async (error) => {
        if (!(error instanceof HeldElsewhere) || !this.#peers) throw error;
        const { holder, world } = error;
        if (holder && world && holder !== this.#peers.self) await this.#peers.ask(holder, "recall", playerId, world);
        return admit();
      });
      loadedPets().charge(owner.pets.size);
      const session = { host, owner, evict };
      this.#sessions.set(playerId, session);
      return session;
    });
  }

  /** Counts one, if they may. */
  allowsReconnect(playerId: string): boolean {
    const now = this.#elapsed();
    return this.allowances.of(playerId, now).reconnects.allows(now);
  }

  /** Does nothing for a session that has been replaced. */
  leave(session: Session): Promise<void> {
    const { id } = session.owner;
    return this.#inTurn(id, async () => (this.#sessions.get(id) === session ? this.#vacate(id, session) : undefined));
  }

  /** Ends the player's session, if they are on one. They leave the world even if their client ignores it. */
  evict(playerId: string, reason: CloseReason): Promise<void> {
    return this.#inTurn(playerId, async () => {
      const session = this.#sessions.get(playerId);
      session?.evict(reason);
      if (session) await this.#vacate(playerId, session);
    });
  }

  /** For a player who is joining on another process. `holder` may have their lease without their having a session. */
  async surrender(playerId: string, holder: WorldHost | undefined): Promise<void> {
    await this.evict(playerId, "changed_world");
    await this.#inTurn(playerId, async () => (this.#sessions.has(playerId) ? undefined : holder?.release(playerId)));
  }

  /** Runs `work` on the world that the player is in. If they are offline, it lends them to `spare` meanwhile. */
  withPlayer<T>(playerId: string, spare: () => Promise<WorldHost>, work: (host: WorldHost) => Promise<T>): Promise<T> {
    return this.#inTurn(playerId, async () => {
      const session = this.#sessions.get(playerId);
      if (session?.host.state === "open") return work(session.host);
      if (session) await this.#vacate(playerId, session);
      const host = await spare();
      await host.admit(playerId, playerId, true);
      try {
        return await work(host);
      } finally {
        await host.release(playerId);
      }
    });
  }

  async #vacate(playerId: string, session: Session): Promise<void> {
    await session.host.release(playerId);
    this.#sessions.delete(playerId);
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
