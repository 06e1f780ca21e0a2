// Everything that clients can be shown, brought up to date with the game once a tick.
import { FAR_EVERY_TICKS } from "../../shared/protocol/connection.ts";
import { cellOf } from "../../shared/rules/space.ts";
import { type Entity, isHidden } from "../survival/entities.ts";
import type { World } from "../survival/world.ts";
import type { Interest } from "./interest.ts";
import { copyBody, copyDrop, copyMob, copyPlayer, isBodyHidden } from "./mirror.ts";
import { RefIds } from "./ref-ids.ts";
import { MAPS, ReplicatedEntity, STEPS_PER_BLOCK, type StateMap } from "./replicated-entity.ts";

export class Scene {
  readonly replicated = new Map<Entity, ReplicatedEntity>();
  /** What this tick took away. It can still be found by key, for the events that speak of it. */
  readonly gone: ReplicatedEntity[] = [];
  readonly byKey = new Map<string, ReplicatedEntity>();
  readonly #game: World;
  readonly #ids = new RefIds();
  readonly #changed: (replicated: ReplicatedEntity) => void;
  #syncs = 0;
  #previous: ReplicatedEntity | undefined;

  /** `changed` hears of each entity that has news, while its row is still in the processor's cache. */
  constructor(game: World, changed: (replicated: ReplicatedEntity) => void) {
    this.#game = game;
    this.#changed = changed;
  }

  sync(interest: Interest): void {
    const game = this.#game;
    this.#syncs++;
    for (const replicated of this.gone)
      if (this.byKey.get(replicated.key) === replicated) this.byKey.delete(replicated.key);
    this.gone.length = 0;

    for (const player of game.players) {
      const replicated = this.#find(player) ?? this.#add(player, MAPS.players);
      copyPlayer(player, replicated.row);
      this.#settle(replicated, player.x, player.z, isHidden(player), interest);
    }
    for (const body of game.pets.bodies.values()) {
      const replicated =
        this.#find(body) ??
        this.#add(
          body,
          body.species.kind === "mount" ? MAPS.mounts : MAPS.pets,
          this.replicated.get(body.owner.avatar),
        );
      copyBody(game, body, replicated.row);
      this.#settle(replicated, body.x, body.z, isBodyHidden(body), interest);
    }
    for (const mob of game.mobs) {
      const replicated = this.#find(mob) ?? this.#add(mob, MAPS.mobs);
      copyMob(game, mob, replicated.row);
      this.#settle(replicated, mob.x, mob.z, false, interest);
    }
    for (const drop of game.drops) {
      const replicated = this.#find(drop) ?? this.#add(drop, MAPS.drops);
      copyDrop(drop, replicated.row);
      this.#settle(replicated, drop.x, drop.z, false, interest);
    }
    if (this.replicated.size > game.players.size + game.pets.bodies.size + game.mobs.size + game.drops.size) {
      this.#sweep(interest);
    }
  }

  /** The game lists its entities in much the same order every tick, which saves looking most of them up. */
  #find(entity: Entity): ReplicatedEntity | undefined {
    const expected = this.#previous?.next;
    return expected?.entity === entity && !expected.gone ? expected : this.replicated.get(entity);
  }

  #add(entity: Entity, map: StateMap, lead?: ReplicatedEntity): ReplicatedEntity {
    const refId = map === MAPS.drops ? this.#ids.long() : this.#ids.short(this.#game.tick);
    const replicated = new ReplicatedEntity(entity, map, refId, lead);
    this.replicated.set(entity, replicated);
    this.byKey.set(entity.key, replicated);
    return replicated;
  }

  #settle(replicated: ReplicatedEntity, x: number, z: number, hidden: boolean, interest: Interest): void {
    const { row } = replicated;
    const { changed } = row;
    row.changed = 0;
    if (this.#previous && this.#previous.next !== replicated) this.#previous.next = replicated;
    this.#previous = replicated;
    replicated.syncedAt = this.#syncs;
    replicated.changed = changed;
    replicated.owed = replicated.due ? changed : replicated.owed | changed;
    // A rider and their mount share a beat, so they never come apart.
    replicated.due =
      (changed & replicated.map.urgent) !== 0 || (this.#syncs + replicated.lead.refId) % FAR_EVERY_TICKS === 0;
    replicated.changedBytes = 0;
    replicated.owedBytes = 0;
    replicated.entryBytes = 0;
    replicated.lastX = replicated.x;
    replicated.lastZ = replicated.z;
    replicated.x = Math.floor(x * STEPS_PER_BLOCK) | 0;
    replicated.z = Math.floor(z * STEPS_PER_BLOCK) | 0;
    if (replicated.owed !== 0 && replicated.cell !== -1) this.#changed(replicated);
    const cell = cellOf(x, z);
    if (cell !== replicated.cell || hidden !== replicated.hidden) interest.place(replicated, cell, hidden);
  }

  #sweep(interest: Interest): void {
    this.replicated.forEach((replicated, entity) => {
      if (replicated.syncedAt === this.#syncs) return;
      this.replicated.delete(entity);
      replicated.next = undefined;
      this.gone.push(replicated);
      this.#ids.release(replicated.refId, this.#game.tick);
      interest.remove(replicated);
    });
  }
}
