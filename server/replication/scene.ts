// Everything that clients can be shown, brought up to date with the game once a tick.
import { FAR_EVERY_TICKS } from "../../shared/protocol/connection.ts";
import { cellOf } from "../../shared/rules/space.ts";
import type { Game } from "../game/game.ts";
import { type Entity, isHidden } from "../game/world/entities.ts";
import type { Interest } from "./interest.ts";
import { copyBody, copyDrop, copyMob, copyPlayer, isBodyHidden } from "./mirror.ts";
import { RefIds } from "./ref-ids.ts";
import { MAPS, Shown, STEPS_PER_BLOCK, type StateMap } from "./shown.ts";

export class Scene {
  readonly shown = new Map<Entity, Shown>();
  /** What this tick took away. It can still be found by key, for the events that speak of it. */
  readonly gone: Shown[] = [];
  readonly byKey = new Map<string, Shown>();
  readonly #game: Game;
  readonly #ids = new RefIds();
  readonly #changed: (shown: Shown) => void;
  #syncs = 0;
  #previous: Shown | undefined;

  /** `changed` hears of each entity that has news, while its row is still in the processor's cache. */
  constructor(game: Game, changed: (shown: Shown) => void) {
    this.#game = game;
    this.#changed = changed;
  }

  sync(interest: Interest): void {
    const game = this.#game;
    this.#syncs++;
    for (const shown of this.gone) if (this.byKey.get(shown.key) === shown) this.byKey.delete(shown.key);
    this.gone.length = 0;

    for (const player of game.players) {
      const shown = this.#find(player) ?? this.#add(player, MAPS.players);
      copyPlayer(player, shown.row);
      this.#settle(shown, player.x, player.z, isHidden(player), interest);
    }
    for (const body of game.bodies.values()) {
      const shown =
        this.#find(body) ??
        this.#add(body, body.species.kind === "mount" ? MAPS.mounts : MAPS.pets, this.shown.get(body.master));
      copyBody(game, body, shown.row);
      this.#settle(shown, body.x, body.z, isBodyHidden(body), interest);
    }
    for (const mob of game.mobs) {
      const shown = this.#find(mob) ?? this.#add(mob, MAPS.mobs);
      copyMob(game, mob, shown.row);
      this.#settle(shown, mob.x, mob.z, false, interest);
    }
    for (const drop of game.drops) {
      const shown = this.#find(drop) ?? this.#add(drop, MAPS.drops);
      copyDrop(drop, shown.row);
      this.#settle(shown, drop.x, drop.z, false, interest);
    }
    if (this.shown.size > game.players.size + game.bodies.size + game.mobs.size + game.drops.size) {
      this.#sweep(interest);
    }
  }

  /** The game lists its entities in much the same order every tick, which saves looking most of them up. */
  #find(entity: Entity): Shown | undefined {
    const expected = this.#previous?.next;
    return expected?.entity === entity && !expected.gone ? expected : this.shown.get(entity);
  }

  #add(entity: Entity, map: StateMap, lead?: Shown): Shown {
    const refId = map === MAPS.drops ? this.#ids.long() : this.#ids.short(this.#game.tick);
    const shown = new Shown(entity, map, refId, lead);
    this.shown.set(entity, shown);
    this.byKey.set(entity.key, shown);
    return shown;
  }

  #settle(shown: Shown, x: number, z: number, hidden: boolean, interest: Interest): void {
    const { row } = shown;
    const { changed } = row;
    row.changed = 0;
    if (this.#previous && this.#previous.next !== shown) this.#previous.next = shown;
    this.#previous = shown;
    shown.syncedAt = this.#syncs;
    shown.changed = changed;
    shown.owed = shown.due ? changed : shown.owed | changed;
    // A rider and their mount share a beat, so they never come apart.
    shown.due = (changed & shown.map.urgent) !== 0 || (this.#syncs + shown.lead.refId) % FAR_EVERY_TICKS === 0;
    shown.changedBytes = 0;
    shown.owedBytes = 0;
    shown.entryBytes = 0;
    shown.lastX = shown.x;
    shown.lastZ = shown.z;
    shown.x = Math.floor(x * STEPS_PER_BLOCK) | 0;
    shown.z = Math.floor(z * STEPS_PER_BLOCK) | 0;
    if (shown.owed !== 0 && shown.cell !== -1) this.#changed(shown);
    const cell = cellOf(x, z);
    if (cell !== shown.cell || hidden !== shown.hidden) interest.place(shown, cell, hidden);
  }

  #sweep(interest: Interest): void {
    this.shown.forEach((shown, entity) => {
      if (shown.syncedAt === this.#syncs) return;
      this.shown.delete(entity);
      shown.next = undefined;
      this.gone.push(shown);
      this.#ids.release(shown.refId, this.#game.tick);
      interest.remove(shown);
    });
  }
}
