// Whom a mob is after.

import { every, tickAfter } from "../../shared/rules/clock.ts";
import { flatDistance } from "../../shared/rules/space.ts";
import { ticksIn } from "../../shared/rules/time.ts";
import type { Body } from "../pets/body.ts";
import { isAlive, isCutOff, isHidden, isShelteredFrom, type Mob, type Player } from "./entities.ts";
import { isInSight } from "./sight.ts";
import type { World } from "./world.ts";

/** A mob keeps after its target until it is this much further off than it can see. */
const PURSUIT_BLOCKS = 12;
/** For this long after it is provoked, nobody else draws a mob off, so that it does not turn at every blow. */
const GRUDGE_SECONDS = 5;
const FORGIVE_SECONDS = 30;

export function chooseTarget(world: World, mob: Mob): void {
  const { target, kind } = mob;
  if (!target) {
    if (kind.temper !== "hostile" || !every(world, 0.5, mob.phase)) return;
    const noticed = world.players.nearest(mob, kind.sightRange, (player) => notices(mob, player));
    if (noticed) turnOn(world, mob, noticed);
    return;
  }
  const lost = !isAlive(target) || isCutOff(target) || (target.type === "player" && isHidden(target));
  if (lost || flatDistance(mob, target) > kind.sightRange + PURSUIT_BLOCKS) mob.target = undefined;
  else if (every(world, 2, mob.phase) && !isTaunted(world, mob)) reconsider(world, mob, target);
}

/** After a blow. A pet that cannot be hurt draws off no mob, or it would be a shield that never breaks. */
export function anger(world: World, mob: Mob, attacker: Player | Body): void {
  const { target } = mob;
  if (isTaunted(world, mob)) return;
  const isFair = !isImmortal(attacker) && (attacker.type === "pet" || notices(mob, attacker));
  if (!target || target === attacker || (isFair && !holdsGrudge(world, mob, target))) turnOn(world, mob, attacker);
}

export function taunt(world: World, mob: Mob, pet: Body, seconds: number): void {
  if (!mob.kind.attack || mob.kind.temper === "passive") return;
  turnOn(world, mob, pet);
  mob.tauntedUntilTick = tickAfter(world, seconds);
}

function isTaunted(world: World, { target, tauntedUntilTick = 0 }: Mob): boolean {
  return target?.type === "pet" && world.tick < tauntedUntilTick;
}

/** A neutral mob forgives. A hostile one prefers a player in plain sight who is nearer, or whom it may get at. */
function reconsider(world: World, mob: Mob, target: Player | Body): void {
  const { temper, sightRange } = mob.kind;
  if (temper === "neutral" && world.tick - mob.provokedAtTick >= ticksIn(FORGIVE_SECONDS)) mob.target = undefined;
  if (temper !== "hostile" || holdsGrudge(world, mob, target)) return;
  const inVain = isImmortal(target) || world.tick <= mob.stuckUntilTick;
  const other = world.players.nearest(
    mob,
    inVain ? sightRange : Math.min(sightRange, flatDistance(mob, target)),
    (player) => player !== target && notices(mob, player) && isInSight(world.terrain, mob, player),
  );
  if (other) turnOn(world, mob, other);
}

function turnOn(world: World, mob: Mob, target: Player | Body): void {
  if (mob.target !== target) {
    mob.route = undefined;
    mob.stuckUntilTick = 0;
  }
  mob.target = target;
  mob.provokedAtTick = world.tick;
}

function holdsGrudge(world: World, mob: Mob, target: Player | Body): boolean {
  return !isImmortal(target) && world.tick - mob.provokedAtTick < ticksIn(GRUDGE_SECONDS);
}

function notices(mob: Mob, player: Player): boolean {
  return isAlive(player) && !isHidden(player) && !isCutOff(player) && !isShelteredFrom(mob, player);
}

function isImmortal(creature: Player | Body): boolean {
  return creature.type === "pet" && creature.maxHealth === 0;
}
