// From the pets that are out to what they grant: to their owner, and to their own bodies.

import type { PowerDetails, StatDetails } from "../../../shared/protocol/details.ts";
import type { Attributes } from "../../../shared/rules/attributes.ts";
import { ATTRIBUTES, deriveAttributes, type Modifier, ruleOf } from "../../../shared/rules/attributes.ts";
import { tickAfter } from "../../../shared/rules/clock.ts";
import { SPRINT_SPEED } from "../../../shared/rules/movement.ts";
import { type Growth, type Power, STATS, valueAtLevel } from "../../../shared/rules/powers.ts";
import { isUnlocked } from "../../../shared/rules/stats.ts";
import type { Species } from "../../content/content.ts";
import { firstOut } from "../behaviour/party.ts";
import type { Body } from "../body.ts";
import type { Owner } from "../owner.ts";
import { variantOf } from "../ownership/variants.ts";
import type { Pet } from "../saving/records.ts";
import type { PetSystem } from "../system.ts";
import { spendTimeTogether } from "./bond.ts";
import { canBeOutranked, noteOutranked, outrankedBoosters } from "./boosters.ts";
import { fitIfWaiting } from "./fitting.ts";
import { grownModifiers } from "./grants.ts";

export const REFRESH_SECONDS = 30;

export interface Ride {
  /** Of the mount's body. */
  readonly key: string;
  /** In blocks a second. */
  speed: number;
  jumpBlocks: number;
  glides: boolean;
  /** Only on a mount that flies. In blocks, and blocks a second. */
  flight?: { climbSpeed: number; ceiling: number; staminaPerSecond: number };
}

/** What an owner has from the pets that are out. What an attribute does is the host's business. */
export interface Buffs {
  granted: readonly Modifier[];
  /** Replaced whole whenever it is derived again. */
  attributes: Attributes;
  ride: Ride | undefined;
  nextRefreshTick: number;
}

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
  const variant = variantOf(species, pet);
  const own = (variant ? [...species.powers, ...variant.powers] : species.powers)
    .filter((power) => !outranked?.has(power))
    .map((power) => ({
      name: power.name,
      attribute: power.attribute,
      ...(power.unit && { unit: power.unit }),
      ...values(species, pet, power),
    }));
  const grown = grownModifiers(species, pet).map(({ value, ...target }) => ({
    name: ruleOf(target.attribute)?.label ?? target.attribute,
    ...target,
    ...values(species, pet, { base: value, perLevel: 0 }),
  }));
  return [...own, ...grown];
}

/** Derives everything afresh from the pets that are out. With nothing changed, it changes nothing. */
export function applyBuffs(system: PetSystem, owner: Owner): void {
  const granted: Modifier[] = [];
  for (const body of owner.out.values()) {
    fitIfWaiting(system, body.pet);
    const outranked = outrankedBoosters(owner, body.pet);
    // Its details say which boosters count, and that depends on the rest of the party.
    if (canBeOutranked(body)) noteOutranked(body, outranked);
    const modifiers = [...activeStats(body.species, body.pet), ...activePowers(body.species, body.pet, outranked)];
    body.attributes = deriveAttributes(modifiers, system.content.config.statCaps);
    fitHealth(system, body);
    granted.push(...modifiers.filter(({ attribute }) => ruleOf(attribute)?.scope !== "pet"));
  }
  const mount = firstOut(owner, "mount");
  owner.ride = mount && rideOf(mount);
  owner.granted = granted;
  deriveFor(system, owner);
}

/** From what the pets grant and the host's own modifiers. A host calls it when those change. */
export function deriveFor({ host, content }: PetSystem, owner: Owner): void {
  const modifiers = [...owner.granted, ...(host.modifiersOf?.(owner) ?? [])];
  owner.attributes = deriveAttributes(modifiers, content.config.statCaps, content.additions.attributes);
  host.attributesChanged(owner);
}

/** The clock belongs to the player and starts when they join, so neither summoning nor relogging brings it forward. */
export function refreshBuffs(system: PetSystem): void {
  for (const owner of system.owners.values()) {
    if (system.tick < owner.nextRefreshTick) continue;
    owner.nextRefreshTick = tickAfter(system, REFRESH_SECONDS);
    spendTimeTogether(system, owner, REFRESH_SECONDS);
    applyBuffs(system, owner);
    const { staminaGrant, manaGrant } = owner.attributes;
    if (system.host.isPresent(owner)) system.host.effects?.restore(owner, staminaGrant, manaGrant);
  }
}

function values(species: Species, { level }: Pet, growth: Growth): Pick<PowerDetails, "value" | "nextValue"> {
  const value = valueAtLevel(growth, level);
  return level < species.progression.maxLevel ? { value, nextValue: valueAtLevel(growth, level + 1) } : { value };
}

/** A mortal pet's own Max Health and Armor protect it too. */
function fitHealth(system: PetSystem, body: Body): void {
  const { species, pet, attributes } = body;
  const mortal = species.kind === "combat" && system.balance.mortality;
  const health = valueAtLevel({ base: species.baseHealth, perLevel: species.healthPerLevel }, pet.level);
  body.maxHealth = mortal ? health + attributes.maxHealth - ATTRIBUTES.maxHealth.base : 0;
  body.health = mortal ? Math.max(0.1, body.maxHealth - pet.wounds) : 0;
}

function rideOf({ key, species, attributes }: Body): Ride {
  return {
    key,
    speed: SPRINT_SPEED * species.rideSpeed * (1 + attributes.mountSpeed),
    jumpBlocks: species.rideJump * (1 + attributes.mountJump),
    glides: species.glides || species.flies,
    ...(species.flies && {
      flight: {
        climbSpeed: species.climbSpeed,
        ceiling: species.flightCeiling,
        staminaPerSecond: species.flightStamina,
      },
    }),
  };
}
