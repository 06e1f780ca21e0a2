// Nameplates, health bars and rising numbers, on a flat canvas over the world. Whatever is drawn there stays text.
import { type PerspectiveCamera, Vector3 } from "three";
import { clamp, distance } from "../../../shared/rules/space.ts";
import type { Game, Position } from "../../index.ts";
import type { Index } from "../catalog-index.ts";
import { nameOf, t } from "../messages.ts";
import type { Figure } from "./figures.ts";

export interface Plate {
  text: string;
  color: string;
  /** A second, coloured part: a level, or a mark. */
  tag?: string | undefined;
}

interface Floater extends Position {
  text: string;
  color: string;
  pixels: number;
  age: number;
}

type Box = [left: number, top: number, right: number, bottom: number];

const MAX_PLATES = 20;
/** Of those, how many may be other players' pets and mounts. */
const MAX_PET_PLATES = 5;
const MAX_FLOATERS = 40;
const FLOAT_SECONDS = 1.2;
/** From the player. Others' pets are named only close by, or a crowd would be all names. */
const PLATE_BLOCKS = { near: 11, far: 26 };
const RARITY_COLORS = {
  common: "#f4f1e8",
  uncommon: "#8fe388",
  rare: "#7cc0ff",
  epic: "#d3a2ff",
  legendary: "#ffc75a",
};
const point = new Vector3();

export class Labels {
  /** Those of the last frame. */
  plates: Plate[] = [];
  readonly #pen: CanvasRenderingContext2D;
  readonly #game: Game;
  readonly #index: Index;
  readonly #camera: PerspectiveCamera;
  #floaters: Floater[] = [];

  constructor(canvas: HTMLCanvasElement, game: Game, index: Index, camera: PerspectiveCamera) {
    this.#pen = canvas.getContext("2d") as CanvasRenderingContext2D;
    this.#game = game;
    this.#index = index;
    this.#camera = camera;
  }

