// Draws the creatures and the drops that the camera can see.
import { Color, Frustum, Matrix4, type PerspectiveCamera, Sphere, Vector3 } from "three";
import type { Game, Position } from "../../index.ts";
import { drawBody, drawRigid } from "../art/body.ts";
import { GLIDER, modelOf } from "../art/items.ts";
import type { Shapes } from "../art/shapes.ts";
import type { Index } from "../catalog-index.ts";
import { type Figure, middleOf } from "./figures.ts";

/** A part that is smaller than this share of its distance covers about three pixels, and is left out. */
const SMALLEST_ANGLE = 0.0045;
/** When a wall pushes the camera this close, the player would hide the room. */
const TOO_CLOSE_BLOCKS = 2.6;
const BLACK = new Color("#000");
const [frustum, bounds, place, size] = [new Frustum(), new Sphere(), new Matrix4(), new Vector3()];

export interface Stage {
  game: Game;
  index: Index;
  shapes: Shapes;
  camera: PerspectiveCamera;
  /** Whether to put a dark disc under each, for want of real shadows. */
  discs: boolean;
}

export function drawCrowd(stage: Stage, figures: Iterable<Figure>, seconds: number): void {
  const { game, index, shapes, camera } = stage;
  frustum.setFromProjectionMatrix(place.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse));
  for (const figure of figures) {
    const { body, posture, subject, height, grown, evolving } = figure;
    if (!isInView(middleOf(figure), 2 * height + 1)) continue;
    const away = camera.position.distanceTo(bounds.center);
    const isSelf = figure.key === game.key || figure.key === game.self.mount;
    if (isSelf && away < TOO_CLOSE_BLOCKS) continue;
    const scale = (height / body.height) * grown * (2 - grown) * (1 + 0.2 * evolving * Math.sin(30 * evolving ** 2));
    // An evolving pet rises and spins ever faster, unless someone sits on it.
    const whirl = subject.kind === "pet" ? evolving : 0;
    const item = subject.kind === "player" ? index.items.get(subject.state.holding) : undefined;
    place
      .makeRotationY(figure.yaw + 25 * whirl ** 3)
      .scale(size.setScalar(scale))
      .setPosition(figure.x, figure.y + figure.lift + whirl, figure.z);
    drawBody(shapes, body, place, posture, {
      smallest: (SMALLEST_ANGLE * away) / scale,
      held: item && modelOf(item),
      glow: evolving,
      saddled: subject.kind === "mount",
    });
    if (posture.stance === "glide" && subject.kind === "player") drawRigid(shapes, GLIDER, place);
    if (posture.stance !== "ride") drawDisc(stage, figure, height * (body.look.body === "biped" ? 0.55 : 1.1));
  }
  for (const drop of game.state.drops.values()) {
    const item = index.items.get(drop.itemId);
    const at = game.pose(drop);
    if (!item || !isInView(at, 1)) continue;
    const phase = 2 * seconds + 3 * drop.x + 5 * drop.z;
    place
      .makeRotationY(phase)
      .scale(size.setScalar(1.15))
      .setPosition(at.x, at.y + 0.32 + 0.07 * Math.sin(phase), at.z);
    drawRigid(shapes, modelOf(item), place);
    drawDisc(stage, at, 0.45);
  }
}

function isInView(at: Position, radius: number): boolean {
  bounds.center.copy(at);
  bounds.radius = radius;
  return frustum.intersectsSphere(bounds);
}

function drawDisc({ game, shapes, discs }: Stage, { x, y, z }: Position, width: number): void {
  if (!discs) return;
  const floor = game.terrain.restingY({ x, y: y + 0.5, z }, 1);
  shapes.add("shadow", place.makeScale(width, 1, width).setPosition(x, floor + 0.03, z), BLACK);
}
