// An arrow to where the player's items fell. The page shows no coordinates, so a place alone would not lead there.
import { signal } from "@preact/signals";
import { flatDistance, yawToward } from "../../../shared/rules/space.ts";
import type { CopyOrInstance, Game, Position } from "../../index.ts";
import { t } from "../messages.ts";
import type { View } from "../world/view.ts";
import { Button } from "./buttons.tsx";

const ARRIVED_BLOCKS = 3;
const REFRESH_MS = 150;

const keyOf = ({ world, copy, instance }: CopyOrInstance & { world: string }) => instance ?? `${world} ${copy}`;

/** It goes once they are there, or press it. */
export function createWayBack(game: Game, view: View) {
  let goal: (Position & { place: string }) | undefined;
  const way = signal<{ blocks: number; radians: number } | undefined>(undefined);
  game.on("died", ({ dropped }) => (goal = dropped ? { ...dropped, place: keyOf(game) } : goal));
  game.on("missedDeath", ({ dropped, ...where }) => (goal = dropped ? { ...dropped, place: keyOf(where) } : goal));

  function look(): typeof way.value {
    if (goal?.place !== keyOf(game) || game.self.health <= 0) return undefined;
    // The server's place, which changes together with their health when they respawn.
    const blocks = flatDistance(game.self, goal);
    if (blocks > ARRIVED_BLOCKS)
      return { blocks: Math.round(blocks), radians: view.orbit.yaw - yawToward(game.self, goal) };
    goal = undefined;
    return undefined;
  }
  setInterval(() => (way.value = look()), REFRESH_MS);

  return function WayBack() {
    if (!way.value) return null;
    return (
      <Button class="toggle" onPress={() => (goal = undefined)}>
        <span class="arrow" aria-hidden="true" style={{ rotate: `${way.value.radians}rad` }}>
          ↑
        </span>
        {t("scene.wayBack", { blocks: way.value.blocks })}
      </Button>
    );
  };
}
