// The blocks that are more than a plain cube. Each stands on y = 0, about the middle of its column.
import { Color } from "three";
import { BLOCKS, type TerrainSettings } from "../../../shared/rules/landscape.ts";
import { shade } from "./features.ts";
import { Joint, type Paint } from "./joint.ts";

const STEM = "#4c9a3c";
const BRASS = "#f0c64a";
const PETALS = ["#fff8ec", "#ffd84d", "#b78cf2"];
const model = () => new Joint("trunk", [0, 0, 0]);

export interface Scenery {
  /** One is chosen by place. */
  variants: Joint[];
  /** It is drawn over a plain cube of this block, and not in place of one. */
  over?: string;
  /** It may be turned any way. */
  natural: boolean;
}

export function sceneryOf(block: string, color: Color, terrain: TerrainSettings): Scenery | undefined {
  if (block === BLOCKS.flower) return { variants: [color, ...PETALS].map(flowers), natural: true };
  if (block === BLOCKS.chest) return { variants: [chest(color)], natural: false };
  if (block === BLOCKS.door || block === BLOCKS.openDoor) {
    return { variants: [door(color, block === BLOCKS.openDoor)], natural: false };
  }
  if (block === terrain.leaves) return { variants: [0, 0.02, 0.05].map((hue) => foliage(color, hue)), natural: true };
  if (block === terrain.trunk)
    return { variants: [model().add("block", color, [0, 0.5, 0], [0.8, 1.5, 0.8])], natural: false };
  if (block.startsWith("Ore_")) return { variants: [nuggets(color)], over: terrain.rock, natural: false };
  if (block === terrain.wall && block !== terrain.rock)
    return { variants: [1.5, 1.8, 2.1].map((light) => masonry(shade(color, light))), over: block, natural: false };
  return undefined;
}

/** Strewn over the ground. Nothing collides with them. */
export const TUFTS = {
  grass(paint: Paint): Joint {
    const blades = model();
    for (const lean of [-1, 0, 1])
      blades.span("cone", paint, [0.2 + 0.04 * lean, 0, 0], [0.2 + 0.13 * lean, 0.3 - 0.08 * lean * lean, 0.04], 0.08);
    return blades;
  },
  toadstool: (paint: Paint): Joint =>
    model()
      .span("tube", "#e9d2b4", [0.15, 0, 0], [0.18, 0.4, 0], 0.13)
      .add("glow", paint, [0.18, 0.44, 0], [0.5, 0.24, 0.5])
      .span("tube", "#e9d2b4", [-0.14, 0, 0.12], [-0.2, 0.2, 0.14], 0.08)
      .add("glow", paint, [-0.2, 0.22, 0.14], [0.27, 0.15, 0.27]),
  crystal: (paint: Paint): Joint =>
    model()
      .add("glow", paint, [0.2, 0.2, 0], [0.2, 0.8, 0.2], [0, 0, -0.2])
      .add("glow", paint, [0, 0.08, 0.08], [0.14, 0.45, 0.14], [0, 0, 0.5])
      .add("glow", paint, [0.24, 0.04, -0.18], [0.12, 0.32, 0.12], [-0.5, 0, 0]),
};

function flowers(petal: Paint): Joint {
  const bunch = model();
  for (const [x, y, z] of [
    [0.1, 0.42, 0.05],
    [-0.2, 0.28, -0.12],
  ] as const) {
    bunch.span("cone", STEM, [x, 0, z], [x, y + 0.05, z], 0.07);
    bunch.add("bead", petal, [x, y, z], [0.26, 0.12, 0.26]).add("bead", BRASS, [x, y + 0.05, z], 0.09);
  }
  return bunch;
}

function foliage(color: Color, hue: number): Joint {
  return model().add("ball", new Color(color).offsetHSL(-hue, 0.08, 0.02 + hue), [0.1, 0.45, 0], [1.9, 1.7, 1.8]);
}

function chest(color: Color): Joint {
  return model()
    .add("cube", shade(color, 0.8), [0, 0.26, 0], [0.88, 0.52, 0.76])
    .add("block", color, [0, 0.64, 0], [0.94, 0.42, 0.82])
    .pair("cube", "#4b4650", [0.24, 0.43, 0], [0.09, 0.87, 0.84])
    .add("glow", BRASS, [0, 0.5, -0.42], [0.16, 0.2, 0.1]);
}

function door(color: Color, open: boolean): Joint {
  const leaf = model();
  for (const [index, along] of [-1 / 3, 0, 1 / 3].entries()) {
    const paint = shade(color, index === 1 ? 1.2 : 1);
    if (open) leaf.add("cube", paint, [-0.44, 0.5, along], [0.12, 1, 1 / 3]);
    else leaf.add("cube", paint, [along, 0.5, 0], [1 / 3, 1, 0.16]);
  }
  return open ? leaf : leaf.add("cube", "#4b4650", [0, 0.5, 0], [1, 0.1, 0.2]);
}

/** Two courses of stones that stand a little proud of the block, which shows between them as mortar. */
function masonry(color: Color): Joint {
  const stones = model()
    .add("cube", color, [0, 0.75, 0], [0.93, 0.43, 1.05])
    .add("cube", color, [0, 0.75, 0], [1.05, 0.43, 0.93]);
  for (const z of [0.28, -0.28]) stones.pair("cube", shade(color, 0.85), [0.28, 0.25, z], [0.49, 0.43, 0.49]);
  return stones;
}

function nuggets(color: Color): Joint {
  const lumps = model()
    .add("glow", color, [0.12, 1, 0.1], [0.34, 0.46, 0.34])
    .add("glow", color, [-0.22, 1, -0.18], 0.24);
  for (const side of [1, -1]) {
    lumps
      .add("glow", color, [side * 0.48, 0.62, side * 0.16], 0.32)
      .add("glow", color, [side * 0.48, 0.28, side * -0.2], 0.22);
    lumps
      .add("glow", color, [side * -0.16, 0.4, side * 0.48], 0.32)
      .add("glow", color, [side * 0.22, 0.74, side * 0.48], 0.22);
  }
  return lumps;
}
