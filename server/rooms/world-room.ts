// The Colyseus side of a world: connections in, patches out. It holds no rule of the game.

import { type Client, CloseCode, type MessageContext, Room, type Serializer } from "@colyseus/core";
import { CLOSE_CODES, type CloseReason, EVENTS_MESSAGE } from "../../shared/protocol/connection.ts";
import { isInstance } from "../../shared/protocol/copies.ts";
import { type Refusal, type Result, refuse } from "../../shared/protocol/results.ts";
import { InputState, WorldState } from "../../shared/protocol/state.ts";
import { TICKS_PER_SECOND } from "../../shared/rules/time.ts";
import { onAnyMessage } from "../colyseus-internals/any-message.ts";
import { guardFrames } from "../colyseus-internals/frame-guard.ts";
import { afterFullState } from "../colyseus-internals/full-state.ts";
import { type ClientInputs, inputsOf, queuePlainInputs } from "../colyseus-internals/plain-inputs.ts";
import { cutOffSoon, ping } from "../colyseus-internals/sockets.ts";
import { useSteadyClock } from "../colyseus-internals/steady-clock.ts";
import { ENGLISH, type Reader, readerOf, t } from "../content/text.ts";
import { dispatchPacked } from "../hosting/dispatch.ts";
import { refusingTo } from "../hosting/join-refusal.ts";
import { LoadSampler } from "../hosting/load-sampler.ts";
import { OverloadGovernor } from "../hosting/overload.ts";
import type { Session } from "../hosting/sessions.ts";
import { TickMeter } from "../hosting/tick-meter.ts";
import type { WorldHost } from "../hosting/world-host.ts";
import type { WorldRegistry } from "../hosting/world-registry.ts";
import { asksForDifferences } from "../pets/differences.ts";
import { type Encoding, SERIALIZERS } from "../replication/encodings.ts";
import type { WorldSerializer } from "../replication/serializer.ts";
import { playerOf } from "../survival/entities.ts";
import { worldOf } from "../survival/pet-host.ts";
import type { World } from "../survival/world.ts";
import { MAX_FRAME_BYTES } from "../transport/transport.ts";
import { joinerOf } from "./admission.ts";
import { Heartbeat } from "./heartbeat.ts";
import { checkedInputs, MAX_WAITING_INPUTS } from "./inputs.ts";
import { JoinThrottle } from "./join-throttle.ts";
import { laggardSweep } from "./laggards.ts";
import { HOLD_SECONDS, type Seats } from "./seats.ts";

