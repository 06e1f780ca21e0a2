import type { DamageType } from "../../../shared/rules/kinds.ts";
import { between } from "../../../shared/rules/random.ts";
import { ahead, type Position, positionOf } from "../../../shared/rules/space.ts";
import { spawnDrop } from "./drops.ts";
import { clearEffects } from "./effects.ts";
import type { Creature, Mob, Player } from "./entities.ts";
import { fullHunger } from "./hunger.ts";
import { setSlot } from "./inventory.ts";
import { rollLoot } from "./loot.ts";
import { spawnPoint, teleport } from "./players.ts";
import { removeMob } from "./spawns.ts";
import { isPetItem } from "./stacks.ts";
import { tickAfter, type World } from "./world.ts";

export const RESPAWN_SECONDS = 3;

export function killPlayer(world: World, player: Player, cause: DamageType): void {
  player.respawnsAtTick = tickAfter(world, RESPAWN_SECONDS);
  player.mining = undefined;
  clearEffects(world, player);
  if (world.settings.deathDrops === "all") {
    player.slots.forEach((stack, slot) => {
      if (!stack || isPetItem(world.content, stack)) return;
      setSlot(world, player, slot, null);
      spawnDrop(world, stack, scatter(world, player), { handled: true });
    });
  }
  player.outbox.push({ type: "died", cause });
  world.events.emit("died", player);
}

/** Never into a block: a drop rises out of one, which underground would take it to the surface. */
function scatter({ random, terrain }: World, player: Player): Position {
  const at = ahead(player, between(random, 0, 2 * Math.PI), random());
  return terrain.solidAt(Math.floor(at.x), Math.floor(at.y), Math.floor(at.z)) ? player : at;
}

export function respawn(world: World, player: Player): void {
  teleport(world, player, spawnPoint(world));
  player.health = player.attributes.maxHealth;
  player.stamina = player.attributes.maxStamina;
  player.mana = player.attributes.maxMana;
  player.hunger = fullHunger();
  player.outbox.push({ type: "respawned", ...positionOf(player) });
}

/** The credit for an ally's kill goes to its master. */
export function killMob(world: World, mob: Mob, by: Creature | undefined): void {
  removeMob(world, mob);
  if (world.content.config.mobDrops) {
    for (const stack of rollLoot(world, mob.kind.lootTable)) spawnDrop(world, stack, mob);
  }
  if (!by || by.type === "mob") return;
  const player = by.type === "ally" ? by.master : by;
  if (player.removed) return;
  player.experience += mob.kind.experience;
  world.totals.kills++;
  world.events.emit("killed", mob, player, by);
}
