// A player's time in the game: the one object that a client holds.

import { createNanoEvents, type Unsubscribe } from "nanoevents";
import type { UpgradedGuest } from "../shared/protocol/connection.ts";
import type { Destination } from "../shared/protocol/copies.ts";
import type { GameEvent, GameEventType, SentEvent } from "../shared/protocol/events.ts";
import type { RequestName } from "../shared/protocol/requests.ts";
import type { PlayerState, WorldState } from "../shared/protocol/state.ts";
import type { Gait, MoveInput, Mover } from "../shared/rules/movement.ts";
import type { Terrain } from "../shared/rules/terrain.ts";
import { TICK_MS } from "../shared/rules/time.ts";
import type { AddedCommands, AddedRequests } from "./added.ts";
import {
  type Arrival,
  Connection,
  type ConnectionStatus,
  type Ending,
  type Interruption,
  type WorldChange,
} from "./connection.ts";
import { Controls } from "./controls.ts";
import type { FailureCode } from "./failure.ts";
import { type Hand, HandPrediction } from "./hand.ts";
import { type Knowledge, knowledgeFrom, learn, type Owner } from "./knowledge.ts";
import { type Entity, Motion, type MotionOptions, type Pose } from "./motion.ts";
import { type Answer, type PayloadArgument, REQUEST_NAMES, type RequestMethods, sendRequest } from "./requests.ts";
import type { Token, WorldRoom } from "./seat.ts";

export interface JoinOptions extends Destination {
  /** A BCP 47 tag, such as `navigator.language`. What the player chose with `/kslang` wins. Default: English. */
  language?: string;
  /** False leaves it to a render loop to call `update`. Default: true. */
  autoUpdate?: boolean;
  /**
   * How far in the past others are drawn, and more for those that are updated less often than every tick. 0 saves the
   * work, for a client that draws nothing. Default: 100.
   */
  interpolationMs?: number;
  /** False sends each input in a frame of its own, which reaches others 50 ms sooner and costs the server more. */
  pairInputs?: boolean;
  /** How long to keep trying after the connection is lost. Default: 120. */
  retrySeconds?: number;
}

export interface ConnectionEvents {
  /** `state`, its entities, `terrain` and `me` are all new objects from here on. */
  connected: { how: Arrival; world: string };
  reconnecting: { reason: Interruption };
  /** For good: nothing follows it. */
  closed: { reason: Ending; text: string };
  /** The world that a `travel` event named refused the player, who stays where they are. */
  travelFailed: { world: string; code: FailureCode; text: string };
}

export type ClientEvents = { [T in GameEventType]: GameEvent<T> } & ConnectionEvents & {
    /** `game.hand` may have changed. */ hand: Hand;
  };
type Listeners = { [T in keyof ClientEvents]: (event: ClientEvents[T]) => void };

/** `C` describes the commands that the server's extensions add. */
export type Game<C extends AddedCommands<C> = Record<never, never>> = GameCore &
  RequestMethods &
  ([keyof C] extends [never] ? unknown : AddedRequests<C>);

/** Resolves once the player, their belongings and their surroundings are known. Throws a `MenagerieError`. */
export async function join<C extends AddedCommands<C> = Record<never, never>>(
  url: string,
  token: Token,
  options: JoinOptions = {},
): Promise<Game<C>> {
  const game = await GameCore.open(url, token, options);
  const methods = REQUEST_NAMES.map((name) => [name, game.request.bind(game, name)]);
  return Object.assign(game, Object.fromEntries(methods) as RequestMethods) as Game<C>;
}

/** Everything that lasts only as long as one connection. It stays readable until the next one replaces it. */
interface Visit {
  room: WorldRoom;
  known: Knowledge;
  motion: Motion;
}

