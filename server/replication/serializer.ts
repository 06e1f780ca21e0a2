// Colyseus's side of replication: it asks a serializer for each client's full state, and for a patch every tick.
import { type Client, SchemaSerializer } from "@colyseus/core";
import type { WorldState } from "../../shared/protocol/state.ts";
import { inputsOf } from "../colyseus-internals/plain-inputs.ts";
import type { Owner } from "../pets/owner.ts";
import type { World } from "../survival/world.ts";
import { Delivery } from "../transport/delivery.ts";
import { type FrameSender, frameSenderFor } from "../transport/send.ts";
import { Outbox } from "./outbox.ts";
import { MAPS, type ReplicatedEntity } from "./replicated-entity.ts";
import { type Audience, type ReplicationRules, Replicator } from "./replicator.ts";
import { Wire } from "./wire.ts";

export interface SerializerOptions extends ReplicationRules {
  game: World;
  ownerOf(client: Client): Owner | undefined;
}

const SORT_EVERY_TICKS = 100;

export type RoomClock = { sNow: number } | undefined;

/**
 * A client's view is made when its full state is asked for, and lasts for one connection. The handshake is the
 * stock one, so any Colyseus SDK decodes what follows.
 */
export abstract class WorldSerializer extends SchemaSerializer<WorldState> {
  /** Of patches and events. The stock encoding does not count them. */
  bytesSent = 0;
  /** An index of `THINNING_STEPS`. It takes effect with the next patch. */
  thinningStep = 0;
  protected readonly replicator: Replicator;
  protected readonly audiences = new Map<Client, Audience>();
  readonly #ownerOf: SerializerOptions["ownerOf"];

  constructor({ game, ownerOf, ...rules }: SerializerOptions) {
    super();
    this.replicator = new Replicator(game, rules, (creature, fields) => this.hasNews(creature, fields));
    this.#ownerOf = ownerOf;
  }

  /** Called during a sync, for each creature that has news. `fields` is a mask. */
  protected hasNews(_creature: ReplicatedEntity, _fields: number): void {}

  /** False if it had not been sent its full state, or was forgotten already. */
  forget(client: Client): boolean {
    const audience = this.audiences.get(client);
    if (audience) this.replicator.disconnect(audience);
    return this.audiences.delete(client);
  }

  /** For a client that has just been sent its full state: its `welcome` and private state, ahead of the next tick. */
  sendFirstEvents(client: Client): void {
    const audience = this.audiences.get(client);
    const events = audience && this.replicator.takeEvents(audience);
    if (events) client.raw(Buffer.from(events));
  }

  /** Whether the last patch went to this client. While clients take turns, every second one does not. */
  isTurnOf(client: Client): boolean {
    const audience = this.audiences.get(client);
    return !audience || this.replicator.isTurnOf(audience);
  }

  /** The whole public state as plain data, for Colyseus's monitor. */
  snapshot(): Record<string, Record<string, object>> {
    const state = Object.fromEntries(Object.keys(MAPS).map((name) => [name, {} as Record<string, object>]));
    for (const replicated of this.replicator.scene.replicated.values()) {
      const { map, key } = replicated;
      const fields = map.layout.names.map((name, field) => [name, replicated.value(field)]);
      Object.assign(state[map.name] ?? {}, { [key]: Object.fromEntries(fields) });
    }
    return state;
  }

  /** Gives the client a view, which patches follow from then on. Encoding its full state does this first. */
  connect(client: Client): Audience | undefined {
    this.forget(client);
    const owner = this.#ownerOf(client);
    const audience = owner && this.replicator.connect(owner, new Delivery(client));
    if (audience) this.audiences.set(client, audience);
    return audience;
  }
}

/** Encodes from the game's entities. The room's schema state stays empty, and only describes the types. */
export class DirectSerializer extends WorldSerializer {
  readonly #wire = new Wire();
  readonly #outbox = new Outbox();
  readonly #connections: Connection[] = [];
  #ticks = 0;

  override getFullState(client?: Client, clock?: RoomClock): Uint8Array {
    const seen = (client && this.connect(client)?.viewer.seen) ?? [];
    const { frames } = this.#outbox;
    this.#wire.fullState(frames, seen, { now: clock?.sNow ?? 0, lastInput: inputsOf(client)?.ackSeq ?? 0 });
    return Buffer.from(frames.take());
  }

  /** A patch goes out even when it is empty, since it also acknowledges inputs and sets the client's clock. */
  override applyPatches(_clients: Client[], _state?: unknown, clock?: RoomClock): boolean {
    this.#wire.startTick();
    this.replicator.sync(this.thinningStep);
    this.#wire.news.assemble();
    // Neighbours see much the same, so one's patch leaves in the processor's cache what the next one needs.
    if (this.#ticks++ % SORT_EVERY_TICKS === 0) {
      this.#connections.sort((a, b) => a.audience.viewer.center - b.audience.viewer.center);
    }
    const now = clock?.sNow ?? 0;
    for (const { audience, inputs, sender } of this.#connections) {
      if (!this.replicator.isTurnOf(audience)) continue;
      const events = this.replicator.update(audience);
      this.#wire.patch(this.#outbox.frames, audience.viewer, { now, lastInput: inputs?.ackSeq ?? 0 });
      this.#outbox.add(sender, events);
    }
    this.bytesSent += this.#outbox.send();
    return true;
  }

  override connect(client: Client): Audience | undefined {
    const audience = super.connect(client);
    if (audience)
      this.#connections.push({ client, audience, inputs: inputsOf(client), sender: frameSenderFor(client) });
    return audience;
  }

  override forget(client: Client): boolean {
    const index = this.#connections.findIndex((connection) => connection.client === client);
    if (index !== -1) this.#connections.splice(index, 1);
    return super.forget(client);
  }

  protected override hasNews(creature: ReplicatedEntity, fields: number): void {
    this.#wire.news.add(creature, fields);
  }
}

interface Connection {
  readonly client: Client;
  readonly audience: Audience;
  readonly inputs: { ackSeq: number } | undefined;
  readonly sender: FrameSender;
}
