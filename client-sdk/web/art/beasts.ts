// The body plans with a backbone and legs. Units are each plan's own: `height` says how many make the look's height.
import { addEyes, dressBack, dressHead, INK, type Mass, on, type Style, saddleFor, shade } from "./features.ts";
import { type Joint, type Paint, SIDES, type Triple } from "./joint.ts";

export interface Build {
  height: number;
  /** Where a rider sits. */
  seatY: number;
  /** Worn while it is ridden. */
  saddle?: Joint;
  /** What holds an item, and where. */
  hand?: { joint: Joint; at: Triple };
}
export type Plan = (trunk: Joint, style: Style) => Build;

function addLegs(trunk: Joint, paint: Paint, foot: Paint, [x, y, z]: Triple, width: number, phase = 0): void {
  for (const side of SIDES) {
    trunk
      .joint("leg", [side * x, y, z], phase + (side * Math.PI) / 2)
      .span("tube", paint, [side * x, y + 0.05, z], [side * x, 0.04, z], 1.15 * width)
      .add("block", foot, [side * x, 0.3 * width, z + 0.12 * width], [1.05 * width, 0.6 * width, 1.3 * width]);
  }
}

/** A tapering tail, each link of which swings on the one before. */
function addLongTail(trunk: Joint, { main, accent, has }: Style, path: Triple[], width: number): void {
  let link = trunk;
  for (const [index, to] of path.slice(1).entries()) {
    const from = path[index] ?? to;
    const girth = width * 0.72 ** index;
    link = link.joint("tail", from, -index).add("ball", main, from, girth);
    link.span(index === path.length - 2 ? "cone" : "tube", main, from, to, girth * 0.92);
    if (has("spikes"))
      link.add("cone", accent, [0, from[1] + 0.6 * girth, from[2] - 0.1], [0.08, 0.18, 0.14], [-0.4, 0, 0]);
  }
}

export const quadruped: Plan = (trunk, style) => {
  const { has, main, pale, dark, accent, look } = style;
  const large = look.height > 1.1;
  const necked = has("long_neck");
  // A camel's neck dips and reaches forward, which also shows its humps.
  const stooped = necked && has("hump");
  const legs = necked ? 0.62 : has("antlers") ? 0.55 : large ? 0.36 : 0.2;
  const back: Mass = { at: [0, legs + 0.2, -0.05], size: large ? [0.6, 0.54, 1.05] : [0.48, 0.44, 0.72] };
  const at = on(back);
  const size: Triple = necked ? [0.38, 0.38, 0.44] : large ? [0.52, 0.48, 0.46] : [0.58, 0.5, 0.48];
  const [up, forward] = stooped ? [2.1, 1.85] : necked ? [2.55, 1.35] : [large ? 0.85 : 1.25, 1.05];
  const head: Mass = { at: at(0, up, forward), size };
  const face = on(head);
  trunk.add("block", main, back.at, back.size).add("ball", pale, at(0, -0.2, 0.62), [0.75 * back.size[0], 0.42, 0.42]);
  for (const z of [0.62, -0.62])
    addLegs(trunk, main, dark, at(0.58, -0.4, z), large ? 0.19 : 0.15, z > 0 ? 0 : Math.PI);

  const neck = trunk.joint("head", at(0, 0.3, 0.75)).add("block", main, head.at, head.size);
  if (stooped) {
    const dip = at(0, 0, 1.55);
    neck.span("tube", main, at(0, 0.1, 0.7), dip, 0.34).add("ball", main, dip, 0.32);
    neck.span("tube", main, dip, face(0, 0, -0.3), 0.28);
  } else if (necked) neck.span("tube", main, at(0, 0, 0.7), face(0, 0, -0.3), 0.32, 0.38);
  if (has("bushy_tail")) {
    neck
      .span("cone", pale, face(0, -0.42, 0.7), face(0, -0.35, 1.85), 0.36, 0.28)
      .add("bead", INK, face(0, -0.33, 1.75), 0.08);
    for (const side of SIDES)
      neck.span("cone", pale, face(side * 0.3, -0.45, 0.45), face(side * 1.45, -0.6, 0.3), 0.28);
  } else if (necked) {
    neck.add("block", pale, face(0, -0.35, 1.1), [0.28, 0.25, 0.32]).pair("bead", INK, face(0.35, -0.2, 1.82), 0.045);
  } else if (!has("bill")) {
    neck
      .add("block", pale, face(0, -0.45, 1), [0.3, 0.2, 0.24])
      .add("bead", INK, face(0, -0.2, 1.48), [0.1, 0.07, 0.07]);
  }
  addEyes(neck, style, necked ? face(0.84, 0.35, 0.72) : face(0.5, 0.15, 0.95), 0.105);
  dressHead(neck, style, head);
  if (has("mane") && necked) {
    neck
      .span("block", accent, at(0, 0.8, 0.45), face(0, 1.1, -0.8), 0.13, 0.24)
      .add("ball", accent, face(0, 1, 0.1), [0.18, 0.15, 0.32]);
  } else if (has("mane")) {
    neck.add("ball", has("tusks") || has("long_ears") ? dark : accent, face(0, -0.1, -0.8), [0.82, 0.8, 0.6]);
  }

  const rump = at(0, 0.5, -0.92);
  const from = (up: number, behind: number): Triple => [0, rump[1] + up, rump[2] - behind];
  const tail = trunk.joint("tail", rump);
  if (has("bushy_tail"))
    tail
      .span("ball", main, from(-0.05, -0.05), from(0.38, 0.5), 0.34)
      .span("cone", pale, from(0.27, 0.36), from(0.54, 0.66), 0.25);
  else if (necked)
    tail.span("ball", has("mane") ? accent : dark, from(0.08, 0), from(-0.5, 0.25), has("mane") ? 0.2 : 0.1);
  else if (large || (has("long_ears") && look.height < 0.6)) tail.add("ball", large ? main : pale, from(0, 0.06), 0.22);
  else
    tail.span("tube", main, rump, from(0.22, 0.2), 0.11).span("ball", dark, from(0.15, 0.19), from(0.46, 0.22), 0.12);
  dressBack(trunk, style, back);
  return { height: face(0, 1, 0)[1], seatY: at(0, has("hump") ? 1.4 : 1.1, 0)[1], saddle: saddleFor(back) };
};

