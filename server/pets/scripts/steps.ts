// The scripts' own two places in the tick. Everything else that they do happens inside an event.

import { every } from "../../../shared/rules/clock.ts";
import { TICKS_PER_SECOND } from "../../../shared/rules/time.ts";
import { addItems } from "../bag/bag.ts";
import { less } from "../bag/stacks.ts";
import type { PetSystem } from "../system.ts";
import { queueCommands } from "./commands.ts";
import { fire } from "./fire.ts";
import { landImpacts } from "./impacts.ts";
import { expireTraces } from "./trace.ts";

/** Before the jobs run: fresh budgets, and the commands that scripts asked for in the last tick. */
export function startScripts(system: PetSystem): void {
  if (system.scripts.steps.size > 0) system.scripts.steps.clear();
  queueCommands(system);
}

export function runScripts(system: PetSystem): void {
  const { scripts } = system;
  for (const owner of scripts.respawned.splice(0)) if (!owner.left) fire(system, owner, { event: "PLAYER_RESPAWN" });
  for (const body of scripts.timed) {
    if (body.removed) scripts.timed.delete(body);
    // The beat is the owner's, so that summoning afresh does not bring it forward.
    const { phase } = body.owner;
    if (!every(system, 1, phase)) continue;
    fire(system, body.owner, { event: "TIMER", only: body, second: (system.tick + phase) / TICKS_PER_SECOND });
  }
  landImpacts(system);
  deliverItems(system);
  expireTraces(system);
}

/** What lands on the ground counts as handled, so that a pet cannot earn XP from its own gifts. */
export function deliverItems(system: PetSystem): void {
  const { scripts, host } = system;
  // Deliveries that these cause join the end of the list, one level deeper.
  for (const { stack, at, owner, depth } of scripts.deliveries) {
    const isHere = owner !== undefined && !owner.left;
    const rest = isHere ? less(stack, addItems(owner, stack)) : stack;
    // A gift never pushes someone else's drop out of a full world.
    if (rest && !host.drops?.isFull()) host.drops?.put(rest, at, true, owner);
    scripts.depth = depth;
    if (isHere) host.bagChanged?.(owner);
    scripts.depth = 0;
  }
  scripts.deliveries.length = 0;
}

/** After a reload, every script has another chance, and pets that are out follow their new files. */
export function restartScripts({ scripts, bodies }: PetSystem): void {
  scripts.failed.clear();
  scripts.timed.clear();
  for (const body of bodies.values()) if (body.species.script?.byEvent.has("TIMER")) scripts.timed.add(body);
}
