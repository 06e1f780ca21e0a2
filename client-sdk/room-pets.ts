// A player's pets in a game's own Colyseus room. The room, and getting back into it, stay the game's business.
import { createNanoEvents, type Unsubscribe } from "nanoevents";
import type { Difference } from "../shared/protocol/events.ts";
import {
  PETS_EVENTS_MESSAGE,
  PETS_PREFIX,
  PETS_RESEND_MESSAGE,
  type PetsEvent,
  type PetsEventType,
  type PetsRequestName,
  SURVIVAL_REQUESTS,
} from "../shared/protocol/plugin.ts";
import type { Result } from "../shared/protocol/results.ts";
import type { AddedCommands, AddedRequests } from "./added.ts";
import { MenagerieError } from "./failure.ts";
import { blankOwner, type KnownOwner, learnOfOwner, madeWhole, type PetOwner } from "./knowledge.ts";
import {
  type Answer,
  type PayloadArgument,
  REQUEST_NAMES,
  type RequestConnection,
  type RequestMethods,
  type RequestRoom,
  sendRequest,
} from "./requests.ts";

/** What is used of a `Room` of `@colyseus/sdk`. It is spelt out, and its messages are `never`, so that any room fits. */
export interface ColyseusRoom {
  readonly connection: { readonly isOpen: boolean };
  onMessage(type: never, listener: never): unknown;
  request(type: never, payload?: never, options?: never): Promise<unknown>;
  onDrop(listener: () => void): unknown;
  onReconnect(listener: () => void): unknown;
  onLeave(listener: () => void): unknown;
}

/** `away`: the player is in the room, but their pets are not. `closed` is for good. */
export type PetsStatus = "arriving" | "here" | "reconnecting" | "away" | "closed";

export type RoomPetsEvents = { [T in PetsEventType]: PetsEvent<T> } & {
  /** `me` or `status` may have changed. It comes once after each batch of events, so draw from it. */
  change: { status: PetsStatus };
};
type Listeners = { [T in keyof RoomPetsEvents]: (event: RoomPetsEvents[T]) => void };

/** `C` describes the commands that the server's extensions add. */
export type RoomPets<C extends AddedCommands<C> = Record<never, never>> = RoomPetsCore &
  Pick<RequestMethods, PetsRequestName> &
  ([keyof C] extends [never] ? unknown : AddedRequests<C>);

type Sent = PetsEvent | Difference;

/** A welcome that has not come by then went out before anyone listened, or will never come. */
const WELCOME_MS = 1000;

/** `retrySeconds` is how long a request keeps trying while the connection is down. Default: 120. */
export function petsOf<C extends AddedCommands<C> = Record<never, never>>(
  room: ColyseusRoom,
  { retrySeconds = 120 }: { retrySeconds?: number } = {},
): RoomPets<C> {
  const pets = new RoomPetsCore(room, retrySeconds);
  const survival = new Set<string>(SURVIVAL_REQUESTS);
  const names = REQUEST_NAMES.filter((name): name is PetsRequestName => !survival.has(name));
  const methods = names.map((name) => [name, pets.request.bind(pets, name)]);
  return Object.assign(pets, Object.fromEntries(methods) as RequestMethods) as RoomPets<C>;
}

export class RoomPetsCore {
  readonly #emitter = createNanoEvents<Listeners>();
  readonly #room: ColyseusRoom;
  readonly #retrySeconds: number;
  readonly #connection: RequestConnection<RequestRoom>;
  readonly #welcomeTimer = setTimeout(() => void this.#askForWelcome(), WELCOME_MS);
  #me: KnownOwner = blankOwner("", "");
  #pets: "arriving" | "here" | "away" = "arriving";
  #socket: "open" | "reconnecting" | "closed" = "open";
  /** A welcome and what followed it, until the player's state has come too. */
  #opening: Sent[] | undefined;
  /** Counts the times that the pets have left, since the server then forgets the ids of unsaved requests. */
  #departures = 0;
  /** Undefined while requests must wait. It is a new object after every interruption. */
  #route: RequestRoom | undefined;
  #whyAway = new MenagerieError("offline", "The player's pets are not in this room.");

