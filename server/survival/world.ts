// The host game's state, and the few things that every part of it does.

import { createNanoEvents, type Emitter } from "nanoevents";
import type { GameEvent } from "../../shared/protocol/events.ts";
import type { Language } from "../../shared/protocol/languages.ts";
import { type ResumableRandom, type Seed, seededRandom } from "../../shared/rules/random.ts";
import type { Stack } from "../../shared/rules/slots.ts";
import { cellOf, type Position } from "../../shared/rules/space.ts";
import { Terrain } from "../../shared/rules/terrain.ts";
import { ticksIn } from "../../shared/rules/time.ts";
import type { Content, Recipe, WorldSettings } from "../content/content.ts";
import type { AttemptEvents } from "./attempts.ts";
import type { Blow } from "./damage.ts";
import type { Ally, Creature, Drop, Mob, Player, Posture } from "./entities.ts";
import { Grid } from "./grid.ts";
import { noSceneryChanges, type SavedBlock, type SavedChest, type SceneryChanges } from "./saved.ts";

/** What the host game tells whoever builds on it. Listeners run at once, inside the tick. */
export interface HostEvents extends AttemptEvents {
  /** A player swung or shot at a mob, whether or not it lands. */
  attacked(player: Player, mob: Mob): void;
  /** A blow landed, even if it did no damage. Reflected damage is not announced. */
  hit(victim: Creature, attacker: Creature, dealt: number): void;
  /** A mob died, with the credit going to `player`. `by` is who struck the blow. */
  killed(mob: Mob, player: Player, by: Player | Ally, dropsLoot: boolean): void;
  /** An ally lost health, perhaps all of it. */
  allyHurt(ally: Ally): void;
  died(player: Player): void;
  respawned(player: Player): void;
  /** `natural` is false for what a player dropped, placed or stored. */
  pickedUp(player: Player, stack: Stack, natural: boolean): void;
  wornOut(player: Player, stack: Stack): void;
  /** `selected` is the hotbar slot that they turn to or from, which may be empty. */
  equipmentChanged(player: Player, place: "selected" | "hand" | "worn", stack: Stack | null, isOn: boolean): void;
  postureChanged(player: Player, posture: Posture, isOn: boolean): void;
  /** `natural` is false for a block that a player placed, and for containers. */
  blockBroken(player: Player, block: string, natural: boolean): void;
  crafted(player: Player, recipe: Recipe, times: number): void;
  /** A stack on the ground despawned or was evicted. */
  expired(stack: Stack): void;
  /** Comes before the player moves. */
  teleporting(player: Player): void;
}

export interface PickupQuestion {
  about: "pickup";
  player: Player;
  stack: Stack;
  by: Ally | undefined;
}

export interface World {
  readonly id: string;
  content: Content;
  settings: WorldSettings;
  readonly terrain: Terrain;
  readonly random: ResumableRandom;
  /** No other opening of any world has this number, so ids made from it are unique for ever. */
  readonly epoch: number;
  serial: number;
  /** The world's age. */
  tick: number;
  /** In ms since 1970, as of this tick. */
  now: number;
  /** Of whoever's request is being run, so that `t(world, ...)` words their answer. English between requests. */
  language: Language;

  readonly players: Grid<Player>;
  readonly mobs: Grid<Mob>;
  readonly drops: Grid<Drop>;
  /** Changed blocks, by cell and then by key. */
  readonly blocks: Map<number, Map<string, SavedBlock>>;
  readonly regrowing: Map<string, SavedBlock>;
  readonly chests: Map<string, SavedChest>;
  projectiles: { victim: Creature; blow: Blow; landsAtTick: number }[];
  /** Path searches that this tick may still run. */
  searchesLeft: number;

  readonly events: Emitter<HostEvents>;
  /** A game that embeds the server answers with its reason to refuse, if any. Like inputs, answers are recorded. */
  veto: ((question: PickupQuestion) => string | undefined) | undefined;
  /** Events for everyone who sees a cell, until replication takes them. */
  readonly announcements: { cell: number; event: GameEvent }[];
  unsaved: SceneryChanges;
  readonly totals: { kills: number; pickups: number };
}

export interface WorldOptions {
  content: Content;
  settings: WorldSettings;
  epoch: number;
  tick: number;
  now: number;
  seed: Seed;
}

export function createWorld({ seed, ...options }: WorldOptions): World {
  return {
    ...options,
    id: options.settings.id,
    terrain: new Terrain(options.settings.terrain),
    random: seededRandom(seed),
    serial: 0,
    language: "en",
    players: new Grid(),
    mobs: new Grid(),
    drops: new Grid(),
    blocks: new Map(),
    regrowing: new Map(),
    chests: new Map(),
    projectiles: [],
    searchesLeft: 0,
    events: createNanoEvents<HostEvents>(),
    veto: undefined,
    announcements: [],
    unsaved: noSceneryChanges(),
    totals: { kills: 0, pickups: 0 },
  };
}

/** Such as "p3-1a". The dash keeps an id from ever reading as a species' name. */
export function newId(world: World, prefix: string): string {
  return `${prefix}${world.epoch.toString(36)}-${(++world.serial).toString(36)}`;
}

/** True on one tick in every `seconds`; which one depends on `phase`. */
export function every(world: World, seconds: number, phase = 0): boolean {
  return (world.tick + phase) % Math.max(1, ticksIn(seconds)) === 0;
}

export function tickAfter(world: World, seconds: number): number {
  return world.tick + ticksIn(seconds);
}

export function announce(world: World, at: Position, event: GameEvent): void {
  world.announcements.push({ cell: cellOf(at.x, at.z), event });
}
