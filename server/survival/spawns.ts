// Mobs coming and going. Each player has a share of mobs around them, so their number follows the crowd.

import { every, newId, tickAfter } from "../../shared/rules/clock.ts";
import { between, pickWeighted } from "../../shared/rules/random.ts";
import { ahead, flatDistance, type Position } from "../../shared/rules/space.ts";
import type { MobType } from "../content/content.ts";
import { isPresent, type Mob, type Player } from "./entities.ts";
import type { World } from "./world.ts";

const SPAWN_BLOCKS = { min: 10, max: 20 };
/** A mob further than this from the player it was spawned for is gone, unless it is in a fight. */
const KEEP_BLOCKS = 48;

/** Built without a spread, as pets are: V8 would give each one a shape of its own, and slow the tick severalfold. */
export function spawnMob(world: World, kind: MobType, at: Position, key?: string): Mob {
  const id = newId(world, "m");
  const mob: Mob = {
    key: key ?? id,
    phase: world.serial,
    x: at.x,
    y: world.terrain.restingY(at),
    z: at.z,
    yaw: 0,
    removed: false,
    animation: "idle",
    attackingUntilTick: 0,
    attackReadyTick: 0,
    route: undefined,
    stuckUntilTick: 0,
    type: "mob",
    kind,
    health: kind.health,
    target: undefined,
    provokedAtTick: world.tick,
    wanderTo: undefined,
    spawnedFor: undefined,
    invulnerableUntilTick: undefined,
    fuseLit: false,
    effects: undefined,
    trade: undefined,
  };
  world.mobs.add(mob);
  return mob;
}

export function removeMob(world: World, mob: Mob): void {
  mob.removed = true;
  world.mobs.delete(mob);
  if (mob.spawnedFor) mob.spawnedFor.spawnedMobs--;
}

export function spawnMobs(world: World): void {
  for (const mob of world.mobs) {
    const player = mob.spawnedFor;
    if (!player || mob.target || !every(world, 2, mob.phase)) continue;
    if (player.removed || flatDistance(mob, player) > KEEP_BLOCKS) removeMob(world, mob);
  }
  for (const player of world.players) {
    const wanted = player.spawnedMobs < world.settings.mobsPerPlayer && world.tick >= player.nextSpawnTick;
    if (wanted && isPresent(player) && every(world, 0.5, player.phase)) spawnFor(world, player);
  }
}

/** A random spot a short walk from the player, or undefined if that one is no place to stand. */
export function spotNear(world: World, player: Player): Position | undefined {
  const { random, terrain } = world;
  const at = ahead(player, between(random, 0, 2 * Math.PI), between(random, SPAWN_BLOCKS.min, SPAWN_BLOCKS.max));
  const y = terrain.restingY(at);
  return terrain.footing(at.x, y, at.z) === y && terrain.contains(at.x, y, at.z) ? { ...at, y } : undefined;
}

function spawnFor(world: World, player: Player): void {
  const [type = ""] = pickWeighted(world.random, Object.entries(world.settings.spawns), ([, weight]) => weight) ?? [];
  const kind = world.content.mobs.get(type);
  const at = spotNear(world, player);
  if (!kind || !at) return;
  spawnMob(world, kind, at).spawnedFor = player;
  player.spawnedMobs++;
  player.nextSpawnTick = tickAfter(world, world.settings.mobRespawnSeconds);
}
