// Copies the public fields of game entities into the schema. What is not copied here cannot reach another player.
import type { MapSchema, Schema } from "@colyseus/schema";
import { DropState, MobState, PetState, PlayerState, type WorldState } from "../../shared/protocol/state.ts";
import type { Position } from "../../shared/rules/space.ts";
import type { Body, Game } from "../game/game.ts";
import { isInvulnerable } from "../game/world/damage.ts";
import { type Drop, type Entity, isAlive, isHidden, type Mob, type Player } from "../game/world/entities.ts";
import { animationOf } from "../game/world/walking.ts";

/** One of the state's maps, and how it follows the game. */
export interface Mirror<E extends Entity = Entity, S extends Schema = Schema> {
  map: MapSchema<S>;
  entities(): Iterable<E>;
  create(): S;
  copy(from: E, to: S): void;
  /** The player who sees it wherever it is. */
  keeperOf?(entity: E): Player;
  /** Nobody but its keeper sees it. */
  isHidden?(entity: E): boolean;
}

export function mirrorsOf(game: Game, state: WorldState): Mirror[] {
  const bodies = (map: MapSchema<PetState>, mounts: boolean): Mirror<Body, PetState> => ({
    map,
    entities: () => [...game.bodies.values()].filter(({ species }) => (species.kind === "mount") === mounts),
    create: () => new PetState(),
    copy: (body, to) => copyBody(game, body, to),
    keeperOf: (body) => body.master,
    isHidden: ({ species, master }) => (mounts || species.kind === "companion") && isHidden(master),
  });
  const players: Mirror<Player, PlayerState> = {
    map: state.players,
    entities: () => game.players,
    create: () => new PlayerState(),
    copy: copyPlayer,
    keeperOf: (player) => player,
    isHidden,
  };
  const mobs: Mirror<Mob, MobState> = {
    map: state.mobs,
    entities: () => game.mobs,
    create: () => new MobState(),
    copy: (mob, to) => copyMob(game, mob, to),
  };
  const drops: Mirror<Drop, DropState> = {
    map: state.drops,
    entities: () => game.drops,
    create: () => new DropState(),
    copy: copyDrop,
  };
  return [players, bodies(state.pets, false), bodies(state.mounts, true), mobs, drops] as unknown as Mirror[];
}

function copyPosition(from: Position, to: Position): void {
  to.x = from.x;
  to.y = from.y;
  to.z = from.z;
}

/** Health is shown in tenths, rounded up, so that slow regeneration is not a change on every tick. */
function shownHealth(health: number): number {
  return Math.ceil(health * 10 - 1e-6) / 10;
}

function copyPlayer(player: Player, to: PlayerState): void {
  copyPosition(player, to);
  to.yaw = player.yaw;
  to.name = player.name;
  to.animation = isAlive(player) ? player.gait : "dead";
  to.health = shownHealth(player.health);
  to.maxHealth = shownHealth(player.attributes.maxHealth);
  to.afk = player.afk;
  to.mount = player.ride?.key ?? "";
  to.holding = player.slots[player.held]?.itemId ?? "";
  to.vy = player.vy;
  to.walkSpeed = player.walkSpeed;
  to.sprintSpeed = player.sprintSpeed;
  to.jumpSpeed = player.jumpSpeed;
  to.canGlide = player.canGlide;
}

function copyBody(game: Game, body: Body, to: PetState): void {
  const { species, pet } = body;
  copyPosition(body, to);
  to.yaw = body.yaw;
  to.species = species.id;
  to.owner = body.master.key;
  to.name = pet.name;
  to.level = pet.level;
  to.animation = animationOf(game, body);
  to.scale = species.defaultScale + species.scalePerLevel * (pet.level - 1);
  const showsLevel = species.showLevelInNameplate && species.progression.curve !== "none";
  to.nameplate = species.showNameplate ? `${pet.name}${showsLevel ? ` Lv. ${pet.level}` : ""}` : "";
  to.health = shownHealth(body.health);
  to.maxHealth = shownHealth(body.maxHealth);
  to.light = Math.min(15, Math.round(body.attributes.light));
}

function copyMob(game: Game, mob: Mob, to: MobState): void {
  copyPosition(mob, to);
  to.yaw = mob.yaw;
  to.type = mob.kind.id;
  to.animation = animationOf(game, mob);
  to.health = shownHealth(mob.health);
  to.maxHealth = shownHealth(mob.kind.health);
  to.invulnerable = isInvulnerable(game, mob);
}

function copyDrop(drop: Drop, to: DropState): void {
  copyPosition(drop, to);
  to.itemId = drop.stack.itemId;
  to.quantity = drop.stack.quantity;
}
