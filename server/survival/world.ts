// The survival game's state, and the few things that every part of it does.

import type { Emitter } from "nanoevents";
import type { GameEvent } from "../../shared/protocol/events.ts";
import type { Clock } from "../../shared/rules/clock.ts";
import type { ResumableRandom } from "../../shared/rules/random.ts";
import type { Stack } from "../../shared/rules/slots.ts";
import { cellOf, type Position } from "../../shared/rules/space.ts";
import type { Terrain } from "../../shared/rules/terrain.ts";
import type { Content, Recipe, WorldSettings } from "../content/content.ts";
import type { Body } from "../pets/body.ts";
import type { PetSystem } from "../pets/system.ts";
import type { AttemptEvents } from "./attempts.ts";
import type { Blow } from "./damage.ts";
import type { Creature, Drop, Mob, Player, Posture } from "./entities.ts";
import type { Grid } from "./grid.ts";
import type { SavedBlock, SavedChanges, SavedChest } from "./saved.ts";

/** What the game tells its pets, their scripts and replication. Listeners run at once, inside the tick. */
export interface WorldEvents extends AttemptEvents {
  /** A player swung or shot at a mob, whether or not it lands. */
  attacked(player: Player, mob: Mob): void;
  /** A blow landed, even if it did no damage. Reflected damage is not announced. */
  hit(victim: Creature, attacker: Creature, dealt: number): void;
  /** A pet lost health, perhaps all of it. */
  petHurt(body: Body): void;
  died(player: Player): void;
  respawned(player: Player): void;
  wornOut(player: Player, stack: Stack): void;
  /** `selected` is the hotbar slot that they turn to or from, which may be empty. */
  equipmentChanged(player: Player, place: "selected" | "hand" | "worn", stack: Stack | null, isOn: boolean): void;
  postureChanged(player: Player, posture: Posture, isOn: boolean): void;
  /** `natural` is false for a block that a player placed, and for containers. */
  blockBroken(player: Player, block: string, natural: boolean): void;
  crafted(player: Player, recipe: Recipe, times: number): void;
  spawned(mob: Mob): void;
  /** A drop came, changed or went. */
  dropChanged(drop: Drop): void;
  /** A stack on the ground despawned or was evicted. */
  expired(stack: Stack): void;
  /** Comes before the player moves. */
  teleporting(player: Player): void;
}

export interface World extends Clock {
  /** The same in all its copies and instances, as content and scripts know it. */
  readonly id: string;
  /** Says which copy or instance this is, such as "overworld~2". */
  readonly fullId: string;
  content: Content;
  settings: WorldSettings;
  readonly terrain: Terrain;
  readonly random: ResumableRandom;
  pets: PetSystem;

  readonly players: Grid<Player>;
  readonly mobs: Grid<Mob>;
  readonly drops: Grid<Drop>;
  /** By `droppedBy`, oldest first. */
  readonly dropsBy: Map<string, Set<Drop>>;
  /** Changed blocks, by cell and then by key. */
  readonly blocks: Map<number, Map<string, SavedBlock>>;
  readonly regrowing: Map<string, SavedBlock>;
  readonly chests: Map<string, SavedChest>;
  projectiles: { victim: Creature; blow: Blow; landsAtTick: number }[];
  /** Path searches that this tick may still run. */
  searchesLeft: number;
  /** Places that operators' block commands may still go through in this tick. */
  blockEditsLeft: number;

  readonly events: Emitter<WorldEvents>;
  /** Events for everyone who sees a cell, until replication takes them. */
  readonly announcements: { cell: number; event: GameEvent }[];
  unsaved: SavedChanges;
}

export function announce(world: World, at: Position, event: GameEvent): void {
  world.announcements.push({ cell: cellOf(at.x, at.z), event });
}
