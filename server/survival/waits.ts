// A player's short timers across a logout or a world change. They run on meanwhile, so leaving shortens none.
import { TICK_MS, ticksIn } from "../../shared/rules/time.ts";
import { COMBAT_SECONDS } from "./damage.ts";
import { isAlive, type Player } from "./entities.ts";
import type { SavedWaits } from "./saved.ts";
import type { World } from "./world.ts";

/** Undefined if they wait for nothing. */
export function saveWaits({ tick, now }: World, player: Player): SavedWaits | undefined {
  const attack = Math.max(0, player.attackReadyTick - tick);
  const allyAttack = Math.max(0, player.owner.strikeReadyTick - tick);
  const calm = Math.max(0, player.lastCombatTick + ticksIn(COMBAT_SECONDS) - tick);
  const respawn = isAlive(player) ? 0 : Math.max(0, player.respawnsAtTick - tick);
  return attack + allyAttack + calm + respawn > 0 ? { since: now, attack, allyAttack, calm, respawn } : undefined;
}

export function resumeWaits({ tick, now }: World, player: Player, waits: SavedWaits): void {
  // Another process saved them, perhaps, and its clock may be ahead of ours.
  const savedAtTick = tick - Math.max(0, Math.floor((now - waits.since) / TICK_MS));
  player.attackReadyTick = savedAtTick + waits.attack;
  player.owner.strikeReadyTick = savedAtTick + waits.allyAttack;
  player.lastCombatTick = savedAtTick + waits.calm - ticksIn(COMBAT_SECONDS);
  player.respawnsAtTick = savedAtTick + waits.respawn;
  if (player.respawnsAtTick > tick) player.health = 0;
}
