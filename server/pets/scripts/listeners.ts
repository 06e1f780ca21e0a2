// From the pet system's typed events to the language's. A game fires its own.

import { givesXp } from "../growth/progress.ts";
import type { Creature } from "../host.ts";
import type { PetSystem } from "../system.ts";
import { fire } from "./fire.ts";
import { listenForGrowth } from "./growth-listeners.ts";
import type { Happening } from "./state.ts";
import { deliverItems } from "./steps.ts";
import { typeOf } from "./values.ts";

/** Fills in the other party of a happening. */
export function about(system: PetSystem, entity: Creature, happening: Happening): Happening {
  happening.entity = entity;
  happening.subject = typeOf(entity);
  happening.natural = entity.type !== "mob" || givesXp(system, entity.kind);
  return happening;
}

export function listenForScripts(system: PetSystem): void {
  const { events } = system;
  listenForGrowth(system);
  events.on("arrived", (owner, fromWorld) => {
    fire(system, owner, { event: "PLAYER_JOIN", subject: system.id });
    if (fromWorld !== null && fromWorld !== system.id) {
      fire(system, owner, { event: "PLAYER_CHANGE_WORLD", subject: system.id, fromWorld });
    }
    deliverItems(system);
  });
  events.on("leaving", (owner) => {
    fire(system, owner, { event: "PLAYER_LEAVE", subject: system.id });
    deliverItems(system);
  });
  events.on("pickedUp", (owner, stack, natural) =>
    fire(system, owner, { event: "ITEM_PICKUP", stack, subject: stack.itemId, natural }),
  );

  events.on("summoned", (only) => {
    if (only.species.script?.byEvent.has("TIMER")) system.scripts.timed.add(only);
    fire(system, only.owner, { event: "PET_SUMMON", only });
  });
  events.on("goingHome", (only, reason) => {
    if (reason === "defeated") fire(system, only.owner, { event: "PET_DEFEATED", only });
    fire(system, only.owner, { event: "PET_DISMISS", only, subject: reason });
  });
  events.on("levelled", (only) =>
    fire(system, only.owner, { event: "PET_LEVELUP", only, subject: `${only.pet.level}` }),
  );
  events.on("fetched", (only, stack, natural) =>
    fire(system, only.owner, { event: "PET_PICKUP", only, stack, subject: stack.itemId, natural }),
  );
  events.on("dealt", (owner, only, monster, damage) => {
    if (!only || only.removed) return;
    const onlyEarns = system.scripts.isLanding;
    fire(system, owner, about(system, monster, { event: "PET_ATTACK", only, damage, onlyEarns }));
  });
}