export const biped: Plan = (trunk, style) => {
  const { has, main, accent, detail, pale, look } = style;
  // Grown figures wear their accents as clothes; small ones are all coat.
  const grown = look.height >= 1;
  const hips = grown ? 0.5 : 0.26;
  const back: Mass = { at: [0, hips + 0.26, 0], size: [0.54, 0.6, 0.38] };
  const head: Mass = { at: [0, hips + 0.82, 0.02], size: [0.62, 0.56, 0.56] };
  const [at, face] = [on(back), on(head)];
  trunk.add("block", grown ? accent : main, back.at, back.size);
  if (grown) trunk.add("cube", shade(detail, 0.5), at(0, -0.6, 0), [0.55, 0.07, 0.39]);
  else trunk.add("ball", pale, at(0, -0.1, 0.6), [0.38, 0.44, 0.24]);
  addLegs(trunk, grown ? detail : main, shade(detail, 0.45), [0.14, hips, 0], 0.21);
  const arm = (side: number) =>
    trunk
      .joint("arm", at(side * 1.15, 0.7, 0), (-side * Math.PI) / 2)
      .span("block", grown ? accent : main, at(side * 1.15, 0.9, 0), at(side * 1.4, -0.45, 0), 0.18)
      .add("ball", main, at(side * 1.42, -0.6, 0.05), 0.19);
  arm(1);
  const neck = trunk.joint("head", at(0, 1, 0)).add("block", main, head.at, head.size);
  neck.pair("cube", shade(main, 0.2), face(0.12, -0.47, 0.97), [0.09, 0.03, 0.03], [0, 0, 0.4]);
  if (has("mane")) {
    const hair = grown ? detail : accent;
    neck
      .add("block", hair, face(0, 0.3, -0.3), [0.69, 0.52, 0.5])
      .add("block", hair, face(0.1, 0.8, 0.25), [0.62, 0.22, 0.52], [0, 0, -0.12]);
  }
  if (has("bushy_tail"))
    trunk.joint("tail", at(0, -0.7, -0.8)).span("ball", main, at(0, -0.8, -0.6), at(0, 0.4, -3.4), 0.3);
  addEyes(neck, style, face(0.42, -0.02, 0.96), 0.1);
  dressHead(neck, style, head);
  dressBack(trunk, style, { at: at(0, 0.3, -0.5), size: [0.7, 0.5, 0.4] });
  return { height: face(0, 1, 0)[1], seatY: at(0, 1, 0)[1], hand: { joint: arm(-1), at: at(-1.42, -0.6, 0.1) } };
};

