// Combat pets. A target is always a monster, by its type, so no pet can ever hit a player or another pet.

import { every } from "../../../shared/rules/clock.ts";
import { valueAtLevel } from "../../../shared/rules/powers.ts";
import { flatDistance, flatLength, lengthOf } from "../../../shared/rules/space.ts";
import { windUp } from "../../navigation/walking.ts";
import type { Body } from "../body.ts";
import { gainXp, givesXp } from "../growth/progress.ts";
import type { Monster } from "../host.ts";
import type { Owner } from "../owner.ts";
import type { PetSystem } from "../system.ts";
import { giveUpOn, hasGivenUpOn } from "./giving-up.ts";

/** The owner's own attack turns the pet from any other fight; an attack on either of them does not. */
export function provoke(system: PetSystem, owner: Owner, monster: Monster, cause: "ordered" | "attacked"): void {
  for (const body of owner.out) {
    const { kind, aggroRange } = body.species;
    if (kind !== "combat" || !isWilling(system, body) || flatDistance(monster, owner.avatar) > aggroRange) continue;
    if (cause === "ordered" || (!body.target && !hasGivenUpOn(system, body, monster))) takeOn(body, monster);
  }
}

export function wantsToFight(system: PetSystem, body: Body): boolean {
  const { target, species, owner } = body;
  const { combat } = system.host;
  if (!combat) return false;
  if (target && !(isWilling(system, body) && combat.isAlive(target) && isOnLeash(body, target)))
    body.target = undefined;
  if (!body.target && every(system, 0.5, body.phase) && body.pet.stance === "guard" && isWilling(system, body)) {
    const isThreat = (monster: Monster) => monster.kind.temper === "hostile" && !hasGivenUpOn(system, body, monster);
    const threat = combat.nearest(owner.avatar, species.aggroRange, isThreat, body);
    if (threat) takeOn(body, threat);
  }
  return body.target !== undefined;
}

export function chase(system: PetSystem, body: Body): void {
  const { target, species } = body;
  if (!target) return;
  if (canStrike(system, body, target)) system.host.standStill(body);
  else if (system.host.walk(body, { goal: target, speed: species.speed, within: 0.8 }) !== "walking") {
    // Either there is no way there, or it is there and still cannot strike.
    giveUpOn(system, body, target);
    body.target = undefined;
  }
}

export function petsStrike(system: PetSystem): void {
  const { combat } = system.host;
  if (!combat) return;
  for (const body of system.bodies.values()) {
    const { target, species } = body;
    if (!target || system.tick < body.attackReadyTick || !combat.isAlive(target)) continue;
    if (!canStrike(system, body, target)) continue;
    windUp(system, body, target, species.animationDuration, species.attackCooldownSeconds);
    body.owner.strikeReadyTick = Math.max(body.owner.strikeReadyTick, body.attackReadyTick);
    const base = valueAtLevel({ base: species.baseDamage, perLevel: species.damagePerLevel }, body.pet.level);
    const blow = {
      amount: base * (1 + body.attributes.damage),
      type: species.attackType,
      unmitigated: !system.balance.useDamageSystem,
    };
    combat.strike(body, target, blow, species.attackType !== "melee");
  }
}

/** XP for a blow that a pet landed, or else its owner, if the XP mode counts it. With `xpOnlyOnKill`, a kill is worth the mob's health. */
export function rewardBlow(
  system: PetSystem,
  owner: Owner,
  by: Body | undefined,
  monster: Monster,
  dealt: number | "kill",
): void {
  const { xpOnlyOnKill, xpFromOwnerHit } = system.content.config;
  if (xpOnlyOnKill !== (dealt === "kill") || dealt === 0 || !givesXp(system, monster.kind)) return;
  for (const body of owner.out.values()) {
    if (by !== (xpFromOwnerHit ? undefined : body)) continue;
    const { xpPerHit, xpSources } = body.species;
    gainXp(system, body, xpPerHit ?? xpSources.damageDealt * (dealt === "kill" ? monster.kind.health : dealt));
  }
}

function isOnLeash({ species, owner: { avatar } }: Body, target: Monster): boolean {
  return flatLength(target.x - avatar.x, target.z - avatar.z) <= species.leashRange;
}

function canStrike({ host }: PetSystem, body: Body, target: Monster): boolean {
  const away = lengthOf(target.x - body.x, target.y - body.y, target.z - body.z);
  return away <= body.species.attackRange && host.inSight(body, target);
}

/** Their pets do not fight. */
export function isResting({ balance }: PetSystem, owner: Owner): boolean {
  return !owner.connected || (owner.afk && balance.afkProtection);
}

function isWilling(system: PetSystem, { species, pet, owner }: Body): boolean {
  return species.attacksMobs && (pet.stance === "assist" || pet.stance === "guard") && !isResting(system, owner);
}

function takeOn(body: Body, monster: Monster): void {
  if (body.target === monster) return;
  body.target = monster;
  body.route = undefined;
  body.stuckUntilTick = 0;
}
