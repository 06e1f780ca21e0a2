// Which mob or place an operator means.
import { type Refusal, refuse } from "../../shared/protocol/results.ts";
import type { Position } from "../../shared/rules/space.ts";
import type { MobType } from "../content/content.ts";
import { didYouMean, lookUp } from "../content/names.ts";
import type { World } from "./world.ts";

export function selectMob({ content: { mobs } }: World, type: string): MobType | Refusal {
  return lookUp(mobs, type) ?? refuse("unknown_mob", `There is no mob type "${type}".${didYouMean(type, mobs.keys())}`);
}

export function borderRefusal({ terrain, settings }: World, { x, y, z }: Position): Refusal | undefined {
  if (terrain.contains(x, 0, z) && y >= -15 && y <= 512) return undefined;
  const extent = `${terrain.settings.radius} blocks from the origin, and from y = -15 to 512`;
  return refuse("invalid_request", `That is outside ${settings.name}, which reaches ${extent}.`);
}
