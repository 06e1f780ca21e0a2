// The survival game and the table of commands, in the form that hosting takes them.
import { tableFor } from "./commands/table.ts";
import type { RegistryOptions } from "./hosting/world-registry.ts";
import { type OpenSegment, Recorder } from "./replay/recorder.ts";
import { loadBuilt, openWorld, swapContent } from "./survival/open.ts";
import { tick } from "./survival/tick.ts";

/** With `record`, every world is recorded for replay. */
export function bundledGame(record?: OpenSegment): Pick<RegistryOptions, "commands" | "openGame"> {
  return {
    commands: tableFor,
    openGame(loaded, settings, content, { now, newSeed, log }, fullId) {
      const world = openWorld(loaded, { content, settings, fullId, commands: tableFor, now: now(), seed: newSeed() });
      return {
        pets: world.pets,
        tick: (at, lap) => tick(world, at, lap),
        load: (page) => loadBuilt(world, page),
        useContent: (next) => swapContent(world, next),
        recorder: record && new Recorder(world, record, log),
      };
    },
  };
}
