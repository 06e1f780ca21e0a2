// The Colyseus side of a world: connections in, patches out. It holds no rule of the game.

import { type Client, CloseCode, type MessageContext, Room, type Serializer } from "@colyseus/core";
import { CLOSE_CODES, type CloseReason, EVENTS_MESSAGE } from "../../shared/protocol/connection.ts";
import { type Refusal, type Result, refuse } from "../../shared/protocol/results.ts";
import { InputState, WorldState } from "../../shared/protocol/state.ts";
import { TICKS_PER_SECOND } from "../../shared/rules/time.ts";
import { ENGLISH, type Reader, readerOf, t } from "../content/text.ts";
import { dispatch } from "../hosting/dispatch.ts";
import { refusingTo } from "../hosting/join-refusal.ts";
import type { Realm } from "../hosting/realm.ts";
import type { Seat } from "../hosting/seats.ts";
import type { WorldHost } from "../hosting/world-host.ts";
import { type Encoding, SERIALIZERS } from "../replication/encodings.ts";
import type { WorldSerializer } from "../replication/serializer.ts";
import { checkRoomFor, joinerOf } from "./admission.ts";
import { onAnyMessage } from "./any-message.ts";
import { guardFrames } from "./frame-guard.ts";
import { checkedInputs, MAX_WAITING_INPUTS } from "./inputs.ts";
import { queuePlainInputs } from "./plain-inputs.ts";
import { RateLimit } from "./rate-limit.ts";
import { backlogOf, cutOff, cutOffSoon } from "./sockets.ts";
import { TickMeter } from "./tick-meter.ts";
import { Turnstile } from "./turnstile.ts";

export const LIMITS = {
  /** Past this a join waits for the next tick. */
  joinsPerTick: 8,
  /** Past these a request is refused. */
  requestsPerSecond: 30,
  requestBurst: 100,
  pendingRequests: 128,
  /** Past these the connection is ended. */
  framesPerSecond: 500,
  backlogBytes: 1024 * 1024,
};

/** The ways that a connection ends without either side meaning it to. */
const ACCIDENTS: number[] = [
  CloseCode.GOING_AWAY,
  CloseCode.NO_STATUS_RECEIVED,
  CloseCode.ABNORMAL_CLOSURE,
  CloseCode.MAY_TRY_RECONNECT,
  // Colyseus closes the old socket with this when a client reconnects before the server has noticed that it left.
  CloseCode.WITH_ERROR,
];

interface Visit {
  playerId: string;
  seat?: Seat;
  requests: RateLimit;
  /** Requests that are not yet answered. */
  pending: number;
  /** Ends the wait for a dropped connection. */
  stopWaiting?: () => void;
}

export abstract class WorldRoom extends Room<{ state: WorldState; input: InputState }> {
  readonly meter = new TickMeter();
  override autoDispose = false;
  /** In seconds. When a thousand join at once, a socket queues behind all their sign-ins. */
  override seatReservationTimeout = 30;
  override maxMessagesPerSecond = LIMITS.framesPerSecond;
  override inputs = this.defineInput(InputState, { bufferMaxSize: MAX_WAITING_INPUTS });
  protected abstract readonly realm: Realm;
  protected abstract readonly encoding: Encoding;
  /** By session id. */
  readonly #visits = new Map<string, Visit>();
  readonly #turnstile = new Turnstile(LIMITS.joinsPerTick);
  #host!: WorldHost;
  #serializer!: WorldSerializer;

  /** The open world that this room is to serve. It throws if that world has a room already. */
  protected abstract claimHost(options: unknown): WorldHost;

