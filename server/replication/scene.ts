// Everything that clients can be shown, brought up to date with the game once a tick.
import { FAR_EVERY_TICKS } from "../../shared/protocol/connection.ts";
import { cellOf } from "../../shared/rules/space.ts";
import type { Body } from "../pets/body.ts";
import { type Drop, type Entity, isHidden } from "../survival/entities.ts";
import type { World } from "../survival/world.ts";
import type { Interest } from "./interest.ts";
import { copyBody, copyDrop, copyMob, copyPlayer } from "./mirror.ts";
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
  /** Drops lie still, so a sync looks only at those that changed, until every client has been told. */
  readonly #stirredDrops: Set<Drop>;
  /** All but the drops. */
  readonly #creatures = new Set<ReplicatedEntity>();
  #syncs = 0;
  #previous: ReplicatedEntity | undefined;

  /** `changed` hears of each entity that has news, while its row is still in the processor's cache. */
  constructor(game: World, changed: (replicated: ReplicatedEntity) => void) {
    this.#game = game;
    this.#changed = changed;
    this.#stirredDrops = new Set(game.drops);
    game.events.on("dropChanged", (drop) => this.#stirredDrops.add(drop));
  }

  sync(interest: Interest): void {
    const game = this.#game;
    this.#syncs++;
    for (const replicated of this.gone)
      if (this.byKey.get(replicated.key) === replicated) this.byKey.delete(replicated.key);
    this.gone.length = 0;

    for (const player of game.players) {
      const replicated = this.#creature(player, MAPS.players);
      copyPlayer(player, replicated.row);
      this.#settle(replicated, player.x, player.z, isHidden(player), interest);
    }
    for (const body of game.pets.bodies.values()) {
      const map = body.species.kind === "mount" ? MAPS.mounts : MAPS.pets;
      const replicated = this.#creature(body, map, body);
      copyBody(game, body, replicated.row);
      // Any pet would give away an owner who cannot be seen.
      this.#settle(replicated, body.x, body.z, replicated.lead.hidden, interest);
    }
    for (const mob of game.mobs) {
      const replicated = this.#creature(mob, MAPS.mobs);
      copyMob(game, mob, replicated.row);
      this.#settle(replicated, mob.x, mob.z, false, interest);
    }
    if (this.#creatures.size > game.players.size + game.pets.bodies.size + game.mobs.size) {
      for (const replicated of this.#creatures)
        if (replicated.syncedAt !== this.#syncs) this.#remove(replicated, interest);
    }
    for (const drop of this.#stirredDrops) this.#syncDrop(drop, interest);
  }

  #syncDrop(drop: Drop, interest: Interest): void {
    const known = this.replicated.get(drop);
    if (this.#game.drops.get(drop.key) !== drop) {
      if (known) this.#remove(known, interest);
      this.#stirredDrops.delete(drop);
      return;
    }
    const replicated = known ?? this.#add(drop, MAPS.drops);
    copyDrop(drop, replicated.row);
    this.#settle(replicated, drop.x, drop.z, false, interest);
    interest.dropPiles.place(replicated);
    if (replicated.owed === 0) this.#stirredDrops.delete(drop);
  }

  /** The game lists its creatures in much the same order every tick, which saves looking most of them up. */
  #creature(entity: Entity, map: StateMap, body?: Body): ReplicatedEntity {
    const previous = this.#previous;
    let replicated = previous?.next;
    if (replicated?.entity !== entity || replicated.gone) {
      replicated =
        this.replicated.get(entity) ?? this.#add(entity, map, body && this.replicated.get(body.owner.avatar));
      if (previous) previous.next = replicated;
    }
    this.#previous = replicated;
    return replicated;
  }

  #add(entity: Entity, map: StateMap, lead?: ReplicatedEntity): ReplicatedEntity {
    const refId = map === MAPS.drops ? this.#ids.long() : this.#ids.short(this.#game.tick);
    const replicated = new ReplicatedEntity(entity, map, refId, lead);
    this.replicated.set(entity, replicated);
    this.byKey.set(entity.key, replicated);
    if (map !== MAPS.drops) this.#creatures.add(replicated);
    return replicated;
  }

  #settle(replicated: ReplicatedEntity, x: number, z: number, hidden: boolean, interest: Interest): void {
    const { row } = replicated;
    const { changed } = row;
    row.changed = 0;
    replicated.syncedAt = this.#syncs;
    replicated.changed = changed;
    replicated.owed = replicated.due ? changed : replicated.owed | changed;
    // A rider and their mount share a beat, so they never come apart.
    replicated.due =
      (changed & replicated.map.urgent) !== 0 || (this.#syncs + replicated.lead.refId) % FAR_EVERY_TICKS === 0;
    replicated.changedBytes = 0;
    replicated.owedBytes = 0;
    replicated.lastX = replicated.x;
    replicated.lastZ = replicated.z;
    replicated.x = Math.floor(x * STEPS_PER_BLOCK) | 0;
    replicated.z = Math.floor(z * STEPS_PER_BLOCK) | 0;
    if (replicated.owed !== 0 && replicated.cell !== -1) this.#changed(replicated);
    const cell = cellOf(x, z);
    if (cell !== replicated.cell || hidden !== replicated.hidden) interest.place(replicated, cell, hidden);
  }

  #remove(replicated: ReplicatedEntity, interest: Interest): void {
    this.replicated.delete(replicated.entity);
    this.#creatures.delete(replicated);
    replicated.next = undefined;
    this.gone.push(replicated);
    this.#ids.release(replicated.refId, this.#game.tick);
    interest.remove(replicated);
  }
}
