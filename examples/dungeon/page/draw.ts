// Draws the room's state. A pet is drawn from its species' `look` in the catalog, so the page needs no art.
import type { Catalog, PetState } from "menagerie/client";
import { type Point, ROWS, TILE } from "../map.ts";
import type { Hero } from "../state.ts";
import type { Play } from "./play.ts";

type Pen = CanvasRenderingContext2D;
type Look = Catalog["species"][number]["look"];

const [WIDTH, HEIGHT] = [(ROWS[0]?.length ?? 0) * TILE, ROWS.length * TILE];
const FLOAT_MS = 900;
const RING_MS = 450;

export function startDrawing(canvas: HTMLCanvasElement, { room, pets, catalog }: Play): void {
  Object.assign(canvas, { width: WIDTH * devicePixelRatio, height: HEIGHT * devicePixelRatio });
  const pen = canvas.getContext("2d") as Pen;
  pen.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(pen, { font: "600 11px system-ui", textAlign: "center" });
  const looks = new Map(catalog.species.map(({ id, look }) => [id, look]));
  const eased = new WeakMap<Point, Point>();
  let floating: (Point & { text: string; since: number })[] = [];
  let rings: (Point & { radius: number; color: string; since: number })[] = [];
  let last = 0;

  pets.on("pickup", ({ itemId, quantity, extra, petId }) => {
    const body = room.state.pets.get(pets.me.pets.get(petId ?? "")?.body ?? "");
    if (body) floating.push({ x: body.x, y: body.y, text: `+${quantity + extra} ${itemId}`, since: last });
  });

  pets.on("cast", ({ x, y, radius, color }) => rings.push({ x, y, radius, color, since: last }));

  requestAnimationFrame(function frame(now) {
    const { heroes, monsters, loot, pets: bodies } = room.state;
    const share = 1 - Math.exp((last - now) / 60);
    last = now;
    /** Patches come 20 times a second, so each thing glides toward its latest place. */
    const place = (thing: Point, paint: () => void) => {
      const { x, y } = eased.get(thing) ?? thing;
      const next = { x: x + (thing.x - x) * share, y: y + (thing.y - y) * share };
      eased.set(thing, next);
      pen.save();
      pen.translate(next.x, next.y);
      oval(pen, "#0005", 0, 9, 10, 4);
      paint();
      pen.restore();
    };
    drawMap(pen);
    for (const each of loot.values()) place(each, () => drawLoot(pen, each.itemId, now));
    for (const each of monsters.values()) place(each, () => drawMonster(pen, each, now));
    const ridden = new Set([...heroes.values()].map(({ mount }) => mount));
    for (const [key, body] of bodies) {
      if (ridden.has(key)) continue;
      place(body, () => {
        drawPet(pen, body, looks.get(body.species), now);
        label(pen, body.name, 0, -17, "#bfe8c8");
      });
    }
    for (const [key, hero] of heroes) {
      const mount = bodies.get(hero.mount);
      place(hero, () => {
        if (mount) drawPet(pen, mount, looks.get(mount.species), now, 1.7);
        pen.translate(0, mount ? -15 : 0);
        drawHero(pen, hero, key === room.sessionId);
      });
    }
    rings = rings.filter(({ since }) => now - since < RING_MS);
    for (const { x, y, radius, color, since } of rings) {
      const grown = (now - since) / RING_MS;
      pen.globalAlpha = 0.5 * (1 - grown);
      oval(pen, color, x, y, radius * grown, radius * grown);
      pen.globalAlpha = 1;
    }
    floating = floating.filter(({ since }) => now - since < FLOAT_MS);
    for (const { text, x, y, since } of floating) label(pen, text, x, y - 28 - (now - since) / 40, "#f2c257");
    requestAnimationFrame(frame);
  });
}

function drawMap(pen: Pen): void {
  for (const [y, row] of ROWS.entries()) {
    for (const [x, mark] of [...row].entries()) {
      pen.fillStyle = mark === "#" ? "#5b4f78" : (x + y) % 2 ? "#2b2539" : "#2f293f";
      pen.fillRect(x * TILE, y * TILE, TILE, TILE);
      pen.fillStyle = "#40365a";
      if (mark === "#" && ROWS[y + 1]?.[x] !== "#") pen.fillRect(x * TILE, (y + 0.65) * TILE, TILE, 0.35 * TILE);
    }
  }
}

function drawLoot(pen: Pen, itemId: string, now: number): void {
  oval(pen, itemId === "gem" ? "#6fe3f2" : "#f2c257", 0, 0, 2 + 4 * Math.abs(Math.sin(now / 400)), 6);
}

function drawMonster(pen: Pen, monster: { type: string; health: number; maxHealth: number }, now: number): void {
  const beat = Math.sin(now / 160);
  if (monster.type === "bat") {
    for (const side of [-10, 10]) oval(pen, "#8a5fc0", side, -4 + 3 * beat, 8, 4);
    oval(pen, "#a97be0", 0, -2, 7, 7);
  } else oval(pen, "#6cc96a", 0, 1, 12 + beat, 10 - beat);
  for (const side of [-3, 3]) oval(pen, "#3d0f1a", side, -2, 1.6, 2);
  healthBar(pen, monster, -18);
}

function drawPet(pen: Pen, body: PetState, look: Look | undefined, now: number, size = 1): void {
  const [main = "#ddd", accent = main] = look?.colors ?? [];
  const hop = body.animation === "idle" ? 0 : Math.abs(Math.sin(now / 90)) * 3;
  pen.save();
  // On the plane "xy", a yaw of 0 faces right.
  pen.scale(Math.cos(body.yaw) < 0 ? -size : size, size);
  pen.translate(body.animation === "attack" ? 2 * hop : 0, -hop);
  for (const x of [-4, 4]) oval(pen, accent, x, 7, 2, 3);
  oval(pen, main, -9, -2, 3, 2);
  oval(pen, main, 0, 1, 9, 6);
  if (look?.body === "bird") oval(pen, accent, 13, -5, 3.5, 1.8);
  else oval(pen, accent, 5, -11, 2, 3.5);
  oval(pen, main, 7, -6, 5.5, 5);
  oval(pen, "#17131f", 9, -7, 1.2, 1.2);
  pen.restore();
}

function drawHero(pen: Pen, hero: Hero, isMine: boolean): void {
  pen.globalAlpha = hero.health > 0 ? 1 : 0.3;
  oval(pen, isMine ? "#5aa2f2" : "#e8766a", 0, 2, 8, 9);
  oval(pen, "#f5d3b0", 0, -10, 6.5, 6.5);
  for (const side of [-2.5, 2.5]) oval(pen, "#17131f", side, -10, 1, 1.4);
  label(pen, hero.name, 0, -25, "#fff");
  healthBar(pen, hero, -22);
}

function healthBar(pen: Pen, { health, maxHealth }: { health: number; maxHealth: number }, y: number): void {
  if (health >= maxHealth) return;
  pen.fillStyle = "#000a";
  pen.fillRect(-12, y, 24, 3);
  pen.fillStyle = "#f0596a";
  pen.fillRect(-12, y, (24 * health) / maxHealth, 3);
}

function oval(pen: Pen, color: string, x: number, y: number, width: number, height: number): void {
  pen.fillStyle = color;
  pen.beginPath();
  pen.ellipse(x, y, width, height, 0, 0, 2 * Math.PI);
  pen.fill();
}

function label(pen: Pen, text: string, x: number, y: number, color: string): void {
  pen.fillStyle = color;
  pen.fillText(text, x, y);
}
