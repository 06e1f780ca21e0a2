// Faces, and the features that any body plan can wear.
import { Color } from "three";
import type { Look } from "../../index.ts";
import { Joint, type Paint, SIDES, type Triple } from "./joint.ts";

/** A look's colours by role. A look may name only one, so each role has a fallback. */
export interface Style {
  look: Look;
  has(feature: Look["features"][number]): boolean;
  main: Color;
  accent: Color;
  detail: Color;
  pale: Color;
  dark: Color;
  beak: Color;
  horn: Color;
}

/** A rounded mass that features sit on: its centre, and its full width, height and length. */
export interface Mass {
  at: Triple;
  size: Triple;
}

export const INK = "#1c1a24";
const WHITE = new Color("#fff");
const lightness = ({ r, g, b }: Color) => Math.sqrt(0.3 * r + 0.59 * g + 0.11 * b);
export const shade = (color: Color, share: number) => color.clone().multiplyScalar(share);

export function styleOf(look: Look): Style {
  const [main = new Color("#999"), ...accents] = look.colors.map((color) => new Color(color));
  const lighter = (by: number) => accents.find((color) => lightness(color) > lightness(main) + by);
  const pale = lighter(0.08) ?? main.clone().lerp(WHITE, 0.08 + 0.25 * lightness(main) ** 2);
  const dark = accents.find((color) => lightness(color) < lightness(main) - 0.1) ?? shade(main, 0.55);
  return {
    look,
    has: (feature) => look.features.includes(feature),
    main,
    accent: accents[0] ?? pale,
    detail: accents[1] ?? dark,
    pale,
    dark,
    beak: accents.find(({ r, g, b }) => r > 0.6 && g > 0.2 && b < 0.15) ?? new Color("#f0a030"),
    horn: accents.find((color) => lightness(color) > 0.72) ?? new Color("#efe4c8"),
  };
}

/** Places on a mass, where ±1 is its surface along each axis. */
export function on({ at, size }: Mass): (x: number, y: number, z: number) => Triple {
  return (x, y, z) => [at[0] + (x * size[0]) / 2, at[1] + (y * size[1]) / 2, at[2] + (z * size[2]) / 2];
}

export function addEyes(joint: Joint, { main }: Style, [x, y, z]: Triple, size: number): void {
  const eyes = joint.joint("eyes", [0, y, z]);
  // A dark eye would be lost on a dark coat.
  if (lightness(main) < 0.33)
    eyes.pair("ball", "#f6f0dc", [x, y, z - 0.1 * size], [1.4 * size, 1.55 * size, 0.7 * size]);
  eyes.pair("ball", INK, [x, y, z], [size, 1.25 * size, 0.8 * size]);
  eyes.pair("glow", "#fff", [x + 0.12 * size, y + 0.25 * size, z + 0.3 * size], 0.33 * size);
}

