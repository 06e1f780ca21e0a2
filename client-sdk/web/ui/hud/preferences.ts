// How the player likes the pet HUD, kept in the browser.
import { signal } from "@preact/signals";
import { HUD_LAYOUTS, type HudLayout, type HudPosition } from "../../../../shared/protocol/hud.ts";
import { clamp } from "../../../../shared/rules/space.ts";
import type { Catalog } from "../../../index.ts";

const STORAGE_KEY = "menagerie.hud";

/** In percent. `x` and `y` are of the room that the HUD leaves, so that it never goes off the screen. */
export const SLIDERS = { x: [0, 100], y: [0, 100], scale: [75, 150], opacity: [20, 100] } as const;
export type Slider = keyof typeof SLIDERS;

export interface HudPreferences extends Record<Slider, number> {
  layout: HudLayout;
  visible: boolean;
}

export const PLACES: Record<HudPosition, { x: number; y: number }> = {
  top_left: { x: 0, y: 0 },
  top_center: { x: 50, y: 0 },
  top_right: { x: 100, y: 0 },
  bottom_left: { x: 0, y: 100 },
  bottom_center: { x: 50, y: 100 },
  bottom_right: { x: 100, y: 100 },
};

/** Only what the player has changed: the rest goes on following the server's defaults. */
const chosen = signal(load());

export function hudPreferences({ hud }: Catalog): HudPreferences {
  return { ...PLACES[hud.position], layout: hud.layout, scale: 100, opacity: 100, visible: true, ...chosen.value };
}

/** Without a change, it goes back to the defaults. */
export function changeHud(change?: Partial<HudPreferences>): void {
  chosen.value = change ? { ...chosen.value, ...change } : {};
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(chosen.value));
  } catch {
    // Storage is full or forbidden: the choice lasts until the page closes.
  }
}

function load(): Partial<HudPreferences> {
  const valid: Partial<HudPreferences> = {};
  try {
    const saved = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}");
    for (const [name, [min, max]] of Object.entries(SLIDERS)) {
      if (Number.isFinite(saved[name])) valid[name as Slider] = clamp(saved[name], min, max);
    }
    if (HUD_LAYOUTS.includes(saved.layout)) valid.layout = saved.layout;
    if (typeof saved.visible === "boolean") valid.visible = saved.visible;
  } catch {
    // Whatever cannot be read counts as never chosen.
  }
  return valid;
}
