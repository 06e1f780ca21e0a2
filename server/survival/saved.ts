// The survival game as it is stored. Times in ticks count the world's own age, which stands still while it is closed.
import type { TraderOffer } from "../../shared/protocol/details.ts";
import type { GameEvents } from "../../shared/protocol/events.ts";
import type { Language } from "../../shared/protocol/languages.ts";
import type { EffectName } from "../../shared/rules/kinds.ts";
import type { Slots, Stack } from "../../shared/rules/slots.ts";
import type { Position } from "../../shared/rules/space.ts";
import type { BlockChange } from "../../shared/rules/terrain.ts";

export interface Hunger {
  food: number;
  saturation: number;
  exhaustion: number;
  /** The fraction of a food point left over from the last meal. */
  carry: number;
}

export interface SavedCharacter {
  health: number;
  stamina: number;
  mana: number;
  hunger: Hunger;
  experience: number;
  held: number;
  spectating: boolean;
  /** Only read, and only while the player's collection does not say. */
  chosenLanguage?: Language | undefined;
  /** `ticksLeft` is null on an effect that never ends. */
  effects: { name: EffectName; amplifier: number; ticksLeft: number | null }[];
  /** By full id: where they last were in each copy of each world, and in their latest instance. A fall in progress waits there for them, and so do a flight's want of rest and a newcomer's shelter. `epoch` says which opening of an instance it was. */
  positions: Record<string, Position & { fall?: SavedFall; awaitsLanding?: true; sheltered?: true; epoch?: number }>;
  /** The full id of their last copy of each world, unless that is the first. */
  lastCopies?: readonly string[] | undefined;
  waits?: SavedWaits | undefined;
  /** Their last death, until they have played on after it. `world` is a full id, and `at` is in ms since 1970. */
  unseenDeath?: (GameEvents["missedDeath"] & { at: number }) | undefined;
}

export interface SavedFall {
  vy: number;
  peakY: number;
  forgiven?: boolean;
}

/** The ticks that were left of each at `since`, which is in ms since 1970. */
export interface SavedWaits {
  since: number;
  attack: number;
  allyAttack: number;
  /** Until they are out of combat. */
  calm: number;
  respawn: number;
}

export interface SavedDrop extends Position {
  key: string;
  stack: Stack;
  /** A player dropped, placed or stored it, so it earns no XP and no Loot Luck. */
  handled: boolean;
  /** The id of the player whose share of the ground it counts against. */
  droppedBy: string | null;
  /** The id of the one player who may take it until that tick, which is null if it stays theirs. */
  reservedFor: string | null;
  reservedUntilTick: number | null;
  despawnsAtTick: number;
}

export interface SavedBlock extends BlockChange {
  key: string;
  /** A player put it there, so breaking it earns no XP and no Fortune. */
  placed: boolean;
  regrowsAtTick: number | null;
}

export interface SavedChest extends Position {
  key: string;
  slots: Slots;
}

export interface SavedTrader extends Position {
  key: string;
  type: string;
  leavesAtTick: number;
  /** Null until someone first looks. */
  offers: TraderOffer[] | null;
}

/** Everything that stays in a world when its players leave. */
export interface Scenery {
  drops: SavedDrop[];
  blocks: SavedBlock[];
  chests: SavedChest[];
  traders: SavedTrader[];
}

export interface LoadedWorld extends Scenery {
  epoch: number;
  tick: number;
}

/** By key: a row's new value, or null once it is gone. */
export type SceneryChanges = { [K in keyof Scenery]: Map<string, Scenery[K][number] | null> };

/** The survival game's section of a batch. */
export interface SavedChanges extends SceneryChanges {
  /** By player id: a `SavedCharacter`, as JSON. */
  characters: Map<string, string>;
}

export function noChanges(): SavedChanges {
  return { characters: new Map(), drops: new Map(), blocks: new Map(), chests: new Map(), traders: new Map() };
}
