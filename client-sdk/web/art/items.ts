// What an item looks like on the ground or in a hand: about half a block across, with its grip at the origin.
import { Color } from "three";
import type { CatalogItem } from "../../index.ts";
import { shade } from "./features.ts";
import { Joint } from "./joint.ts";

const WOOD = "#7a5432";
const GOLD = "#e8b93c";
const models = new WeakMap<CatalogItem, Joint>();

export function modelOf(item: CatalogItem): Joint {
  const model = models.get(item) ?? build(item, new Joint("trunk", [0, 0, 0]));
  models.set(item, model);
  return model;
}

function build({ id, kinds, color: paint }: CatalogItem, model: Joint): Joint {
  const color = new Color(paint);
  if (/Egg/.test(id)) {
    model.add("ball", "#fff3d6", [0, 0.06, 0.08], [0.32, 0.42, 0.32]);
    return model.pair("bead", color, [0.1, 0.1, 0.15], 0.12).pair("bead", color, [0.08, 0, -0.01], 0.13);
  }
  if (/Horn/.test(id))
    return model.span("cone", color, [0, 0.2, 0.3], [0, -0.05, -0.15], 0.24).add("bead", GOLD, [0, 0.2, 0.3], 0.22);
  if (/Bow/.test(id)) {
    for (const y of [0.42, -0.42]) model.span("tube", color, [0, 0, 0.1], [0, y, -0.08], 0.06);
    return model.span("cube", "#eee", [0, 0.42, -0.08], [0, -0.42, -0.08], 0.015);
  }
  if (/Staff/.test(id))
    return model.span("tube", WOOD, [0, -0.3, -0.05], [0, 0.7, 0.2], 0.06).add("glow", color, [0, 0.76, 0.22], 0.2);
  if (/Scroll/.test(id))
    return model
      .span("tube", "#f3e6c4", [-0.22, 0, 0.08], [0.22, 0, 0.08], 0.16)
      .add("ball", color, [0, 0, 0.08], [0.1, 0.2, 0.2]);
  if (/Potion/.test(id))
    return model.add("ball", color, [0, 0, 0.08], 0.28).add("tube", "#e6f2f5", [0, 0.17, 0.08], [0.1, 0.16, 0.1]);
  if (kinds.includes("weapon")) {
    model
      .span("tube", WOOD, [0, -0.04, -0.1], [0, 0.05, 0.12], 0.07)
      .add("cube", GOLD, [0, 0.05, 0.12], [0.07, 0.26, 0.05], [-0.4, 0, 0]);
    return model.span("block", color, [0, 0.05, 0.12], [0, 0.3, 0.72], 0.04, 0.13);
  }
  if (kinds.includes("tool")) {
    model.span("tube", WOOD, [0, -0.04, -0.1], [0, 0.2, 0.5], 0.06);
    return model
      .span("cone", color, [0, 0.2, 0.5], [0, 0.5, 0.32], 0.11)
      .span("cone", color, [0, 0.2, 0.5], [0, -0.14, 0.56], 0.11);
  }
  if (/^Ore_|Rune|Fragment/.test(id)) {
    return model
      .add("bead", color, [0, 0.06, 0.08], [0.24, 0.38, 0.24])
      .pair("bead", shade(color, 0.7), [0.12, -0.02, 0.08], 0.16);
  }
  return model.add(
    kinds.includes("block") ? "cube" : kinds.includes("consumable") ? "ball" : "block",
    color,
    [0, 0.03, 0.1],
    0.28,
  );
}

export const GLIDER = new Joint("trunk", [0, 0, 0])
  .fin("#f2603c", [0, 1.5, 1.1], [1.5, 1.3, -0.3], [0, 1.55, 0])
  .fin("#fff3d6", [0, 1.5, 1.1], [-1.5, 1.3, -0.3], [0, 1.55, 0]);