export const LIMITS = {
  /** Past this a join waits for the next tick. */
  joinsPerTick: 16,
  /** Past these the connection is ended. */
  framesPerSecond: 500,
  backlogBytes: 1024 * 1024,
  acknowledgeSeconds: 8,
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

interface Connection {
  playerId: string;
  session?: Session;
  heartbeat?: Heartbeat;
  /** Ends the wait for a dropped connection. */
  stopWaiting?: () => void;
}

export abstract class WorldRoom extends Room<{ state: WorldState; input: InputState }> {
  readonly meter = new TickMeter();
  override autoDispose = false;
  override seatReservationTimeout = HOLD_SECONDS;
  override maxMessagesPerSecond = LIMITS.framesPerSecond;
  override inputs = this.defineInput(InputState, { bufferMaxSize: MAX_WAITING_INPUTS });
  protected abstract readonly registry: WorldRegistry;
  protected abstract readonly encoding: Encoding;
  /** By session id. */
  readonly #connections = new Map<string, Connection>();
  readonly #joinThrottle = new JoinThrottle(LIMITS.joinsPerTick);
  /** Answers that wait for the next patch. */
  readonly #heldAnswers: (() => void)[] = [];
  readonly #sampler = new LoadSampler();
  readonly #governor = new OverloadGovernor();
  seats!: Seats;
  #host!: WorldHost;
  #serializer!: WorldSerializer;

  /** The open world that this room is to serve. It throws if that world has a room already. */
  protected abstract claimHost(options: unknown): WorldHost;
  protected abstract seatsFor(host: WorldHost): Seats;

  override onCreate(options: unknown): void {
    const host = this.claimHost(options);
    this.#host = host;
    this.seats = this.seatsFor(host);
    useSteadyClock(this);
    queuePlainInputs(this);
    onAnyMessage(this, (client, name, packed, context) => this.#request(client, name, packed, context));
    // Last, so that it stands in front of both.
    guardFrames(this, {
      maxBytes: MAX_FRAME_BYTES,
      received: (bytes, { sessionId }) => {
        this.#connections.get(sessionId)?.heartbeat?.heard();
        this.meter.bytesReceived += bytes;
      },
      bug: (err) => this.registry.deps.log.error({ world: host.name, err }, "Handling a sound frame threw"),
    });
    this.#serializer = new SERIALIZERS[this.encoding]({
      game: this.world,
      ownerOf: ({ sessionId }) => this.#connections.get(sessionId)?.session?.owner,
    });
    this.state = new WorldState();
    afterFullState(this, (client) => {
      // Any other client may count on the tick that it has had to begin listening in.
      if (this.#connections.get(client.sessionId)?.session?.owner.wantsDifferences)
        this.#serializer.sendFirstEvents(client);
    });

    this.meter.events.on("measured", (tickMs) => {
      this.#govern(tickMs);
      this.#joinThrottle.tick();
      for (const { heartbeat } of this.#connections.values()) heartbeat?.tick();
    });
    host.events.on("stopped", (fault) => {
      this.#sampler.close();
      this.#joinThrottle.releaseAll();
      this.#releaseAnswers();
      const stopped = fault ? CLOSE_CODES.world_closed : CloseCode.SERVER_SHUTDOWN;
      // Later, so that the answers which the world has just given are sent first.
      setImmediate(() => void this.disconnect(isInstance(host.name) ? CLOSE_CODES.instance_ended : stopped));
    });

    const publish = () => {
      this.broadcastPatch();
      this.#releaseAnswers();
    };
    this.setFixedTimestep(() => this.meter.measure((lap) => host.step(publish, lap)), TICKS_PER_SECOND);
    // Each tick sends its own patch. Set before `setFixedTimestep`, this would start a second clock.
    this.patchRate = null;
    const sweep = laggardSweep(LIMITS, ({ sessionId }) => this.#connections.get(sessionId)?.session !== undefined);
    this.clock.setInterval(() => sweep(this.clients), 1000);
  }

  /** Colyseus passes a stock serializer here when the state is set. */
  override setSerializer(_stock: Serializer<WorldState>): void {
    super.setSerializer(this.#serializer);
  }

  get world(): World {
    return worldOf(this.#host.pets) as World;
  }

  get bytesSent(): number {
    return this.#serializer.bytesSent;
  }

  /** An index of `THINNING_STEPS`. */
  get thinningStep(): number {
    return this.#governor.step;
  }

  /** Even the last step of thinning does not keep the tick rate. */
  get isOverloaded(): boolean {
    return this.#governor.isOverloaded;
  }

  #govern(tickMs: number): void {
    const { thinning = this.registry.content.config.thinning, log } = this.registry.deps;
    const { step: stepBefore, isOverloaded: wasOverloaded } = this.#governor;
    const sample = this.#sampler.afterTick(tickMs, this.clients.length);
    if (thinning !== "auto") this.#governor.pin(thinning);
    else if (sample) this.#governor.observe(sample);

    const { step, isOverloaded } = this.#governor;
    if (step === stepBefore && isOverloaded === wasOverloaded) return;
    this.#serializer.thinningStep = step;
    const facts = { world: this.#host.name, step, clients: this.clients.length, busy: sample?.busy };
    if (isOverloaded) log.warn(facts, "The world is overloaded, and takes no more joins");
    else if (wasOverloaded) log.info(facts, "The world takes joins again");
    else log.info(facts, `Thinning is now at step ${step}`);
  }

  override onJoin(client: Client, options: unknown, { playerId }: { playerId: string }): Promise<void> {
    const joiner = joinerOf(this.registry, options);
    return refusingTo(joiner, () => this.#admit(client, playerId, joiner, options), this.registry.deps.log);
  }

  async #admit(client: Client, playerId: string, joiner: Reader, options: unknown): Promise<void> {
    const { sessionId } = client;
    this.seats.take(playerId);
    const connection: Connection = { playerId };
    this.#connections.set(sessionId, connection);
    const evict = (reason: CloseReason) => {
      connection.stopWaiting?.();
      // While clients take turns, the notice that says why may still be waiting for theirs.
      const unsent = reason === "kicked" || reason === "banned" ? connection.session?.owner.outbox.splice(0) : [];
      const notices = unsent?.filter(({ type }) => type === "notice") ?? [];
      if (notices.length > 0) this.clients.getById(sessionId)?.send(EVENTS_MESSAGE, notices);
      const text = t(readerOf(this.registry, connection.session?.owner ?? joiner), `closed.${reason}`);
      // Later, so that a join which has only just been given its seat is completed before it is ended.
      setImmediate(() => this.kickClient(sessionId, CLOSE_CODES[reason], asCloseReason(text)));
    };
    await this.#joinThrottle.pass();
    this.#sampler.countJoin();
    if (!this.#connections.has(sessionId)) return;
    const session = await this.registry.sessions.take(playerId, this.#host, sessionId, evict, joiner.language);
    session.owner.wantsDifferences = asksForDifferences(options);
    connection.session = session;
    connection.heartbeat = new Heartbeat(session.owner.phase, (connected) => {
      if (!session.owner.left) this.#host.pets.connectionChanges.set(playerId, connected);
    });
    this.#listenTo(client);
    if (!this.#connections.has(sessionId)) await this.registry.sessions.leave(session);
  }

  override onReconnect(client: Client): void {
    this.#listenTo(client);
  }

  #listenTo(client: Client): void {
    const { heartbeat, session } = this.#connections.get(client.sessionId) ?? {};
    client.ref.on("pong", () => heartbeat?.heard());
    heartbeat?.opened(() => ping(client));
    if (!session) return;
    const player = playerOf(session.owner);
    player.inputs = checkedInputs(player, inputsOf(client) as ClientInputs, this.world);
    session.owner.outbox.push({ type: "inputLimit", perFrame: 2 });
  }

  override onDrop(client: Client, code = 0): void {
    cutOffSoon(client);
    const connection = this.#connections.get(client.sessionId);
    const session = connection?.session;
    if (!this.#serializer.forget(client) || !session) return;
    if (!ACCIDENTS.includes(code) || session.owner.left) return;
    if (!this.registry.sessions.allowsReconnect(session.owner.id)) return;
    connection.heartbeat?.dropped();
    const waiting = this.allowReconnection(client, this.registry.content.config.reconnectSeconds);
    waiting.catch(() => {});
    connection.stopWaiting = () => waiting.reject?.(false);
  }

  override onLeave(client: Client): void {
    cutOffSoon(client);
    const { playerId, session } = this.#connections.get(client.sessionId) ?? {};
    if (playerId !== undefined) this.seats.free(playerId);
    this.#connections.delete(client.sessionId);
    this.#serializer.forget(client);
    if (!session) return;
    // Not awaited: Colyseus would hold the socket open meanwhile, and the next sign-in waits its turn anyway.
    void this.registry.sessions.leave(session);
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

  async #request(client: Client, name: string, packed: Uint8Array, context?: MessageContext): Promise<Result<unknown>> {
    const result = await this.#answer(this.#connections.get(client.sessionId), name, packed);
    // An answer follows the patch and events of the tick that did it. While clients take turns, those may not have left.
    if (!this.#serializer.isTurnOf(client) && this.#host.state !== "stopped") {
      await new Promise<void>((release) => this.#heldAnswers.push(release));
    }
    if (!result.ok) this.meter.countRefusal(result.code);
    if (!result.ok && context?.id === undefined) tellRefused(client, result);
    return result;
  }

  #releaseAnswers(): void {
    for (const release of this.#heldAnswers.splice(0)) release();
  }

  async #answer(connection: Connection | undefined, name: string, packed: Uint8Array): Promise<Result<unknown>> {
    if (!connection?.session) return refuse("offline", t(readerOf(this.registry, ENGLISH), "refused.notSeated"));
    return dispatchPacked(this.registry, connection.session, name, packed);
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
