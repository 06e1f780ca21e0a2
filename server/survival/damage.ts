// The one way in which anything loses health.

import type { GameEvent } from "../../shared/protocol/events.ts";
import type { Attribute } from "../../shared/rules/attributes.ts";
import { tickAfter } from "../../shared/rules/clock.ts";
import type { DamageType } from "../../shared/rules/kinds.ts";
import { ticksIn } from "../../shared/rules/time.ts";
import type { Effect } from "../pets/host.ts";
import { attempt } from "./attempts.ts";
import { killMob, killPlayer } from "./death.ts";
import { applyEffect } from "./effects.ts";
import { type Creature, isAlive, isCutOff, isShelteredFrom, type Mob, type Player, playerOf } from "./entities.ts";
import { mobBonus } from "./mob-effects.ts";
import { anger } from "./mob-targets.ts";
import { announceDeed } from "./witnesses.ts";
import type { World } from "./world.ts";

export interface Blow {
  amount: number;
  type: DamageType;
  attacker?: Creature;
  /** For damage that nobody strikes: whose kill it is. */
  credited?: Player;
  critical?: boolean | undefined;
  /** Thorns. It ignores a mob's armour, and sets off nothing: no thorns, life steal, attempt or `hit` event. */
  reflected?: boolean;
  /** Ignores a mob's armour, resistances and invulnerable phase. */
  unmitigated?: boolean | undefined;
  effect?: Effect | undefined;
}

export const COMBAT_SECONDS = 5;

const RESISTED_BY: Partial<Record<DamageType, Attribute>> = {
  fire: "fireResistance",
  fall: "fallResistance",
  explosion: "explosionResistance",
  wither: "witherResistance",
};

export function isInCombat(world: World, player: Player): boolean {
  return world.tick - player.lastCombatTick < ticksIn(COMBAT_SECONDS);
}

export function isInvulnerable(world: World, mob: Mob): boolean {
  return mob.kind.trader || world.tick < (mob.invulnerableUntilTick ?? 0);
}

export function heal(player: Player, amount: number): void {
  if (isAlive(player)) player.health = Math.min(player.attributes.maxHealth, player.health + amount);
}

/** The dead cannot be hurt, so of several lethal blows in one tick only the first kills. */
export function hurt(world: World, victim: Creature, blow: Blow): void {
  if (!isAlive(victim) || (victim.type === "player" && victim.spectating)) return;
  const { attacker } = blow;
  if (isCutOff(victim) || (attacker && isCutOff(attacker))) return;
  if (attacker?.type === "mob" && victim.type === "player" && isShelteredFrom(attacker, victim)) return;
  if (attacker && attacker.type !== "mob") playerOf(attacker.owner).sheltered = false;
  if (blow.credited) blow.credited.sheltered = false;
  const amount = blow.amount * Math.max(0, shareTaken(world, victim, blow));
  if (amount === 0 && !attacker) return;
  const isAttack = attacker && !blow.reflected && victim.type === "player";
  if (isAttack && attempt(world, "hurting", victim, attacker, amount).cancelled.event) return;
  const dealt = Math.min(amount, victim.health);
  victim.health -= dealt;
  announceDeed(world, attacker, victim, damageEvent(victim, blow, amount));

  if (victim.type === "player") victim.lastCombatTick = world.tick;
  if (attacker?.type === "player") attacker.lastCombatTick = world.tick;
  const lethal = !isAlive(victim);
  if (victim.type === "pet" && dealt > 0) world.events.emit("petHurt", victim);
  if (attacker && !blow.reflected) {
    if (attacker.type === "player") heal(attacker, dealt * attacker.attributes.lifeSteal);
    world.events.emit("hit", victim, attacker, dealt);
  }
  if (lethal) die(world, victim, blow);
  else endure(world, victim, blow);
  if (attacker && !blow.reflected) reflect(world, victim, attacker);
}

function damageEvent(
  { x, y, z, key }: Creature,
  { type, attacker, critical = false }: Blow,
  amount: number,
): GameEvent {
  const event: GameEvent = { type: "damage", x, y, z, target: key, amount, damageType: type, critical };
  if (attacker) event.attacker = attacker.key;
  return event;
}

function shareTaken(world: World, victim: Creature, blow: Blow): number {
  if (victim.type === "pet") return victim.maxHealth === 0 ? 0 : 1 - victim.attributes.armor;
  if (victim.type === "player") {
    const resistance = RESISTED_BY[blow.type];
    return Math.max(0, 1 - victim.attributes.armor) * (1 - (resistance ? victim.attributes[resistance] : 0));
  }
  if (blow.unmitigated && !victim.kind.trader) return 1;
  if (blow.reflected) return isInvulnerable(world, victim) ? 0 : 1;
  const armor = Math.min(1, victim.kind.armor + mobBonus(victim, "armor"));
  return isInvulnerable(world, victim) ? 0 : (1 - armor) * (1 - (victim.kind.resistances[blow.type] ?? 0));
}

function die(world: World, victim: Creature, blow: Blow): void {
  if (victim.type === "player") killPlayer(world, victim, blow);
  else if (victim.type === "mob") killMob(world, victim, blow);
}

function endure(world: World, victim: Creature, { attacker, effect }: Blow): void {
  if (victim.type === "player" && effect) applyEffect(world, victim, effect);
  if (victim.type !== "mob") return;
  const { attack, invulnerablePhase: phase, health } = victim.kind;
  if (phase && victim.invulnerableUntilTick === undefined && victim.health <= health * phase.belowHealth) {
    victim.invulnerableUntilTick = tickAfter(world, phase.seconds);
  }
  if (attack && victim.kind.temper !== "passive" && attacker && attacker.type !== "mob") anger(world, victim, attacker);
}

function reflect(world: World, victim: Creature, attacker: Creature): void {
  if (victim.type === "pet") return;
  const thorns = victim.type === "player" ? victim.attributes.thorns : victim.kind.thorns;
  if (thorns > 0) hurt(world, attacker, { amount: thorns, type: "magic", attacker: victim, reflected: true });
}
