// Copies the public fields of game entities into rows. What is not copied here cannot reach another player.
import { DropState, MobState, PetState, PlayerState } from "../../shared/protocol/state.ts";
import { indexesOf } from "../colyseus-internals/row.ts";
import { animationOf } from "../navigation/walking.ts";
import type { Body } from "../pets/body.ts";
import { lightOf, looksOf, shownHealth } from "../pets/body.ts";
import { isInvulnerable } from "../survival/damage.ts";
import { type Drop, isAlive, type Mob, type Player } from "../survival/entities.ts";
import type { World } from "../survival/world.ts";
import type { ReplicatedEntity } from "./replicated-entity.ts";

const PLAYER = indexesOf(PlayerState);
const PET = indexesOf(PetState);
const MOB = indexesOf(MobState);
const DROP = indexesOf(DropState);

export function copyPlayer(replicated: ReplicatedEntity<Player>): void {
  const player = replicated.entity;
  const to = replicated.open();
  const { owner } = player;
  const { bag } = owner;
  to.float(PLAYER.x, player.x);
  to.float(PLAYER.y, player.y);
  to.float(PLAYER.z, player.z);
  to.angle(PLAYER.yaw, player.yaw);
  to.text(PLAYER.animation, isAlive(player) ? player.gait : "dead");
  to.float(PLAYER.health, shownHealth(player.health));
  to.float(PLAYER.maxHealth, shownHealth(player.attributes.maxHealth));
  to.flag(PLAYER.afk, owner.afk);
  to.text(PLAYER.mount, player.ride?.key ?? "");
  to.float(PLAYER.vy, player.vy);
  to.float(PLAYER.walkSpeed, player.walkSpeed);
  to.float(PLAYER.sprintSpeed, player.sprintSpeed);
  to.float(PLAYER.jumpSpeed, player.jumpSpeed);
  to.flag(PLAYER.canGlide, player.canGlide);
  if (replicated.basis !== bag.version) {
    replicated.basis = bag.version;
    to.text(PLAYER.name, owner.name);
    to.text(PLAYER.holding, bag.slots[bag.held]?.itemId ?? "");
  }
  if (player.climbSpeed === undefined) return;
  to.flag(PLAYER.flying, player.flying ?? false);
  to.whole(PLAYER.flightSteps, player.flightSteps ?? 0);
  to.float(PLAYER.climbSpeed, player.climbSpeed);
  to.float(PLAYER.ceiling, player.ceiling ?? 0);
}

export function copyBody(game: World, replicated: ReplicatedEntity<Body>): void {
  const body = replicated.entity;
  const to = replicated.open();
  to.float(PET.x, body.x);
  to.float(PET.y, body.y);
  to.float(PET.z, body.z);
  to.angle(PET.yaw, body.yaw);
  to.text(PET.animation, animationOf(game, body));
  to.float(PET.health, shownHealth(body.health));
  const { species, pet } = body;
  to.text(PET.name, pet.name);
  to.whole(PET.level, pet.level);
  if (replicated.basis === body.attributes && (to.changed & ((1 << PET.name) | (1 << PET.level))) === 0) return;

  replicated.basis = body.attributes;
  const { scale, nameplate } = looksOf(body);
  to.float(PET.maxHealth, shownHealth(body.maxHealth));
  to.whole(PET.light, lightOf(body));
  to.text(PET.species, species.id);
  to.text(PET.variant, pet.variant);
  to.text(PET.owner, body.owner.key);
  to.float(PET.scale, scale);
  to.text(PET.nameplate, nameplate);
}

export function copyMob(game: World, replicated: ReplicatedEntity<Mob>): void {
  const mob = replicated.entity;
  const to = replicated.open();
  to.float(MOB.x, mob.x);
  to.float(MOB.y, mob.y);
  to.float(MOB.z, mob.z);
  to.angle(MOB.yaw, mob.yaw);
  to.text(MOB.animation, animationOf(game, mob));
  to.float(MOB.health, shownHealth(mob.health));
  to.flag(MOB.invulnerable, isInvulnerable(game, mob));
  if (replicated.basis === mob.kind) return;
  replicated.basis = mob.kind;
  to.text(MOB.type, mob.kind.id);
  to.float(MOB.maxHealth, shownHealth(mob.kind.health));
}

export function copyDrop(replicated: ReplicatedEntity<Drop>): void {
  const drop = replicated.entity;
  const to = replicated.open();
  to.float(DROP.x, drop.x);
  to.float(DROP.y, drop.y);
  to.float(DROP.z, drop.z);
  to.text(DROP.itemId, drop.stack.itemId);
  to.whole(DROP.quantity, drop.stack.quantity);
}
