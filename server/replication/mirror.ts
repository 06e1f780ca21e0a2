// Copies the public fields of game entities into rows. What is not copied here cannot reach another player.
import { DropState, MobState, PetState, PlayerState } from "../../shared/protocol/state.ts";
import { animationOf } from "../navigation/walking.ts";
import type { Body, Game } from "../pets/system.ts";
import { isInvulnerable } from "../survival/damage.ts";
import { type Drop, isAlive, isHidden, type Mob, type Player } from "../survival/entities.ts";
import { indexesOf, type Row } from "./row.ts";

const PLAYER = indexesOf(PlayerState);
const PET = indexesOf(PetState);
const MOB = indexesOf(MobState);
const DROP = indexesOf(DropState);

/** Health is shown in tenths, rounded up, so that slow regeneration is not a change on every tick. */
function shownHealth(health: number): number {
  return Math.ceil(health * 10 - 1e-6) / 10;
}

export function copyPlayer(player: Player, to: Row): void {
  to.float(PLAYER.x, player.x);
  to.float(PLAYER.y, player.y);
  to.float(PLAYER.z, player.z);
  to.angle(PLAYER.yaw, player.yaw);
  to.text(PLAYER.name, player.name);
  to.text(PLAYER.animation, isAlive(player) ? player.gait : "dead");
  to.float(PLAYER.health, shownHealth(player.health));
  to.float(PLAYER.maxHealth, shownHealth(player.attributes.maxHealth));
  to.flag(PLAYER.afk, player.afk);
  to.text(PLAYER.mount, player.ride?.key ?? "");
  to.text(PLAYER.holding, player.slots[player.held]?.itemId ?? "");
  to.float(PLAYER.vy, player.vy);
  to.float(PLAYER.walkSpeed, player.walkSpeed);
  to.float(PLAYER.sprintSpeed, player.sprintSpeed);
  to.float(PLAYER.jumpSpeed, player.jumpSpeed);
  to.flag(PLAYER.canGlide, player.canGlide);
}

export function copyBody(game: Game, body: Body, to: Row): void {
  const { species, pet } = body;
  to.float(PET.x, body.x);
  to.float(PET.y, body.y);
  to.float(PET.z, body.z);
  to.angle(PET.yaw, body.yaw);
  to.text(PET.name, pet.name);
  to.whole(PET.level, pet.level);
  to.text(PET.animation, animationOf(game, body));
  to.float(PET.health, shownHealth(body.health));
  to.float(PET.maxHealth, shownHealth(body.maxHealth));
  to.whole(PET.light, Math.max(0, Math.min(15, Math.round(body.attributes.light))));
  if (to.basis === species && (to.changed & ((1 << PET.name) | (1 << PET.level))) === 0) return;

  to.basis = species;
  to.text(PET.species, species.id);
  to.text(PET.owner, body.master.key);
  to.float(PET.scale, species.defaultScale + species.scalePerLevel * (pet.level - 1));
  const showsLevel = species.showLevelInNameplate && species.progression.curve !== "none";
  to.text(PET.nameplate, species.showNameplate ? `${pet.name}${showsLevel ? ` Lv. ${pet.level}` : ""}` : "");
}

/** A mount or a companion would give away an owner who cannot be seen. */
export function isBodyHidden({ species, master }: Body): boolean {
  return (species.kind === "mount" || species.kind === "companion") && isHidden(master);
}

export function copyMob(game: Game, mob: Mob, to: Row): void {
  to.float(MOB.x, mob.x);
  to.float(MOB.y, mob.y);
  to.float(MOB.z, mob.z);
  to.angle(MOB.yaw, mob.yaw);
  to.text(MOB.type, mob.kind.id);
  to.text(MOB.animation, animationOf(game, mob));
  to.float(MOB.health, shownHealth(mob.health));
  to.float(MOB.maxHealth, shownHealth(mob.kind.health));
  to.flag(MOB.invulnerable, isInvulnerable(game, mob));
}

export function copyDrop(drop: Drop, to: Row): void {
  to.float(DROP.x, drop.x);
  to.float(DROP.y, drop.y);
  to.float(DROP.z, drop.z);
  to.text(DROP.itemId, drop.stack.itemId);
  to.whole(DROP.quantity, drop.stack.quantity);
}
