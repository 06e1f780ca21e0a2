// Building a game from what was stored, and changing its content while it runs.

import { createNanoEvents } from "nanoevents";
import type { Content } from "../content/content.ts";
import { sendHome, summonRefusal } from "../pets/behaviour/summon.ts";
import { applyBuffs } from "../pets/growth/buffs.ts";
import { fitToContent } from "../pets/ownership/holding.ts";
import { newJournal } from "../pets/saving/journal.ts";
import type { LoadedWorld } from "../pets/saving/records.ts";
import { listenForScripts } from "../pets/scripts/listeners.ts";
import { newScripts } from "../pets/scripts/state.ts";
import { restartScripts } from "../pets/scripts/steps.ts";
import type { Game } from "../pets/system.ts";
import { loadBlock } from "./blocks.ts";
import { listenToHost } from "./pet-listeners.ts";
import { loadTrader } from "./traders.ts";
import { createWorld, type WorldOptions } from "./world.ts";

export function openGame(loaded: LoadedWorld, options: Omit<WorldOptions, "epoch" | "tick">): Game {
  const game: Game = {
    ...createWorld({ ...options, epoch: loaded.epoch, tick: loaded.tick }),
    events: createNanoEvents(),
    veto: undefined,
    scripts: newScripts(),
    owners: new Map(),
    bodies: new Map(),
    journal: newJournal(),
    jobs: [],
    currentJob: undefined,
    arrivals: [],
    departures: new Map(),
    canSave: true,
  };
  for (const block of loaded.blocks) loadBlock(game, block);
  for (const drop of loaded.drops) game.drops.add({ ...drop, readyAtTick: 0 });
  for (const chest of loaded.chests) game.chests.set(chest.key, chest);
  for (const trader of loaded.traders) loadTrader(game, trader);
  listenToHost(game);
  listenForScripts(game);
  return game;
}

/** Call between ticks. The terrain stays as it is until the world next opens. */
export function swapContent(game: Game, content: Content): void {
  game.content = content;
  game.settings = content.worlds.get(game.id) ?? game.settings;
  for (const mob of game.mobs) {
    mob.kind = content.mobs.get(mob.kind.id) ?? mob.kind;
    mob.health = Math.min(mob.health, mob.kind.health);
  }
  for (const body of game.bodies.values()) {
    const species = content.species.get(body.pet.species);
    if (species && !summonRefusal(game, body.owner, species)) body.species = species;
    else sendHome(game, body, "disabled");
  }
  restartScripts(game);
  for (const owner of game.owners.values()) {
    for (const pet of owner.pets.values()) fitToContent(game, owner, pet);
    applyBuffs(game, owner);
  }
}