  override onCreate(options: unknown): void {
    const host = this.claimHost(options);
    this.#host = host;
    queuePlainInputs(this);
    guardFrames(this, (bytes) => {
      this.meter.bytesReceived += bytes;
    });
    this.#serializer = new SERIALIZERS[this.encoding]({
      game: host.game,
      ownerOf: ({ sessionId }) => this.#visits.get(sessionId)?.seat?.owner,
    });
    this.state = new WorldState();

    onAnyMessage(this, (client, name, message, context) => this.#request(client, name, message, context));
    this.meter.events.on("measured", () => this.#turnstile.tick());
    host.events.on("stopped", (fault) => {
      this.#turnstile.releaseAll();
      // Later, so that the answers which the world has just given are sent first.
      setImmediate(() => void this.disconnect(fault ? CLOSE_CODES.world_closed : CloseCode.SERVER_SHUTDOWN));
    });

    const publish = () => this.broadcastPatch();
    this.setFixedTimestep(() => this.meter.measure((lap) => host.step(publish, lap)), TICKS_PER_SECOND);
    // Each tick sends its own patch. Set before `setFixedTimestep`, this would start a second clock.
    this.patchRate = null;
    this.clock.setInterval(() => {
      for (const client of this.clients) if (backlogOf(client) > LIMITS.backlogBytes) cutOff(client);
    }, 1000);
  }

  /** Colyseus passes a stock serializer here when the state is set. */
  override setSerializer(_stock: Serializer<WorldState>): void {
    super.setSerializer(this.#serializer);
  }

  get bytesSent(): number {
    return this.#serializer.bytesSent;
  }

  checkRoomFor(playerId: string): void {
    checkRoomFor(this.#host.game, new Set([...this.#visits.values()].map((visit) => visit.playerId)), playerId);
  }

  override onJoin(client: Client, options: unknown, { playerId }: { playerId: string }): Promise<void> {
    const joiner = joinerOf(this.realm, options);
    return refusingTo(joiner, () => this.#seat(client, playerId, joiner));
  }

  async #seat(client: Client, playerId: string, joiner: Reader): Promise<void> {
    const { sessionId } = client;
    this.checkRoomFor(playerId);
    const visit: Visit = {
      playerId,
      requests: new RateLimit(LIMITS.requestsPerSecond, LIMITS.requestBurst),
      pending: 0,
    };
    this.#visits.set(sessionId, visit);
    const evict = (reason: CloseReason) => {
      visit.stopWaiting?.();
      const text = t(readerOf(this.realm, visit.seat?.owner.player ?? joiner), `closed.${reason}`);
      // Later, so that a join which has only just been given its seat is completed before it is ended.
      setImmediate(() => this.kickClient(sessionId, CLOSE_CODES[reason], asCloseReason(text)));
    };
    await this.#turnstile.pass();
    if (!this.#visits.has(sessionId)) return;
    const seat = await this.realm.seats.take(playerId, this.#host, sessionId, evict, joiner.language);
    visit.seat = seat;
    const { player } = seat.owner;
    player.inputs = checkedInputs(player, () => this.inputs.get(sessionId));
    if (!this.#visits.has(sessionId)) await this.realm.seats.leave(seat);
  }

  override onDrop(client: Client, code = 0): void {
    cutOffSoon(client);
    const visit = this.#visits.get(client.sessionId);
    const seat = visit?.seat;
    if (!this.#serializer.forget(client) || !seat) return;
    if (!ACCIDENTS.includes(code) || seat.owner.player.removed) return;
    const waiting = this.allowReconnection(client, this.realm.content.config.reconnectSeconds);
    waiting.catch(() => {});
    visit.stopWaiting = () => waiting.reject?.(false);
  }

  override onLeave(client: Client): void {
    cutOffSoon(client);
    const seat = this.#visits.get(client.sessionId)?.seat;
    this.#visits.delete(client.sessionId);
    this.#serializer.forget(client);
    if (!seat) return;
    // Not awaited: Colyseus would hold the socket open meanwhile, and the next sign-in waits its turn anyway.
    void this.realm.seats.leave(seat);
  }

  /** The server closes its worlds itself, with a final save, and each room follows its world. */
  override onBeforeShutdown(): void {
    void this.#host.close();
  }

  /** The monitor calls this. Its own version would show the schema state, which stays empty. */
  getInspectData(): object {
    const { clientList, ...view } = this.getInspectorView();
    const state = this.#serializer.snapshot();
    return { ...view, clients: clientList, state, stateSize: JSON.stringify(state).length };
  }

  async #request(client: Client, name: string, message: unknown, context?: MessageContext): Promise<Result<unknown>> {
    const result = await this.#answer(this.#visits.get(client.sessionId), name, message);
    if (!result.ok) this.meter.countRefusal(result.code);
    if (!result.ok && context?.id === undefined) tellRefused(client, result);
    return result;
  }

  async #answer(visit: Visit | undefined, name: string, message: unknown): Promise<Result<unknown>> {
    if (!visit?.seat) return refuse("offline", t(readerOf(this.realm, ENGLISH), "refused.notSeated"));
    if (visit.pending >= LIMITS.pendingRequests || !visit.requests.allows(performance.now())) {
      return refuse("rate_limited", t(readerOf(this.realm, visit.seat.owner.player), "refused.rateLimited"));
    }
    visit.pending++;
    return dispatch(this.realm, visit.seat, name, message).finally(() => visit.pending--);
  }
}

/** A close frame holds 123 bytes, and more would throw. Decoding as a stream leaves out a character that is cut. */
function asCloseReason(text: string): string {
  return new TextDecoder().decode(Buffer.from(text).subarray(0, 123), { stream: true });
}

/** For `room.send`, which has no reply to carry it. */
function tellRefused(client: Client, { code, text }: Refusal): void {
  client.send(EVENTS_MESSAGE, [{ type: "refused", code, text }]);
}
