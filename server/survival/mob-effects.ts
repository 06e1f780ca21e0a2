// Status effects on mobs. They are as strong as on a player, and are not saved, since mobs are not.
import type { Attribute } from "../../shared/rules/attributes.ts";
import { every, tickAfter } from "../../shared/rules/clock.ts";
import type { Effect } from "../pets/host.ts";
import { hurt } from "./damage.ts";
import { MODIFIERS } from "./effects.ts";
import type { Mob, Player } from "./entities.ts";
import { DAMAGE_PER_SECOND } from "./vitals.ts";
import type { World } from "./world.ts";

const MOB_EFFECTS = ["speed", "slowness", "strength", "resistance", "regeneration", "burning", "wither"] as const;

export type MobEffects = Map<Effect["name"], { amplifier: number; endsAtTick: number; from: Player }>;

/** False for an effect that means nothing to a mob. A kill by it goes to `from`. */
export function afflict(world: World, mob: Mob, { name, seconds, amplifier }: Effect, from: Player): boolean {
  if (!MOB_EFFECTS.some((each) => each === name)) return false;
  const endsAtTick = tickAfter(world, seconds);
  const current = mob.effects?.get(name);
  if (!current || (amplifier - current.amplifier || endsAtTick - current.endsAtTick) > 0) {
    mob.effects = (mob.effects ?? (new Map() as MobEffects)).set(name, { amplifier, endsAtTick, from });
  }
  return true;
}

/** What its effects add to an attribute. */
export function mobBonus({ effects }: Mob, attribute: Attribute): number {
  if (!effects) return 0;
  let bonus = 0;
  for (const [name, { amplifier }] of effects) {
    const modifier = MODIFIERS[name];
    if (modifier?.attribute === attribute) bonus += modifier.value * (amplifier + 1);
  }
  return bonus;
}

export function updateMobEffects(world: World): void {
  for (const mob of world.mobs) {
    const { effects } = mob;
    if (!effects) continue;
    if (every(world, 1, mob.phase)) passSecond(world, mob, effects);
    for (const [name, { endsAtTick }] of effects) if (endsAtTick <= world.tick) effects.delete(name);
    if (effects.size === 0) mob.effects = undefined;
  }
}

function passSecond(world: World, mob: Mob, effects: MobEffects): void {
  mob.health = Math.min(mob.kind.health, mob.health + mobBonus(mob, "healthRegen"));
  for (const name of ["burning", "wither"] as const) {
    const effect = effects.get(name);
    if (!effect) continue;
    const amount = DAMAGE_PER_SECOND[name] * (effect.amplifier + 1);
    hurt(world, mob, { amount, type: name === "burning" ? "fire" : "wither", credited: effect.from });
  }
}
