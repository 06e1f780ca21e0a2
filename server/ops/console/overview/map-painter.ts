// Draws a world on a canvas, with +x to the right and +z downward.
import type { WorldMap } from "../../../../shared/protocol/operation-results.ts";
import { clamp } from "../../../../shared/rules/space.ts";
import { COLORS } from "./charts.ts";
import { type Ground, TILE_BLOCKS } from "./ground.ts";

export interface Spot {
  x: number;
  z: number;
}

export interface Size {
  width: number;
  height: number;
}

/** The block at the centre, and the pixels to a block. */
export interface View extends Spot {
  scale: number;
}

export const SCALES = { least: 0.005, most: 24 };
/** Further out, the ground would take too long to make. */
const LEAST_GROUND_SCALE = 0.3;
const GROUND_MS_PER_FRAME = 25;
const LEAST_BLOCKS_SHOWN = 64;
const MOST_NAMES = 24;
const RADII = { drops: 1.5, mobs: 2.2, pets: 2.2, players: 3.4 };

/** Shows every player. Its steps are coarse, so that the ground keeps still while they walk about. */
export function fitting({ players }: WorldMap, { width, height }: Size): View {
  const extent = (axis: keyof Spot) => {
    const places = players.length > 0 ? players.map((player) => player[axis]) : [0];
    const [least, most] = [Math.floor(Math.min(...places) / 16 - 0.5), Math.ceil(Math.max(...places) / 16 + 0.5)];
    return { middle: (least + most) * 8, blocks: Math.max(LEAST_BLOCKS_SHOWN, (most - least) * 16) };
  };
  const [across, down] = [extent("x"), extent("z")];
  const scale = clamp(Math.min(width / across.blocks, height / down.blocks), SCALES.least, SCALES.most);
  return { x: across.middle, z: down.middle, scale };
}

export function isWithin({ x, z }: Spot, view: View, { width, height }: Size): boolean {
  return Math.abs(x - view.x) * view.scale < width / 2 && Math.abs(z - view.z) * view.scale < height / 2;
}

/** False if some of the ground is left for the next frame. */
export function paintMap(canvas: HTMLCanvasElement, size: Size, map: WorldMap, ground: Ground, view: View): boolean {
  // Setting a canvas's size also clears it.
  canvas.width = Math.round(size.width * devicePixelRatio);
  canvas.height = Math.round(size.height * devicePixelRatio);
  const pen = canvas.getContext("2d");
  if (!pen) return true;
  pen.scale(devicePixelRatio, devicePixelRatio);
  const place = ({ x, z }: Spot): [number, number] => [
    size.width / 2 + (x - view.x) * view.scale,
    size.height / 2 + (z - view.z) * view.scale,
  ];
  const isWhole = paintGround(pen, size, ground, view, place);

  const growth = clamp(Math.sqrt(view.scale / 1.5), 0.7, 1.6);
  for (const mark of ["drops", "mobs", "pets", "players"] as const) {
    pen.fillStyle = COLORS[mark];
    for (const spot of map[mark]) {
      pen.globalAlpha = "afk" in spot && spot.afk ? 0.5 : 1;
      pen.beginPath();
      pen.arc(...place(spot), RADII[mark] * growth, 0, 2 * Math.PI);
      pen.fill();
    }
  }

  Object.assign(pen, { globalAlpha: 1, font: "11px system-ui, sans-serif", shadowColor: "#000", shadowBlur: 3 });
  const inView = map.players.filter((player) => isWithin(player, view, size));
  if (inView.length <= MOST_NAMES) paintNames(pen, inView, place);
  paintRuler(pen, size, view);
  return isWhole;
}

type Pen = CanvasRenderingContext2D;
type Place = (spot: Spot) => [number, number];

function paintGround(pen: Pen, size: Size, ground: Ground, view: View, place: Place): boolean {
  const { radius } = ground.terrain;
  pen.save();
  pen.rect(...place({ x: -radius, z: -radius }), 2 * radius * view.scale, 2 * radius * view.scale);
  pen.fillStyle = ground.plain;
  pen.fill();
  pen.clip();
  pen.imageSmoothingEnabled = view.scale < 2;
  const corners = (middle: number, pixels: number) => {
    const reach = pixels / 2 / view.scale;
    const first = Math.floor(Math.max(-radius, middle - reach) / TILE_BLOCKS);
    const length =
      view.scale < LEAST_GROUND_SCALE ? 0 : Math.ceil(Math.min(radius, middle + reach) / TILE_BLOCKS) - first;
    return Array.from({ length }, (_, index) => (first + index) * TILE_BLOCKS);
  };
  let [isWhole, spentMs] = [true, 0];
  for (const z of corners(view.z, size.height)) {
    for (const x of corners(view.x, size.width)) {
      const began = performance.now();
      const tile = ground.tile(x, z, spentMs < GROUND_MS_PER_FRAME);
      spentMs += performance.now() - began;
      // On whole pixels, or seams show between tiles.
      const [left, top] = place({ x, z }).map(Math.floor) as [number, number];
      const side = Math.ceil(TILE_BLOCKS * view.scale);
      if (tile) pen.drawImage(tile, left, top, side, side);
      else isWhole = false;
    }
  }
  pen.restore();
  return isWhole;
}

/** A name that would cover another is left out. */
function paintNames(pen: Pen, players: WorldMap["players"], place: Place): void {
  const written: { x: number; y: number; width: number }[] = [];
  pen.textAlign = "center";
  for (const player of players) {
    const [[x, y], { width }] = [place(player), pen.measureText(player.name)];
    if (written.some((other) => Math.abs(other.y - y) < 13 && Math.abs(other.x - x) < (other.width + width) / 2 + 4))
      continue;
    written.push({ x, y, width });
    pen.fillText(player.name, x, y - 9);
  }
}

function paintRuler(pen: Pen, { height }: Size, { scale }: View): void {
  const blocks = 2 ** Math.round(Math.log2(70 / scale));
  pen.textAlign = "left";
  pen.fillRect(10, height - 12, blocks * scale, 2);
  pen.fillText(`${blocks} blocks`, 10, height - 17);
}
