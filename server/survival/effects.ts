// Status effects, and what they and armour add to a player's attributes.
import type { Attribute, Modifier } from "../../shared/rules/attributes.ts";
import { tickAfter } from "../../shared/rules/clock.ts";
import type { EffectName } from "../../shared/rules/kinds.ts";
import { ARMOR_SLOT } from "../../shared/rules/slots.ts";
import { itemIn } from "../pets/bag/bag.ts";
import { deriveFor } from "../pets/growth/buffs.ts";
import type { Effect } from "../pets/host.ts";
import type { Player } from "./entities.ts";
import type { World } from "./world.ts";

/** For each level of strength. */
export const MODIFIERS: Partial<Record<EffectName, Modifier>> = {
  regeneration: { attribute: "healthRegen", value: 2 },
  speed: { attribute: "speed", value: 0.2 },
  slowness: { attribute: "speed", value: -0.15 },
  strength: { attribute: "meleeDamage", value: 0.3 },
  resistance: { attribute: "armor", value: 0.2 },
  haste: { attribute: "miningSpeed", value: 0.2 },
};

const SHORTENED_BY: Partial<Record<EffectName, Attribute>> = {
  darkness: "darknessResistance",
  mining_fatigue: "fatigueResistance",
};

/** From their effects and their armour. */
export function modifiersOf(player: Player): Modifier[] {
  const modifiers: Modifier[] = [];
  for (const [name, { amplifier }] of player.effects) {
    const modifier = MODIFIERS[name];
    if (modifier) modifiers.push({ ...modifier, value: modifier.value * (amplifier + 1) });
  }
  const armor = itemIn(player.owner, ARMOR_SLOT)?.armor;
  if (armor) modifiers.push({ attribute: "armor", value: armor });
  return modifiers;
}

/** It can lower health to a lower maximum, and never raises it. */
export function adoptAttributes(player: Player): void {
  player.attributes = player.owner.attributes;
  const { ride } = player.owner;
  // A reload has taken the wings of the mount that they are on.
  const losesWings = player.flying ? !ride?.flight : player.gait === "glide" && !ride?.glides;
  if (losesWings && ride && ride.key === player.ride?.key) player.fallForgiven = true;
  player.ride = ride;
  player.health = Math.min(player.health, player.attributes.maxHealth);
  player.stamina = Math.min(player.stamina, player.attributes.maxStamina);
  player.mana = Math.min(player.mana, player.attributes.maxMana);
}

/** A stronger effect replaces a weaker one, and of two as strong the longer stays. It is shortened only here, once. */
export function applyEffect(world: World, player: Player, { name, seconds, amplifier }: Effect): void {
  const resistance = SHORTENED_BY[name];
  const share = resistance && Number.isFinite(seconds) ? Math.max(0, 1 - player.attributes[resistance]) : 1;
  const endsAtTick = tickAfter(world, seconds * share);
  const current = player.effects.get(name) ?? { amplifier: -1, endsAtTick };
  if (endsAtTick <= world.tick || current.amplifier > amplifier) return;
  if (current.amplifier === amplifier && current.endsAtTick >= endsAtTick) return;
  player.effects.set(name, { amplifier, endsAtTick });
  if (amplifier !== current.amplifier) deriveFor(world.pets, player.owner);
}

export function clearEffects(world: World, player: Player): void {
  player.effects.clear();
  deriveFor(world.pets, player.owner);
}

export function expireEffects(world: World, player: Player): void {
  for (const [name, { endsAtTick }] of player.effects) {
    if (endsAtTick > world.tick) continue;
    player.effects.delete(name);
    deriveFor(world.pets, player.owner);
  }
}

/** 0 without the effect, 1 at its first level, and so on. */
export function strengthOf(player: Player, name: EffectName): number {
  return (player.effects.get(name)?.amplifier ?? -1) + 1;
}