  constructor(room: ColyseusRoom, retrySeconds: number) {
    this.#room = room;
    this.#retrySeconds = retrySeconds;
    this.#route = this.#newRoute();
    const current = () => (this.#socket === "open" && room.connection.isOpen ? this.#route : undefined);
    this.#connection = {
      get room() {
        return current();
      },
      nextRoom: async (ms) => {
        const before = current();
        await this.#until(() => this.#socket === "closed" || ![before, undefined].includes(current()), ms);
        return current();
      },
    };
    room.onMessage(PETS_EVENTS_MESSAGE as never, ((events: Sent[]) => this.#hear(events)) as never);
    room.onDrop(() => this.#setSocket("reconnecting"));
    // Colyseus acknowledges the join only after this signal, and no request may overtake that.
    room.onReconnect(() => queueMicrotask(() => this.#setSocket("open")));
    room.onLeave(() => this.#setSocket("closed"));
  }

  get status(): PetsStatus {
    return this.#socket === "open" ? this.#pets : this.#socket;
  }

  /** Their pets, bag and attributes. It is kept while they reconnect, and empty while their pets are away. */
  get me(): Readonly<PetOwner> {
    return this.#me;
  }

  /** Resolves once `me` is known. Throws a `MenagerieError` if their pets are not here, or the room has been left. */
  async ready(): Promise<void> {
    await this.#until(() => this.status !== "arriving" && this.status !== "reconnecting");
    if (this.status === "away") throw this.#whyAway;
    if (this.status === "closed") throw new MenagerieError("unreachable", "The player has left the room.");
  }

  on<T extends keyof RoomPetsEvents>(type: T, listener: Listeners[T]): Unsubscribe {
    return this.#emitter.on(type, listener);
  }

  /** The next event of a type. Rejects if the room is left first. */
  async next<T extends keyof RoomPetsEvents>(type: T): Promise<RoomPetsEvents[T]> {
    let heard: RoomPetsEvents[T] | undefined;
    const unsubscribe = this.on(type, ((event: RoomPetsEvents[T]) => {
      heard ??= event;
    }) as Listeners[T]);
    await this.#until(() => heard !== undefined || this.#socket === "closed");
    unsubscribe();
    if (!heard) throw new Error(`The connection ended before a "${type}" event came.`);
    return heard;
  }

  /** Never rejects. Each request is also a method of its own name. */
  request<N extends PetsRequestName>(name: N, ...[payload]: PayloadArgument<N>): Promise<Answer<N>> {
    return sendRequest(this.#connection, name, payload, this.#retrySeconds);
  }

  #newRoute(): RequestRoom {
    const room = this.#room;
    return {
      sessionId: String(this.#departures),
      connection: room.connection,
      request: (name, payload, options) =>
        room.request((PETS_PREFIX + name) as never, payload as never, options as never),
    };
  }

  /** Listeners run after the whole batch is learned, so that each sees the end of the tick. */
  #hear(batch: Sent[]): void {
    const events: Sent[] = [];
    for (const event of batch) {
      if (event.type === "welcome") this.#opening = [];
      if (event.type === "petsLeft") this.#opening = undefined;
      // Without a welcome, an event is a part of something that was missed.
      if (this.#opening || this.#pets === "here" || event.type === "petsLeft" || event.type === "refused") {
        (this.#opening ?? events).push(event);
      }
      // The state follows the welcome a few ticks late if one of the player's requests awaits its commit.
      if (event.type === "inventory" && this.#opening) {
        events.push(...this.#opening);
        this.#opening = undefined;
        this.#pets = "here";
      }
    }
    for (const event of events.map((sent) => this.#learn(sent))) this.#emitter.emit(event.type, event as never);
    this.#changed();
  }

  #learn(sent: Sent): PetsEvent {
    const event = madeWhole<PetsEvent>(this.#me, sent);
    if (event.type === "welcome") {
      clearTimeout(this.#welcomeTimer);
      this.#me = blankOwner(event.playerId, event.name);
      this.#pets = "here";
      this.#route ??= this.#newRoute();
    } else if (event.type === "petsLeft") {
      clearTimeout(this.#welcomeTimer);
      this.#me = { ...blankOwner(this.#me.playerId, this.#me.name), language: this.#me.language };
      this.#pets = "away";
      this.#departures++;
      // After a fault the room brings the pets back by itself, so requests wait for them. Otherwise it refuses.
      this.#route = event.reason === "world_closed" ? undefined : this.#newRoute();
    } else learnOfOwner(this.#me, event);
    return event;
  }

  async #askForWelcome(): Promise<void> {
    if (this.#opening) return;
    const failure = await this.#room.request(PETS_RESEND_MESSAGE as never).then(
      (answer) => {
        const result = answer as Result;
        return result.ok ? undefined : new MenagerieError(result.code, result.text);
      },
      (cause) =>
        new MenagerieError("unreachable", "The room does not answer for pets. Has it a PetsPlugin?", { cause }),
    );
    // A reconnection brings a welcome of its own.
    if (!failure || this.status !== "arriving") return;
    this.#whyAway = failure;
    this.#pets = "away";
    this.#changed();
  }

  #setSocket(socket: "open" | "reconnecting" | "closed"): void {
    if (socket === "closed") clearTimeout(this.#welcomeTimer);
    this.#socket = socket;
    this.#route &&= this.#newRoute();
    this.#changed();
  }

  #changed(): void {
    this.#emitter.emit("change", { status: this.status });
  }

  /** Resolves when that holds, or after `ms`. */
  #until(holds: () => boolean, ms?: number): Promise<void> {
    return new Promise((resolve) => {
      if (holds()) return resolve();
      const done = () => {
        clearTimeout(timer);
        unsubscribe();
        resolve();
      };
      const timer = ms === undefined ? undefined : setTimeout(done, ms);
      const unsubscribe = this.on("change", () => holds() && done());
    });
  }
}
