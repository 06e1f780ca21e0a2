// What sets one world's look apart, beyond the colours of its blocks.
import type { TerrainSettings } from "../../../shared/rules/landscape.ts";

export interface Mood {
  zenith: string;
  /** Also the fog. */
  horizon: string;
  sun: { color: string; strength: number };
  /** The light that comes from everywhere. */
  ambient: { above: string; below: string; strength: number };
  clouds?: string;
  stars?: string;
  /** What grows on the ground, and on what share of it. */
  tufts: { color: string; chance: number; glows: boolean };
  /** The particle effect that drifts in the air. */
  motes?: string;
}

const DAY: Mood = {
  zenith: "#3f8fe6",
  horizon: "#cfeaf7",
  sun: { color: "#fff1d2", strength: 2.1 },
  ambient: { above: "#dcecff", below: "#b9a888", strength: 1.75 },
  clouds: "#ffffff",
  tufts: { color: "#79bd4c", chance: 0.09, glows: false },
};

const INFERNO: Mood = {
  zenith: "#1c0709",
  horizon: "#8c2f1a",
  sun: { color: "#ffc696", strength: 1.7 },
  ambient: { above: "#e8c2c0", below: "#ff8a4a", strength: 1.5 },
  clouds: "#3d1412",
  tufts: { color: "#ff8a2a", chance: 0.012, glows: true },
  motes: "ember",
};

const MOODS = new Map<string, Mood>([
  [
    "end",
    {
      zenith: "#07041a",
      horizon: "#3d2768",
      sun: { color: "#e2d8ff", strength: 1.1 },
      ambient: { above: "#a898f0", below: "#7a5ab0", strength: 1.2 },
      stars: "#f1e6ff",
      tufts: { color: "#c07bff", chance: 0.015, glows: true },
      motes: "portal",
    },
  ],
  ["sandbox", { ...DAY, zenith: "#5a9be0", horizon: "#ffe9cf", clouds: "#fff6ee" }],
]);

/** A world that is not named here is told by its lava. */
export function moodOf(world: string, { lava }: TerrainSettings): Mood {
  return MOODS.get(world) ?? (lava > 0 ? INFERNO : DAY);
}
