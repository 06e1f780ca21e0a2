// What time does to a player: regeneration, lava, harmful effects and coming back from death.

import { every } from "../../shared/rules/clock.ts";
import { TICK_SECONDS } from "../../shared/rules/time.ts";
import { heal, hurt } from "./damage.ts";
import { respawn } from "./death.ts";
import { applyEffect, expireEffects, strengthOf } from "./effects.ts";
import { isAlive, type Player } from "./entities.ts";
import { exhaust } from "./hunger.ts";
import { forgetSeenDeath, holdTimers } from "./lost-connection.ts";
import type { World } from "./world.ts";

export const DAMAGE_PER_SECOND = { lava: 20, burning: 3, wither: 4 };
const WELL_FED = 18;
/** The share of their stamina that a winded player must get back before sprinting again. */
const SECOND_WIND = 0.25;

export function updateVitals(world: World): void {
  for (const player of world.players) {
    if (!isAlive(player)) {
      if (world.tick >= player.respawnsAtTick) respawn(world, player);
      continue;
    }
    if (!player.owner.connected) {
      holdTimers(player);
      continue;
    }
    regenerate(player);
    if (every(world, 1, player.phase)) passSecond(world, player);
    if (player.effects.size > 0) expireEffects(world, player);
  }
}

/** No stamina comes back during a flight, from any source. */
export function restore(player: Player, stamina: number, mana: number): void {
  player.stamina = Math.min(player.attributes.maxStamina, player.stamina + (player.awaitsLanding ? 0 : stamina));
  player.mana = Math.min(player.attributes.maxMana, player.mana + mana);
}

function regenerate(player: Player): void {
  const { healthRegen, staminaRegen, manaRegen, maxStamina } = player.attributes;
  heal(player, healthRegen * TICK_SECONDS);
  restore(player, staminaRegen * TICK_SECONDS, manaRegen * TICK_SECONDS);
  if (player.stamina >= maxStamina * SECOND_WIND) player.winded = false;
}

function passSecond(world: World, player: Player): void {
  forgetSeenDeath(world, player);
  if (world.settings.hunger && player.hunger.food >= WELL_FED && player.health < player.attributes.maxHealth) {
    heal(player, 1);
    exhaust(world, player, 0.3);
  }
  if (world.terrain.lavaAt(Math.floor(player.x), Math.floor(player.y), Math.floor(player.z))) {
    applyEffect(world, player, { name: "burning", seconds: 4, amplifier: 0 });
    hurt(world, player, { amount: DAMAGE_PER_SECOND.lava, type: "fire" });
  } else if (player.effects.has("burning")) {
    hurt(world, player, { amount: DAMAGE_PER_SECOND.burning * strengthOf(player, "burning"), type: "fire" });
  }
  if (player.effects.has("wither")) {
    hurt(world, player, { amount: DAMAGE_PER_SECOND.wither * strengthOf(player, "wither"), type: "wither" });
  }
}