  float({ x, y, z }: Position, text: string, color: string, pixels = 19): void {
    const aside = () => 0.7 * (Math.random() - 0.5);
    this.#floaters = [
      ...this.#floaters.slice(1 - MAX_FLOATERS),
      { x: x + aside(), y, z: z + aside(), text, color, pixels, age: 0 },
    ];
  }

  /** In CSS pixels; undefined outside the view. */
  onScreen(at: Position): { x: number; y: number } | undefined {
    const { x, y, z } = point.copy(at).project(this.#camera);
    if (Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > 1) return undefined;
    return { x: ((1 + x) * innerWidth) / 2, y: ((1 - y) * innerHeight) / 2 };
  }

  draw(figures: Iterable<Figure>, aimedAt: Figure | undefined, seconds: number): void {
    const pen = this.#pen;
    const [width, height] = [Math.round(innerWidth * devicePixelRatio), Math.round(innerHeight * devicePixelRatio)];
    if (pen.canvas.width !== width || pen.canvas.height !== height) Object.assign(pen.canvas, { width, height });
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, innerWidth, innerHeight);
    pen.textBaseline = "middle";
    this.#drawPlates(figures, aimedAt);
    this.#drawFloaters(seconds);
  }

  /** The player's own come first, then the nearest. One that would cover another is left out. */
  #drawPlates(figures: Iterable<Figure>, aimedAt: Figure | undefined): void {
    const ranked = [...figures].map((figure) => {
      const away = this.#camera.position.distanceTo(point.copy(figure));
      const { kind, state } = figure.subject;
      const favoured = figure === aimedAt || ("owner" in state && state.owner === this.#game.key);
      const isOthersPet = !favoured && (kind === "pet" || kind === "mount");
      const range = isOthersPet ? PLATE_BLOCKS.near : PLATE_BLOCKS.far;
      const opacity = favoured ? 1 : range - distance(figure, this.#game.predicted);
      return { figure, away, rank: favoured ? away - 100 : away, opacity, isOthersPet };
    });
    const taken: Box[] = [];
    this.plates = [];
    let petPlates = 0;
    for (const { figure, away, opacity, isOthersPet } of ranked.sort((a, b) => a.rank - b.rank)) {
      if (taken.length === MAX_PLATES) break;
      if (isOthersPet && petPlates === MAX_PET_PLATES) continue;
      const plate = opacity > 0 && this.#plateOf(figure, figure === aimedAt);
      // A mount's goes at its feet, since its rider is on top.
      const above = figure.subject.kind === "mount" ? -0.6 : figure.lift + 1.12 * figure.height + 0.2;
      const at = plate && this.onScreen({ x: figure.x, y: figure.y + above, z: figure.z });
      if (!plate || !at) continue;
      this.#pen.globalAlpha = Math.min(1, opacity);
      const { health, maxHealth } = figure.subject.state;
      const pixels = Math.round(clamp(14.5 - away / 6, 10, 13));
      if (!this.#drawPlate(plate, at, pixels, health < maxHealth ? health / maxHealth : undefined, taken)) continue;
      this.plates.push(plate);
      if (isOthersPet) petPlates++;
    }
  }

  #plateOf({ subject, key }: Figure, aimedAt: boolean): Plate | undefined {
    if (subject.kind === "player") {
      const { name, afk } = subject.state;
      return key === this.#game.key && !afk
        ? undefined
        : { text: name, color: "#fff", tag: afk ? t("scene.afk") : undefined };
    }
    if (subject.kind === "mob") {
      const { type, health, maxHealth, invulnerable } = subject.state;
      const mob = this.#index.mobs.get(type);
      if (!aimedAt && health >= maxHealth && !mob?.boss && !mob?.trader) return undefined;
      const tag = mob?.trader ? t("scene.trade") : invulnerable ? t("scene.invulnerable") : undefined;
      return { text: mob ? nameOf("mob", mob) : type, color: mob?.temper === "hostile" ? "#ff9d8f" : "#f4f1e8", tag };
    }
    const { nameplate, name, level, species } = subject.state;
    if (!nameplate) return undefined;
    const color = RARITY_COLORS[this.#index.species.get(species)?.rarity ?? "common"];
    // The server's own wording of the level is English, so only whether it shows one is taken from it.
    return { text: name, color, tag: nameplate === name ? undefined : t("scene.level", { level }) };
  }

  #drawPlate(
    { text, color, tag }: Plate,
    at: { x: number; y: number },
    pixels: number,
    health: number | undefined,
    taken: Box[],
  ): boolean {
    const pen = this.#pen;
    pen.font = `600 ${pixels}px system-ui, sans-serif`;
    pen.textAlign = "left";
    const textWidth = pen.measureText(text).width;
    const [width, height] = [textWidth + (tag ? pen.measureText(tag).width + 5 : 0) + 14, pixels + 7];
    const [left, top] = [at.x - width / 2, at.y - height];
    if (taken.some(([l, u, r, b]) => left < r && left + width > l && top < b && at.y > u)) return false;
    taken.push([left, top, left + width, at.y + 4]);
    const pill = (paint: string, y: number, across: number, down: number, x = left) => {
      pen.fillStyle = paint;
      pen.beginPath();
      pen.roundRect(x, y, across, down, down / 2);
      pen.fill();
    };
    pill("#141a26b0", top, width, height);
    if (health !== undefined) {
      pill("#141a26d0", at.y + 1, width, 6);
      pill(
        health > 0.5 ? "#7ddc6a" : health > 0.25 ? "#f2c14a" : "#f2604c",
        at.y + 2,
        (width - 2) * health,
        4,
        left + 1,
      );
    }
    pen.fillStyle = color;
    pen.fillText(text, left + 7, top + height / 2 + 0.5);
    pen.fillStyle = "#ffd57a";
    if (tag) pen.fillText(tag, left + 12 + textWidth, top + height / 2 + 0.5);
    return true;
  }

  #drawFloaters(seconds: number): void {
    const pen = this.#pen;
    this.#floaters = this.#floaters.filter(({ age }) => age < FLOAT_SECONDS);
    Object.assign(pen, { textAlign: "center", lineJoin: "round", lineWidth: 4, strokeStyle: "#1c1a24" });
    for (const floater of this.#floaters) {
      const life = floater.age / FLOAT_SECONDS;
      const at = this.onScreen(floater);
      floater.age += seconds;
      if (!at) continue;
      const y = at.y - 40 - 50 * life * (2 - life);
      pen.globalAlpha = Math.min(1, 4 * (1 - life));
      pen.font = `800 ${floater.pixels}px system-ui, sans-serif`;
      pen.fillStyle = floater.color;
      pen.strokeText(floater.text, at.x, y);
      pen.fillText(floater.text, at.x, y);
    }
  }
}
