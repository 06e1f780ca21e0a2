// Everything that clients can be shown, brought up to date with the game once a tick.
import type { CrowdRules } from "../../shared/protocol/connection.ts";
import type { Thinning } from "../../shared/protocol/thinning.ts";
import { cellOf } from "../../shared/rules/space.ts";
import type { Body } from "../pets/body.ts";
import { type Drop, type Entity, isHidden } from "../survival/entities.ts";
import type { World } from "../survival/world.ts";
import type { Cell } from "./cell.ts";
import type { Interest } from "./interest.ts";
import { copyBody, copyDrop, copyMob, copyPlayer } from "./mirror.ts";
import { RefIds } from "./ref-ids.ts";
import { MAPS, ReplicatedEntity, type StateMap } from "./replicated-entity.ts";

/** Hears of each creature that has news, while its row is still in the processor's cache. `fields` is a mask. */
export type NewsListener = (creature: ReplicatedEntity, fields: number) => void;

export class Scene {
  readonly replicated = new Map<Entity, ReplicatedEntity>();
  /** What this tick took away. It can still be found by key, for the events that speak of it. */
  readonly gone: ReplicatedEntity[] = [];
  readonly byKey = new Map<string, ReplicatedEntity>();
  /** Counts the ticks that have been replicated. */
  syncs = 0;
  readonly #game: World;
  readonly #interest: Interest;
  readonly #crowds: CrowdRules;
  readonly #onNews: NewsListener;
  readonly #ids = new RefIds();
  /** Drops lie still, so a sync looks only at those that the game has marked. */
  readonly #stirredDrops: Set<Drop>;
  /** All but the drops. */
  readonly #creatures = new Set<ReplicatedEntity>();
  #previous: ReplicatedEntity | undefined;

  constructor(game: World, interest: Interest, crowds: CrowdRules, onNews: NewsListener) {
    this.#game = game;
    this.#interest = interest;
    this.#crowds = crowds;
    this.#onNews = onNews;
    this.#stirredDrops = new Set(game.drops);
    game.events.on("dropChanged", (drop) => this.#stirredDrops.add(drop));
  }

  sync(thinning: Thinning): void {
    const game = this.#game;
    this.syncs++;
    for (const replicated of this.gone)
      if (this.byKey.get(replicated.key) === replicated) this.byKey.delete(replicated.key);
    this.gone.length = 0;

    for (const player of game.players) {
      const replicated = this.#creature(player, MAPS.players);
      copyPlayer(player, replicated.row);
      this.#settle(replicated, player.x, player.z, isHidden(player), thinning);
    }
    for (const body of game.pets.bodies.values()) {
      const replicated = this.#creature(body, undefined, body);
      copyBody(game, body, replicated.row);
      // Any pet would give away an owner who cannot be seen.
      this.#settle(replicated, body.x, body.z, replicated.lead.hidden, thinning);
    }
    for (const mob of game.mobs) {
      const replicated = this.#creature(mob, MAPS.mobs);
      copyMob(game, mob, replicated.row);
      this.#settle(replicated, mob.x, mob.z, false, thinning);
    }
    if (this.#creatures.size > game.players.size + game.pets.bodies.size + game.mobs.size) {
      for (const replicated of this.#creatures) if (replicated.syncedAt !== this.syncs) this.#remove(replicated);
    }
    for (const drop of this.#stirredDrops) this.#syncDrop(drop);
    this.#stirredDrops.clear();
  }

  #syncDrop(drop: Drop): void {
    const known = this.replicated.get(drop);
    if (this.#game.drops.get(drop.key) !== drop) {
      if (known) this.#remove(known);
      return;
    }
    const replicated = known ?? this.#add(drop, MAPS.drops);
    copyDrop(drop, replicated.row);
    replicated.synced(this.syncs, drop.x, drop.z);
    if (known) replicated.untold |= replicated.changed;
    if (replicated.changed !== 0) this.#interest.placeDrop(replicated, cellOf(drop.x, drop.z));
  }

  /** The game lists its creatures in much the same order every tick, which saves looking most of them up. */
  #creature(entity: Entity, map: StateMap | undefined, body?: Body): ReplicatedEntity {
    const previous = this.#previous;
    let replicated = previous?.next;
    if (replicated?.entity !== entity || replicated.gone) {
      replicated = this.replicated.get(entity) ?? (body ? this.#addBody(body) : this.#add(entity, map as StateMap));
      if (previous) previous.next = replicated;
    }
    this.#previous = replicated;
    return replicated;
  }

  #addBody(body: Body): ReplicatedEntity {
    const map = body.species.kind === "mount" ? MAPS.mounts : MAPS.pets;
    return this.#add(body, map, this.replicated.get(body.owner.avatar));
  }

  #add(entity: Entity, map: StateMap, lead?: ReplicatedEntity): ReplicatedEntity {
    const refId = map === MAPS.drops ? this.#ids.long() : this.#ids.short(this.#game.tick);
    const replicated = new ReplicatedEntity(entity, map, refId, lead);
    this.replicated.set(entity, replicated);
    this.byKey.set(entity.key, replicated);
    if (map !== MAPS.drops) this.#creatures.add(replicated);
    return replicated;
  }

  #settle(creature: ReplicatedEntity, x: number, z: number, hidden: boolean, thinning: Thinning): void {
    const isNew = creature.cell === -1;
    creature.synced(this.syncs, x, z);
    const cell = cellOf(x, z);
    if (cell !== creature.cell || hidden !== creature.hidden) this.#interest.placeCreature(creature, cell, hidden);
    if (!isNew && (creature.changed | creature.untold | creature.untoldToOthers) !== 0) this.#tell(creature, thinning);
  }

  /**
   * A creature's news is all that has changed since far clients were last told, so it is right for any client, however
   * lately that came near. It goes to all on the creature's beat, or when something urgent has changed.
   */
  #tell(creature: ReplicatedEntity, { farEveryTicks, patchEveryTicks }: Thinning): void {
    const { lead, changed, untold, untoldToOthers } = creature;
    const takeTurns = patchEveryTicks === 2;
    const fields = changed | untold | (takeTurns ? 0 : untoldToOthers);
    const isInCrowd = (lead.home as Cell).viewers.size > this.#crowds.viewers;
    const every = isInCrowd ? Math.max(farEveryTicks, this.#crowds.farEveryTicks) : farEveryTicks;
    // A rider and their mount share a beat, so they never come apart. A beat lasts until every client has had a turn.
    const isForAll = (fields & creature.map.urgent) !== 0 || (this.syncs + lead.refId) % every < patchEveryTicks;
    const rest = isForAll ? 0 : fields;
    creature.untold = takeTurns ? untoldToOthers | changed : rest;
    creature.untoldToOthers = rest;
    creature.isNewsForAll = isForAll;
    if (fields !== 0) this.#onNews(creature, fields);
  }

  #remove(replicated: ReplicatedEntity): void {
    this.replicated.delete(replicated.entity);
    this.#creatures.delete(replicated);
    replicated.next = undefined;
    replicated.group.splice(replicated.group.indexOf(replicated), 1);
    this.gone.push(replicated);
    this.#ids.release(replicated.refId, this.#game.tick);
    this.#interest.remove(replicated);
  }
}
