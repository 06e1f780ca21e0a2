// The same views and events through Colyseus's own `StateView` encoding, to test and measure the direct one against.
// It walks every change once for each client, and can neither update far entities less often nor skip a client's patch.
import type { Client } from "@colyseus/core";
import { Encoder, type MapSchema, type Schema } from "@colyseus/schema";
import type { WorldState } from "../../shared/protocol/state.ts";
import { viewAlreadySent } from "../colyseus-internals/state-view.ts";
import { MAPS, type ReplicatedEntity } from "./replicated-entity.ts";
import type { Audience } from "./replicator.ts";
import { type RoomClock, type SerializerOptions, WorldSerializer } from "./serializer.ts";

/** All the views of one patch share a buffer, which grows in steps of this size. */
const BUFFER_BYTES = 4 * 1024 * 1024;

export class StockSerializer extends WorldSerializer {
  readonly #states = new Map<ReplicatedEntity, Schema>();

  constructor(options: SerializerOptions) {
    Encoder.BUFFER_SIZE = BUFFER_BYTES;
    super(options);
  }

  override forget(client: Client): boolean {
    if (this.audiences.has(client)) client.view?.dispose();
    return super.forget(client);
  }

  override connect(client: Client): Audience | undefined {
    const audience = super.connect(client);
    client.view = viewAlreadySent(audience?.viewer.seen.map((replicated) => this.#stateOf(replicated)) ?? []);
    return audience;
  }

  override getFullState(client?: Client, clock?: RoomClock): Uint8Array {
    if (client) this.connect(client);
    return super.getFullState(client, clock);
  }

  override applyPatches(clients: Client[], state?: unknown, clock?: RoomClock): boolean {
    this.replicator.sync(this.thinningStep);
    this.#copyChanges();
    const frames = new Map<Client, Buffer>();
    for (const [client, audience] of this.audiences) {
      if (!this.replicator.isTurnOf(audience)) continue;
      const events = this.replicator.update(audience);
      if (events) frames.set(client, Buffer.from(events));
      const { entered = [], left = [] } = audience.viewer.changes ?? {};
      // Deleting an entity from the state is enough to tell the clients.
      for (const replicated of left) if (!replicated.gone) client.view?.remove(this.#stateOf(replicated));
      for (const replicated of entered) client.view?.add(this.#stateOf(replicated));
    }
    const changed = super.applyPatches(clients, state, clock);
    for (const [client, events] of frames) client.raw(events);
    return changed;
  }

  #copyChanges(): void {
    const { scene } = this.replicator;
    for (const replicated of scene.gone) {
      this.#mapOf(replicated).delete(replicated.key);
      this.#states.delete(replicated);
    }
    const changedDrops = new Set(scene.changedDrops);
    for (const replicated of scene.replicated.values()) {
      const { names, all, create } = replicated.map.layout;
      const known = this.#states.get(replicated);
      const state = known ?? create();
      const changed = replicated.map !== MAPS.drops || changedDrops.has(replicated) ? replicated.changed : 0;
      for (let rest = known ? changed : all; rest !== 0; rest &= rest - 1) {
        const field = 31 - Math.clz32(rest & -rest);
        (state as unknown as Record<string, unknown>)[names[field] as string] = replicated.value(field);
      }
      if (known) continue;
      this.#states.set(replicated, state);
      this.#mapOf(replicated).set(replicated.key, state);
    }
  }

  #mapOf({ map }: ReplicatedEntity): MapSchema<Schema> {
    return (this.encoder.state as WorldState)[map.name] as unknown as MapSchema<Schema>;
  }

  #stateOf(replicated: ReplicatedEntity): Schema {
    return this.#states.get(replicated) as Schema;
  }
}
