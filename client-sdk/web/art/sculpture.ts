// Whatever never moves is baked into one geometry, and so costs one draw call.
import { BufferGeometry, type Color, Float32BufferAttribute, type Matrix4, Vector3 } from "three";
import type { Joint } from "./joint.ts";
import { verticesOf } from "./shapes.ts";

const point = new Vector3();

export class Sculpture {
  readonly #places: number[] = [];
  readonly #colors: number[] = [];
  readonly #glows: number[] = [];
  readonly #sheers: number[] = [];

  /** Every three make a triangle, anticlockwise from the front. `glow` is the share of its colour that needs no light. */
  vertex(x: number, y: number, z: number, color: Color, brightness = 1, glow = 0, sheer = false): void {
    this.#places.push(x, y, z);
    this.#colors.push(color.r * brightness, color.g * brightness, color.b * brightness);
    this.#glows.push(glow);
    this.#sheers.push(Number(sheer));
  }

  /** What is `sheer` may be seen through when it hides the player. */
  add({ parts }: Joint, place: Matrix4, brightness = 1, sheer = false): void {
    for (const { shape, matrix, color } of parts) {
      for (const vertex of verticesOf(shape)) {
        const { x, y, z } = point.copy(vertex).applyMatrix4(matrix).applyMatrix4(place);
        this.vertex(x, y, z, color, brightness, shape === "glow" ? 0.6 : 0, sheer);
      }
    }
  }

  finish(): BufferGeometry {
    const geometry = new BufferGeometry()
      .setAttribute("position", new Float32BufferAttribute(this.#places, 3))
      .setAttribute("color", new Float32BufferAttribute(this.#colors, 3))
      .setAttribute("glow", new Float32BufferAttribute(this.#glows, 1))
      .setAttribute("sheer", new Float32BufferAttribute(this.#sheers, 1));
    geometry.computeVertexNormals();
    return geometry;
  }
}
