export const HUD_POSITIONS = [
  "top_left",
  "top_center",
  "top_right",
  "bottom_left",
  "bottom_center",
  "bottom_right",
] as const;
export type HudPosition = (typeof HUD_POSITIONS)[number];

export const HUD_LAYOUTS = ["vertical", "horizontal"] as const;
export type HudLayout = (typeof HUD_LAYOUTS)[number];
