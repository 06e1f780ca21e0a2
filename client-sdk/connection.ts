// Keeps a player in a world: through dropped sockets, restarts and changes of world.
import { CloseCode } from "@colyseus/sdk";
import { CLOSE_CODES, type UpgradedGuest } from "../shared/protocol/connection.ts";
import type { CopyOrInstance, Destination } from "../shared/protocol/copies.ts";
import type { SentEvent } from "../shared/protocol/events.ts";
import { ok, type Success } from "../shared/protocol/results.ts";
import { type FailureCode, MenagerieError } from "./failure.ts";
import { upgradeGuest } from "./http.ts";
import { giveUpSeat, resumeSeat, type SeatListener, type Token, takeSeat, textOf, type WorldRoom } from "./seat.ts";
import { watchForSilence } from "./silence.ts";

export type ConnectionStatus = "connected" | "reconnecting" | "closed";
/** `reconnected` kept the seat, so the pets stayed out. After the others the player has just logged in. */
export type Arrival = "joined" | "reconnected" | "rejoined" | "changed_world";
export type Interruption = "dropped" | "world_closed" | "server_stopped" | "instance_ended";
export type Ending = "left" | "replaced" | "changed_world" | "kicked" | FailureCode;
export type WorldChange = Success<{ world: string }> | { ok: false; code: FailureCode; text: string };

export interface ConnectionOptions {
  url: string;
  token: Token;
  retrySeconds: number;
  language: string | undefined;
}

export interface ConnectionListener {
  connected(room: WorldRoom, events: SentEvent[], how: Arrival): void;
  events(events: SentEvent[]): void;
  reconnecting(reason: Interruption): void;
  closed(reason: Ending, text: string): void;
}

const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 3000;
/** Asking again cannot change these answers. */
const HOPELESS: readonly FailureCode[] = ["bad_token", "banned", "unknown_world"];
/** The texts stand in for the server's, in the player's language, when a close frame carries none. */
const ENDINGS: Record<number, [Ending, string]> = {
  [CloseCode.CONSENTED]: ["left", "You left the world."],
  [CLOSE_CODES.replaced]: ["replaced", "You signed in from somewhere else."],
  [CLOSE_CODES.changed_world]: ["changed_world", "You joined another world from somewhere else."],
  [CLOSE_CODES.kicked]: ["kicked", "An operator has removed you from the world."],
  [CLOSE_CODES.banned]: ["banned", "You are banned from this server."],
};
const INTERRUPTIONS: Record<number, Interruption> = {
  [CLOSE_CODES.world_closed]: "world_closed",
  [CLOSE_CODES.instance_ended]: "instance_ended",
  [CloseCode.SERVER_SHUTDOWN]: "server_stopped",
};

export class Connection {
  readonly #options: ConnectionOptions;
  readonly #listener: ConnectionListener;
  #status: ConnectionStatus = "reconnecting";
  /** The room in use. Any other that still speaks is on its way out, and is not heard. */
  #room: WorldRoom | undefined;
  #place: (CopyOrInstance & { world: string }) | undefined;
  /** The last world that was no instance, which is where the end of an instance leads. */
  #publicWorld: string | undefined;
  /** Joins run one at a time, because the server lets each one end the one before it. */
  #joins: Promise<unknown> = Promise.resolve();
  #changesUnderWay = 0;
  /** Kept past an upgrade, so that asking twice gets the same answer. */
  #guestToken: string | undefined;
  #stopWatching: (() => void) | undefined;
  readonly #waiters = new Set<() => void>();

  constructor(options: ConnectionOptions, listener: ConnectionListener) {
    this.#options = options;
    this.#listener = listener;
  }

  get status(): ConnectionStatus {
    return this.#status;
  }

  /** Undefined unless it can be sent to right now. */
  get room(): WorldRoom | undefined {
    return this.#room?.connection.isOpen ? this.#room : undefined;
  }

  open(to: Destination): Promise<void> {
    return this.#join(to, "joined");
  }

  /** The next room to be entered. Undefined if the connection ends or `ms` pass first. */
  async nextRoom(ms: number): Promise<WorldRoom | undefined> {
    await this.#pause(ms);
    return this.room;
  }

  async changeWorld(to: Destination): Promise<WorldChange> {
    this.#changesUnderWay++;
    try {
      await this.#inTurn(async () => {
        if (!this.#isAt(to) && this.#status !== "closed") await this.#join(to, "changed_world");
      });
      if (this.#status === "closed") return { ok: false, code: "unreachable", text: "The connection has ended." };
      const world = this.#place?.world ?? "";
      return ok(`You are in ${world}.`, { world });
    } catch (error) {
      const { code, message } = asFailure(error);
      return { ok: false, code, text: message };
    } finally {
      this.#changesUnderWay--;
    }
  }

