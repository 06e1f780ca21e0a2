// A camera that circles the player, and comes closer rather than look through a wall.
import { MathUtils, PerspectiveCamera, Ray, Vector3 } from "three";
import { clamp } from "../../../shared/rules/space.ts";
import { isSolid } from "../../../shared/rules/terrain.ts";
import type { Terrain } from "../../index.ts";
import { castAtBlocks, isTree, TREE_GAP } from "./aim.ts";
import { ease, type Figure } from "./figures.ts";
import { seeThrough } from "./ground-material.ts";
import { SKY_RADIUS } from "./sky.ts";

const WALL_GAP = 0.35;
/** From top to bottom, in a window that is at least `NARROWEST` as wide as it is high. */
const FIELD_DEGREES = 52;
const NARROWEST = 0.9;

export class Orbit {
  readonly camera = new PerspectiveCamera(FIELD_DEGREES, 1, 0.15, 1.1 * SKY_RADIUS);
  /** Where it looks along the ground, as a player's yaw. */
  yaw = 0;
  #pitch = 0.27;
  #wantedBlocks = 9;
  #blocks = 9;
  #eyeHeight = 1.6;
  readonly #sight = new Ray();

  /** An upright phone sees more above and below, rather than less to the sides. */
  fit(aspect: number): void {
    const slope = Math.tan(MathUtils.degToRad(FIELD_DEGREES / 2)) * Math.max(1, NARROWEST / aspect);
    this.camera.fov = 2 * MathUtils.radToDeg(Math.atan(slope));
    this.camera.aspect = aspect;
    this.camera.updateProjectionMatrix();
  }

  turn(yaw: number, pitch: number): void {
    this.yaw += yaw;
    this.#pitch = clamp(this.#pitch + pitch, -0.5, 1.45);
  }

  zoom(factor: number): void {
    this.#wantedBlocks = clamp(this.#wantedBlocks * factor, 2.5, 20);
  }

  follow(player: Figure, terrain: Terrain, seconds: number): void {
    const { origin, direction } = this.#sight;
    this.#eyeHeight += (1.6 + 0.7 * player.lift - this.#eyeHeight) * ease(seconds, 0.3);
    origin.set(player.x, player.y + this.#eyeHeight, player.z);
    direction.setFromSphericalCoords(1, Math.PI / 2 - this.#pitch, this.yaw + Math.PI);
    // Trees are seen through instead, or every one would jerk the camera.
    const isWall = (block: string) => isSolid(block) && !isTree(terrain, block);
    const wall = castAtBlocks(terrain, this.#sight, this.#wantedBlocks + WALL_GAP, isWall);
    const room = wall ? Math.max(0.2, wall.blocks - WALL_GAP) : this.#wantedBlocks;
    this.#blocks = wall && room < this.#blocks ? room : this.#blocks + (room - this.#blocks) * ease(seconds, 0.15);
    this.#sight.at(this.#blocks, this.camera.position);
    seeThrough.value = this.#blocks - TREE_GAP;
    this.camera.lookAt(origin);
    this.camera.updateMatrixWorld();
  }

  /** Through a point of the window, in CSS pixels. */
  rayThrough(x: number, y: number): Ray {
    const { position } = this.camera;
    const far = new Vector3((2 * x) / innerWidth - 1, 1 - (2 * y) / innerHeight, 0.5).unproject(this.camera);
    return new Ray(position.clone(), far.sub(position).normalize());
  }
}
