// Mobs coming and going. Each player has a share of mobs around them, so their number follows the crowd.

import { every, newId, tickAfter } from "../../shared/rules/clock.ts";
import { between, pickWeighted } from "../../shared/rules/random.ts";
import { ahead, flatDistance, type Position } from "../../shared/rules/space.ts";
import type { MobType } from "../content/content.ts";
import { isPresent, type Mob, type Player, playerOf } from "./entities.ts";
import { isProtected } from "./spawn-point.ts";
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
  world.events.emit("spawned", mob);
  return mob;
}

export function removeMob(world: World, mob: Mob): void {
  mob.removed = true;
  world.mobs.delete(mob);
  if (mob.spawnedFor) mob.spawnedFor.spawnedMobs--;
}

/** Mobs that outstay their player count against the world's total, so that no coming and going adds to it. */
export function spawnMobs(world: World): void {
  const { mobsPerPlayer } = world.settings;
  let room = mobsPerPlayer * world.players.size;
  for (const mob of world.mobs) {
    if (!mob.spawnedFor) continue;
    const player = mob.spawnedFor.removed ? handBack(world, mob, mob.spawnedFor) : mob.spawnedFor;
    const isLeft =
      !mob.target && every(world, 2, mob.phase) && (player.removed || flatDistance(mob, player) > KEEP_BLOCKS);
    if (isLeft) removeMob(world, mob);
    else room--;
  }
  if (room < 0 && every(world, 2)) removeExcess(world);
  for (const player of world.players) {
    const wanted = room > 0 && player.spawnedMobs < mobsPerPlayer && world.tick >= player.nextSpawnTick;
    if (wanted && isPresent(player) && every(world, 0.5, player.phase) && spawnFor(world, player)) room--;
  }
}

/** Fights can keep more mobs than the players who are left may have. The idle go first, and then the least hurt. */
function removeExcess(world: World): void {
  const staying = [...world.mobs].filter(({ spawnedFor, target }) => spawnedFor && (!spawnedFor.removed || target));
  const excess = Math.max(0, staying.length - world.settings.mobsPerPlayer * world.players.size);
  const spareness = ({ target, health, kind }: Mob) => (target ? 0 : 1) + health / kind.health;
  for (const mob of staying.sort((a, b) => spareness(b) - spareness(a)).slice(0, excess)) removeMob(world, mob);
}

/** If the player whom it was spawned for has joined again, it is part of their share again. */
function handBack(world: World, mob: Mob, gone: Player): Player {
  const owner = world.pets.owners.get(gone.owner.id);
  if (!owner) return gone;
  mob.spawnedFor = playerOf(owner);
  mob.spawnedFor.spawnedMobs++;
  return mob.spawnedFor;
}

/** A random spot a short walk from the player, or undefined if that one is no place to stand. */
export function spotNear(world: World, player: Player): Position | undefined {
  const { random, terrain } = world;
  const at = ahead(player, between(random, 0, 2 * Math.PI), between(random, SPAWN_BLOCKS.min, SPAWN_BLOCKS.max));
  const y = terrain.restingY(at);
  return terrain.footing(at.x, y, at.z) === y && terrain.contains(at.x, y, at.z) ? { ...at, y } : undefined;
}

function spawnFor(world: World, player: Player): boolean {
  const [type = ""] = pickWeighted(world.random, Object.entries(world.settings.spawns), ([, weight]) => weight) ?? [];
  const kind = world.content.mobs.get(type);
  const at = spotNear(world, player);
  if (!kind || !at || isProtected(world, at)) return false;
  spawnMob(world, kind, at).spawnedFor = player;
  player.spawnedMobs++;
  player.nextSpawnTick = tickAfter(world, world.settings.mobRespawnSeconds);
  return true;
}