export const bird: Plan = (trunk, style) => {
  const { has, main, pale, accent, beak } = style;
  const back: Mass = { at: [0, 0.42, -0.04], size: [0.62, 0.58, 0.76] };
  const head: Mass = { at: [0, 0.84, 0.18], size: [0.52, 0.5, 0.5] };
  const [at, face] = [on(back), on(head)];
  trunk.add("ball", main, back.at, back.size).add("ball", pale, at(0, -0.08, 0.42), [0.48, 0.48, 0.48]);
  for (const side of SIDES) {
    const x = side * 0.13;
    trunk
      .joint("leg", [x, 0.22, 0], (side * Math.PI) / 2)
      .span("tube", beak, [x, 0.22, 0], [x, 0.02, 0], 0.06)
      .span("cone", beak, [x, 0.02, 0.18], [x, 0.03, -0.08], 0.2, 0.05);
  }
  const tail = trunk.joint("tail", at(0, 0.1, -0.7));
  if (has("bushy_tail"))
    for (const x of [-1, 0, 1])
      tail.span("ball", x ? accent : style.detail, at(0, 0, -0.6), at(x, 1.1, -2.4), 0.2, 0.08);
  else tail.span("cone", main, at(0, 0.1, -0.6), at(0, 0.85, -1.45), 0.36, 0.24);
  const neck = trunk.joint("head", at(0, 0.7, 0.4)).add("ball", main, head.at, head.size);
  // A bill is flat on a bird that walks and has no crest: a duck's.
  if (has("bill") && !has("crest") && !style.look.hovers)
    neck.add("block", beak, face(0, -0.25, 1.1), [0.27, 0.1, 0.3]);
  else if (has("ears")) neck.add("bead", accent, face(0, -0.2, 0.98), 0.09);
  else neck.span("cone", beak, face(0, -0.1, 0.8), face(0, -0.35, has("bill") ? 1.75 : 1.35), 0.17);
  if (!has("wings"))
    for (const side of SIDES)
      trunk
        .joint("folded", at(side, 0.5, 0))
        .span("ball", main, at(side * 0.85, 0.7, 0), at(side * 1.35, -0.6, 0), 0.1, 0.26);
  addEyes(neck, style, face(0.5, 0.2, 0.78), 0.1);
  dressHead(neck, style, head);
  dressBack(trunk, style, back);
  return { height: 1.09, seatY: 0.68 };
};

export const dragon: Plan = (trunk, style) => {
  const { has, main, accent, detail, horn } = style;
  const back: Mass = { at: [0, 0.5, -0.05], size: [0.58, 0.58, 0.95] };
  const head: Mass = { at: has("long_neck") ? [0, 1.15, 0.72] : [0, 1, 0.48], size: [0.5, 0.42, 0.46] };
  const [at, face] = [on(back), on(head)];
  trunk.add("ball", main, back.at, back.size).add("ball", accent, at(0, -0.15, 0.3), [0.46, 0.5, 0.72]);
  for (const z of [0.45, -0.45]) addLegs(trunk, main, detail, at(0.7, -0.4, z), 0.17, z > 0 ? 0 : Math.PI);
  const neck = trunk.joint("head", at(0, 0.3, 0.6)).add("block", main, head.at, head.size);
  neck.span("tube", main, at(0, 0.1, 0.55), face(0, -0.2, -0.2), 0.34);
  neck
    .add("block", main, face(0, -0.3, 1.2), [0.36, 0.2, 0.36])
    .add("block", accent, face(0, -0.78, 1), [0.31, 0.1, 0.38]);
  neck
    .pair("bead", INK, face(0.32, 0.08, 1.75), 0.05)
    .pair("cone", horn, face(0.55, -0.75, 1.55), [0.05, 0.1, 0.05], [Math.PI, 0, 0]);
  addEyes(neck, style, face(0.58, 0.42, 0.86), 0.11);
  addLongTail(trunk, style, [at(0, -0.1, -0.75), [0, 0.34, -0.8], [0, 0.38, -1.12], [0, 0.62, -1.45]], 0.34);
  dressHead(neck, style, head);
  dressBack(trunk, style, back);
  return { height: face(0, 1, 0)[1], seatY: 0.8, saddle: saddleFor(back) };
};

