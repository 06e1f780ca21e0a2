// The reference workload: what the bots must bring about, and the world in which they do it.
import { VIEW_CELLS } from "../shared/protocol/connection.ts";
import type { PetKind } from "../shared/rules/kinds.ts";
import { CELL_BLOCKS } from "../shared/rules/space.ts";

export const REFERENCE = {
  ownersInView: 20,
  mobsPerOwner: 1,
  shareRiding: 0.25,
  shareMoving: 1,
  shareWithPets: 1,
  pickupsPerOwnerPerMinute: 10,
  killsPerOwnerPerMinute: 2,
};

/**
 * What the party workload adds: a second combat pet, so that each owner has three on foot; an ability that both cast by
 * themselves; and for every pet a bond that is high enough to give its bonuses.
 */
export const PARTY = { config: { activePets: { combat: 2 } }, species: "combat/hound", ability: "bark", bond: 650 };

/**
 * The town is the shipped overworld, and everyone's home is its spawn point. Each owner has one of these out as well:
 * the scripted pets, and as many companions from the collection.
 */
export const TOWN = {
  world: "overworld",
  companions: [
    ...["dice_goblin", "hush_moth", "last_ember", "tally_crow", "truffle_hog"],
    ...["allay", "bee", "cat", "chicken", "wolf"],
  ].map((name) => `companion/${name}`),
};

export type Workload = typeof REFERENCE;

/** A bot sets out this often. Both leave room over the reference's rates for the outings that come to nothing. */
export const HUNT_EVERY_MS = 15_000;
export const DIG_EVERY_MS = 15_000;

export interface Spot {
  x: number;
  z: number;
}

/** In the order of the starter kit's slots. */
export function petKindsOf(owner: number): PetKind[] {
  const rides = owner % Math.round(1 / REFERENCE.shareRiding) === 0;
  return rides ? ["collector", "combat", "mount"] : ["collector", "combat"];
}

/**
 * Homes lie evenly over a square, sized so that the average owner sees the reference's number of others, those at
 * the edge included. Two random points of a line are within a share `a` of its length with chance 2a - a².
 */
export function homeOf(owner: number, owners: number): Spot {
  const chancePerAxis = Math.sqrt(Math.min(1, REFERENCE.ownersInView / Math.max(1, owners - 1)));
  const side = ((VIEW_CELLS + 0.5) * CELL_BLOCKS) / (1 - Math.sqrt(1 - chancePerAxis));
  // A golden-ratio lattice is even for any count, where a grid needs a square number.
  const [across, along] = [(owner + 0.5) / owners, (0.5 + owner * 0.618_033_988_75) % 1];
  return { x: Math.round((across - 0.5) * side), z: Math.round((along - 0.5) * side) };
}

export const WORLD_ID = "loadtest";
/** Account-bound, so that one player can have any number of them. */
export const WHALE_SPECIES = "loadtest_minnow";
/** Places in the world for those who are not owners of the workload. */
const SPARE_PLACES = 16;

/** The data folder of the server that the load test starts for itself, by relative path. */
export function dataFiles(owners: number, radius = 2048): Record<string, object> {
  const drop = (ItemId: string) => ({ Type: "Single", Item: { ItemId } });
  return {
    [`worlds/${WORLD_ID}.json`]: {
      maxPlayers: owners + SPARE_PLACES,
      terrain: {
        seed: 7,
        radius,
        groundY: 8,
        hillHeight: 5,
        hillWidth: 80,
        ores: { Ore_Coal: 0.006, Ore_Iron: 0.004 },
        treeChance: 0.008,
        hutChance: 0.06,
      },
      spawnRadius: 64,
      spawns: { loadtest_boar: 1 },
      mobsPerPlayer: REFERENCE.mobsPerOwner,
      mobRespawnSeconds: 0.5,
    },
    [`worlds/${TOWN.world}.json`]: { maxPlayers: owners + SPARE_PLACES },
    [`pet-types/collector/${WHALE_SPECIES}.json`]: { displayName: "Minnow", binding: "account" },
    "mobs/loadtest.json": { loadtest_boar: { temper: "neutral", health: 40, speed: 3, attack: { damage: 2 } } },
    "loot-tables/loadtest_boar.json": {
      Container: {
        Type: "Multiple",
        Containers: ["Ingredient_Bone", "Ingredient_Leather", "Ingredient_String"].map(drop),
      },
    },
  };
}
