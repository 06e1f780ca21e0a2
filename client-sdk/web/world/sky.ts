// The sky, the fog and the lights.
import * as THREE from "three";
import { seededRandom } from "../../../shared/rules/random.ts";
import { CELL_BLOCKS, flatDistance, type Position } from "../../../shared/rules/space.ts";
import { shade } from "../art/features.ts";
import { Joint, type Triple } from "../art/joint.ts";
import { Sculpture } from "../art/sculpture.ts";
import type { Figure } from "./figures.ts";
import type { Mood } from "./moods.ts";
import type { Quality } from "./quality.ts";

export const SKY_RADIUS = 300;
const TO_SUN = new THREE.Vector3(0.5, 0.8, -0.35).normalize();
const SHADOW_BLOCKS = 36;
const SHADOW_PIXELS = 2048;
const DARKNESS_BLOCKS = 14;

export class Sky {
  readonly #fog = new THREE.Fog("#000");
  readonly #dome = new THREE.Mesh(undefined, new THREE.MeshBasicMaterial({ vertexColors: true, fog: false }));
  readonly #sun = new THREE.DirectionalLight();
  readonly #ambient = new THREE.HemisphereLight();
  /** Always the same number: adding a light would compile every shader again. */
  readonly #lamps: THREE.PointLight[];
  readonly #horizon = new THREE.Color();
  readonly #sightBlocks: number;

  constructor(scene: THREE.Scene, { cells, shadows, lamps }: Quality) {
    this.#sightBlocks = (cells + 0.5) * CELL_BLOCKS;
    this.#lamps = Array.from({ length: lamps }, () => new THREE.PointLight("#ffd9a0", 0, 1, 0.8));
    this.#sun.castShadow = shadows;
    const { shadow } = this.#sun;
    shadow.mapSize.setScalar(SHADOW_PIXELS);
    Object.assign(shadow, { normalBias: 0.05, radius: 2, intensity: 0.85 });
    Object.assign(shadow.camera, {
      left: -SHADOW_BLOCKS,
      right: SHADOW_BLOCKS,
      top: SHADOW_BLOCKS,
      bottom: -SHADOW_BLOCKS,
      far: 160,
    });
    // Last, so that only the pixels that nothing else covers are shaded.
    this.#dome.renderOrder = 1;
    scene.fog = this.#fog;
    scene.add(this.#dome, this.#sun, this.#sun.target, this.#ambient, ...this.#lamps);
  }

  setMood(mood: Mood): void {
    this.#horizon.set(mood.horizon);
    this.#sun.color.set(mood.sun.color);
    this.#sun.intensity = mood.sun.strength;
    this.#ambient.color.set(mood.ambient.above);
    this.#ambient.groundColor.set(mood.ambient.below);
    this.#ambient.intensity = mood.ambient.strength;
    this.#dome.geometry.dispose();
    this.#dome.geometry = domeOf(mood);
  }

  update(eye: THREE.Vector3, player: Position, figures: Iterable<Figure>, inDarkness: boolean, seconds: number): void {
    this.#dome.position.copy(eye);
    this.#dome.rotation.y = seconds / 400;
    this.#dome.material.color.setScalar(inDarkness ? 0 : 1);
    this.#fog.color.copy(this.#horizon).multiply(this.#dome.material.color);
    const sight = inDarkness ? DARKNESS_BLOCKS : this.#sightBlocks;
    this.#fog.near = 0.5 * sight;
    this.#fog.far = sight;
    this.#aimSun(player);

    const shining = [...figures].filter(({ light }) => light > 0);
    shining.sort((a, b) => flatDistance(a, player) - flatDistance(b, player));
    for (const [index, lamp] of this.#lamps.entries()) {
      const figure = shining[index];
      lamp.intensity = figure ? 0.4 * figure.light : 0;
      if (!figure) continue;
      lamp.distance = figure.light;
      lamp.position.set(figure.x, figure.y + figure.height + 1, figure.z);
    }
  }

  /** In whole pixels of the shadow map, or the edges of shadows would crawl as the player walks. */
  #aimSun(player: Position): void {
    const pixel = (2 * SHADOW_BLOCKS) / SHADOW_PIXELS;
    const facing = this.#sun.shadow.camera.quaternion;
    const { position } = this.#sun.target;
    position.copy(player).applyQuaternion(facing.clone().invert()).divideScalar(pixel).round();
    position.multiplyScalar(pixel).applyQuaternion(facing);
    this.#sun.position.copy(position).addScaledVector(TO_SUN, 80);
  }
}

function domeOf({ zenith, horizon, clouds, stars, peaks }: Mood): THREE.BufferGeometry {
  const sculpture = new Sculpture();
  const [low, high, color] = [new THREE.Color(horizon), new THREE.Color(zenith), new THREE.Color()];
  const sphere = new THREE.SphereGeometry(SKY_RADIUS, 16, 40).toNonIndexed().getAttribute("position");
  // Backwards, so that the triangles face inwards.
  for (let at = sphere.count - 1; at >= 0; at--) {
    const up = Math.min(1, Math.max(0, (2.4 * sphere.getY(at)) / SKY_RADIUS - 0.1));
    sculpture.vertex(sphere.getX(at), sphere.getY(at), sphere.getZ(at), color.lerpColors(low, high, up * (2 - up)));
  }

  const random = seededRandom(7);
  const things = new Joint("trunk", [0, 0, 0]);
  const toward = (around: number, up: number): Triple =>
    new THREE.Vector3().setFromSphericalCoords(0.85 * SKY_RADIUS, Math.PI / 2 - up, around).toArray();
  // Each peak is a lit and a shaded triangle, whose feet melt into the fog.
  for (let peak = 0; peak < 2 * peaks.count; peak++) {
    const [around, up] = [peak * 2.4, peaks.height * (0.35 + 0.65 * random())];
    const [half, away] = [(6 + 3 * random()) / peaks.count, 1.02 + (0.1 * up) / peaks.height];
    const ridge = around + 0.5 * half * (random() - 0.5);
    const corner = (around: number, up: number, share: number) => {
      const { x, y, z } = new THREE.Vector3(...toward(around, up)).multiplyScalar(away);
      sculpture.vertex(x, y, z, color.set(peaks.color).lerp(low, 1 - share));
    };
    for (const [left, right, share] of [
      [around + half, ridge, 1],
      [ridge, around - half, 0.7],
    ] as const) {
      corner(left, 0, 0);
      corner(right, 0, 0);
      corner(around, up, share);
    }
  }
  for (let cloud = 0; clouds && cloud < 22; cloud++) {
    const [around, up, size] = [cloud * 2.4, 0.1 + 0.45 * random() ** 2, 14 + 12 * random()];
    const paint = low.clone().lerp(new THREE.Color(clouds), 0.6 + up);
    for (const puff of [-1, 0, 1]) {
      const girth = puff === 0 ? size : size * (0.55 + 0.2 * random());
      things.add("ball", paint, toward(around + puff * size * 0.0028, up + girth / 1400), [
        1.6 * girth,
        0.6 * girth,
        1.6 * girth,
      ]);
    }
  }
  for (let star = 0; stars && star < 400; star++) {
    things.add(
      "bead",
      shade(new THREE.Color(stars), 0.3 + 0.7 * random()),
      toward(star * 2.4, 0.06 + 1.4 * random() ** 2),
      0.5 + 0.9 * random(),
    );
  }
  if (stars) things.add("ball", stars, toward(0.3, 0.13), 16);
  sculpture.add(things, new THREE.Matrix4());
  return sculpture.finish();
}
