import fc from "fast-check";
import { expect, test } from "vitest";
import { cellOf } from "../../shared/rules/space.ts";
import { isSolid, Terrain } from "../../shared/rules/terrain.ts";
import { contentOf } from "../content/loading.js";

const overworld = contentOf().worlds.get("overworld").terrain;
const settings = { ...overworld, radius: 1042, treeChance: 0.1, flowerChance: 0.1, hutChance: 0.5, lava: 0.6 };

/** Both sides of a cell's edge, the world's border, and places 1,024 blocks apart, which share a slot of the window. */
const column = fc.record({
  x: fc.constantFrom(15, 16, 24, 1039, -1008, 1041, 1042),
  z: fc.constantFrom(22, 24, -1000),
});
const block = fc.constantFrom("Stone", "Stone", "Air", "Air", "Lava", "Door_Open");
const height = fc.oneof({ arbitrary: fc.integer({ min: -3, max: 5 }), weight: 9 }, fc.integer({ min: -30, max: 70 }));
const edit = fc.record({ column, height, block, forgets: fc.nat(30).map((roll) => roll === 15) });

function footingByBlocks(terrain, x, fromY, z) {
  const solid = (y) => isSolid(terrain.blockAt(x, y, z));
  let y = solid(fromY) ? fromY + 1 : fromY;
  if (solid(y) || solid(y + 1)) return undefined;
  while (!solid(y - 1)) y--;
  return y < fromY - 3 || terrain.blockAt(x, y, z) === "Lava" ? undefined : y;
}

test("what is solid and where one can stand follow from the blocks, through any changes and evictions", () => {
  const edits = fc.array(edit, { minLength: 60, maxLength: 90 });
  const property = fc.property(fc.nat(), fc.constantFrom(8, 100), edits, (seed, maxCells, edits) => {
    const terrain = new Terrain({ ...settings, seed }, maxCells);
    const agrees = ({ x, z }) => {
      const ground = terrain.naturalHeightAt(x, z);
      for (const y of [-17, -16, -15, 62, 63, 64, ...Array.from({ length: 14 }, (_, up) => ground - 5 + up)]) {
        if (terrain.solidAt(x, y, z) !== isSolid(terrain.blockAt(x, y, z))) return false;
        if (terrain.lavaAt(x, y, z) !== (terrain.blockAt(x, y, z) === "Lava")) return false;
        const anySolid = [0, 1, 2].some((up) => isSolid(terrain.blockAt(x, y + up, z)));
        if (terrain.solidBetween(x, y, y + 2, z) !== anySolid) return false;
        if (terrain.footing(x + 0.5, y, z + 0.5) !== footingByBlocks(terrain, x, y, z)) return false;
      }
      return true;
    };
    return edits.every(({ column: { x, z }, height, block, forgets }) => {
      if (!agrees({ x, z })) return false;
      if (forgets) terrain.forgetChanges(cellOf(x, z));
      else terrain.change({ x, y: terrain.naturalHeightAt(x, z) + height, z, block });
      return agrees({ x, z });
    });
  });
  expect(fc.check(property, { seed: 1, numRuns: 15 }).counterexample).toBeNull();
});

test("a cell whose changes are forgotten is as it was generated", () => {
  const terrain = new Terrain(overworld);
  const y = terrain.naturalHeightAt(1, 1);
  terrain.change({ x: 1, y, z: 1, block: "Stone" });
  expect(terrain.footing(1, y, 1)).toBe(y + 1);
  terrain.forgetChanges(cellOf(1, 1));
  expect([terrain.blockAt(1, y, 1), terrain.footing(1, y, 1)]).toEqual(["Air", y]);
});