  /** In turn with the joins, so that none sets out with the guest's token and arrives after its end. */
  upgradeGuest(account: Token): Promise<UpgradedGuest> {
    return this.#inTurn(async () => {
      const { url, language } = this.#options;
      this.#guestToken ??= await textOf(this.#options.token);
      const upgraded = await upgradeGuest(url, this.#guestToken, await textOf(account), language);
      this.#options.token = account;
      return upgraded;
    });
  }

  async leave(): Promise<void> {
    const room = this.#room;
    this.#end("left", "You left the world.");
    if (room) await giveUpSeat(room);
  }

  /** For a socket that looks open and carries nothing. This code closes it at once, without a handshake. */
  abandon(room: WorldRoom): void {
    if (room === this.room) room.connection.close(CloseCode.MAY_TRY_RECONNECT);
  }

  /** Only the server knows where a friend is, and which world is the default. */
  #isAt({ world, copy, friend, instance }: Destination): boolean {
    const place = this.room && this.#place;
    if (!place || friend || (instance || undefined) !== place.instance) return false;
    return instance ? true : world?.toLowerCase() === place.world && (copy ?? place.copy) === place.copy;
  }

  /** The server remembers the copy, and finds another if that has filled up meanwhile. */
  async #rejoin(): Promise<void> {
    const instance = this.#place?.instance;
    if (!instance) return this.#join({ world: this.#publicWorld }, "rejoined");
    try {
      await this.#join({ instance }, "rejoined");
    } catch (error) {
      if (asFailure(error).code !== "unknown_world") throw error;
      await this.#join({ world: this.#publicWorld }, "changed_world");
    }
  }

  #join(to: Destination, how: Arrival): Promise<void> {
    const { url, token, language } = this.#options;
    return takeSeat(url, token, { ...to, language }, this.#seatListener(how));
  }

  #inTurn<T>(join: () => Promise<T>): Promise<T> {
    const result = this.#joins.then(join);
    this.#joins = result.catch(() => undefined);
    return result;
  }

  #seatListener(how: Arrival): SeatListener {
    return {
      seated: (room, events) => {
        if (this.#status === "closed") return void giveUpSeat(room);
        this.#use(room);
        this.#status = "connected";
        if (events[0]?.type === "welcome") this.#place = events[0];
        if (!this.#place?.instance) this.#publicWorld = this.#place?.world;
        this.#wake();
        this.#listener.connected(room, events, how);
      },
      events: (room, events) => {
        if (room === this.#room) this.#listener.events(events);
      },
      closed: (room, code, text) => {
        if (room === this.#room) this.#lost(room, code, text);
      },
    };
  }

  #use(room: WorldRoom | undefined): void {
    this.#stopWatching?.();
    this.#room = room;
    this.#stopWatching = room && watchForSilence(room, () => this.abandon(room));
  }

  #lost(room: WorldRoom, code: number, text: string | undefined): void {
    this.#use(undefined);
    // Joining a friend who turns out to be in this very room replaces our own session.
    if ((code === CLOSE_CODES.changed_world || code === CLOSE_CODES.replaced) && this.#changesUnderWay > 0) {
      // Our own doing. Recovery queues behind the change, and has work only if that fails after all.
      void this.#recover(undefined);
      return;
    }
    const ending = ENDINGS[code];
    if (ending) {
      this.#end(ending[0], text || ending[1]);
      return;
    }
    const reason = INTERRUPTIONS[code] ?? "dropped";
    void this.#recover(reason === "dropped" ? room.reconnectionToken : undefined);
    this.#interrupt(reason);
  }

  async #recover(seat: string | undefined): Promise<void> {
    const { url, retrySeconds } = this.#options;
    const deadline = performance.now() + retrySeconds * 1000;
    const wanted = () => !this.#room && this.#status !== "closed";
    const attempt = async () => {
      if (!wanted()) return;
      this.#interrupt("dropped");
      if (seat && (await resumeSeat(url, seat, this.#seatListener("reconnected")))) return;
      seat = undefined;
      if (wanted()) await this.#rejoin();
    };

    for (let waitMs = FIRST_RETRY_MS; wanted(); waitMs = Math.min(2 * waitMs, LONGEST_RETRY_MS)) {
      const failure = await this.#inTurn(attempt).then(() => undefined, asFailure);
      if (!failure || !wanted()) return;
      if (HOPELESS.includes(failure.code) || performance.now() >= deadline) this.#end(failure.code, failure.message);
      // Jittered, so that a restarted server does not meet all its players in the same instant.
      else await this.#pause(waitMs * (0.5 + Math.random() / 2));
    }
  }

  #interrupt(reason: Interruption): void {
    if (this.#status !== "connected") return;
    this.#status = "reconnecting";
    this.#listener.reconnecting(reason);
  }

  #end(reason: Ending, text: string): void {
    if (this.#status === "closed") return;
    this.#status = "closed";
    this.#use(undefined);
    this.#wake();
    this.#listener.closed(reason, text);
  }

  /** Ends early when a room is entered or the connection ends, so no timer outlives it. */
  #pause(ms: number): Promise<void> {
    if (this.#status === "closed") return Promise.resolve();
    return new Promise((resolve) => {
      const wake = () => {
        clearTimeout(timer);
        this.#waiters.delete(wake);
        resolve();
      };
      const timer = setTimeout(wake, ms);
      this.#waiters.add(wake);
    });
  }

  #wake(): void {
    for (const wake of this.#waiters) wake();
  }
}

/** Anything else comes from the caller's token function, whose backend may be back by the next try. */
function asFailure(error: unknown): MenagerieError {
  if (error instanceof MenagerieError) return error;
  return new MenagerieError("unreachable", `Could not get a token: ${String(error)}`, { cause: error });
}
