// Blows being struck and shots in flight.
import { ok, type Result, refuse } from "../../shared/protocol/results.ts";
import { tickAfter } from "../../shared/rules/clock.ts";
import { REACH } from "../../shared/rules/slots.ts";
import { distance, type Position, positionOf } from "../../shared/rules/space.ts";
import { TICK_SECONDS } from "../../shared/rules/time.ts";
import type { Item } from "../content/content.ts";
import { nameOf, t } from "../content/text.ts";
import { markActive } from "../pets/afk.ts";
import { exchange, itemIn } from "../pets/bag/bag.ts";
import { attempt } from "./attempts.ts";
import { type Blow, hurt } from "./damage.ts";
import type { Creature, Player } from "./entities.ts";
import { exhaust } from "./hunger.ts";
import { isInSight } from "./sight.ts";
import { announceDeed } from "./witnesses.ts";
import type { World } from "./world.ts";

type Weapon = NonNullable<Item["weapon"]>;

const FIST: Weapon = { damage: 5, type: "melee", range: REACH, cooldownSeconds: 0.5, manaCost: 0 };
const PROJECTILE_SPEED = 30;

export function attackMob(world: World, player: Player, key: string): Result<{ cooldownSeconds: number }> {
  const mob = world.mobs.get(key);
  if (!mob) return refuse("unknown_mob", t(player.owner, "refused.noMob", { name: key }));
  if (mob.kind.trader)
    return refuse(
      "not_usable",
      t(player.owner, "refused.mobTrades", { mob: nameOf(player.owner, "mob", mob.kind.id) }),
    );
  const weapon = itemIn(player.owner, player.owner.bag.held)?.weapon ?? FIST;
  const range = player.effects.has("darkness") ? Math.min(weapon.range, REACH) : weapon.range;
  if (!canStrike(world, player, mob, range))
    return refuse("out_of_reach", t(player.owner, "refused.mobFar", { mob: nameOf(player.owner, "mob", mob.kind.id) }));
  if (world.tick < player.attackReadyTick - 1) return refuse("cooldown", t(player.owner, "refused.attackSoon"));
  if (player.mana < weapon.manaCost)
    return refuse("missing_items", t(player.owner, "refused.mana", { mana: weapon.manaCost }));
  const paid = exchange(player.owner, weapon.ammo ? { [weapon.ammo]: 1 } : {});
  if (!paid.ok) return paid;

  player.mana -= weapon.manaCost;
  exhaust(world, player, 0.1);
  // An attack may come a tick early, and the next counts from when this one was due. That forgives jitter, and
  // lets a bonus that is smaller than a tick add up.
  const cooldownSeconds = weapon.cooldownSeconds / (1 + player.attributes.attackSpeed);
  player.attackReadyTick = Math.max(player.attackReadyTick, world.tick) + cooldownSeconds / TICK_SECONDS;
  // Before anyone hears of the attack, so that it counts as that of a player who is back.
  markActive(world.pets, player.owner);
  // The swing is paid for either way, so that a cancelled one cannot be repeated any faster.
  if (attempt(world, "attacking", player, mob).cancelled.event)
    return ok(t(player.owner, "done.heldBlow"), { cooldownSeconds });
  world.events.emit("attacked", player, mob);
  deliver(world, player, mob, playerBlow(world, player, weapon), weapon.type !== "melee");
  return ok(t(player.owner, "done.attack", { mob: nameOf(player.owner, "mob", mob.kind.id) }), { cooldownSeconds });
}

function playerBlow(world: World, player: Player, { damage, type }: Weapon): Blow {
  const { attributes } = player;
  const ofType = { melee: attributes.meleeDamage, projectile: attributes.projectileDamage, magic: 0 }[type];
  const critical = world.random() < attributes.critChance;
  const amount = (damage + attributes.flatDamage) * (1 + attributes.damage) * (1 + ofType) * (critical ? 2 : 1);
  return { amount, type, critical };
}

export function canStrike(world: World, from: Position, to: Position, range: number): boolean {
  return distance(from, to) <= range && isInSight(world.terrain, from, to);
}

/** A melee blow lands at once. A shot lands after its flight, and does not miss. */
export function deliver(
  world: World,
  attacker: Creature,
  victim: Creature,
  strike: Omit<Blow, "attacker" | "credited" | "reflected">,
  shot: boolean,
): void {
  const { amount, type, critical, unmitigated, effect } = strike;
  const blow = { amount, type, critical, unmitigated, effect, attacker };
  if (!shot) {
    hurt(world, victim, blow);
    return;
  }
  const seconds = distance(attacker, victim) / PROJECTILE_SPEED;
  world.projectiles.push({ victim, blow, landsAtTick: tickAfter(world, seconds) });
  const from = positionOf(attacker);
  announceDeed(world, attacker, from, { type: "projectile", from, target: victim.key, seconds, damageType: blow.type });
}

export function landProjectiles(world: World): void {
  const landing = world.projectiles.filter(({ landsAtTick }) => landsAtTick <= world.tick);
  if (landing.length === 0) return;
  world.projectiles = world.projectiles.filter(({ landsAtTick }) => landsAtTick > world.tick);
  for (const { victim, blow } of landing) hurt(world, victim, blow);
}
