// After each tick: brings the schema state and every client's view up to date, and gathers each client's events.
import type { StateView } from "@colyseus/schema";
import type { GameEvent } from "../../shared/protocol/events.ts";
import type { WorldState } from "../../shared/protocol/state.ts";
import { cellOf } from "../../shared/rules/space.ts";
import type { Game, Owner } from "../game/game.ts";
import type { Entity, Player } from "../game/world/entities.ts";
import { Interest, type Shown, type Viewer } from "./interest.ts";
import { type Mirror, mirrorsOf } from "./mirror.ts";
import { PrivateFeed } from "./private-feed.ts";

/** Events kept for a player whose connection is down; older ones are dropped. Their state is sent whole on return. */
const MAX_WAITING_EVENTS = 100;

interface Audience {
  viewer: Viewer;
  feed: PrivateFeed;
  events: GameEvent[];
  send(events: GameEvent[]): void;
}

export class Replicator {
  readonly #game: Game;
  readonly #interest = new Interest();
  readonly #mirrors: { mirror: Mirror; shown: Map<Entity, Shown & { tick: number }> }[];
  readonly #audiences = new Map<Player, Audience>();

  constructor(game: Game, state: WorldState) {
    this.#game = game;
    this.#mirrors = mirrorsOf(game, state).map((mirror) => ({ mirror, shown: new Map() }));
  }

  /** Starts a connection afresh. Call it between ticks, just before its full state is encoded with the view. */
  connect(owner: Owner, send: Audience["send"]): StateView {
    const viewer = this.#interest.watch(owner.player);
    // The full state already holds everything that these would add.
    viewer.view.changes.clear();
    const feed = new PrivateFeed(this.#game, owner);
    this.#audiences.set(owner.player, { viewer, feed, events: [feed.welcome()], send });
    return viewer.view;
  }

  disconnect({ player }: Owner): void {
    this.#interest.unwatch(player);
    this.#audiences.delete(player);
  }

  /** Call before the patch is encoded. */
  syncState(): void {
    for (const { mirror, shown } of this.#mirrors) this.#sync(mirror, shown);
    this.#interest.settle();
  }

  /** Call after the patch is sent, so that events can name what it added. */
  sendEvents(): void {
    const game = this.#game;
    for (const { cell, event } of game.announcements.splice(0)) {
      for (const { player } of this.#interest.viewersOf(cell)) this.#audiences.get(player)?.events.push(event);
    }
    for (const player of game.players) {
      const audience = this.#audiences.get(player);
      if (audience) this.#flush(audience);
      else player.outbox.splice(0, player.outbox.length - MAX_WAITING_EVENTS);
    }
  }

  #flush(audience: Audience): void {
    const { viewer, feed, events } = audience;
    for (let cell = viewer.newCells.pop(); cell !== undefined; cell = viewer.newCells.pop()) {
      const blocks = this.#game.blocks.get(cell);
      if (blocks)
        events.push({
          type: "cell",
          cell,
          changes: [...blocks.values()].map(({ x, y, z, block }) => ({ x, y, z, block })),
        });
    }
    feed.drainInto(events);
    if (events.length === 0) return;
    audience.events = [];
    audience.send(events);
  }

  #sync(mirror: Mirror, all: Map<Entity, Shown & { tick: number }>): void {
    const { tick } = this.#game;
    for (const entity of mirror.entities()) {
      const cell = cellOf(entity.x, entity.z);
      const hidden = mirror.isHidden?.(entity) ?? false;
      const known = all.get(entity);
      const shown = known ?? { state: mirror.create(), keeper: mirror.keeperOf?.(entity), cell, hidden, tick };
      shown.tick = tick;
      mirror.copy(entity, shown.state);
      if (known) this.#interest.move(shown, cell, hidden);
      else {
        all.set(entity, shown);
        mirror.map.set(entity.key, shown.state);
        this.#interest.show(shown);
      }
    }
    for (const [entity, shown] of all) {
      if (shown.tick === tick) continue;
      all.delete(entity);
      mirror.map.delete(entity.key);
      this.#interest.forget(shown);
    }
  }
}
