import { tickAfter } from "../../shared/rules/clock.ts";
import { between } from "../../shared/rules/random.ts";
import { ahead, type Position, positionOf } from "../../shared/rules/space.ts";
import { setSlot } from "../pets/bag/bag.ts";
import { isPetItem } from "../pets/bag/stacks.ts";
import { monsterFalling, monsterKilled } from "../pets/host-reports.ts";
import { unopposed } from "../pets/scripts/verdict.ts";
import { attempt } from "./attempts.ts";
import type { Blow } from "./damage.ts";
import { earnedBy, reservation, spawnDrop } from "./drops.ts";
import { clearEffects } from "./effects.ts";
import type { Mob, Player } from "./entities.ts";
import { playerOf } from "./entities.ts";
import { fullHunger } from "./hunger.ts";
import { boostLoot, rollLoot } from "./loot.ts";
import { gainExperience, teleport } from "./players.ts";
import { spawnPoint } from "./spawn-point.ts";
import { removeMob } from "./spawns.ts";
import type { World } from "./world.ts";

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
  let stacks = 0;
  if (world.settings.deathDrops === "all" && !cancelled.drops) {
    player.owner.bag.slots.forEach((stack, slot) => {
      if (!stack || isPetItem(world.content, stack)) return;
      stacks++;
      setSlot(player.owner, slot, null);
      spawnDrop(world, stack, scatter(world, player), {
        handled: true,
        droppedBy: player.owner.id,
        ...reservation(world, player.owner, world.settings.deathOwnerSeconds),
      });
    });
  }
  const death = { cause, ...(stacks > 0 && { dropped: { ...positionOf(player), stacks } }) };
  player.unseenDeath = { ...death, world: world.fullId, at: world.now };
  player.owner.outbox.push({ type: "died", ...death });
  world.events.emit("died", player);
}

/** Never into a block: a drop rises out of one, which underground would take it to the surface. */
function scatter({ random, terrain }: World, player: Player): Position {
  const at = ahead(player, between(random, 0, 2 * Math.PI), random());
  return terrain.solidAt(Math.floor(at.x), Math.floor(at.y), Math.floor(at.z)) ? player : at;
}

export function respawn(world: World, player: Player): void {
  teleport(world, player, spawnPoint(world));
  player.sheltered = true;
  player.health = player.attributes.maxHealth;
  player.stamina = player.attributes.maxStamina;
  player.mana = player.attributes.maxMana;
  player.hunger = fullHunger();
  player.owner.outbox.push({ type: "respawned", ...positionOf(player) });
  world.events.emit("respawned", player);
}

/** The credit for a pet's kill goes to its owner. Scripts have no say in a kill by reflected damage. */
export function killMob(world: World, mob: Mob, { attacker, credited, reflected }: Blow): void {
  removeMob(world, mob);
  const striker = attacker ?? credited;
  const owner = !striker || striker.type === "mob" || striker.owner.left ? undefined : striker.owner;
  const by = striker?.type === "pet" ? striker : undefined;
  const { cancelled } = owner && !reflected ? monsterFalling(world.pets, owner, by, mob) : unopposed();
  if (world.content.config.mobDrops && !cancelled.drops) {
    const loot = boostLoot(world, owner && playerOf(owner), rollLoot(world, mob.kind.lootTable));
    for (const stack of loot) spawnDrop(world, stack, mob, earnedBy(world, owner));
  }
  if (!owner) return;
  gainExperience(playerOf(owner), mob.kind.experience);
  monsterKilled(world.pets, owner, by, mob, !cancelled.drops);
}
