// What a world looks like before anyone changes it: a pure function of its public terrain settings.
import { createNoise2D, type NoiseFunction2D } from "simplex-noise";
import { seededRandom } from "./random.ts";
import { CELL_BLOCKS, cellOrigin } from "./space.ts";

/** The blocks that rules know by name. Every other block is a solid cube, described by its item. */
export const BLOCKS = {
  air: "Air",
  bedrock: "Bedrock",
  lava: "Lava",
  chest: "Chest",
  door: "Door",
  openDoor: "Door_Open",
  flower: "Plant_Flower",
} as const;

export function isSolid(block: string): boolean {
  return block !== BLOCKS.air && block !== BLOCKS.lava && block !== BLOCKS.openDoor && block !== BLOCKS.flower;
}

export const BEDROCK_Y = -16;
export const SKY_Y = 64;

export interface TerrainSettings {
  seed: number;
  /** The world reaches this many blocks from the origin along each axis. */
  radius: number;
  groundY: number;
  hillHeight: number;
  hillWidth: number;
  surface: string;
  soil: string;
  rock: string;
  trunk: string;
  leaves: string;
  wall: string;
  /** Chance per column, both as an outcrop and for each block of rock below. */
  ores: Record<string, number>;
  treeChance: number;
  flowerChance: number;
  /** Chance per cell of a hut, with a door and a chest. */
  hutChance: number;
  /** From 0 (none) to 1 (about half of the ground). */
  lava: number;
}

export interface NaturalCell {
  /** By column: the y at which the ground's top face lies. */
  heights: Int8Array;
  /** By `blockIndex`: whatever is not plain ground or air. */
  features: Map<number, string>;
}

export function columnIndex(x: number, z: number): number {
  return ((x & 15) << 4) | (z & 15);
}

export function blockIndex(x: number, y: number, z: number): number {
  return ((y - BEDROCK_Y) << 8) | columnIndex(x, z);
}

/** The y of a `blockIndex`. */
export function heightOfIndex(index: number): number {
  return (index >> 8) + BEDROCK_Y;
}

const SPAWN_CLEARING = 8;

export class Landscape {
  readonly #settings: TerrainSettings;
  readonly #ores: [string, number][];
  readonly #noise: NoiseFunction2D;

  constructor(settings: TerrainSettings) {
    this.#settings = settings;
    this.#ores = Object.entries(settings.ores);
    this.#noise = createNoise2D(seededRandom(settings.seed));
  }

  /** The block at (x, y, z) in a column whose top face is at `height`, features aside. */
  groundAt(x: number, y: number, z: number, height: number): string {
    if (y >= height) return BLOCKS.air;
    if (y === height - 1) return this.#settings.surface;
    if (y >= height - 3) return this.#settings.soil;
    return this.#oreFor(this.#hash(x, y, z)) ?? this.#settings.rock;
  }

  generate(cell: number): NaturalCell {
    const origin = cellOrigin(cell);
    const natural: NaturalCell = { heights: new Int8Array(CELL_BLOCKS ** 2), features: new Map() };
    const nearSpawn = Math.abs(origin.x + 8) <= 8 && Math.abs(origin.z + 8) <= 8;
    const hasHut = !nearSpawn && this.#hash(origin.x, SKY_Y + 1, origin.z) < this.#settings.hutChance;
    for (let x = origin.x; x < origin.x + CELL_BLOCKS; x++) {
      for (let z = origin.z; z < origin.z + CELL_BLOCKS; z++) {
        const height = this.#heightAt(x, z);
        natural.heights[columnIndex(x, z)] = height;
        if (!hasHut && Math.hypot(x, z) > SPAWN_CLEARING) this.#decorate(natural, x, height, z);
      }
    }
    if (hasHut) this.#buildHut(natural, origin.x + 8, origin.z + 8);
    return natural;
  }

  #heightAt(x: number, z: number): number {
    const { groundY, hillHeight, hillWidth } = this.#settings;
    const hills = this.#noise(x / hillWidth, z / hillWidth);
    const bumps = this.#noise((3 * x) / hillWidth + 100, (3 * z) / hillWidth);
    return groundY + Math.round(hillHeight * (0.85 * hills + 0.15 * bumps));
  }

  #decorate({ features }: NaturalCell, x: number, y: number, z: number): void {
    const { lava, treeChance, flowerChance } = this.#settings;
    const roll = this.#hash(x, SKY_Y, z);
    const ore = this.#oreFor(this.#hash(x, y, z));
    // A crown is three wide, and must not reach into the next cell.
    const roomForCrown = ((x + 1) & 15) > 1 && ((z + 1) & 15) > 1;
    if (lava > 0 && this.#noise(x / 14 - 300, z / 14) > 1 - lava) features.set(blockIndex(x, y - 1, z), BLOCKS.lava);
    else if (ore) features.set(blockIndex(x, y, z), ore);
    else if (roll < treeChance && roomForCrown) this.#growTree(features, x, y, z);
    else if (roll > 1 - flowerChance) features.set(blockIndex(x, y, z), BLOCKS.flower);
  }

  #growTree(features: Map<number, string>, x: number, y: number, z: number): void {
    const { trunk, leaves } = this.#settings;
    for (let dy = 0; dy < 4; dy++) features.set(blockIndex(x, y + dy, z), trunk);
    for (let dx = -1; dx <= 1; dx++) {
      for (let dz = -1; dz <= 1; dz++) features.set(blockIndex(x + dx, y + 4, z + dz), leaves);
    }
    features.set(blockIndex(x, y + 5, z), leaves);
  }

  #buildHut({ heights, features }: NaturalCell, x: number, z: number): void {
    const floor = this.#heightAt(x, z);
    for (let dx = -3; dx <= 3; dx++) {
      for (let dz = -3; dz <= 3; dz++) {
        heights[columnIndex(x + dx, z + dz)] = floor;
        if (Math.max(Math.abs(dx), Math.abs(dz)) !== 2) continue;
        for (let dy = 0; dy < 3; dy++) features.set(blockIndex(x + dx, floor + dy, z + dz), this.#settings.wall);
      }
    }
    features.set(blockIndex(x, floor, z - 2), BLOCKS.door);
    features.set(blockIndex(x, floor + 1, z - 2), BLOCKS.door);
    features.set(blockIndex(x, floor, z + 1), BLOCKS.chest);
  }

  #oreFor(roll: number): string | undefined {
    let threshold = 0;
    for (const [ore, chance] of this.#ores) {
      threshold += chance;
      if (roll < threshold) return ore;
    }
    return undefined;
  }

  /** Uniform in [0, 1) for a place, whatever order places are asked in. */
  #hash(x: number, y: number, z: number): number {
    let hash = this.#settings.seed ^ Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(z, 0x9e3779b1);
    hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
    hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
    return ((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32;
  }
}