export function dressHead(joint: Joint, style: Style, head: Mass): void {
  const { has, main, accent, detail, pale, horn, look } = style;
  const at = on(head);
  const width = head.size[0];
  for (const side of SIDES) {
    if (has("ears") || has("long_ears")) addEar(joint, style, head, side);
    if (has("horns")) {
      const back = look.body === "dragon" ? -1 : 0;
      const bend = at(side * (1.15 + 0.5 * back), 1.2, 0.7 * back);
      joint
        .span("tube", horn, at(side * 0.5, 0.7, 0.1 * back), bend, 0.19 * width)
        .add("bead", horn, bend, 0.16 * width);
      joint.span("cone", horn, bend, at(side * (1.1 + 0.35 * back), 1.85, 0.2 + 1.4 * back), 0.16 * width);
    }
    if (has("antlers")) {
      joint.span("tube", accent, at(side * 0.4, 0.8, -0.1), at(side * 2, 1.65, -0.3), 0.15 * width, 0.24 * width);
      for (const out of [0.9, 1.4, 1.9]) {
        joint.span("cone", accent, at(side * out, 0.6 + out / 2, -0.2), at(side * out, 1.7 + out / 2, 0), 0.19 * width);
      }
    }
    if (has("tusks")) joint.span("cone", horn, at(side * 0.42, -0.65, 1.1), at(side * 0.8, 0.15, 1.6), 0.15 * width);
  }
  if (has("bill") && look.body !== "bird") {
    joint.span("cone", look.body === "fish" ? pale : style.beak, at(0, -0.2, 0.7), at(0, -0.45, 1.9), 0.5 * width);
  }
  if (has("crest")) {
    for (const z of [0.4, 0, -0.4])
      joint.span("ball", accent, at(0, 0.5, z), at(0, 1.7, 2 * z - 0.4), 0.13 * width, 0.26 * width);
  }
  if (has("hat")) {
    const felt = look.body === "biped" || look.body === "serpent" ? accent : detail;
    joint.add("tube", felt, at(0, 0.9, 0), [1.45 * width, 0.08 * width, 1.45 * width]);
    joint.span("cone", felt, at(0, 0.9, 0), at(0, 2.3, -0.3), 0.85 * width);
    joint.add("tube", felt === detail ? main : detail, at(0, 1.1, -0.02), [0.85 * width, 0.13 * width, 0.85 * width]);
  }
}

function addEar(joint: Joint, { has, main, pale, look }: Style, head: Mass, side: number): void {
  const at = on(head);
  const width = head.size[0];
  const ear = joint.joint("sway", at(side * 0.6, 0.7, -0.1), side);
  const lining = pale.clone().lerp(new Color("#f29aa6"), 0.45);
  if (has("long_ears") && look.body === "quadruped" && look.height > 0.6 && look.height < 1.1) {
    ear.span("ball", shade(main, 0.45), at(side * 0.8, 0.95, 0), at(side * 1.3, -0.8, 0), 0.22 * width, 0.45 * width);
  } else if (has("long_ears")) {
    ear.span("ball", main, at(side * 0.4, 0.5, -0.2), at(side * 0.8, 2.7, -0.3), 0.36 * width, 0.2 * width);
    ear.span("ball", lining, at(side * 0.46, 0.9, -0.06), at(side * 0.76, 2.4, -0.15), 0.2 * width, 0.12 * width);
  } else if (look.height > 1.1 && !has("bushy_tail") && !has("mane")) {
    ear.add("ball", main, at(side * 0.85, 0.9, -0.2), [0.34 * width, 0.34 * width, 0.2 * width]);
    ear.add("bead", lining, at(side * 0.85, 0.92, -0.05), [0.18 * width, 0.18 * width, 0.1 * width]);
  } else {
    ear.span("cone", main, at(side * 0.52, 0.65, -0.1), at(side * 0.85, 1.85, -0.1), 0.48 * width, 0.28 * width);
    ear.span("cone", lining, at(side * 0.56, 0.85, 0.08), at(side * 0.8, 1.6, 0), 0.26 * width, 0.14 * width);
  }
}

export function dressBack(trunk: Joint, style: Style, back: Mass): void {
  const { has, main, accent, detail, look } = style;
  const at = on(back);
  const [width, height, length] = back.size;
  if (has("hump")) {
    const [humps, tall, long] = has("long_neck") ? [[0.5, -0.56], 1.45, 0.42] : [[0.35], 0.8, 0.75];
    for (const z of humps)
      trunk.add("ball", shade(main, 0.75), at(0, 0.85, z), [0.75 * width, tall * height, long * length]);
  }
  if (has("shell")) {
    const shell = { at: at(0, 0.4, -0.1), size: [1.3 * width, 1.35 * height, 1.05 * length] } as const;
    const paint = look.body === "crab" || look.body === "lizard" ? shade(main, 0.6) : accent;
    trunk.add("ball", paint, shell.at, shell.size);
    for (const z of [-0.4, 0.05, 0.45])
      trunk.pair("bead", style.pale, on(shell)(0.42, 0.72 - (z * z) / 1.5, z), [
        0.24 * width,
        0.14 * height,
        0.2 * length,
      ]);
  }
  if (has("spikes")) {
    const rows = look.body === "dragon" || look.body === "lizard" ? [0] : [-0.65, 0, 0.65];
    for (const x of rows) {
      for (const z of [0.45, -0.05, -0.55]) {
        const y = 0.85 - 0.5 * (x * x + z * z);
        trunk.span(
          "cone",
          rows.length > 1 ? detail : accent,
          at(x, y, z),
          at(1.8 * x, y + 0.8, 1.5 * z - 0.1),
          0.2 * width,
          0.3 * width,
        );
      }
    }
  }
  if (has("tentacles")) {
    for (let arm = 0; arm < 6; arm++) {
      const [x, z] = [0.6 * Math.sin(arm * 1.05), 0.6 * Math.cos(arm * 1.05)];
      trunk
        .joint("sway", at(x, -0.6, z), arm)
        .span("tube", arm % 2 ? main : accent, at(x, -0.6, z), at(1.2 * x, -2.1, 1.2 * z), 0.19 * width);
    }
  }
  if (has("wings")) for (const side of SIDES) addWing(trunk, style, back, side);
}

