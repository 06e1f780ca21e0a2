// The scripts' own two places in the tick. Everything else that they do happens inside an event.
import { TICKS_PER_SECOND } from "../../../shared/rules/time.ts";
import { spawnDrop } from "../../survival/drops.ts";
import { noticeEquipment } from "../../survival/equipment.ts";
import { every } from "../../survival/world.ts";
import { addItems } from "../bag/bag.ts";
import { less } from "../bag/stacks.ts";
import type { Game } from "../system.ts";
import { queueCommands } from "./commands.ts";
import { fire } from "./fire.ts";
import { expireTraces } from "./trace.ts";

/** Before the jobs run: fresh budgets, and the commands that scripts asked for in the last tick. */
export function startScripts(game: Game): void {
  if (game.scripts.steps.size > 0) game.scripts.steps.clear();
  queueCommands(game);
}

export function runScripts(game: Game): void {
  const { scripts } = game;
  for (const player of scripts.respawned.splice(0)) {
    const owner = game.owners.get(player.id);
    if (owner) fire(game, owner, { event: "PLAYER_RESPAWN" });
  }
  for (const body of scripts.timed) {
    if (body.removed) scripts.timed.delete(body);
    // The beat is the owner's, so that summoning afresh does not bring it forward.
    const { phase } = body.master;
    if (!every(game, 1, phase)) continue;
    fire(game, body.owner, { event: "TIMER", only: body, second: (game.tick + phase) / TICKS_PER_SECOND });
  }
  deliverItems(game);
  expireTraces(game);
}

/** What lands on the ground counts as handled, so that a pet cannot earn XP from its own gifts. */
export function deliverItems(game: Game): void {
  const { scripts } = game;
  // Deliveries that these cause join the end of the list, one level deeper.
  for (const { stack, at, player, depth } of scripts.deliveries) {
    const isHere = player !== undefined && !player.removed;
    const rest = isHere ? less(stack, addItems(game, player, stack)) : stack;
    // A gift never pushes someone else's drop out of a full world.
    if (rest && game.drops.size < game.settings.maxDrops) spawnDrop(game, rest, at, { handled: true });
    scripts.depth = depth;
    if (isHere) noticeEquipment(game, player);
    scripts.depth = 0;
  }
  scripts.deliveries.length = 0;
}

/** After a reload, every script has another chance, and pets that are out follow their new files. */
export function restartScripts({ scripts, bodies }: Game): void {
  scripts.failed.clear();
  scripts.timed.clear();
  for (const body of bodies.values()) if (body.species.script?.byEvent.has("TIMER")) scripts.timed.add(body);
}
