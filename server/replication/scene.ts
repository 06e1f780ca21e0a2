// Everything that clients can be shown, brought up to date with the game once a tick.
import type { CrowdRules } from "../../shared/protocol/connection.ts";
import type { Thinning } from "../../shared/protocol/thinning.ts";
import { cellOf } from "../../shared/rules/space.ts";
import type { Body } from "../pets/body.ts";
import { type Drop, type Entity, isHidden, type Mob, type Player } from "../survival/entities.ts";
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
  readonly byKey = new Map<string, ReplicatedEntity>();
  /** What this tick took away. It can still be found by key, for the events that speak of it. */
  gone: ReplicatedEntity[] = [];
  /** The drops that this tick brought or changed. */
  changedDrops: ReplicatedEntity[] = [];
  /** Counts the ticks that have been replicated. */
  syncs = 0;
  readonly #game: World;
  readonly #interest: Interest;
  readonly #crowds: CrowdRules;
  readonly #onNews: NewsListener;
  readonly #ids = new RefIds();
  /** What the game has marked since the last sync. Most drops lie still, and a sync looks only at those marked. */
  readonly #newCreatures: Set<Body | Mob>;
  readonly #stirredDrops: Set<Drop>;
  #players = 0;

  constructor(game: World, interest: Interest, crowds: CrowdRules, onNews: NewsListener) {
    this.#game = game;
    this.#interest = interest;
    this.#crowds = crowds;
    this.#onNews = onNews;
    this.#newCreatures = new Set([...game.pets.bodies.values(), ...game.mobs]);
    this.#stirredDrops = new Set(game.drops);
    game.pets.events.on("summoned", (body) => this.#newCreatures.add(body));
    game.events.on("spawned", (mob) => this.#newCreatures.add(mob));
    game.events.on("dropChanged", (drop) => this.#stirredDrops.add(drop));
  }

  sync(thinning: Thinning): void {
    this.syncs++;
    for (const replicated of this.gone) {
      if (this.byKey.get(replicated.key) === replicated) this.byKey.delete(replicated.key);
      replicated.release();
    }
    this.gone = [];
    this.changedDrops = [];
    for (const table of Object.values(this.#interest.tables)) table.withNewsForAll.clear();

    // Players go first, since their pets hide with them.
    this.#syncPlayers(thinning);
    for (const creature of this.#newCreatures) if (!creature.removed) this.#addCreature(creature);
    this.#newCreatures.clear();
    this.#syncBodies(thinning);
    this.#syncMobs(thinning);
    for (const drop of this.#stirredDrops) this.#syncDrop(drop);
    this.#stirredDrops.clear();
  }

  #syncPlayers(thinning: Thinning): void {
    for (const replicated of this.#interest.tables.owners.bySlot) {
      if (replicated?.map !== MAPS.players || replicated.gone) continue;
      if (!(replicated.entity as Player).removed) this.#syncPlayer(replicated as ReplicatedEntity<Player>, thinning);
      else {
        this.#remove(replicated);
        this.#players--;
      }
    }
    const { players } = this.#game;
    if (this.#players === players.size) return;
    for (const player of players) {
      if (!this.replicated.has(player)) this.#syncPlayer(this.#add(player, MAPS.players), thinning);
    }
    this.#players = players.size;
  }

  #syncPlayer(replicated: ReplicatedEntity<Player>, thinning: Thinning): void {
    const player = replicated.entity;
    copyPlayer(replicated);
    this.#settle(replicated, player.x, player.z, isHidden(player), thinning);
  }

  #syncBodies(thinning: Thinning): void {
    for (const replicated of this.#interest.tables.owners.bySlot as (ReplicatedEntity<Body> | undefined)[]) {
      if (!replicated || replicated.map === MAPS.players || replicated.gone) continue;
      const body = replicated.entity;
      if (body.removed) this.#remove(replicated);
      else {
        copyBody(this.#game, replicated);
        this.#settle(replicated, body.x, body.z, replicated.lead.hidden, thinning);
      }
    }
  }

  #syncMobs(thinning: Thinning): void {
    for (const replicated of this.#interest.tables.mobs.bySlot as (ReplicatedEntity<Mob> | undefined)[]) {
      if (!replicated || replicated.gone) continue;
      const mob = replicated.entity;
      if (mob.removed) this.#remove(replicated);
      else {
        copyMob(this.#game, replicated);
        this.#settle(replicated, mob.x, mob.z, false, thinning);
      }
    }
  }

  #syncDrop(drop: Drop): void {
    const known = this.replicated.get(drop) as ReplicatedEntity<Drop> | undefined;
    if (this.#game.drops.get(drop.key) !== drop) {
      if (known) this.#remove(known);
      return;
    }
    const replicated = known ?? this.#add(drop, MAPS.drops);
    copyDrop(replicated);
    replicated.close(drop.x, drop.z);
    if (replicated.changed === 0) return;
    if (known) replicated.untold |= replicated.changed;
    this.changedDrops.push(replicated);
    this.#interest.placeDrop(replicated, cellOf(drop.x, drop.z));
  }

  #addCreature(creature: Body | Mob): void {
    if (creature.type === "mob") this.#add(creature, MAPS.mobs);
    else {
      const map = creature.species.kind === "mount" ? MAPS.mounts : MAPS.pets;
      this.#add(creature, map, this.replicated.get(creature.owner.avatar));
    }
  }

  #add<E extends Entity>(entity: E, map: StateMap, lead?: ReplicatedEntity): ReplicatedEntity<E> {
    const refId = map === MAPS.drops ? this.#ids.long() : this.#ids.short(this.#game.tick);
    const replicated = new ReplicatedEntity(entity, map, this.#interest.tables[map.crowd], refId, lead);
    this.replicated.set(entity, replicated);
    this.byKey.set(entity.key, replicated);
    return replicated;
  }

  #settle(creature: ReplicatedEntity, x: number, z: number, hidden: boolean, thinning: Thinning): void {
    const isNew = creature.cell === -1;
    const cell = cellOf(x, z);
    creature.close(x, z);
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
    const every = (lead.home as Cell).isCrowded ? Math.max(farEveryTicks, this.#crowds.farEveryTicks) : farEveryTicks;
    // A rider and their mount share a beat, so they never come apart. A beat lasts until every client has had a turn.
    const isForAll = (fields & creature.map.urgent) !== 0 || (this.syncs + lead.refId) % every < patchEveryTicks;
    const rest = isForAll ? 0 : fields;
    creature.untold = takeTurns ? untoldToOthers | changed : rest;
    creature.untoldToOthers = rest;
    creature.isNewsForAll = isForAll;
    if (fields === 0) return;
    if (isForAll) creature.table.withNewsForAll.toggle(creature.slot);
    this.#onNews(creature, fields);
  }

  #remove(replicated: ReplicatedEntity): void {
    this.replicated.delete(replicated.entity);
    replicated.group.splice(replicated.group.indexOf(replicated), 1);
    this.gone.push(replicated);
    this.#ids.release(replicated.refId, this.#game.tick);
    this.#interest.remove(replicated);
  }
}
