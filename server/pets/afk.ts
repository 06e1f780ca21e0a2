import { ticksIn } from "../../shared/rules/time.ts";
import type { Player } from "../survival/entities.ts";
import type { World } from "../survival/world.ts";

/** For deliberate input only: never for a ping, an empty input, a query or a pet's work. */
export function markActive(world: World, player: Player): void {
  player.lastActiveTick = world.tick;
  player.afk = false;
}

export function checkAfk(world: World): void {
  const limit = ticksIn(world.settings.combatBalance.afkSeconds);
  for (const player of world.players) player.afk = world.tick - player.lastActiveTick >= limit;
}
