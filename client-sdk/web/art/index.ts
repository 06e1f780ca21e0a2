// Pictures of creatures, for the windows. Browsers allow a page only a few WebGL contexts, so all share one.
import * as THREE from "three";
import { clamp } from "../../../shared/rules/space.ts";
import type { Look } from "../../index.ts";
import { AT_REST, type Body, bodyOf, drawBody } from "./body.ts";
import type { Joint } from "./joint.ts";
import { Shapes, verticesOf } from "./shapes.ts";
import { drawsInSoftware } from "./software.ts";

const PORTRAIT_PIXELS = 128;
const THREE_QUARTERS = 0.6;
const FROM_ABOVE = 0.22;
const FIELD_DEGREES = 26;

interface Shot {
  width: number;
  height: number;
  yaw: number;
  pitch: number;
  zoom: number;
  seconds: number;
}

const portraits = new Map<string, string>();
let studio: ReturnType<typeof openStudio> | undefined;

function openStudio() {
  const renderer = new THREE.WebGLRenderer({ alpha: true, antialias: true });
  const shapes = new Shapes();
  const key = new THREE.DirectionalLight("#fff4e0", 2);
  key.position.set(2, 4, 4);
  const scene = new THREE.Scene().add(shapes.group, key, new THREE.HemisphereLight("#fff", "#9a8fa8", 1.7));
  return { renderer, shapes, scene, camera: new THREE.PerspectiveCamera(FIELD_DEGREES, 1, 0.1, 60) };
}

/** The corners of every solid of a body at rest. */
function cornersOf(joint: Joint): THREE.Vector3[] {
  const own = joint.parts.flatMap(({ shape, matrix }) =>
    verticesOf(shape).map((vertex) => vertex.clone().applyMatrix4(matrix)),
  );
  return [...own, ...joint.children.flatMap(cornersOf)];
}

/** A ball that holds the body however it is turned. */
function boundsOf({ trunk }: Body): THREE.Sphere {
  return new THREE.Sphere().setFromPoints(cornersOf(trunk));
}

/** A ball as wide as the body looks from one side, which fills a picture better. */
function outlineOf({ trunk }: Body, yaw: number, pitch: number): THREE.Sphere {
  const turn = new THREE.Quaternion().setFromEuler(new THREE.Euler(pitch, yaw, 0));
  const corners = cornersOf(trunk).map((corner) => corner.applyQuaternion(turn));
  const center = new THREE.Box3().setFromPoints(corners).getCenter(new THREE.Vector3());
  // What is nearer to the camera looks larger, and needs more room.
  const slope = Math.tan((FIELD_DEGREES * Math.PI) / 360);
  const radius = corners
    .map((corner) => corner.sub(center))
    .reduce((most, { x, y, z }) => Math.max(most, Math.max(Math.abs(x), Math.abs(y)) + z * slope), 0);
  return new THREE.Sphere(center.applyQuaternion(turn.invert()), radius);
}

/** The canvas holds the picture only until the next one is taken. */
function shoot(
  body: Body,
  bounds: THREE.Sphere,
  { width, height, yaw, pitch, zoom, seconds }: Shot,
): HTMLCanvasElement {
  studio ??= openStudio();
  const { renderer, shapes, scene, camera } = studio;
  const canvas = renderer.domElement;
  if (canvas.width !== width || canvas.height !== height) renderer.setSize(width, height, false);
  const { x, y, z } = bounds.center;
  shapes.begin();
  drawBody(
    shapes,
    body,
    new THREE.Matrix4().makeRotationY(yaw).multiply(new THREE.Matrix4().makeTranslation(-x, -y, -z)),
    { ...AT_REST, seconds },
  );
  shapes.end();
  camera.aspect = width / height;
  camera.zoom = zoom * Math.min(1, camera.aspect);
  camera.updateProjectionMatrix();
  camera.position.setFromSphericalCoords(
    bounds.radius / Math.sin((FIELD_DEGREES * Math.PI) / 360),
    Math.PI / 2 - pitch,
    0,
  );
  camera.lookAt(0, 0, 0);
  renderer.render(scene, camera);
  return canvas;
}

/** A square picture with a clear background, as a data URL. */
export function portrait(look: Look): string {
  const key = JSON.stringify(look);
  let url = portraits.get(key);
  if (!url) {
    const body = bodyOf(look);
    const size = { width: PORTRAIT_PIXELS, height: PORTRAIT_PIXELS };
    url = shoot(body, outlineOf(body, THREE_QUARTERS, FROM_ABOVE), {
      ...size,
      yaw: THREE_QUARTERS,
      pitch: FROM_ABOVE,
      zoom: 0.98,
      seconds: AT_REST.seconds,
    }).toDataURL();
    portraits.set(key, url);
  }
  return url;
}

/**
 * Fills `element`, which must have a size of its own. Dragging or the arrow keys turn the creature, and the wheel or
 * + and - zoom; the keys work while `element` has the focus. Returns what takes the preview away again.
 */
export function mountPreview(element: HTMLElement, look: Look): () => void {
  studio ??= openStudio();
  const body = bodyOf(look);
  const bounds = boundsOf(body);
  const canvas = document.createElement("canvas");
  canvas.style.cssText = "display:block;width:100%;height:100%;cursor:grab;touch-action:none";
  element.append(canvas);
  const still = drawsInSoftware(studio.renderer.getContext()) || matchMedia("(prefers-reduced-motion)").matches;
  const view = { yaw: THREE_QUARTERS, pitch: FROM_ABOVE, zoom: 1 };
  const adjust = (yaw: number, pitch: number, zoom: number) => {
    Object.assign(view, {
      yaw: view.yaw + yaw,
      pitch: clamp(view.pitch + pitch, -0.4, 1.3),
      zoom: clamp(view.zoom * zoom, 0.5, 3),
    });
  };

  const listening = new AbortController();
  const { signal } = listening;
  const keys: Record<string, [number, number, number]> = {
    ArrowLeft: [-0.3, 0, 1],
    ArrowRight: [0.3, 0, 1],
    ArrowUp: [0, -0.15, 1],
    ArrowDown: [0, 0.15, 1],
    "+": [0, 0, 1.15],
    "=": [0, 0, 1.15],
    "-": [0, 0, 0.87],
  };
  canvas.onpointerdown = (event) => canvas.setPointerCapture(event.pointerId);
  canvas.onpointermove = (event) => {
    if (canvas.hasPointerCapture(event.pointerId)) adjust(event.movementX / 80, event.movementY / 160, 1);
  };
  canvas.onwheel = (event) => {
    event.preventDefault();
    adjust(0, 0, event.deltaY < 0 ? 1.1 : 0.91);
  };
  element.addEventListener(
    "keydown",
    (event) => {
      const change = keys[event.key];
      if (!change) return;
      event.preventDefault();
      adjust(...change);
    },
    { signal },
  );

  let shown = "";
  let frame = requestAnimationFrame(function draw(now) {
    frame = requestAnimationFrame(draw);
    const [width, height] = [element.clientWidth, element.clientHeight].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    if (!width || !height) return;
    const shot = { ...view, width, height, seconds: still ? AT_REST.seconds : now / 1000 };
    if (shown === JSON.stringify(shot)) return;
    shown = JSON.stringify(shot);
    // Setting a canvas's size also clears it.
    Object.assign(canvas, { width, height })
      .getContext("2d")
      ?.drawImage(shoot(body, bounds, shot), 0, 0);
  });
  return () => {
    cancelAnimationFrame(frame);
    listening.abort();
    canvas.remove();
  };
}
