// Building a world from what was stored, and changing its content while it runs.
import { createNanoEvents } from "nanoevents";
import { type Seed, seededRandom } from "../../shared/rules/random.ts";
import { Terrain } from "../../shared/rules/terrain.ts";
import type { Content, WorldSettings } from "../content/content.ts";
import type { CommandTables } from "../pets/requests/command.ts";
import { createPetSystem, swapPetContent } from "../pets/system.ts";
import { loadBlock } from "./blocks.ts";
import { loadDrop } from "./drops.ts";
import { forgiveUnchosenFalls } from "./falls.ts";
import { Grid } from "./grid.ts";
import { pauseLostPlayers } from "./lost-connection.ts";
import { petHostOf } from "./pet-host.ts";
import { tellPets } from "./pet-listeners.ts";
import { type LoadedWorld, noChanges, type Scenery } from "./saved.ts";
import { tellScripts } from "./script-events.ts";
import { loadTrader } from "./traders.ts";
import type { World } from "./world.ts";

export interface WorldOptions {
  content: Content;
  settings: WorldSettings;
  /** Default: the first copy. */
  fullId?: string;
  commands: CommandTables;
  now: number;
  seed: Seed;
}

export function openWorld(loaded: LoadedWorld, options: WorldOptions): World {
  const { content, settings, fullId = settings.id, commands, now, seed } = options;
  const { epoch, tick } = loaded;
  const world: World = {
    id: settings.id,
    fullId,
    content,
    settings,
    terrain: new Terrain(settings.terrain),
    random: seededRandom(seed),
    epoch,
    serial: 0,
    tick,
    now,
    // Its host needs the world.
    pets: undefined as never,
    players: new Grid(),
    mobs: new Grid(),
    drops: new Grid(),
    dropsBy: new Map(),
    blocks: new Map(),
    regrowing: new Map(),
    chests: new Map(),
    projectiles: [],
    searchesLeft: 0,
    blockEditsLeft: 0,
    events: createNanoEvents(),
    announcements: [],
    unsaved: noChanges(),
  };
  world.pets = createPetSystem({ ...world, commands, host: petHostOf(world), balance: settings.combatBalance });
  loadBuilt(world, loaded);
  for (const drop of loaded.drops) loadDrop(world, drop);
  for (const trader of loaded.traders) loadTrader(world, trader);
  tellPets(world);
  tellScripts(world);
  forgiveUnchosenFalls(world);
  pauseLostPlayers(world);
  return world;
}

/** Blocks and chests have no bound, so they can come in pages. */
export function loadBuilt(world: World, { blocks = [], chests = [] }: Partial<Scenery>): void {
  for (const block of blocks) loadBlock(world, block);
  for (const chest of chests) world.chests.set(chest.key, chest);
}

/** Call between ticks. The terrain stays as it is until the world next opens. */
export function swapContent(world: World, content: Content): void {
  world.content = content;
  world.settings = content.worlds.get(world.id) ?? world.settings;
  for (const mob of world.mobs) {
    mob.kind = content.mobs.get(mob.kind.id) ?? mob.kind;
    mob.health = Math.min(mob.health, mob.kind.health);
  }
  swapPetContent(world.pets, content, world.settings.combatBalance);
}
