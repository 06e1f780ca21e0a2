// What each connection is to be told after a tick: the entities that it sees, and its events. Encoding is left to the
// serializers, which both build on this.
import type { GameEvent } from "../../shared/protocol/events.ts";
import type { Game, Owner } from "../pets/system.ts";
import type { Entity, Mob, Player } from "../survival/entities.ts";
import { eventsFrame, packEvent } from "./event-frames.ts";
import { Interest, type Viewer } from "./interest.ts";
import { PrivateFeed } from "./private-feed.ts";
import type { Crowd, ReplicatedEntity } from "./replicated-entity.ts";
import { Scene } from "./scene.ts";

/** Events kept for a player whose connection is down; older ones are dropped. Their state is sent whole on return. */
const MAX_WAITING_EVENTS = 100;

interface Announcement {
  packed: Uint8Array;
  /** If it is about one entity, only those who see that entity hear it. */
  subject: ReplicatedEntity | undefined;
}

export interface Audience {
  readonly viewer: Viewer;
  readonly feed: PrivateFeed;
  readonly announcements: Announcement[];
}

export class Replicator {
  readonly scene: Scene;
  readonly #game: Game;
  readonly #interest: Interest;
  readonly #audiences = new Map<Viewer, Audience>();
  readonly #lastAttacked = new WeakMap<Player, Mob>();
  readonly #events: GameEvent[] = [];
  readonly #packed: Uint8Array[] = [];

  constructor(game: Game, caps: Record<Crowd, number> | undefined, changed: (replicated: ReplicatedEntity) => void) {
    this.#game = game;
    this.scene = new Scene(game, changed);
    this.#interest = new Interest(caps);
    game.events.on("attacked", (player, mob) => this.#lastAttacked.set(player, mob));
  }

  /** Starts a connection afresh, between ticks, with its view filled. Undefined if the player has left the world. */
  connect(owner: Owner): Audience | undefined {
    const self = this.scene.replicated.get(owner.player);
    if (!self) return undefined;
    const viewer = this.#interest.watch(self, () => this.#pinnedFor(owner));
    const feed = new PrivateFeed(this.#game, owner);
    const audience = { viewer, feed, announcements: [{ packed: packEvent(feed.welcome()), subject: undefined }] };
    this.#audiences.set(viewer, audience);
    this.#interest.update(viewer);
    return audience;
  }

  disconnect({ viewer }: Audience): void {
    this.#interest.unwatch(viewer);
    this.#audiences.delete(viewer);
  }

  /** Call once after each tick, and then `update` for every audience. */
  sync(): void {
    const game = this.#game;
    this.scene.sync(this.#interest);
    for (const { cell, event } of game.announcements.splice(0)) {
      const viewers = this.#interest.viewersOf(cell);
      if (viewers.size === 0) continue;
      const subject = "target" in event ? this.scene.byKey.get(event.target) : undefined;
      const announcement = { packed: packEvent(event), subject };
      for (const viewer of viewers) this.#audiences.get(viewer)?.announcements.push(announcement);
    }
    for (const player of game.players) {
      const excess = player.outbox.length - MAX_WAITING_EVENTS;
      if (excess > 0 && !this.#interest.isWatching(this.scene.replicated.get(player))) player.outbox.splice(0, excess);
    }
  }

  /** Brings its view up to date. Returns its events, if it has any, as a frame to send after the patch. */
  update({ viewer, feed, announcements }: Audience): Uint8Array | undefined {
    this.#interest.update(viewer);
    const events = this.#events;
    const packed = this.#packed;
    if (announcements.length > 0) {
      for (const { subject, packed: bytes } of announcements) {
        if (!subject || viewer.justSaw(subject)) packed.push(bytes);
      }
      announcements.length = 0;
    }
    for (let cell = viewer.newCells.pop(); cell !== undefined; cell = viewer.newCells.pop()) {
      const blocks = this.#game.blocks.get(cell);
      if (!blocks) continue;
      const changes = Array.from(blocks.values(), ({ x, y, z, block }) => ({ x, y, z, block }));
      events.push({ type: "cell", cell, changes });
    }
    feed.drainInto(events);
    if (events.length === 0 && packed.length === 0) return undefined;
    for (const event of events) packed.push(packEvent(event));
    const frame = eventsFrame(packed);
    events.length = 0;
    packed.length = 0;
    return frame;
  }

  #pinnedFor({ player, out }: Owner): (ReplicatedEntity | undefined)[] {
    const pinned: (Entity | undefined)[] = [player, this.#lastAttacked.get(player)];
    for (const body of out.values()) pinned.push(body, body.target ?? body.fetching);
    return pinned.map((entity) => entity && this.scene.replicated.get(entity));
  }
}
