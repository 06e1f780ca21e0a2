// The body plans that scuttle, swim, slither or float.
import type { Plan } from "./beasts.ts";
import { addEyes, dressBack, dressHead, INK, type Mass, on, type Style, shade } from "./features.ts";
import { type Joint, type Paint, SIDES, type Triple } from "./joint.ts";

function addBentLegs(trunk: Joint, paint: Paint, rows: number[], reach: number): void {
  for (const [row, z] of rows.entries()) {
    for (const side of SIDES) {
      const hip: Triple = [side * 0.18, 0.3, z];
      const knee: Triple = [side * 0.75 * reach, 0.4, 1.5 * z];
      trunk
        .joint("leg", hip, (row + side / 2) * Math.PI)
        .span("tube", paint, hip, knee, 0.08)
        .span("cone", paint, knee, [side * reach, -0.02, 2 * z], 0.09);
    }
  }
}

/** For a body that is all head. */
function dress(trunk: Joint, style: Style, mass: Mass): void {
  dressHead(trunk, style, mass);
  dressBack(trunk, style, mass);
}

export const crab: Plan = (trunk, style) => {
  const { main, pale, accent, has } = style;
  const back: Mass = { at: [0, 0.34, 0], size: [0.72, 0.36, 0.62] };
  trunk.add("ball", main, back.at, [0.9, 0.42, 0.74]).add("ball", pale, [0, 0.26, 0.08], [0.7, 0.26, 0.6]);
  addBentLegs(trunk, main, [0.08, -0.06, -0.2], 0.72);
  for (const side of SIDES) {
    trunk
      .span("tube", main, [side * 0.15, 0.4, 0.26], [side * 0.17, 0.66, 0.3], 0.07)
      .add("ball", "#fff", [side * 0.17, 0.69, 0.3], 0.19);
    trunk
      .joint("sway", [side * 0.3, 0.32, 0.2], side)
      .span("tube", main, [side * 0.3, 0.32, 0.2], [side * 0.52, 0.42, 0.42], 0.1)
      .add("ball", main, [side * 0.54, 0.46, 0.5], 0.3)
      .span("cone", main, [side * 0.6, 0.52, 0.54], [side * 0.5, 0.68, 0.84], 0.2)
      .span("cone", pale, [side * 0.5, 0.42, 0.56], [side * 0.42, 0.46, 0.8], 0.14);
  }
  if (has("spikes")) {
    const tail = trunk.joint("tail", [0, 0.35, -0.3]);
    for (const [y, z] of [
      [0.42, -0.46],
      [0.58, -0.56],
      [0.77, -0.55],
      [0.92, -0.42],
    ] as const)
      tail.add("ball", main, [0, y, z], 0.23);
    tail.span("cone", accent, [0, 0.96, -0.36], [0, 0.9, -0.06], 0.15);
  }
  addEyes(trunk, style, [0.17, 0.69, 0.37], 0.1);
  dress(trunk, style, back);
  return { height: 0.85, seatY: 0.6 };
};

export const insect: Plan = (trunk, style) => {
  const { main, accent, dark, has } = style;
  const back: Mass = { at: [0, 0.42, -0.22], size: [0.58, 0.54, 0.78] };
  const head: Mass = { at: [0, 0.46, 0.32], size: [0.48, 0.44, 0.44] };
  const face = on(head);
  trunk.add("ball", main, back.at, back.size);
  for (const z of [-0.1, -0.34]) trunk.add("ball", accent, [0, 0.42, z], [0.62, 0.58, 0.2]);
  addBentLegs(trunk, dark, has("wings") ? [0.08, -0.12] : [0.2, 0.06, -0.08, -0.22], has("wings") ? 0.32 : 0.72);
  const neck = trunk.joint("head", [0, 0.42, 0.12]).add("ball", main, head.at, head.size);
  for (const side of SIDES) {
    const tip = face(side * 0.75, 1.9, 0.7);
    neck
      .joint("sway", head.at, side)
      .span("tube", dark, face(side * 0.3, 0.8, 0.2), tip, 0.035)
      .add("bead", accent, tip, 0.09);
  }
  addEyes(neck, style, face(0.46, 0.12, 0.8), 0.12);
  dressHead(neck, style, head);
  dressBack(trunk, style, back);
  return { height: 0.8, seatY: 0.68 };
};

