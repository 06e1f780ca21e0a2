// What a body is built from: a tree of joints that carry solids. Bodies stand on y = 0 and face +z.
import { Color, Euler, Matrix4, Quaternion, Vector3 } from "three";
import type { Shape } from "./shapes.ts";

export type Triple = readonly [x: number, y: number, z: number];
export type Paint = Color | string;
export type Motion = "trunk" | "head" | "eyes" | "leg" | "arm" | "tail" | "wing" | "folded" | "sway" | "orbit";

export interface Part {
  shape: Shape;
  matrix: Matrix4;
  color: Color;
  /** Its longest side, by which small parts are left out far away. */
  size: number;
}

export const SIDES = [1, -1] as const;
const UP = new Vector3(0, 1, 0);
const FIN_THICKNESS = 0.025;

/** All places are in the body's own space, whichever joint they are given to. */
export class Joint {
  readonly motion: Motion;
  readonly pivot: Vector3;
  /** Where in a cycle it starts, in radians. Left and right differ by half a turn. */
  readonly phase: number;
  readonly parts: Part[] = [];
  readonly children: Joint[] = [];

  constructor(motion: Motion, pivot: Triple, phase = 0) {
    this.motion = motion;
    this.pivot = new Vector3(...pivot);
    this.phase = phase;
  }

  joint(motion: Motion, pivot: Triple, phase = 0): Joint {
    const child = new Joint(motion, pivot, phase);
    this.children.push(child);
    return child;
  }

  add(shape: Shape, paint: Paint, at: Triple, size: Triple | number, turn: Triple = [0, 0, 0]): this {
    const scale = typeof size === "number" ? new Vector3(size, size, size) : new Vector3(...size);
    return this.#put(shape, paint, new Vector3(...at), new Quaternion().setFromEuler(new Euler(...turn)), scale);
  }

  /** One solid, and its mirror image across x = 0. */
  pair(shape: Shape, paint: Paint, [x, y, z]: Triple, size: Triple | number, turn: Triple = [0, 0, 0]): this {
    for (const side of SIDES) this.add(shape, paint, [side * x, y, z], size, [turn[0], side * turn[1], side * turn[2]]);
    return this;
  }

  /** A solid laid from one point to another. A cone points at `to`. */
  span(shape: Shape, paint: Paint, from: Triple, to: Triple, width: number, depth = width): this {
    const along = new Vector3(...to).sub(new Vector3(...from));
    const middle = new Vector3(...from).addScaledVector(along, 0.5);
    const scale = new Vector3(width, along.length(), depth);
    return this.#put(shape, paint, middle, new Quaternion().setFromUnitVectors(UP, along.normalize()), scale);
  }

  fin(paint: Paint, a: Triple, b: Triple, c: Triple): this {
    const corner = new Vector3(...a);
    const [u, v] = [new Vector3(...b).sub(corner), new Vector3(...c).sub(corner)];
    const matrix = new Matrix4().makeBasis(u, v, u.clone().cross(v).setLength(FIN_THICKNESS)).setPosition(corner);
    this.parts.push({ shape: "fin", matrix, color: new Color(paint), size: Math.max(u.length(), v.length()) });
    return this;
  }

  #put(shape: Shape, paint: Paint, at: Vector3, turn: Quaternion, scale: Vector3): this {
    const matrix = new Matrix4().compose(at, turn, scale);
    this.parts.push({ shape, matrix, color: new Color(paint), size: Math.max(scale.x, scale.y, scale.z) });
    return this;
  }
}
