// Where players appear, and the ground around it that they may not change.
import { type Refusal, refuse } from "../../shared/protocol/results.ts";
import { BLOCKS, SKY_Y } from "../../shared/rules/landscape.ts";
import { fitsAt, snap } from "../../shared/rules/movement.ts";
import { between } from "../../shared/rules/random.ts";
import { centerOf } from "../../shared/rules/reach.ts";
import { ahead, clamp, flatDistance, type Position } from "../../shared/rules/space.ts";
import { t } from "../content/text.ts";
import { isAllowed } from "../pets/permissions.ts";
import type { Player } from "./entities.ts";
import type { World } from "./world.ts";

export const BUILD_PERMISSION = "admin.build";

const RANDOM_TRIES = 8;
/** If those fail, eight places are tried at each of these distances from the spawn point. */
const RING_BLOCKS = [0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128];
/** From no higher than this above the ground, stepping off does no harm. From no deeper, one step leads out. */
const SAFE_HEIGHT = 3;
const SAFE_DEPTH = 1;

/** A place on the ground: never on a roof or a pillar that someone built, down a pit that they dug, or in lava. */
export function spawnPoint(world: World): Position {
  const { random, settings, terrain } = world;
  const { x, y, z } = settings.spawn;
  const radius = Math.min(settings.spawnRadius, terrain.settings.radius - 2);
  for (let attempt = 0; attempt < RANDOM_TRIES; attempt++) {
    const spot = safeSpot(world, x + between(random, -radius, radius), z + between(random, -radius, radius), y);
    if (spot) return spot;
  }
  // If nothing is left to stand on at the height that the world names, the natural ground will do.
  for (const level of new Set([y, undefined])) {
    for (const blocks of RING_BLOCKS) {
      for (let eighth = 0; eighth < 8; eighth++) {
        const at = centerOf(ahead({ x, y: 0, z }, (eighth * Math.PI) / 4, blocks));
        const spot = safeSpot(world, at.x, at.z, level);
        if (spot) return spot;
      }
    }
  }
  return { x, y: terrain.restingY({ x, y: SKY_Y, z }), z };
}

/** `level` is where their feet should be; without it, on the natural ground. */
function safeSpot(world: World, atX: number, atZ: number, level: number | undefined): Position | undefined {
  const { terrain } = world;
  const { x, z } = standingRoom(world, { x: atX, y: SKY_Y, z: atZ });
  const ground = level ?? terrain.naturalHeightAt(Math.floor(x), Math.floor(z));
  const y = terrain.restingY({ x, y: ground, z });
  const spot = standingRoom(world, { x, y, z });
  const isLevel = y >= ground - SAFE_DEPTH && spot.y <= ground + SAFE_HEIGHT;
  return isLevel && terrain.blockAt(Math.floor(x), y, Math.floor(z)) !== BLOCKS.lava ? spot : undefined;
}

/** The point itself, or the first place above it where a player fits, inside the border. */
export function standingRoom({ terrain }: World, point: Position): Position {
  const edge = terrain.settings.radius - 1;
  const [x, z] = [snap(clamp(point.x, -edge, edge)), snap(clamp(point.z, -edge, edge))];
  let y = snap(point.y);
  while (!fitsAt(terrain, x, y, z)) y = Math.floor(y) + 1;
  return { x, y, z };
}

/** At every height. */
export function isProtected({ settings }: World, at: Position): boolean {
  return flatDistance(settings.spawn, at) < settings.protectedRadius;
}

/** Why they may neither place nor break that block. */
export function protectionRefusal(world: World, { owner }: Player, block: Position): Refusal | undefined {
  if (!isProtected(world, centerOf(block)) || isAllowed(world.content.config, owner, BUILD_PERMISSION))
    return undefined;
  return refuse("forbidden", t(owner, "refused.protected"));
}
