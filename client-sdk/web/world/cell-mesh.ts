// One cell of terrain as triangles: the faces that touch open air, darkened in corners.
import { type BufferGeometry, Color, MathUtils, Matrix4, Vector3 } from "three";
import { BEDROCK_Y, BLOCKS, SKY_Y } from "../../../shared/rules/landscape.ts";
import { CELL_BLOCKS, cellOrigin } from "../../../shared/rules/space.ts";
import type { Terrain } from "../../index.ts";
import type { Joint } from "../art/joint.ts";
import type { Scenery } from "../art/scenery.ts";
import { Sculpture } from "../art/sculpture.ts";
import { isTree } from "./aim.ts";

export interface Palette {
  of(block: string): { color: Color; scenery: Scenery | undefined };
  tufts: Joint[];
  tuftChance: number;
  /** The colour that patches of the surface lean towards, and by how much at most. */
  patch: { color: Color; share: number };
}

/** The cell with a rim of one block, as a flat array. */
const SIDE = CELL_BLOCKS + 2;
const LAYERS = SKY_Y - BEDROCK_Y + 1;
const STEPS = [SIDE * LAYERS, 1, LAYERS] as const;
const indexOf = (x: number, y: number, z: number) => (x + 1) * STEPS[0] + (y - BEDROCK_Y) + (z + 1) * STEPS[2];
const CUBE = 1;
const PROP = 2;

/** For each face, the step to the block in front, and its corners with the steps from there to what shades them. */
const FACES = [0, 1, 2].flatMap((axis) =>
  [1, -1].map((sign) => {
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    const corners = [0, 1, 2, 3].map((turn) => {
      const around = sign > 0 ? turn : 3 - turn;
      const [alongU, alongV] = [around === 1 || around === 2 ? 1 : 0, around >> 1];
      const at = new Vector3()
        .setComponent(axis, sign > 0 ? 1 : 0)
        .setComponent(u, alongU)
        .setComponent(v, alongV);
      return { at, a: (2 * alongU - 1) * (STEPS[u] ?? 0), b: (2 * alongV - 1) * (STEPS[v] ?? 0) };
    });
    return { front: sign * (STEPS[axis] ?? 0), isWall: axis !== 1, corners };
  }),
);
type Face = (typeof FACES)[number];

/** How far the turf hangs down over the soil. */
const TURF = 0.3;
const HOT = new Color("#ffc23a");

export function meshCell(terrain: Terrain, cell: number, palette: Palette): BufferGeometry {
  const origin = cellOrigin(cell);
  const filling = survey(terrain, origin, palette);
  const sculpture = new Sculpture();
  const { surface, soil } = terrain.settings;
  const [place, tint] = [new Matrix4(), new Color()];

  const addFace = ({ front, corners }: Face, index: number, at: Vector3, color: Color, low = 0, high = 1, glow = 0) => {
    const isCube = (step: number) => (filling[index + front + step] === CUBE ? 1 : 0);
    const light = corners.map(({ a, b }) => 1 - 0.17 * (isCube(a) + isCube(b) + isCube(a + b)));
    // The diagonal goes through the darker pair of corners, or the shade would show the triangles.
    const [first = 1, second = 1, third = 1, fourth = 1] = light;
    for (const turn of first + third <= second + fourth ? [0, 1, 2, 0, 2, 3] : [1, 2, 3, 1, 3, 0]) {
      const { x, y, z } = (corners[turn] as Face["corners"][number]).at;
      sculpture.vertex(at.x + x, at.y + (y ? high : low), at.z + z, color, light[turn], glow);
    }
  };

  const addBlock = (index: number, at: Vector3) => {
    const block = terrain.blockAt(at.x, at.y, at.z);
    const roll = hash(at.x, at.y, at.z);
    const { color, scenery } = palette.of(block);
    const stand = (model: Joint, y: number, turn: number) =>
      sculpture.add(
        model,
        place.makeRotationY(turn).setPosition(at.x + 0.5, y, at.z + 0.5),
        0.92 + 0.16 * roll,
        isTree(terrain, block),
      );
    const model = scenery?.variants[Math.floor(roll * scenery.variants.length)];
    if (model) stand(model, at.y, scenery?.natural ? 100 * roll : 0);
    if (filling[index] !== CUBE) return;

    const patches = Math.sin(at.x / 5 + 2 * Math.sin(at.z / 7)) * Math.sin(at.z / 6 + Math.sin(at.x / 9));
    tint.copy(scenery?.over ? palette.of(scenery.over).color : color);
    if (block === BLOCKS.lava) tint.lerp(HOT, 0.2 * roll + 0.15 * (1 + Math.sin(at.x / 1.5) * Math.sin(at.z / 1.5)));
    else if (block === surface)
      tint
        .lerp(palette.patch.color, palette.patch.share * MathUtils.smoothstep(patches, -0.6, 0.7))
        .multiplyScalar(1 + 0.12 * roll);
    else tint.multiplyScalar(0.85 + 0.3 * roll);
    for (const face of FACES) {
      if (filling[index + face.front] === CUBE) continue;
      const turfed = face.isWall && block === surface && surface !== soil;
      if (turfed) addFace(face, index, at, palette.of(soil).color, 0, 1 - TURF);
      addFace(face, index, at, tint, turfed ? 1 - TURF : 0, 1, block === BLOCKS.lava ? 1 : 0);
    }
    const bare = block === surface && !filling[index + 1];
    const tuft = bare && palette.tufts[Math.floor((hash(at.z, 0, at.x) / palette.tuftChance) * palette.tufts.length)];
    if (tuft) stand(tuft, at.y + 1, 100 * roll);
  };

  const at = new Vector3();
  for (let x = 0; x < CELL_BLOCKS; x++) {
    for (let z = 0; z < CELL_BLOCKS; z++) {
      for (let y = BEDROCK_Y; y < SKY_Y; y++) {
        const index = indexOf(x, y, z);
        if (!filling[index]) continue;
        const buried = FACES.every(({ front }) => filling[index + front] === CUBE || (front === -1 && y === BEDROCK_Y));
        if (!buried) addBlock(index, at.set(origin.x + x, y, origin.z + z));
      }
    }
  }
  return sculpture.finish();
}

/** Beyond the border is drawn as nothing, so the world ends in a cliff. */
function survey(terrain: Terrain, origin: { x: number; z: number }, palette: Palette): Uint8Array {
  const filling = new Uint8Array(SIDE * SIDE * LAYERS);
  for (let x = -1; x <= CELL_BLOCKS; x++) {
    for (let z = -1; z <= CELL_BLOCKS; z++) {
      if (!terrain.contains(origin.x + x, 0, origin.z + z)) continue;
      const height = terrain.plainHeightAt(origin.x + x, origin.z + z);
      if (height !== undefined) filling.fill(CUBE, indexOf(x, BEDROCK_Y, z), indexOf(x, height, z));
      for (let y = BEDROCK_Y; height === undefined && y < SKY_Y; y++) {
        const block = terrain.blockAt(origin.x + x, y, origin.z + z);
        if (block === BLOCKS.air) continue;
        const { scenery } = palette.of(block);
        filling[indexOf(x, y, z)] = scenery && !scenery.over ? PROP : CUBE;
      }
    }
  }
  return filling;
}

/** In [0, 1), and the same for a place whenever its cell is built again. */
function hash(x: number, y: number, z: number): number {
  return Math.abs(Math.sin(x * 12.9898 + y * 37.719 + z * 78.233) * 43758.5453) % 1;
}
