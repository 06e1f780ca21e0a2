// What mobs do: notice, chase, strike and wander.

import { every } from "../../shared/rules/clock.ts";
import { between } from "../../shared/rules/random.ts";
import { ahead, cellOf, distance, type Position, positionOf } from "../../shared/rules/space.ts";
import { TICK_SECONDS } from "../../shared/rules/time.ts";
import type { MobType } from "../content/content.ts";
import { advance, standStill, walk, windUp } from "../navigation/walking.ts";
import { canStrike, deliver } from "./attack.ts";
import { hurt } from "./damage.ts";
import { isAlive, type Mob } from "./entities.ts";
import { mobBonus } from "./mob-effects.ts";
import { chooseTarget } from "./mob-targets.ts";
import { isInSight } from "./sight.ts";
import { removeMob } from "./spawns.ts";
import { customersOf } from "./traders.ts";
import { announce, type World } from "./world.ts";

type Attack = NonNullable<MobType["attack"]>;

const MELEE_RANGE = 4;
const BLAST_RADIUS = 5;

export function moveMobs(world: World): void {
  for (const mob of world.mobs) {
    chooseTarget(world, mob);
    const goal = goalOf(world, mob);
    if (!goal) {
      standStill(world, mob);
      continue;
    }
    const cell = cellOf(mob.x, mob.z);
    if (goal === mob.target) walk(world, mob, { goal, speed: speedOf(mob), within: 0.8 });
    else stroll(world, mob, goal);
    if (cellOf(mob.x, mob.z) !== cell) world.mobs.moved(mob);
  }
}

export function mobsStrike(world: World): void {
  for (const mob of world.mobs) {
    const { target, kind } = mob;
    const { attack } = kind;
    if (!attack || world.tick < mob.attackReadyTick) continue;
    if (mob.fuseLit) explode(world, mob, attack);
    else if (target && isAlive(target) && canStrike(world, mob, target, attack.range)) {
      const { damage, type, effect, cooldownSeconds, range } = attack;
      windUp(world, mob, target, type === "explosion" ? cooldownSeconds : 0.5, cooldownSeconds);
      if (type === "explosion") mob.fuseLit = true;
      else
        deliver(
          world,
          mob,
          target,
          { amount: damage * (1 + mobBonus(mob, "meleeDamage")), type, effect },
          range > MELEE_RANGE,
        );
    }
  }
}

function speedOf(mob: Mob): number {
  return mob.kind.speed * Math.max(0, 1 + mobBonus(mob, "speed"));
}

/** Its target, or the end of its stroll. Undefined for one that stays where it is. */
function goalOf(world: World, mob: Mob): Position | undefined {
  const { attack, temper } = mob.kind;
  if (temper === "still" || mob.fuseLit || (mob.trade && customersOf(world, mob).length > 0)) return undefined;
  if (mob.target && attack) return canStrike(world, mob, mob.target, attack.range) ? undefined : mob.target;
  if (every(world, 4, mob.phase) && world.random() < 0.5) {
    mob.wanderTo = ahead(mob, between(world.random, 0, 2 * Math.PI), between(world.random, 2, 6));
  }
  return mob.wanderTo;
}

/** It is not worth a search, and ends at the first obstacle. */
function stroll(world: World, mob: Mob, to: Position): void {
  if (advance(world.terrain, mob, to, (speedOf(mob) / 2) * TICK_SECONDS)) {
    mob.animation = "walk";
    return;
  }
  mob.wanderTo = undefined;
  standStill(world, mob);
}

/** Full damage within the attack's range, and none at the blast's edge or behind a wall. It is nobody's kill. */
function explode(world: World, mob: Mob, { damage, range, effect }: Attack): void {
  const radius = Math.max(BLAST_RADIUS, range + 1);
  removeMob(world, mob);
  announce(world, mob, { type: "explosion", ...positionOf(mob), radius });
  const victims = [...world.players.within(mob, radius), ...(mob.target?.type === "pet" ? [mob.target] : [])];
  for (const victim of victims) {
    const share = Math.min(1, (radius - distance(mob, victim)) / (radius - range));
    if (share > 0 && isInSight(world.terrain, mob, victim))
      hurt(world, victim, { amount: damage * share, type: "explosion", attacker: mob, effect });
  }
}
