// The land from above, made here from the terrain's settings. It does not show what players have dug or built.
import { BLOCKS, columnIndex, Landscape, type TerrainSettings } from "../../../../shared/rules/landscape.ts";
import { CELL_BLOCKS, cellOf } from "../../../../shared/rules/space.ts";
import { catalog } from "../api.ts";

export const TILE_BLOCKS = 4 * CELL_BLOCKS;
const MOST_TILES = 4096;
const COLUMNS = CELL_BLOCKS ** 2;
/** Dim, so that what moves stands out. */
const BRIGHTNESS = 0.42;

export class Ground {
  readonly terrain: TerrainSettings;
  readonly #landscape: Landscape;
  readonly #tiles = new Map<string, HTMLCanvasElement>();
  readonly #colors = new Map(catalog.value?.items.map(({ id, color }) => [id, Number.parseInt(color.slice(1), 16)]));

  constructor(terrain: TerrainSettings) {
    this.terrain = terrain;
    this.#landscape = new Landscape(terrain);
  }

  /** For ground that is not drawn. */
  get plain(): string {
    return `rgb(${this.#shade(this.terrain.surface, 0).join()})`;
  }

  /** One pixel for each block, from the corner at (x, z). Undefined if it would have to be made and may not be. */
  tile(x: number, z: number, mayMake: boolean): HTMLCanvasElement | undefined {
    const key = `${x} ${z}`;
    if (mayMake && !this.#tiles.has(key)) {
      const [oldest = ""] = this.#tiles.keys();
      if (this.#tiles.size >= MOST_TILES) this.#tiles.delete(oldest);
      this.#tiles.set(key, this.#make(x, z));
    }
    return this.#tiles.get(key);
  }

  #make(left: number, top: number): HTMLCanvasElement {
    const canvas = Object.assign(document.createElement("canvas"), { width: TILE_BLOCKS, height: TILE_BLOCKS });
    for (let x = 0; x < TILE_BLOCKS; x += CELL_BLOCKS) {
      for (let z = 0; z < TILE_BLOCKS; z += CELL_BLOCKS) {
        canvas.getContext("2d")?.putImageData(this.#pictureOf(cellOf(left + x, top + z)), x, z);
      }
    }
    return canvas;
  }

  #pictureOf(cell: number): ImageData {
    const { heights, features } = this.#landscape.generate(cell);
    const { surface, groundY, hillHeight } = this.terrain;
    // Flowers are left out: they would pass for mobs.
    const solid = [...features].filter(([, block]) => block !== BLOCKS.flower).sort(([a], [b]) => a - b);
    const topmost = new Map(solid.map(([index, block]) => [index % COLUMNS, block]));
    const picture = new ImageData(CELL_BLOCKS, CELL_BLOCKS);
    for (let x = 0; x < CELL_BLOCKS; x++) {
      for (let z = 0; z < CELL_BLOCKS; z++) {
        const column = columnIndex(x, z);
        const block = topmost.get(column) ?? surface;
        const rise = ((heights[column] ?? groundY) - groundY) / Math.max(1, hillHeight);
        picture.data.set([...this.#shade(block, rise), 255], (z * CELL_BLOCKS + x) * 4);
      }
    }
    return picture;
  }

  /** `rise` is from -1 in the deepest valley to 1 on the highest hill. */
  #shade(block: string, rise: number): number[] {
    const color = this.#colors.get(block) ?? 0x808080;
    return [16, 8, 0].map((shift) => Math.round(((color >> shift) & 255) * BRIGHTNESS * (1 + 0.35 * rise)));
  }
}
