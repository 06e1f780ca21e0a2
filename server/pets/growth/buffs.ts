// From the pets that are out to what they grant: to their owner, and to their own bodies.

import type { PowerDetails, StatDetails } from "../../../shared/protocol/details.ts";
import { ATTRIBUTES, deriveAttributes, type Modifier, ruleOf } from "../../../shared/rules/attributes.ts";
import { SPRINT_SPEED } from "../../../shared/rules/movement.ts";
import { type Growth, type Power, STATS, valueAtLevel } from "../../../shared/rules/powers.ts";
import { isUnlocked } from "../../../shared/rules/stats.ts";
import type { Species } from "../../content/content.ts";
import { deriveFor } from "../../survival/effects.ts";
import { isPresent, type Ride } from "../../survival/entities.ts";
import { restore } from "../../survival/vitals.ts";
import { tickAfter } from "../../survival/world.ts";
import type { Pet } from "../saving/records.ts";
import type { Body, Game, Owner } from "../system.ts";
import { outrankedBoosters } from "./boosters.ts";

export const REFRESH_SECONDS = 30;

/** The stats that its level has unlocked. One that was rolled at a higher level is kept, and counts for nothing. */
export function activeStats(species: Species, pet: Pet): StatDetails[] {
  return pet.stats.flatMap((stat, index) => {
    if (!isUnlocked(species.stats, index, pet.level)) return [];
    const attribute = STATS[stat.type];
    const name = species.stats.pool[stat.type]?.displayName ?? ATTRIBUTES[attribute].label;
    return [{ index, type: stat.type, name, attribute, ...values(species, pet, stat) }];
  });
}

export function activePowers(species: Species, pet: Pet, outranked?: ReadonlySet<Power>): PowerDetails[] {
  return species.powers
    .filter((power) => !outranked?.has(power))
    .map((power) => ({
      name: power.name,
      attribute: power.attribute,
      ...(power.unit && { unit: power.unit }),
      ...values(species, pet, power),
    }));
}

/** Derives everything afresh from the pets that are out. With nothing changed, it changes nothing. */
export function applyBuffs(game: Game, owner: Owner): void {
  const granted: Modifier[] = [];
  const outranked = outrankedBoosters(owner);
  for (const body of owner.out.values()) {
    const modifiers = [...activeStats(body.species, body.pet), ...activePowers(body.species, body.pet, outranked)];
    body.attributes = deriveAttributes(modifiers, game.content.config.statCaps);
    fitHealth(game, body);
    granted.push(...modifiers.filter(({ attribute }) => ruleOf(attribute)?.scope !== "pet"));
  }
  const mount = owner.out.get("mount");
  owner.player.ride = mount && rideOf(mount);
  owner.player.granted = granted;
  deriveFor(game, owner.player);
}

/** The clock belongs to the player and starts when they join, so neither summoning nor relogging brings it forward. */
export function refreshBuffs(game: Game): void {
  for (const owner of game.owners.values()) {
    if (game.tick < owner.nextRefreshTick) continue;
    owner.nextRefreshTick = tickAfter(game, REFRESH_SECONDS);
    applyBuffs(game, owner);
    const { player } = owner;
    if (isPresent(player)) restore(player, player.attributes.staminaGrant, player.attributes.manaGrant);
  }
}

function values(species: Species, { level }: Pet, growth: Growth): Pick<PowerDetails, "value" | "nextValue"> {
  const value = valueAtLevel(growth, level);
  return level < species.progression.maxLevel ? { value, nextValue: valueAtLevel(growth, level + 1) } : { value };
}

/** A mortal pet's own Max Health and Armor protect it too. */
function fitHealth(game: Game, body: Body): void {
  const { species, pet, attributes } = body;
  const mortal = species.kind === "combat" && game.settings.combatBalance.mortality;
  const health = valueAtLevel({ base: species.baseHealth, perLevel: species.healthPerLevel }, pet.level);
  body.maxHealth = mortal ? health + attributes.maxHealth - ATTRIBUTES.maxHealth.base : 0;
  body.armor = attributes.armor;
  body.health = mortal ? Math.max(0.1, body.maxHealth - pet.wounds) : 0;
}

function rideOf({ key, species, attributes }: Body): Ride {
  return {
    key,
    speed: SPRINT_SPEED * species.rideSpeed * (1 + attributes.mountSpeed),
    jumpBlocks: species.rideJump * (1 + attributes.mountJump),
    glides: species.glides,
  };
}
