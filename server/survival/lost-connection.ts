// A lost connection is a pause. It costs nothing, and it gains nothing: the fight and the fall go on afterwards.

import { parseFullId } from "../../shared/protocol/copies.ts";
import type { GameEvent } from "../../shared/protocol/events.ts";
import { TICK_MS } from "../../shared/rules/time.ts";
import { copyName, t } from "../content/text.ts";
import { type Creature, isAlive, type Player, playerOf } from "./entities.ts";
import { keepFallSafe } from "./falls.ts";
import { anger } from "./mob-targets.ts";
import type { World } from "./world.ts";

/** A mob further off than this does not take up the chase again. */
const PURSUER_BLOCKS = 48;
/** Longer than a cut can go unnoticed: a player who acts this long after a death has seen it. */
const SEEN_AFTER_MS = 10_000;

export function pauseLostPlayers(world: World): void {
  world.pets.events.on("connectionChanged", (owner) => (owner.connected ? resume : pause)(world, playerOf(owner)));
}

function pause(world: World, player: Player): void {
  keepFallSafe(world, player);
  const isTheirs = (target: Creature | undefined) => target && target.type !== "mob" && target.owner === player.owner;
  player.pursuers = world.mobs.within(player, PURSUER_BLOCKS).filter(({ target }) => isTheirs(target));
}

function resume(world: World, player: Player): void {
  for (const mob of player.pursuers.splice(0)) if (isAlive(mob) && !mob.target) anger(world, mob, player);
}

/** In place of a tick of their vitals. */
export function holdTimers(player: Player): void {
  player.lastCombatTick++;
  for (const effect of player.effects.values()) effect.endsAtTick++;
}

export function forgetSeenDeath({ now, tick }: World, player: Player): void {
  const activeAt = now - (tick - player.owner.lastActiveTick) * TICK_MS;
  if (player.unseenDeath && activeAt - player.unseenDeath.at > SEEN_AFTER_MS) player.unseenDeath = undefined;
}

/** For a new connection. The notice is for clients that do not know the event. */
export function tellMissedDeath({ unseenDeath, owner }: Player): GameEvent[] {
  if (!unseenDeath) return [];
  const { at: _, ...death } = unseenDeath;
  const { dropped } = death;
  const world = copyName(owner, death.world);
  const text = dropped
    ? t(owner, "missedDeath.dropped", {
        world,
        x: Math.floor(dropped.x),
        y: Math.floor(dropped.y),
        z: Math.floor(dropped.z),
      })
    : t(owner, "missedDeath.plain", { world });
  return [
    { type: "missedDeath", ...death, ...parseFullId(death.world) },
    { type: "notice", text },
  ];
}