export class GameCore {
  readonly #emitter = createNanoEvents<Listeners>();
  readonly #controls = new Controls();
  readonly #hand = new HandPrediction(
    () => this.me,
    (hand) => this.#emitter.emit("hand", hand),
  );
  readonly #connection: Connection;
  readonly #motionOptions: MotionOptions;
  readonly #retrySeconds: number;
  /** Set before `open` resolves. */
  #visit!: Visit;
  #timer: ReturnType<typeof setInterval> | undefined;

  static async open(url: string, token: Token, options: JoinOptions): Promise<GameCore> {
    const game = new GameCore(url, token, options);
    const { world, copy, friend, instance } = options;
    await game.#connection.open({ world, copy, friend, instance });
    // Twice a step, so that a late timer does not bunch two inputs together.
    if (options.autoUpdate !== false && game.status !== "closed") {
      game.#timer = setInterval(() => game.update(), TICK_MS / 2);
    }
    return game;
  }

  private constructor(url: string, token: Token, options: JoinOptions) {
    const { interpolationMs = 100, pairInputs = true, retrySeconds = 120, language } = options;
    this.#motionOptions = { interpolationMs, pairInputs };
    this.#retrySeconds = retrySeconds;
    this.#connection = new Connection(
      { url, token, retrySeconds, language },
      {
        connected: (room, events, how) => this.#arrive(room, events, how),
        events: (events) => this.#hear(events),
        reconnecting: (reason) => this.#emitter.emit("reconnecting", { reason }),
        closed: (reason, text) => {
          clearInterval(this.#timer);
          this.#emitter.emit("closed", { reason, text });
        },
      },
    );
  }

  get status(): ConnectionStatus {
    return this.#connection.status;
  }

  get world(): string {
    return this.#visit.known.world;
  }

  /** Which copy of the world, from 1. Undefined in a private instance. */
  get copy(): number | undefined {
    return this.#visit.known.copy;
  }

  /** The id of the private instance that the player is in. */
  get instance(): string | undefined {
    return this.#visit.known.instance;
  }

  /** What is near the player, as of the last patch. */
  get state(): WorldState {
    return this.#visit.room.state;
  }

  /** The player's key in `state.players`, which is also the `owner` of their pets' bodies. */
  get key(): string {
    return this.#visit.room.sessionId;
  }

  /** The player as others see them. */
  get self(): PlayerState {
    return this.#visit.motion.self;
  }

  /** The player as only they see themselves. */
  get me(): Readonly<Owner> {
    return this.#visit.known.owner;
  }

  /** What the next request will find in their hand. Unlike `me.held`, it follows a `hold` at once. */
  get hand(): Hand {
    return this.#hand.hand;
  }

  get terrain(): Terrain {
    return this.#visit.known.terrain;
  }

  /** Where the player will be once the server has run every input sent so far. For logic; draw with `pose`. */
  get predicted(): Readonly<Mover> {
    return this.#visit.motion.predicted;
  }

  /** How the last predicted step moved. */
  get gait(): Gait {
    return this.#visit.motion.gait;
  }

  /** The Colyseus room underneath, for its callbacks and clock. */
  get room(): WorldRoom {
    return this.#visit.room;
  }

  /** Gives this guest to an account that has no player. Play goes on, and every later join uses `account`. */
  upgradeGuest(account: Token): Promise<UpgradedGuest> {
    return this.#connection.upgradeGuest(account);
  }

  on<T extends keyof ClientEvents>(type: T, listener: Listeners[T]): Unsubscribe {
    return this.#emitter.on(type, listener);
  }

  /** The next event of a type. Rejects if the connection ends first. */
  next<T extends keyof ClientEvents>(type: T): Promise<ClientEvents[T]> {
    return new Promise((resolve, reject) => {
      const ended = () => reject(new Error(`The connection ended before a "${type}" event came.`));
      if (this.status === "closed") return ended();
      const heard = (event: ClientEvents[T]) => {
        for (const unsubscribe of subscriptions) unsubscribe();
        resolve(event);
      };
      const subscriptions = [this.on(type, heard as Listeners[T]), this.on("closed", ended)];
    });
  }

  /** Holds these controls, and releases the rest, until the next call. Without `yaw` the player faces ahead. */
  move(controls: Partial<MoveInput> = {}): void {
    this.#controls.hold(controls);
  }

  /** Sends and predicts the steps that are due. From `requestAnimationFrame`, pass its time, then read poses. */
  update(now: number = performance.now()): void {
    this.#visit.motion.update(now);
  }

  /** Where to draw an entry of the current `state`. What the player rides is drawn where they are. */
  pose(entity: Entity = this.self): Pose {
    const { self, state } = this;
    return this.#visit.motion.pose(self.mount && entity === state.mounts.get(self.mount) ? self : entity);
  }

  /** Never rejects. Each request is also a method of its own name. */
  request<N extends RequestName>(name: N, ...[payload]: PayloadArgument<N>): Promise<Answer<N>> {
    const answer = sendRequest(this.#connection, name, payload, this.#retrySeconds);
    if (name === "hold" && payload && "slot" in payload) void this.#hand.follow(Number(payload.slot), answer);
    return answer;
  }

  /** Resolves once the player is there. If the world refuses them, they stay where they are. A `copy` alone is one of this world. */
  changeWorld(to: string | Destination): Promise<WorldChange> {
    if (typeof to === "string") return this.#connection.changeWorld({ world: to });
    return this.#connection.changeWorld(to.copy && !to.world ? { ...to, world: this.world } : to);
  }

  /** Logs out, and stops every timer and retry. */
  leave(): Promise<void> {
    return this.#connection.leave();
  }

  #arrive(room: WorldRoom, events: SentEvent[], how: Arrival): void {
    const [welcome, ...rest] = events as [GameEvent<"welcome">, ...SentEvent[]];
    const known = knowledgeFrom(welcome);
    const learned = rest.map((event) => learn(known, event));
    if (how !== "joined") this.#visit.motion.dispose();
    this.#visit = { room, known, motion: new Motion(room, known, this.#controls, this.#motionOptions) };
    this.#emitter.emit("connected", { how, world: known.world });
    this.#announce([welcome, ...learned]);
  }

  /** Colyseus hands the same array to a program's own listeners on `room` next, so they too get whole values. */
  #hear(events: SentEvent[]): void {
    const whole = events.map((event) => learn(this.#visit.known, event));
    Object.assign(events, whole);
    this.#announce(whole);
  }

  /** Runs after the whole batch is learned, so that every listener sees the end of the tick. */
  #announce(events: GameEvent[]): void {
    for (const event of events) {
      if (event.type === "inventory") this.#hand.inventoryCame();
      this.#visit.motion.hear(event);
      if (event.type === "travel") void this.#travel(event.world);
      this.#emitter.emit(event.type, event as never);
    }
  }

  async #travel(world: string): Promise<void> {
    const change = await this.changeWorld(world);
    if (change.ok || this.status === "closed") return;
    this.#emitter.emit("travelFailed", { world, code: change.code, text: change.text });
  }
}
