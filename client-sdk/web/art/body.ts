// A look becomes a body once, and is then posed for every frame.
import { Color, Euler, Matrix4, Vector3 } from "three";
import type { Look } from "../../index.ts";
import { type Build, biped, bird, dragon, frog, lizard, type Plan, quadruped } from "./beasts.ts";
import { blob, crab, fish, insect, serpent, spirit } from "./critters.ts";
import { styleOf } from "./features.ts";
import { Joint } from "./joint.ts";
import type { Shapes } from "./shapes.ts";

const PLANS: Record<Look["body"], Plan> = {
  quadruped,
  biped,
  bird,
  dragon,
  lizard,
  frog,
  crab,
  insect,
  fish,
  serpent,
  blob,
  spirit,
};

export interface Body extends Build {
  look: Look;
  trunk: Joint;
}

export interface Posture {
  seconds: number;
  /** The walk cycle, in radians. */
  stride: number;
  /** From 0 (standing) to 1 (running). */
  effort: number;
  /** From 0 to 1 and back, over one blow. */
  strike: number;
  /** From 1 down to 0, after being hit. */
  hurt: number;
  stance: "ground" | "air" | "glide" | "sneak" | "ride" | "dead";
}

export const AT_REST: Readonly<Posture> = { seconds: 0.5, stride: 0, effort: 0, strike: 0, hurt: 0, stance: "ground" };

const bodies = new WeakMap<Look, Body>();

export function bodyOf(look: Look): Body {
  let body = bodies.get(look);
  if (!body) {
    const trunk = new Joint("trunk", [0, 0.3, 0]);
    body = { look, trunk, ...(PLANS[look.body] ?? blob)(trunk, styleOf(look)) };
    bodies.set(look, body);
  }
  return body;
}

export interface Drawing {
  /** Parts shorter than this, in the body's units, are left out. */
  smallest?: number;
  /** Solids to draw in the body's hand, about their own origin. */
  held?: Joint | undefined;
  saddled?: boolean;
  /** From 0 to 1, where it is all light. */
  glow?: number;
}

const HURT = new Color("#ff3b30");
/** Brighter than white, so that its shaded side shines too. */
const LIGHT = new Color(3, 2.8, 2);
const [turn, shift, spot, tint, placed] = [new Euler(), new Vector3(), new Vector3(), new Color(), new Matrix4()];
/** One matrix for each depth of the tree, so that drawing allocates nothing. */
const stack: Matrix4[] = [];

/** `place` takes the body's own units to the world's. */
export function drawBody(shapes: Shapes, body: Body, place: Matrix4, posture: Posture, drawing: Drawing = {}): void {
  const { smallest = 0, held, saddled, glow = 0 } = drawing;
  const visit = (joint: Joint, parent: Matrix4, depth: number) => {
    stack[depth] ??= new Matrix4();
    const matrix = bend(stack[depth], joint, body.look, posture).premultiply(parent);
    for (const { shape, matrix: part, color, size } of joint.parts) {
      if (size < smallest) continue;
      tint.copy(color).lerp(HURT, 0.7 * posture.hurt);
      shapes.add(shape, placed.multiplyMatrices(matrix, part), glow > 0 ? tint.lerp(LIGHT, glow) : tint);
    }
    for (const child of joint.children) visit(child, matrix, depth + 1);
    if (saddled && body.saddle && joint === body.trunk) drawRigid(shapes, body.saddle, matrix);
    if (held && joint === body.hand?.joint)
      drawRigid(shapes, held, matrix.multiply(placed.makeTranslation(...body.hand.at)));
  };
  visit(body.trunk, place, 0);
}

export function drawRigid(shapes: Shapes, { parts }: Joint, place: Matrix4): void {
  for (const { shape, matrix, color } of parts) shapes.add(shape, placed.multiplyMatrices(place, matrix), color);
}

/** How far the trunk is lifted, in the body's units. A rider rises with it. */
export function bounceOf({ hovers, body }: Look, { seconds, stride, effort }: Posture): number {
  if (hovers || body === "fish") return 0.06 * Math.sin(2.4 * seconds);
  const hops = body === "frog" || body === "blob";
  return (
    Math.abs(Math.sin(hops ? stride / 2 : stride)) * effort * (hops ? 0.45 : 0.07) + 0.008 * Math.sin(2.2 * seconds)
  );
}

function bend(matrix: Matrix4, { motion, pivot, phase }: Joint, look: Look, posture: Posture): Matrix4 {
  const { seconds, stride, effort, strike, stance } = posture;
  const side = Math.sign(pivot.x);
  const swing = Math.sin(stride + phase) * effort;
  const aloft = stance === "air" || stance === "glide";
  turn.set(0, 0, 0);
  shift.set(0, 0, 0);
  switch (motion) {
    case "trunk":
      shift.set(0, bounceOf(look, posture), 0.3 * strike);
      turn.x = 0.25 * strike + (look.hovers ? 0.2 * effort : 0);
      if (look.body === "biped") turn.x += stance === "glide" ? 1.1 : stance === "sneak" ? 0.4 : 0.1 * effort;
      turn.z = stance === "dead" ? Math.PI / 2 : look.body === "bird" && !look.hovers ? 0.16 * swing : 0;
      break;
    case "head":
      turn.set(0.3 * strike + 0.04 * Math.sin(1.7 * seconds), 0.22 * Math.sin(0.6 * seconds) ** 3 * (1 - effort), 0);
      break;
    case "leg":
      if (stance === "ride") turn.set(-0.7, 0, side * 0.65);
      else turn.x = look.hovers ? 0.45 : aloft ? 0.6 * Math.sin(phase) : 0.95 * swing;
      break;
    case "arm":
      turn.x = (stance === "ride" ? -0.9 : 0.9 * swing) - (side < 0 ? 1.9 * strike : 0);
      turn.z = side * (stance === "glide" ? 1.3 : aloft ? 0.6 : 0.03 * Math.sin(2.2 * seconds));
      break;
    case "tail":
      turn.y = 0.2 * Math.sin(3.5 * seconds + phase) + 0.15 * swing;
      break;
    case "wing":
      turn.z =
        side *
        (look.hovers || aloft
          ? 0.5 * Math.sin((look.height < 0.7 ? 15 : 6) * seconds)
          : 0.25 + 0.1 * Math.sin(2 * seconds));
      break;
    case "folded":
      turn.z = side * (0.35 * effort * (1 + Math.sin(2 * stride)) + strike);
      break;
    case "sway":
      turn.set(0.1 * Math.sin(2.6 * seconds + phase) - 0.5 * strike, 0, 0.08 * Math.cos(2.1 * seconds + phase));
      break;
    case "orbit":
      turn.y = 1.6 * seconds;
      break;
  }
  matrix.makeRotationFromEuler(turn);
  if (motion === "eyes" && (seconds % 4.1 < 0.14 || stance === "dead")) matrix.makeScale(1, 0.12, 1);
  return matrix.setPosition(shift.add(pivot).sub(spot.copy(pivot).applyMatrix4(matrix)));
}