export const fish: Plan = (trunk, style) => {
  const { main, accent, pale, has } = style;
  const back: Mass = {
    at: [0, has("tentacles") ? 0.65 : 0.45, 0],
    size: has("spikes") ? [0.72, 0.72, 0.8] : [0.46, 0.6, 0.95],
  };
  const at = on(back);
  trunk.add("ball", main, back.at, back.size).add("ball", pale, at(0, -0.3, 0.1), [0.85 * back.size[0], 0.48, 0.7]);
  trunk
    .fin(accent, at(0, 0.8, 0.3), at(0, 1.6, -0.45), at(0, 0.6, -0.6))
    .add("ball", shade(main, 0.35), at(0, -0.2, 0.93), [0.13, 0.07, 0.08]);
  const tail = trunk.joint("tail", at(0, 0, -0.7));
  for (const side of SIDES) {
    tail.fin(accent, at(0, 0, -0.75), at(0, side * 0.95, -1.85), at(0, 0, -1.5));
    trunk
      .joint("sway", at(side, -0.2, 0.2), side)
      .fin(accent, at(side * 0.85, -0.2, 0.25), at(side * 1.8, -0.6, -0.3), at(side * 0.9, -0.1, -0.25));
  }
  addEyes(trunk, style, at(0.6, 0.22, 0.7), 0.125);
  dress(trunk, style, back);
  return { height: 0.9, seatY: at(0, 1, 0)[1] };
};

export const serpent: Plan = (trunk, style) => {
  const { main } = style;
  const head: Mass = { at: [0, 0.66, 0.34], size: [0.48, 0.44, 0.46] };
  let link = trunk.add("ball", main, [0, 0.36, 0.24], 0.38);
  for (let index = 0; index < 5; index++) {
    const [girth, z] = [0.4 - 0.045 * index, 0.1 - 0.22 * index];
    link = link
      .joint("tail", [0, 0, z + 0.1], -1.4 * index)
      .add("ball", shade(main, index % 2 ? 1 : 0.78), [0, girth / 2, z], girth);
  }
  const neck = trunk.joint("head", [0, 0.4, 0.25]).add("ball", main, head.at, head.size);
  addEyes(neck, style, on(head)(0.45, 0.1, 0.82), 0.1);
  dressHead(neck, style, head);
  dressBack(trunk, style, { at: [0, 0.2, -0.1], size: [0.36, 0.36, 0.6] });
  return { height: 0.9, seatY: 0.4 };
};

export const blob: Plan = (trunk, style) => {
  const { main, accent, has } = style;
  const mass: Mass = { at: [0, has("tentacles") ? 0.85 : 0.4, 0], size: [0.88, 0.8, 0.88] };
  const at = on(mass);
  trunk.add("block", main, mass.at, mass.size).add("block", accent, at(0, -0.78, 0), [0.94, 0.2, 0.94]);
  trunk
    .add("ball", INK, at(0, -0.28, 0.98), [0.14, 0.08, 0.05])
    .pair("ball", "#f29aa6", at(0.62, -0.22, 0.94), [0.14, 0.08, 0.05]);
  addEyes(trunk, style, at(0.4, 0.1, 0.98), 0.14);
  dressHead(trunk, style, mass);
  dressBack(trunk, style, has("shell") ? { at: at(0, 0.45, 0), size: [0.85, 0.45, 1.05] } : mass);
  return { height: at(0, 1, 0)[1], seatY: at(0, 1, 0)[1] };
};

export const spirit: Plan = (trunk, style) => {
  const { main, accent, has } = style;
  const head: Mass = { at: [0, 0.76, 0], size: [0.56, 0.52, 0.54] };
  trunk.add("ball", main, head.at, head.size).span("cone", accent, [0, 0.92, -0.02], [0, 1.2, -0.14], 0.24);
  trunk
    .joint("sway", [0, 0.6, 0])
    .span("cone", main, [0, 0.62, 0], [0, 0, -0.16], 0.48)
    .pair("ball", main, [0.27, 0.46, 0.08], 0.14);
  const ring = trunk.joint("orbit", [0, 0, 0]);
  for (let mote = 0; mote < 5; mote++) {
    const at: Triple = [0.46 * Math.sin(mote * 1.26), 0.25 + 0.12 * (mote % 3), 0.46 * Math.cos(mote * 1.26)];
    ring.add("glow", accent, at, has("spikes") ? [0.08, 0.34, 0.08] : 0.07);
  }
  addEyes(trunk, style, on(head)(0.42, 0, 0.84), 0.11);
  dressHead(trunk, style, head);
  dressBack(trunk, style, { at: [0, has("spikes") ? 0.8 : 0.5, -0.1], size: [0.45, 0.4, 0.35] });
  return { height: 1.05, seatY: 1 };
};
