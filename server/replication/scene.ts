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
  #syncs = 0;

  constructor(game: Game) {
    this.#game = game;
  }

  sync(interest: Interest): void {
    const game = this.#game;
    this.#syncs++;
    for (const shown of this.gone) if (this.byKey.get(shown.key) === shown) this.byKey.delete(shown.key);
    this.gone.length = 0;

    for (const player of game.players) {
      const shown = this.shown.get(player) ?? this.#add(player, MAPS.players);
      copyPlayer(player, shown.row);
      this.#settle(shown, player.x, player.z, isHidden(player), interest);
    }
    for (const body of game.bodies.values()) {
      const shown =
        this.shown.get(body) ??
        this.#add(body, body.species.kind === "mount" ? MAPS.mounts : MAPS.pets, this.shown.get(body.master));
      copyBody(game, body, shown.row);
      this.#settle(shown, body.x, body.z, isBodyHidden(body), interest);
    }
    for (const mob of game.mobs) {
      const shown = this.shown.get(mob) ?? this.#add(mob, MAPS.mobs);
      copyMob(game, mob, shown.row);
      this.#settle(shown, mob.x, mob.z, false, interest);
    }
    for (const drop of game.drops) {
      const shown = this.shown.get(drop) ?? this.#add(drop, MAPS.drops);
      copyDrop(drop, shown.row);
      this.#settle(shown, drop.x, drop.z, false, interest);
    }
    if (this.shown.size > game.players.size + game.bodies.size + game.mobs.size + game.drops.size) {
      this.#sweep(interest);
    }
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
    const cell = cellOf(x, z);
    if (cell !== shown.cell || hidden !== shown.hidden) interest.place(shown, cell, hidden);
  }

  #sweep(interest: Interest): void {
    this.shown.forEach((shown, entity) => {
      if (shown.syncedAt === this.#syncs) return;
      this.shown.delete(entity);
      this.gone.push(shown);
      this.#ids.release(shown.refId, this.#game.tick);
      interest.remove(shown);
    });
  }
}
