// What sets one world's look apart, beyond the colours of its blocks.
import type { TerrainSettings } from "../../../shared/rules/landscape.ts";
import type { TUFTS } from "../art/scenery.ts";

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
  tufts: { kind: keyof typeof TUFTS; colors: string[]; chance: number };
  /** The colour that patches of the surface lean towards, and by how much at most. */
  patch: { color: string; share: number };
  /** The mountains on the horizon. `height` is the angle to the tallest, in radians. */
  peaks: { color: string; height: number; count: number };
  /** The particle effect that drifts in the air. */
  motes?: string;
}

const DAY: Mood = {
  zenith: "#3f8fe6",
  horizon: "#cfeaf7",
  sun: { color: "#fff1d2", strength: 2.1 },
  ambient: { above: "#dcecff", below: "#b9a888", strength: 1.75 },
  clouds: "#ffffff",
  tufts: { kind: "grass", colors: ["#79bd4c", "#9ccc58"], chance: 0.09 },
  patch: { color: "#9cc44a", share: 0.3 },
  peaks: { color: "#6f9fd0", height: 0.13, count: 26 },
};

const INFERNO: Mood = {
  zenith: "#2a0a1c",
  horizon: "#d9622b",
  sun: { color: "#ffd9b0", strength: 2.3 },
  ambient: { above: "#d8c4e8", below: "#ff8a4a", strength: 1.6 },
  clouds: "#4a1820",
  tufts: { kind: "toadstool", colors: ["#ffb02e", "#35e0c8", "#ff6a3a"], chance: 0.025 },
  patch: { color: "#3a3044", share: 0.85 },
  peaks: { color: "#2c0d18", height: 0.2, count: 44 },
  motes: "ember",
};

const VOID: Mood = {
  zenith: "#07041a",
  horizon: "#5b3aa0",
  sun: { color: "#e6ecff", strength: 1.7 },
  ambient: { above: "#b4b0f5", below: "#a888e0", strength: 1.4 },
  stars: "#f1e6ff",
  tufts: { kind: "crystal", colors: ["#d27bff", "#62e8ff", "#ff8ad8"], chance: 0.022 },
  patch: { color: "#625aae", share: 0.9 },
  peaks: { color: "#150c38", height: 0.13, count: 70 },
  motes: "portal",
};

const MORNING: Mood = {
  ...DAY,
  zenith: "#5a9be0",
  horizon: "#ffe9cf",
  clouds: "#fff6ee",
  peaks: { color: "#b9a8d6", height: 0.08, count: 16 },
};

const MOODS = new Map([
  ["end", VOID],
  ["sandbox", MORNING],
]);

/** A world that is not named here is told by its lava. */
export function moodOf(world: string, { lava }: TerrainSettings): Mood {
  return MOODS.get(world) ?? (lava > 0 ? INFERNO : DAY);
}