/** A blanket with a gold hem, under a leather seat. */
export function saddleFor(back: Mass): Joint {
  const at = on(back);
  const [width, height, length] = back.size;
  return new Joint("trunk", [0, 0, 0])
    .add("block", "#f0c64a", at(0, 0.24, 0), [1.06 * width, 0.78 * height, 0.5 * length])
    .add("block", "#c7373f", at(0, 0.37, 0), [1.11 * width, 0.7 * height, 0.43 * length])
    .add("block", "#5a3a24", at(0, 1.05, -0.05), [0.7 * width, 0.22 * height, 0.36 * length]);
}

function addWing(trunk: Joint, { has, main, accent, detail, pale, look }: Style, back: Mass, side: number): void {
  const root = on(back)(side * 0.75, 0.45, 0.25);
  const reach = back.size[0] * (look.body === "dragon" ? 2.1 : look.body === "quadruped" ? 1.7 : 1.25);
  const at = (x: number, y: number, z: number): Triple => [
    root[0] + side * x * reach,
    root[1] + y * reach,
    root[2] + z * reach,
  ];
  if (look.body === "bird" && !look.hovers) {
    trunk
      .joint("folded", root)
      .add(
        "ball",
        shade(main, 0.78),
        at(0.07, -0.12, -0.16),
        [0.17 * reach, 0.38 * reach, 0.6 * reach],
        [0.3, side * 0.15, 0],
      );
    return;
  }
  const wing = trunk.joint("wing", root);
  if (look.body === "dragon" || (look.body === "bird" && has("ears"))) {
    const wrist = at(0.42, 0.55, 0.08);
    const fingers = [at(1.05, 0.5, -0.15), at(0.75, 0.12, -0.38), at(0.38, 0.02, -0.45), at(0, 0, -0.3), root];
    wing.span("tube", main, root, wrist, 0.09 * reach);
    for (const [index, tip] of fingers.slice(0, -1).entries()) {
      wing.fin(index % 2 ? shade(accent, 0.8) : accent, wrist, tip, fingers[index + 1] ?? root);
      if (index < 3) wing.span("cone", main, wrist, tip, 0.075 * reach);
    }
  } else if (look.body === "insect" || look.body === "spirit") {
    const film = look.body === "insect" && lightness(detail) > 0.7 ? detail : pale;
    wing.span("ball", film, root, at(0.85, 0.75, 0), 0.5 * reach, 0.1 * reach);
    wing.span("ball", shade(film, 0.85), root, at(0.75, 0.15, -0.35), 0.32 * reach, 0.1 * reach);
  } else {
    const feathers: [Paint, Triple][] = [
      [main, at(1, 0.5, 0)],
      [accent, at(0.92, 0.26, -0.25)],
      [detail, at(0.65, 0.08, -0.42)],
    ];
    for (const [paint, tip] of feathers) wing.span("ball", paint, root, tip, 0.17 * reach, 0.36 * reach);
  }
}
