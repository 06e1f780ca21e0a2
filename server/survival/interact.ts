// The right click on a block or a creature. By itself it does nothing: it is there for listeners.

import { ok, type Result, refuse } from "../../shared/protocol/results.ts";
import { BLOCKS } from "../../shared/rules/landscape.ts";
import { REACH } from "../../shared/rules/slots.ts";
import type { Position } from "../../shared/rules/space.ts";
import { t } from "../content/text.ts";
import type { Verdict } from "../pets/scripts/verdict.ts";
import { canStrike } from "./attack.ts";
import { attempt } from "./attempts.ts";
import { blockAt, reachRefusal } from "./blocks.ts";
import { type Creature, isAlive, isHidden, type Player, playerOf } from "./entities.ts";
import type { World } from "./world.ts";

export function touchBlock(world: World, player: Player, { x, y, z }: Position): Result {
  const at = { x, y, z };
  const tooFar = reachRefusal(world, player, at);
  if (tooFar) return tooFar;
  const block = blockAt(world, at);
  if (block === BLOCKS.air) return refuse("not_usable", t(player.owner, "refused.nothingToTouch"));
  return resultOf(player, attempt(world, "touching", player, { ...at, block }));
}

/** One who cannot be seen is answered for as one who is not there. */
export function interact(world: World, player: Player, other: Creature | undefined): Result {
  const shown = other?.type === "pet" ? playerOf(other.owner) : other;
  const isSeen = other && isAlive(other) && (shown === player || shown?.type !== "player" || !isHidden(shown));
  if (!isSeen || other === player || !canStrike(world, player, other, REACH)) {
    return refuse("out_of_reach", t(player.owner, "refused.nobodyInReach"));
  }
  return resultOf(player, attempt(world, "interacting", player, other));
}

function resultOf(player: Player, { answered }: Verdict): Result {
  return ok(t(player.owner, answered ? "done.noticed" : "done.nothingHappens"));
}
