import { between } from "../../shared/rules/random.ts";
import { ahead, type Position, positionOf } from "../../shared/rules/space.ts";
import { setSlot } from "../pets/bag/bag.ts";
import { isPetItem } from "../pets/bag/stacks.ts";
import { attempt, unopposed } from "./attempts.ts";
import type { Blow } from "./damage.ts";
import { spawnDrop } from "./drops.ts";
import { clearEffects } from "./effects.ts";
import type { Mob, Player } from "./entities.ts";
import { fullHunger } from "./hunger.ts";
import { boostLoot, rollLoot } from "./loot.ts";
import { gainExperience, spawnPoint, teleport } from "./players.ts";
import { removeMob } from "./spawns.ts";
import { tickAfter, type World } from "./world.ts";

const RESPAWN_SECONDS = 3;

export function killPlayer(world: World, player: Player, { type: cause, attacker, reflected }: Blow): void {
  // They still stand while it is decided, so that whatever saves them can also give them an effect.
  player.health = 1;
  const { cancelled } = reflected ? unopposed() : attempt(world, "dying", player, cause, attacker);
  if (cancelled.event) return;
  player.health = 0;
  player.respawnsAtTick = tickAfter(world, RESPAWN_SECONDS);
  player.mining = undefined;
  clearEffects(world, player);
  if (world.settings.deathDrops === "all" && !cancelled.drops) {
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
  world.events.emit("respawned", player);
}

/** The credit for an ally's kill goes to its master. */
export function killMob(world: World, mob: Mob, { attacker, credited, reflected }: Blow): void {
  removeMob(world, mob);
  const striker = attacker ?? credited;
  const by = striker?.type === "mob" ? undefined : striker;
  const master = by?.type === "ally" ? by.master : by;
  const player = master?.removed ? undefined : master;
  const { cancelled } = by && player && !reflected ? attempt(world, "slaying", player, mob, by) : unopposed();
  if (world.content.config.mobDrops && !cancelled.drops) {
    for (const stack of boostLoot(world, player, rollLoot(world, mob.kind.lootTable))) spawnDrop(world, stack, mob);
  }
  if (!by || !player) return;
  gainExperience(player, mob.kind.experience);
  world.totals.kills++;
  world.events.emit("killed", mob, player, by, !cancelled.drops);
}