export const lizard: Plan = (trunk, style) => {
  const { main, pale, horn, look } = style;
  // A large one stands up on its hind legs.
  const upright = look.height > 1.2;
  const back: Mass = upright
    ? { at: [0, 0.68, 0], size: [0.56, 0.6, 0.95] }
    : { at: [0, 0.26, 0], size: [0.46, 0.34, 0.85] };
  const head: Mass = upright
    ? { at: [0, 1.16, 0.62], size: [0.46, 0.42, 0.6] }
    : { at: [0, 0.44, 0.54], size: [0.48, 0.32, 0.44] };
  const [at, face] = [on(back), on(head)];
  trunk
    .add("ball", main, back.at, back.size)
    .add("ball", pale, at(0, -0.3, 0.15), [0.85 * back.size[0], 0.8 * back.size[1], 0.72]);
  const neck = trunk.joint("head", at(0, 0.2, 0.7)).add("block", main, head.at, head.size);
  neck.add("block", pale, face(0, -0.72, 0.2), [0.42, 0.13, 0.92 * head.size[2]]);
  if (upright) {
    addLegs(trunk, main, style.dark, [0.25, 0.6, -0.08], 0.26);
    trunk.pair("tube", main, at(0.7, -0.1, 0.9), [0.09, 0.26, 0.09], [2, 0, 0]);
    neck.span("tube", main, at(0, 0.1, 0.5), face(0, 0, -0.4), 0.42);
    for (const z of [0.35, 0.8]) neck.pair("cone", horn, face(0.9, -0.6, z), [0.06, 0.13, 0.06], [Math.PI, 0, 0]);
  } else {
    for (const z of [0.5, -0.5]) addLegs(trunk, main, pale, at(1.05, -0.3, z), 0.12, z > 0 ? 0 : Math.PI);
  }
  addEyes(neck, style, face(0.72, 0.5, upright ? 0.55 : 0.72), 0.125);
  const y = back.at[1];
  if (!style.has("shell"))
    addLongTail(
      trunk,
      style,
      [at(0, 0, -0.7), [0, y - 0.08, -0.7], [0, y - 0.1, -1], [0, y + 0.05, -1.3]],
      0.75 * back.size[1],
    );
  dressHead(neck, style, head);
  dressBack(trunk, style, back);
  return { height: upright ? 1.4 : 0.75, seatY: at(0, 1.1, 0)[1], saddle: saddleFor(back) };
};

export const frog: Plan = (trunk, style) => {
  const { main, pale } = style;
  const back: Mass = { at: [0, 0.32, -0.05], size: [0.72, 0.56, 0.78] };
  const head: Mass = { at: [0, 0.52, 0.2], size: [0.72, 0.4, 0.54] };
  const face = on(head);
  trunk.add("ball", main, back.at, back.size).add("ball", pale, [0, 0.28, 0.17], [0.56, 0.44, 0.5]);
  trunk
    .pair("ball", shade(main, 0.8), [0.37, 0.2, -0.16], [0.26, 0.36, 0.46])
    .pair("ball", pale, [0.45, 0.04, 0.05], [0.22, 0.08, 0.32]);
  addLegs(trunk, main, pale, [0.22, 0.3, 0.3], 0.11);
  const neck = trunk.joint("head", back.at).add("ball", main, head.at, head.size);
  neck
    .pair("ball", main, face(0.58, 0.95, 0.1), 0.27)
    .add("ball", shade(main, 0.2), face(0, -0.15, 0.5), [0.5, 0.04, 0.3]);
  addEyes(neck, style, face(0.6, 1, 0.48), 0.13);
  dressHead(neck, style, head);
  dressBack(trunk, style, back);
  return { height: 0.85, seatY: 0.6 };
};
