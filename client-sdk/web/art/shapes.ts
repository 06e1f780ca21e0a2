// Everything that moves is made of a few solids, each drawn in one call however many there are of it.
import * as THREE from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";

/** Each fills the unit cube about the origin, but for `fin`: the triangle of the origin, +x and +y. */
const GEOMETRIES = {
  ball: () => new THREE.IcosahedronGeometry(0.5, 1),
  bead: () => new THREE.IcosahedronGeometry(0.56, 0),
  block: () => new RoundedBoxGeometry(1, 1, 1, 1, 0.24),
  cube: () => new THREE.BoxGeometry(),
  cone: () => new THREE.ConeGeometry(0.5, 1, 5),
  tube: () => new THREE.CylinderGeometry(0.4, 0.5, 1, 6),
  fin: () => {
    const corners = [new THREE.Vector2(0, 0), new THREE.Vector2(1, 0), new THREE.Vector2(0, 1)];
    return new THREE.ExtrudeGeometry(new THREE.Shape(corners), { depth: 1, bevelEnabled: false });
  },
  glow: () => new THREE.IcosahedronGeometry(0.56, 0),
  shadow: () => new THREE.CircleGeometry(0.5, 10).rotateX(-Math.PI / 2),
};
export type Shape = keyof typeof GEOMETRIES;

const triangles = new Map<Shape, THREE.Vector3[]>();

/** Three for each triangle. */
export function verticesOf(shape: Shape): readonly THREE.Vector3[] {
  let vertices = triangles.get(shape);
  if (!vertices) {
    const geometry: THREE.BufferGeometry = GEOMETRIES[shape]();
    const places = (geometry.index ? geometry.toNonIndexed() : geometry).getAttribute("position");
    vertices = Array.from({ length: places.count }, (_, at) => new THREE.Vector3().fromBufferAttribute(places, at));
    triangles.set(shape, vertices);
  }
  return vertices;
}

const FIRST_CAPACITY = 256;

/** Filled anew for every frame: `begin`, any number of `add`, then `end`. */
export class Shapes {
  readonly group = new THREE.Group();
  readonly #meshes = {} as Record<Shape, THREE.InstancedMesh>;

  constructor() {
    const lit = new THREE.MeshLambertMaterial({ flatShading: true });
    const unlit: Partial<Record<Shape, THREE.Material>> = {
      glow: new THREE.MeshBasicMaterial(),
      shadow: new THREE.MeshBasicMaterial({ transparent: true, opacity: 0.25, depthWrite: false }),
    };
    for (const shape of Object.keys(GEOMETRIES) as Shape[]) {
      this.#allot(shape, GEOMETRIES[shape](), unlit[shape] ?? lit, FIRST_CAPACITY);
    }
  }

  begin(): void {
    for (const mesh of Object.values(this.#meshes)) mesh.count = 0;
  }

  add(shape: Shape, matrix: THREE.Matrix4, color: THREE.Color): void {
    if (this.#meshes[shape].count === this.#meshes[shape].instanceMatrix.count) this.#grow(shape);
    const mesh = this.#meshes[shape];
    mesh.setMatrixAt(mesh.count, matrix);
    mesh.setColorAt(mesh.count++, color);
  }

  end(): void {
    for (const mesh of Object.values(this.#meshes)) {
      mesh.visible = mesh.count > 0;
      for (const attribute of [mesh.instanceMatrix, mesh.instanceColor]) {
        if (!attribute) continue;
        attribute.clearUpdateRanges();
        attribute.addUpdateRange(0, mesh.count * attribute.itemSize);
        attribute.needsUpdate = true;
      }
    }
  }

  #grow(shape: Shape): void {
    const full = this.#meshes[shape];
    const larger = this.#allot(shape, full.geometry, full.material as THREE.Material, 2 * full.count);
    larger.instanceMatrix.array.set(full.instanceMatrix.array);
    larger.instanceColor?.array.set(full.instanceColor?.array ?? []);
    larger.count = full.count;
    full.removeFromParent().dispose();
  }

  #allot(shape: Shape, geometry: THREE.BufferGeometry, material: THREE.Material, size: number): THREE.InstancedMesh {
    const mesh = new THREE.InstancedMesh(geometry, material, size);
    mesh.instanceColor = new THREE.InstancedBufferAttribute(new Float32Array(3 * size), 3);
    mesh.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
    mesh.instanceColor.setUsage(THREE.DynamicDrawUsage);
    mesh.frustumCulled = false;
    mesh.castShadow = material instanceof THREE.MeshLambertMaterial;
    mesh.count = 0;
    this.group.add(mesh);
    this.#meshes[shape] = mesh;
    return mesh;
  }
}
