// What each connection is to be told after a tick: the entities that it sees, and its events. Encoding is left to the
// serializers, which both build on this.
import { CROWD_CAPS, CROWD_RULES, type CrowdRules } from "../../shared/protocol/connection.ts";
import type { SentEvent } from "../../shared/protocol/events.ts";
import { THINNING_STEPS, type Thinning } from "../../shared/protocol/thinning.ts";
import { TICKS_PER_SECOND } from "../../shared/rules/time.ts";
import { eventsFrame, packEvent } from "../colyseus-internals/event-frames.ts";
import type { Avatar } from "../pets/host.ts";
import type { Owner } from "../pets/owner.ts";
import { MAX_WAITING_EVENTS } from "../pets/owner-feed.ts";
import type { Entity, Mob } from "../survival/entities.ts";
import type { World } from "../survival/world.ts";
import type { Delivery } from "../transport/delivery.ts";
import { CellFeed, PackedCells } from "./cell-feed.ts";
import { Interest } from "./interest.ts";
import { PrivateFeed } from "./private-feed.ts";
import type { Crowd, ReplicatedEntity } from "./replicated-entity.ts";
import { type NewsListener, Scene } from "./scene.ts";
import type { Viewer } from "./viewer.ts";

export interface Audience {
  readonly viewer: Viewer;
  readonly feed: PrivateFeed;
  readonly cells: CellFeed;
  /** While clients take turns, it is sent a patch on the even ticks or on the odd ones. */
  readonly turn: number;
  /** The thinning step that it was last told of. */
  step: number;
}

/** Tests and benchmarks replace these. */
export interface ReplicationRules {
  caps?: Record<Crowd, number> | undefined;
  crowds?: CrowdRules | undefined;
  steps?: readonly Thinning[] | undefined;
}

export class Replicator {
  readonly scene: Scene;
  readonly #game: World;
  readonly #interest: Interest;
  readonly #cells: PackedCells;
  readonly #lastAttacked = new WeakMap<Avatar, Mob>();
  readonly #steps: readonly Thinning[];
  #step = 0;
  #thinning: Thinning;
  #connections = 0;

  constructor(game: World, rules: ReplicationRules, onNews: NewsListener) {
    const { caps = CROWD_CAPS, crowds = CROWD_RULES, steps = THINNING_STEPS } = rules;
    this.#game = game;
    this.#steps = steps;
    this.#thinning = steps[0] as Thinning;
    this.#interest = new Interest(caps, crowds);
    this.scene = new Scene(game, this.#interest, crowds, onNews);
    this.#cells = new PackedCells(game);
    game.events.on("attacked", (player, mob) => this.#lastAttacked.set(player, mob));
    game.pets.events.on("setOut", ({ owner }) => {
      const self = this.scene.replicated.get(owner.avatar);
      if (self) this.#interest.pinFetch(self);
    });
  }

  /** Starts a connection afresh, between ticks, with its view filled. Undefined if the player has left the world. */
  connect(owner: Owner, delivery: Delivery): Audience | undefined {
    const self = this.scene.replicated.get(owner.avatar);
    if (!self) return undefined;
    const viewer = this.#interest.watch(self, () => this.#pinnedFor(owner, self));
    const feed = new PrivateFeed(this.#game, owner);
    const cells = new CellFeed(this.#cells, delivery);
    const audience = {
      viewer,
      feed,
      cells,
      turn: this.#connections++ % 2,
      step: 0,
    };
    viewer.announce({ packed: packEvent(feed.welcome()), subject: undefined });
    this.#interest.update(viewer, this.scene.syncs);
    return audience;
  }

  disconnect({ viewer }: Audience): void {
    this.#interest.unwatch(viewer);
  }

  /** Call once after each tick, and then `update` for every audience whose turn it is. */
  sync(thinningStep: number): void {
    const game = this.#game;
    this.#step = thinningStep;
    this.#thinning = this.#steps[thinningStep] as Thinning;
    this.scene.sync(this.#thinning);
    this.#cells.startTick();
    for (const { cell, event } of game.announcements.splice(0)) {
      if (event.type === "block" || event.type === "cell") this.#cells.changed(cell);
      const viewers = this.#interest.viewersOf(cell);
      if (viewers.size === 0) continue;
      const subject = "target" in event ? this.scene.byKey.get(event.target) : undefined;
      const announcement = { packed: packEvent(event), subject };
      for (const viewer of viewers) viewer.announce(announcement);
    }
    if (this.scene.syncs % TICKS_PER_SECOND === 0) this.#trimOutboxes();
  }

  /** Events wait for a player whose connection is down, but not without bound. */
  #trimOutboxes(): void {
    for (const { outbox, avatar } of this.#game.pets.owners.values()) {
      const excess = outbox.length - MAX_WAITING_EVENTS;
      if (excess > 0 && !this.#interest.isWatching(this.scene.replicated.get(avatar))) outbox.splice(0, excess);
    }
  }

  isTurnOf({ turn }: Audience): boolean {
    return (this.scene.syncs + turn) % this.#thinning.patchEveryTicks === 0;
  }

  /** Brings its view up to date. Returns its events, if it has any, as a frame to send after the patch. */
  update(audience: Audience): Uint8Array | undefined {
    this.#interest.update(audience.viewer, this.scene.syncs);
    return this.takeEvents(audience);
  }

  /** The frame stays good until the next call. */
  takeEvents(audience: Audience): Uint8Array | undefined {
    const { viewer, feed, cells } = audience;
    const events: SentEvent[] = [];
    const packed: Uint8Array[] = [];
    for (const { subject, packed: bytes } of viewer.announcements ?? []) {
      if (!subject || viewer.justSaw(subject)) packed.push(bytes);
    }
    viewer.announcements = undefined;
    if (audience.step !== this.#step) {
      audience.step = this.#step;
      events.push({ type: "thinning", step: this.#step, ...this.#thinning });
    }
    cells.drainInto(packed, viewer);
    feed.drainInto(events);
    if (events.length === 0 && packed.length === 0) return undefined;
    for (const event of events) packed.push(packEvent(event));
    return eventsFrame(packed);
  }

  #pinnedFor({ avatar, out, trade }: Owner, self: ReplicatedEntity): ReplicatedEntity[] {
    const pinned = self.group.slice();
    const pin = (entity: Entity | undefined) => {
      const replicated = entity && this.scene.replicated.get(entity);
      if (replicated) pinned.push(replicated);
    };
    pin(this.#lastAttacked.get(avatar));
    const partner = trade?.parties.find(({ owner }) => owner.avatar !== avatar)?.owner;
    if (partner) pinned.push(...(this.scene.replicated.get(partner.avatar)?.group ?? []));
    for (const body of out.values()) pin(body.target ?? body.fetching);
    return pinned;
  }
}
